"""Dealing."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.cards.columns import format_hands, format_seats
from oddtrick.cards.deck import Seat
from oddtrick.cards.ordering import deal_to_order
from oddtrick.pipeline.parquet import write_dataset
from oddtrick.stamp import Stamp


def deal_cards(
    deals: Path, span: tuple[int, int], seed: int, cards: dict[str, str], conditions: list[str], stamp: Stamp
) -> None:
    write_dataset(list_deals(span, seed, cards, conditions), deals, stamp)


def list_deals(
    span: tuple[int, int], seed: int, cards: Mapping[str, str], conditions: Sequence[str]
) -> pl.DataFrame:
    deal_ids = np.arange(*span)
    return format_hands(deal_to_order(cards, conditions, seed, *span)).with_columns(
        deal_id=pl.Series(deal_ids), dealer=format_seats(deal_ids % len(Seat)), board=None
    )
