"""The top tricks of a hand, which it takes however the other cards lie."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.auctions import Integers
from oddtrick.cards.deck import RANKS, SUIT_WIDTH, SUITS, WHOLE_SUIT, Strain, mask_rank

_ACES = mask_rank("A")
_SHIFTS = SUIT_WIDTH * np.array(SUITS)[:, None]


def count_winners(hands: Integers) -> Integers:
    return _tabulate_winners().take(hands >> _SHIFTS & WHOLE_SUIT).sum(axis=0)


def count_sure_tricks(hands: Integers, strains: Integers, has_lead: NDArray[np.bool_] | np.bool_) -> Integers:
    """Returns the trumps that must win, or at no trump the winners of a hand that is sure to get the lead."""
    trumps = _tabulate_trumps().take(hands >> SUIT_WIDTH * (strains % len(SUITS)) & WHOLE_SUIT)
    winners = count_winners(hands) * (has_lead | (hands & _ACES == _ACES))
    return np.where(strains == Strain.NT, winners, trumps)


def _list_cards() -> Integers:
    """Returns whether each holding has each rank, from the ace down."""
    return np.arange(WHOLE_SUIT + 1)[:, None] >> np.arange(len(RANKS))[::-1] & 1


@cache
def _tabulate_trumps() -> Integers:
    """Each missing trump beats at most one that is lower, so KQJ are sure of two tricks."""
    return (2 * _list_cards() - 1).cumsum(axis=1).max(axis=1, initial=0)


@cache
def _tabulate_winners() -> Integers:
    """Returns, by holding, its unbroken run from the ace, or its length if the run draws all the rest."""
    cards = _list_cards()
    runs, lengths = cards.cumprod(axis=1).sum(axis=1), cards.sum(axis=1)
    return np.where(runs >= len(RANKS) - lengths, lengths, runs)
