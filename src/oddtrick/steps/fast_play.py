"""Playing a shard with the fast engine."""

from pathlib import Path

import polars as pl

from oddtrick.cards.columns import parse_hands
from oddtrick.pipeline.parquet import read_table, write_dataset
from oddtrick.play.fast import play_deals
from oddtrick.play.tricks import FAST, list_tricks
from oddtrick.stamp import Stamp


def play_cards(deals: Path, tricks: Path, stamp: Stamp) -> None:
    write_dataset(list_fast_tricks(read_table(deals)), tricks, stamp)


def list_fast_tricks(deals: pl.DataFrame) -> pl.DataFrame:
    return list_tricks(deals["deal_id"], FAST, play_deals(parse_hands(deals)))
