"""The page of equilibrium bidding."""

from pathlib import Path

from oddtrick.equilibrium.settings import EquilibriumSettings
from oddtrick.pipeline.parquet import read_tables
from oddtrick.report.equilibrium.page import draw_equilibria, explain_absence
from oddtrick.report.page import Page


def draw_page(tables: list[Path], page: Path, settings: EquilibriumSettings) -> None:
    if settings.enabled:
        draw_equilibria(Page(page), read_tables(tables), settings)
    else:
        explain_absence(Page(page))
