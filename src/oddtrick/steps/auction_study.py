"""The result tables of the auction study."""

from pathlib import Path

from oddtrick.auction.claims import tabulate_claims
from oddtrick.auction.schemes import SchemeRules, tabulate_schemes
from oddtrick.auction.tables import tabulate_study
from oddtrick.datasets import read_table, write_tables
from oddtrick.stats.counts import merge_counts


def compare_schemes(
    counts: list[Path],
    tables: list[Path],
    schemes: dict[str, SchemeRules],
    baseline: str,
    score_bands: list[float],
) -> None:
    merged = merge_counts(map(read_table, counts))
    write_tables(tabulate_study(merged, tabulate_schemes(schemes), baseline, score_bands), tables)


def judge_claims(counts: list[Path], tables: list[Path]) -> None:
    write_tables(tabulate_claims(merge_counts(map(read_table, counts))), tables)
