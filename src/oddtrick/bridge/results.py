"""A result is how a deal ended: who declared, and the outcome. It is one number, and so is easy to count.

The last number is the deal that was thrown in.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.cards.deck import Seat

if TYPE_CHECKING:  # `oddtrick bid` starts sooner without it
    import polars as pl

THROWN_IN = len(Seat) * len(OUTCOMES)
RESULTS = THROWN_IN + 1
COLUMNS = ("declarer", "level", "strain", "multiplier", "tricks")


def encode_result(declarer: Any, bid: Any, doubles: Any, tricks: Any) -> NDArray[np.int64]:
    return declarer * len(OUTCOMES) + OUTCOMES.encode(bid, doubles, tricks)


def move_to_north(results: NDArray[np.int64], seats: NDArray[np.int64]) -> NDArray[np.int64]:
    """Returns each result with the table turned so that the given seat is North."""
    return np.where(results == THROWN_IN, THROWN_IN, (results - seats * len(OUTCOMES)) % THROWN_IN)


def by_declarer(table: NDArray[Any]) -> NDArray[Any]:
    """Returns a view, by declarer and outcome, of an array by result. It leaves out the thrown-in deal."""
    return table[:THROWN_IN].reshape(len(Seat), len(OUTCOMES), *table.shape[1:])


@cache
def list_results() -> "pl.DataFrame":
    """Returns every result in the words of the game, in order. The thrown-in deal is all nulls."""
    import polars as pl

    rows: list[tuple[Any, ...]] = [
        (seat.name, outcome.level, outcome.strain.name, outcome.multiplier, outcome.tricks)
        for seat in Seat
        for outcome in OUTCOMES
    ]
    return pl.DataFrame([*rows, (None,) * len(COLUMNS)], schema=COLUMNS, orient="row")


def read_results(contracts: "pl.DataFrame") -> NDArray[np.int64]:
    """Returns the result of each row of a frame that has COLUMNS."""
    import polars as pl

    numbered = list_results().with_row_index("result")
    found = contracts.select(pl.col(name).cast(numbered.schema[name]) for name in COLUMNS).join(
        numbered, on=COLUMNS, how="left", nulls_equal=True, maintain_order="left"
    )
    return found["result"].cast(pl.Int64).to_numpy()
