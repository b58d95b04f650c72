"""A holding in one suit is known by its *pattern*: the order of its cards among those that are unseen.

A pattern has a bit for each card of the suit that is held (1) or unseen (0), lowest first, under a leading 1.
With the cards that are gone taken out, there are few enough patterns to describe each once, in a table.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddtrick.cards.deck import RANKS, SUITS
from oddtrick.engines.oh_hell.rounds import Ints

PATTERNS = 2 << len(RANKS)
_BANDS = (0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7)
"""A card's band follows from how many unseen cards are above it."""


class Holdings(NamedTuple):
    """Each array has a row for each pattern."""

    features: NDArray[np.float64]
    counts: NDArray[np.int64]
    """These are the unseen cards above the top card, those below the bottom card, and all of them."""


def find_patterns(hands: Ints, unseen: Ints) -> NDArray[np.int16]:
    """Returns a column for each suit."""
    ternary, patterns = _tabulate_patterns()
    return patterns[ternary.take(split_suits(hands)) + ternary.take(split_suits(hands | unseen))]


def split_suits(hands: Ints) -> NDArray[np.uint16]:
    return hands.astype("<i8", copy=False).view("<u2").reshape(-1, len(SUITS))


@cache
def _tabulate_patterns() -> tuple[Ints, NDArray[np.int16]]:
    """Patterns are indexed in base 3, where a rank is gone (0), unseen (1) or held (2).

    The first table reads a holding's bits as digits in that base.
    """
    ternary, patterns = np.zeros(1, np.int64), np.ones(1, np.int16)
    for _ in RANKS:
        ternary = np.column_stack([3 * ternary, 3 * ternary + 1]).ravel()
        patterns = np.column_stack([patterns, 2 * patterns, 2 * patterns + 1]).ravel()
    return ternary, patterns


@cache
def describe_holdings() -> Holdings:
    """Pattern 0 stands for no suit at all, and has features of 0."""
    patterns = np.arange(PATTERNS)
    live = np.maximum(np.frexp(patterns)[1] - 1, 0)
    size = live - np.bitwise_count(patterns) + (patterns > 0)
    bands = np.zeros((PATTERNS, max(_BANDS) + 1))
    length, higher = np.zeros_like(patterns), np.zeros_like(patterns)
    top, second, bottom = size + 1, size + 1, size + 1
    for rank in reversed(range(len(RANKS))):
        is_held = (patterns >> rank & 1 == 1) & (rank < live)
        bands[patterns, np.take(_BANDS, higher)] += is_held
        top = np.where(is_held & (length == 0), higher, top)
        second = np.where(is_held & (length == 1), higher, second)
        bottom = np.where(is_held, higher, bottom)
        length += is_held
        higher += ~is_held & (rank < live)
    lower = np.where(length > 0, size - bottom, len(RANKS))
    strengths = [1 - above / (size + 1) for above in (top, second, bottom)]
    features = np.column_stack([bands, *strengths, lower == 0, length / 3, length == 0, size / 8 - 1])
    features[0] = 0
    return Holdings(features, np.column_stack([np.where(length > 0, top, len(RANKS)), lower, size]))
