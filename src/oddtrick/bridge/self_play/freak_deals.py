"""Shipped deals in which North holds a freak: a hand too strong, weak or wild for random deals to teach.

The other cards lie at random, so North may learn from any number of these without bias. The others may not.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.auctions import Integers
from oddtrick.bridge.self_play.training_deals import SYMMETRIES, PlayedDeals
from oddtrick.cards.deck import RANKS, SUIT_WIDTH, SUITS, Seat

FREAKS = Path(__file__).with_suffix(".npz")
COUNT = 6000
_WEAK = 2000


def draw_freak_deals(count: int, random: np.random.Generator) -> tuple[PlayedDeals, Integers]:
    """Returns the deals with their seats rotated and their suits renamed, and the seat of each freak."""
    symmetries = random.integers(SYMMETRIES, size=count)
    return _load().vary(random.integers(COUNT, size=count), symmetries), -symmetries % len(Seat)


def play_freak_deals(count_tricks: Callable[[Integers], NDArray[np.int8]]) -> None:
    """Replaces the shipped deals. North takes the 13 cards that score most, with random tastes and noise."""
    random, ranks, suits = np.random.default_rng(0), np.arange(len(RANKS)), np.array(SUITS)[:, None]
    for_honours = random.uniform(-0.1, 1, (COUNT, 1, 1)) * random.uniform(0, 1, (COUNT, 1, 1)) * ranks
    for_suits = random.uniform(0, 2, (COUNT, 1, 1)) * random.normal(size=(COUNT, len(SUITS), 1))
    for_honours[:_WEAK] = random.uniform(-1, 0, (_WEAK, 1, 1)) * ranks
    for_suits[:_WEAK] /= 3
    scores = for_honours + for_suits + random.normal(size=(COUNT, len(SUITS), len(RANKS)))
    cards = (1 << SUIT_WIDTH * suits + ranks).ravel()[np.argsort(-scores.reshape(COUNT, -1))]
    cards[:, len(RANKS) :] = random.permuted(cards[:, len(RANKS) :], axis=1)
    deals = cards.reshape(COUNT, -1, len(RANKS)).sum(axis=2)
    np.savez_compressed(FREAKS, deals=deals, tricks=count_tricks(deals))


@cache
def _load() -> PlayedDeals:
    with np.load(FREAKS) as stored:
        return PlayedDeals(stored["deals"], stored["tricks"])
