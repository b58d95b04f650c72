"""The top tricks of a hand, which it takes however the other cards lie."""

from functools import cache

import numpy as np

from oddtrick.bridge.auctions import Integers
from oddtrick.cards.deck import RANKS, SUIT_WIDTH, SUITS, WHOLE_SUIT, Strain, mask_rank

_ACES = mask_rank("A")
_SHIFTS = SUIT_WIDTH * np.array(SUITS)[:, None]


def count_winners(hands: Integers) -> Integers:
    return _tabulate_winners().take(hands >> _SHIFTS & WHOLE_SUIT).sum(axis=0)


def count_sure_tricks(hand: int, strain: Strain) -> int:
    """Returns the run of trumps from the ace, or at no trump the winners of a hand with all four aces."""
    if strain != Strain.NT:
        return _tabulate_runs()[hand >> SUIT_WIDTH * strain & WHOLE_SUIT]
    return count_winners(np.array([hand]))[0] if hand & _ACES == _ACES else 0


@cache
def _tabulate_runs() -> Integers:
    """Returns, by holding, its unbroken run from the ace."""
    cards = np.arange(WHOLE_SUIT + 1)[:, None] >> np.arange(len(RANKS))[::-1] & 1
    return cards.cumprod(axis=1).sum(axis=1)


@cache
def _tabulate_winners() -> Integers:
    """Returns, by holding, that run, or its length if the run draws all the rest."""
    runs, lengths = _tabulate_runs(), np.bitwise_count(np.arange(WHOLE_SUIT + 1)).astype(np.int64)
    return np.where(runs >= len(RANKS) - lengths, lengths, runs)
