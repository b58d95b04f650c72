"""The page of the trained bidders, and their bidding cards."""

from pathlib import Path

from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.pipeline.parquet import read_table, read_tables
from oddtrick.site.page import Page
from oddtrick.studies.self_play.report.example import draw_example
from oddtrick.studies.self_play.report.page import draw_bidders, explain_absence


def draw_page(
    tables: list[Path],
    deals: list[Path],
    contracts: list[Path],
    page: Path,
    schemes: dict[str, SchemeRules],
    dealer_must_bid: bool,
) -> None:
    """`deals` and `contracts` have the first shard. All are empty if the run has no trained bidders."""
    drawn, tabulated = Page(page), tabulate_schemes(schemes)
    if not tables:
        explain_absence(drawn)
        return
    draw_bidders(drawn, read_tables(tables), dealer_must_bid)
    draw_example(drawn, read_table(deals[0]), read_table(contracts[0]), tabulated)
