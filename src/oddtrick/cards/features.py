"""What a player counts in a hand, for whole arrays of hands at once."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from oddtrick.cards.deck import SUIT_WIDTH, SUITS, WHOLE_SUIT, mask_rank


def count_hcp(hands: NDArray[np.int64], points: Mapping[str, int]) -> NDArray[np.int16]:
    """Counts high-card points, where `points` gives each honour's worth by its letter."""
    total = np.zeros(hands.shape, np.int16)
    for rank, worth in points.items():
        if worth:
            total += np.bitwise_count(hands & mask_rank(rank)) * np.int16(worth)
    return total


def count_suit_lengths(hands: NDArray[np.int64]) -> NDArray[np.int8]:
    """Returns the lengths along a new last axis, from clubs to spades."""
    lengths = [np.bitwise_count((hands >> (SUIT_WIDTH * suit)) & WHOLE_SUIT) for suit in SUITS]
    return np.stack(lengths, axis=-1).astype(np.int8)


def measure_freakness(hands: NDArray[np.int64]) -> NDArray[np.int64]:
    """Returns Richard Pavlicek's freakness, from 0 for 4-3-3-3 to 20 for all of one suit.

    It counts the cards over four or under three in each suit, plus 2 for a void or else 1 for a singleton.
    """
    lengths = count_suit_lengths(hands).astype(np.int64)
    return np.maximum(lengths - 4, 3 - lengths).sum(axis=-1) + (2 - lengths.min(axis=-1)).clip(0)
