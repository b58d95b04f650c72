"""Playing a shard with the fast engine."""

from pathlib import Path

from oddtrick.cards.columns import parse_hands
from oddtrick.datasets import read_table, write_dataset
from oddtrick.play.fast import play_deals
from oddtrick.play.tricks import FAST, list_tricks


def play_cards(deals: Path, tricks: Path) -> None:
    rows = read_table(deals)
    write_dataset(list_tricks(rows["deal_id"], FAST, play_deals(parse_hands(rows))), "tricks", tricks)
