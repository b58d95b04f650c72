"""The page of the auction study."""

from pathlib import Path

from oddtrick.auction.bidding import Aggression, Bidding
from oddtrick.pipeline.parquet import read_tables
from oddtrick.report.auction.page import draw_auction
from oddtrick.report.origin import Origin
from oddtrick.report.page import Page


def draw_page(
    tables: list[Path],
    page: Path,
    bidding: Bidding,
    aggressive: Aggression,
    score_bands: list[float],
    has_papers_rules: bool,
    origin: Origin,
) -> None:
    draw_auction(Page(page), read_tables(tables), bidding, aggressive, score_bands, has_papers_rules, origin)
