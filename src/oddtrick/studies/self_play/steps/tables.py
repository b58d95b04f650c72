"""Gathering what was found of each scheme's bidders into the result tables."""

from collections import defaultdict
from pathlib import Path

import polars as pl

from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.bridge.scoring import note_honours
from oddtrick.cards.columns import parse_hands
from oddtrick.config.export import Stamp
from oddtrick.engines.registry import DEFAULT_ENGINE
from oddtrick.pipeline.parquet import read_table, write_tables, write_work
from oddtrick.stats.estimates import Estimate
from oddtrick.studies.self_play.measures import estimate_bidding, estimate_information, list_estimates
from oddtrick.studies.self_play.schemas import TABLES


def tabulate_bidders(
    deals: list[Path],
    dataset: list[Path],
    contracts: list[Path],
    information: list[Path],
    openings: list[Path],
    matches: list[Path],
    small_game: list[Path],
    cards: list[Path],
    challenges: list[Path],
    tables: list[Path],
    all_contracts: Path,
    schemes: dict[str, SchemeRules],
    baseline: str,
    stamp: Stamp,
) -> None:
    """`dataset` is `self_play_contracts`, and `deals` has its cards if a scheme counts honours.

    Each other list has a file for each scheme, or none.
    `all_contracts` gets the contracts of every training seed, for the auction study and the scorecard.
    """

    def gather(files: list[Path]) -> list[pl.DataFrame]:
        parts = zip(schemes, map(read_table, files), strict=False)
        return [part.with_columns(scheme=pl.lit(name)) for name, part in parts if len(part)]

    first = pl.concat(map(read_table, dataset)).with_columns(training_seed=0)
    later = [part.with_columns(engine=pl.lit(DEFAULT_ENGINE)) for part in gather(contracts)]
    bid = pl.concat([first, *later], how="diagonal_relaxed").sort("training_seed", maintain_order=True)
    if deals:
        bid = note_honours(bid, parse_hands(pl.concat(map(read_table, deals))[bid["deal_id"]]))
    write_work(bid.drop("auction"), all_contracts)

    tabulated, keys = tabulate_schemes(schemes), ("training_seed", "scheme")
    terms = pl.concat(gather(information)).partition_by(keys, as_dict=True, include_key=False)
    by_seed: dict[int, dict[str, dict[str, Estimate]]] = defaultdict(dict)
    for (seed, name), rows in bid.filter(engine=DEFAULT_ENGINE).group_by(keys, maintain_order=True):
        by_seed[seed][name] = estimate_bidding(rows, tabulated[name]) | estimate_information(
            terms[seed, name]
        )

    found = {
        name: pl.DataFrame(
            [
                {"training_seed": seed} | row
                for seed, it in by_seed.items()
                for row in list_estimates(it, base)
            ],
            TABLES[name].types,
        )
        for name, base in {"self_play_measures": None, "self_play_changes": baseline}.items()
    }
    found["self_play_matches"] = pl.concat(gather(matches) + gather(small_game), how="diagonal_relaxed")
    for name, files in {"openings": openings, "cards": cards, "challenges": challenges}.items():
        found[f"self_play_{name}"] = pl.concat(gather(files))
    write_tables(found, TABLES, tables, stamp)
