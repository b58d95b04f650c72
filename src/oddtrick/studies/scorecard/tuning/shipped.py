"""What is shipped for tuning: deals to try schemes on, and the trials of the default sweep and search.

`scripts/build_tuning.py` makes both again.
"""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.cards.deck import Seat
from oddtrick.studies.scorecard.bidding import Deals
from oddtrick.studies.scorecard.tuning.task import Task

DEALS, TRIALS = Path(__file__).with_name("deals.npz"), Path(__file__).with_name("trials.parquet")
COUNT = 20_000
SEED = -2
"""A config's seed cannot be negative, and bidders train on another, so no run or bidder saw these."""


def load_deals() -> Deals:
    """The hands are stored too, since loading the dealer would take a third of a quick command's time."""
    with np.load(DEALS) as stored:
        return Deals(stored["hands"], np.arange(COUNT) % len(Seat), stored["tricks"])


def find_trials(task: Task) -> pl.DataFrame | None:
    rows = _read_trials().filter(key=task.key).drop("key")
    return rows if len(rows) else None


@cache
def _read_trials() -> pl.DataFrame:
    return pl.read_parquet(TRIALS, glob=False)
