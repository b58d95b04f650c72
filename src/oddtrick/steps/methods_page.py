"""The page of methods."""

from pathlib import Path

from oddtrick.pipeline.parquet import read_tables
from oddtrick.report.methods import draw_methods
from oddtrick.report.origin import Origin
from oddtrick.report.page import Page


def draw_page(tables: list[Path], page: Path, origin: Origin) -> None:
    draw_methods(Page(page), read_tables(tables), origin)
