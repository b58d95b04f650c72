"""Checking the deals against the exact chances."""

from pathlib import Path

from oddtrick.cards.columns import parse_hands
from oddtrick.odds.randomness import count_features, tabulate_randomness
from oddtrick.pipeline.parquet import read_table, write_tables
from oddtrick.schemas.methods import DEAL_TABLES
from oddtrick.stamp import Stamp
from oddtrick.stats.counts import merge_counts


def check_deals(deals: list[Path], tables: list[Path], stamp: Stamp) -> None:
    counts = merge_counts(count_features(parse_hands(read_table(shard))) for shard in deals)
    write_tables(tabulate_randomness(counts), DEAL_TABLES, tables, stamp)
