"""The page of sweeps and searches."""

from pathlib import Path

from oddtrick.pipeline.parquet import read_tables
from oddtrick.site.page import Page
from oddtrick.studies.scorecard.report.tuning.page import draw_tuning
from oddtrick.studies.scorecard.tuning.plan import Plan


def draw_page(tables: list[Path], page: Path, plan: Plan) -> None:
    draw_tuning(Page(page), plan, read_tables(tables))
