"""This step draws the study's page, and the rule of thumb to print."""

from pathlib import Path

from oddtrick.pipeline.parquet import read_tables
from oddtrick.site.page import Page
from oddtrick.studies.oh_hell.report.page import draw_oh_hell
from oddtrick.studies.oh_hell.report.thumb import draw_cards
from oddtrick.studies.oh_hell.settings import Rules


def draw_pages(
    tables: list[Path], page: Path, cards: Path, rules: Rules, scorings: dict[str, str], games: int
) -> None:
    found = read_tables(tables)
    draw_oh_hell(Page(page), found, rules, scorings, games)
    draw_cards(Page(cards), found, rules, rules.choose_scoring(scorings))
