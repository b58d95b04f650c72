"""Dealing."""

from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.cards.columns import format_hands, format_seats
from oddtrick.cards.deck import Seat
from oddtrick.cards.ordering import deal_to_order
from oddtrick.datasets import write_dataset


def deal_cards(
    deals: Path, span: tuple[int, int], seed: int, cards: dict[str, str], conditions: list[str]
) -> None:
    deal_ids = np.arange(*span)
    rows = format_hands(deal_to_order(cards, conditions, seed, *span)).with_columns(
        deal_id=pl.Series(deal_ids), dealer=format_seats(deal_ids % len(Seat)), board=None
    )
    write_dataset(rows, "deals", deals)
