"""The statistics of the auction study when each scheme has bidders of its own, who have adapted to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.scoring import read_detailed
from oddtrick.stats.frames import Row
from oddtrick.stats.multiple import add_holm_p_values
from oddtrick.studies.auction.experiments import Cells
from oddtrick.studies.auction.observed_audit import estimate_level_gains
from oddtrick.studies.auction.statistics import Study

_FAMILIES = {"scheme_tests": ["unit", "test"], "moment_tests": ["unit", "moment"], "seats": ["seat"]}


def tabulate_self_play(
    contracts: pl.DataFrame, schemes: Mapping[str, Scheme], baseline: str, score_bands: Sequence[float]
) -> dict[str, list[Row]]:
    """Within an engine and a training seed, every scheme in `contracts` has the same deals in order."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for (seed, engine), sample in contracts.group_by("training_seed", "engine", maintain_order=True):
        by_scheme = {str(name): it for (name,), it in sample.group_by("scheme", maintain_order=True)}
        for name in by_scheme:
            key = {"training_seed": seed, "engine": engine, "scheme": name, "baseline": baseline}
            for table, found in _list_rows(by_scheme, schemes, name, baseline, score_bands):
                rows[f"self_play_{table}"] += [key | row for row in found]
    return rows


def add_corrections(tables: dict[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    return tables | {
        f"self_play_{name}": add_holm_p_values(
            tables[f"self_play_{name}"], ["training_seed", "engine", *family]
        )
        for name, family in _FAMILIES.items()
    }


def _list_rows(
    contracts: Mapping[str, pl.DataFrame],
    schemes: Mapping[str, Scheme],
    name: str,
    baseline: str,
    score_bands: Sequence[float],
) -> Iterator[tuple[str, Iterable[Row]]]:
    results, turned = read_detailed(contracts[name]), read_detailed(contracts[name], is_turned=True)
    alone = Study(
        {"main": _count(results), "fixed": _count(turned)}, {name: schemes[name]}, name, score_bands
    )
    yield "auctions", alone.describe_auctions()
    yield "strains", alone.describe_strains()
    yield "payoffs", alone.estimate_payoffs()
    yield "fairness", alone.estimate_fairness()
    yield "seats", alone.compare_seats()
    yield "moments", alone.estimate_moments()
    yield "fits", alone.fit_distributions()
    gains = estimate_level_gains(schemes[name], alone.experiments["main"], "margin")
    yield "level_gains", gains
    if name != baseline and baseline in contracts:
        cells = _count(read_detailed(contracts[baseline]), results)
        both = {it: schemes[it] for it in (baseline, name)}
        paired = Study({"main": cells}, both, baseline, score_bands, {baseline: 0, name: 1})
        yield "payoff_changes", paired.compare_payoffs(name)
        yield "scheme_tests", paired.run_tests(name)
        yield "moment_tests", paired.compare_moments(name)


def _count(*results: NDArray[np.int64]) -> Cells:
    return Cells(*np.unique(np.column_stack(results), axis=0, return_counts=True))
