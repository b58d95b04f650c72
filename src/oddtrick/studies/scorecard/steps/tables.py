"""The scorecard's table."""

from collections import defaultdict
from pathlib import Path

import polars as pl

from oddtrick.bridge.results import THROWN_IN
from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.config.export import Stamp
from oddtrick.engines.registry import DEFAULT_ENGINE
from oddtrick.pipeline.folder import publish
from oddtrick.pipeline.parquet import read_table, write_tables
from oddtrick.stats.estimates import Floats
from oddtrick.studies.scorecard.bidding import Results
from oddtrick.studies.scorecard.changes import Snapshot
from oddtrick.studies.scorecard.measures import (
    Replicates,
    measure_schemes,
    tabulate_scorecard,
)
from oddtrick.studies.scorecard.rows import FIXED, SMALL_GAME, TRAINED
from oddtrick.studies.scorecard.schemas import TABLES


def score_schemes(
    counts: Path,
    sample: Path,
    small_game: list[Path],
    trained: list[Path],
    unequal: list[Path],
    tables: list[Path],
    snapshot: Path,
    boards: str | None,
    schemes: dict[str, SchemeRules],
    evening: int,
    stamp: Stamp,
) -> None:
    """`small_game` has the results of each scheme's equilibrium, and `trained` has one file of contracts.

    `unequal` has each scheme's results for a trained bidder against two fixed ones. Each list is empty if its
    bidders are left out.
    """
    tabulated, first, rows = tabulate_schemes(schemes), Results.read(read_table(sample)), []
    are_plain = all(scheme.is_plain for scheme in tabulated.values())
    for name, scheme in tabulated.items():
        if are_plain:
            rows += measure_schemes({name: read_counts(counts)}, tabulated, FIXED)
        else:
            rows += first.measure_deals(name, scheme, FIXED)
        rows += first.measure_evenings(name, scheme, FIXED, evening)
    as_solved = {name: scheme.for_bidders for name, scheme in tabulated.items()}
    rows += measure_schemes(
        dict(zip(schemes, map(read_counts, small_game), strict=False)), as_solved, SMALL_GAME
    )
    by_seed: dict[int, list[Replicates]] = defaultdict(list)
    for contracts in map(read_table, trained):
        samples = contracts.filter(engine=DEFAULT_ENGINE).group_by(
            "training_seed", "scheme", maintain_order=True
        )
        for (seed, name), bid in samples:
            by_seed[seed] += Results.read(bid).measure(name, tabulated[name], TRAINED, evening)
            if seed == 0:
                matched = read_table(unequal[list(schemes).index(name)])
                results = Results(*(column.to_numpy() for column in matched))
                by_seed[seed] += results.measure_skill(name, tabulated[name], TRAINED, evening)
    rows += by_seed.get(0, [])
    found = {"scorecard": tabulate_scorecard(rows)}
    if by_seed:
        seeds = (tabulate_scorecard(it).with_columns(training_seed=seed) for seed, it in by_seed.items())
        found["scorecard_seeds"] = pl.concat(seeds)
    write_tables(found, TABLES, tables, stamp)
    with publish(snapshot) as draft:
        draft.write_text(Snapshot(settings=stamp, boards=boards, rows=rows).model_dump_json(), "utf-8")


def read_counts(path: Path) -> Floats:
    """Returns counts by batch and result."""
    return read_table(path)["count"].to_numpy().reshape(-1, THROWN_IN + 1)
