"""The page of the one-card study, and its bid cards."""

from pathlib import Path

from oddtrick.one_card.settings import Rules
from oddtrick.pipeline.parquet import read_tables
from oddtrick.report.one_card.bids import draw_bid_cards
from oddtrick.report.one_card.page import draw_one_card
from oddtrick.report.page import Page


def draw_pages(tables: list[Path], page: Path, cards: Path, players: int, rules: Rules) -> None:
    found = read_tables(tables)
    draw_one_card(Page(page), found, players, rules)
    draw_bid_cards(Page(cards), found, rules)
