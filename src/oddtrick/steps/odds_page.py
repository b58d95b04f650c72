"""The page of contract odds."""

from pathlib import Path

from oddtrick.pipeline.parquet import read_tables
from oddtrick.report.odds.page import draw_odds
from oddtrick.report.page import Page


def draw_page(tables: list[Path], page: Path) -> None:
    draw_odds(Page(page), read_tables(tables))
