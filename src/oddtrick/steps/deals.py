"""Dealing."""

from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.cards.columns import format_hands, format_seats
from oddtrick.cards.deck import Seat
from oddtrick.cards.shuffle import deal_hands
from oddtrick.datasets import write_dataset


def deal_cards(deals: Path, seed: int, span: tuple[int, int]) -> None:
    deal_ids = np.arange(*span)
    rows = format_hands(deal_hands(seed, *span))
    write_dataset(
        rows.with_columns(deal_id=pl.Series(deal_ids), dealer=format_seats(deal_ids % len(Seat))),
        "deals",
        deals,
    )
