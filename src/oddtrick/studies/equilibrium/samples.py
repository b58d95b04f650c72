"""Splits the deals into a training sample, which a game is solved on, and held-out batches to test it on."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.bridge.bidding import Bidding
from oddtrick.engines.registry import EXACT_ENGINE
from oddtrick.studies.equilibrium.chances import Counts, count_deals, shape_counts
from oddtrick.studies.equilibrium.settings import HandTypes

SOLVED, HELD_OUT, EXACT = "solved", "held out", EXACT_ENGINE
HELD_OUT_EVERY = 5
BATCHES = 10
"""Test deals are counted in this many batches, whose spread gives the intervals."""
IN_SOLVE = -1
"""This is the batch of the deals that the game is solved on."""
QUARTERS = (-1, -2, -3, -4)
"""Those deals are stored in these batches."""
HALVES = ((-1, -2), (-1, -3), (-1, -4))
"""A result on half of a sample strays from the whole's about as far as that does from the truth."""

Deals = tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int8]]
"""These are some deals' batch numbers, hands and tricks."""


def hold_out(deal_ids: NDArray[np.int64]) -> NDArray[np.int64]:
    """Returns each deal's batch, which for most is IN_SOLVE."""
    quotient, remainder = np.divmod(deal_ids, HELD_OUT_EVERY)
    return np.where(remainder == HELD_OUT_EVERY - 1, quotient % BATCHES, IN_SOLVE)


def quarter_and_hold_out(deal_ids: NDArray[np.int64]) -> NDArray[np.int64]:
    """Returns the batches of `hold_out`, with the deals of the solve spread over `QUARTERS`."""
    batches = hold_out(deal_ids)
    return np.where(batches == IN_SOLVE, -1 - deal_ids % HELD_OUT_EVERY, batches)


def hold_all_out(deal_ids: NDArray[np.int64]) -> NDArray[np.int64]:
    return deal_ids % BATCHES


def count_batches(shards: Iterable[Deals], types: HandTypes, bidding: Bidding) -> dict[int, Counts]:
    """Returns the counts of each batch that holds a deal."""
    totals: dict[int, Counts] = {}
    for batches, hands, tricks in shards:
        for batch in np.unique(batches).tolist():
            counts = count_deals(hands[batches == batch], tricks[batches == batch], types, bidding)
            totals[batch] = totals.get(batch, 0) + counts
    return dict(sorted(totals.items()))


def list_counts(batches: dict[int, Counts]) -> pl.DataFrame:
    """Returns the cells that are not zero."""
    parts = []
    for batch, counts in batches.items():
        cells = np.flatnonzero(counts).astype(np.int32)
        parts.append(pl.DataFrame({"batch": batch, "cell": cells, "count": counts.ravel()[cells]}))
    return pl.concat(parts)


def count_solve(rows: pl.DataFrame, types: int, quarters: Sequence[int] = QUARTERS) -> Counts:
    """Returns the counts to solve a game on, from the rows of `list_counts`."""
    return _add_up(rows.filter(pl.col("batch").is_in(quarters)), types)


def _add_up(rows: pl.DataFrame, types: int) -> Counts:
    counts = np.zeros(shape_counts(types), np.int64)
    np.add.at(counts.ravel(), rows["cell"].to_numpy(), rows["count"].to_numpy())
    return counts


def split_samples(fast: pl.DataFrame, *exact: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Returns the rows of `list_counts` for each sample that holds a deal."""
    solved = fast.filter(pl.col("batch").is_in(QUARTERS)).with_columns(batch=IN_SOLVE)
    samples = {SOLVED: solved, HELD_OUT: fast.filter(pl.col("batch") >= 0)}
    samples |= {EXACT: exact[0]} if exact else {}
    return {name: rows for name, rows in samples.items() if len(rows)}


def gather_counts(rows: pl.DataFrame, types: int) -> dict[int, Counts]:
    """Reads the rows of `list_counts`."""
    return {batch: _add_up(part, types) for (batch,), part in rows.group_by("batch", maintain_order=True)}
