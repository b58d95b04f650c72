"""What a player knows, as the inputs of a network.

The suits are sorted, longest first and no trump last, and every feature of a strain is filed under its place
in that order. So what is learned of one suit serves for all four.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.auctions import NO_BID, NO_CALL, Auctions, Integers, Standing
from oddtrick.bridge.calls import BIDS, CALL_NAMES, PASS
from oddtrick.bridge.self_play.winners import count_winners
from oddtrick.cards.deck import RANKS, SUIT_WIDTH, SUITS, WHOLE_SUIT, Seat, Strain

RECENT_CALLS = 6
WIDTH = 134
STRAINS = len(Strain)

# These are by call, with NO_CALL last. A call's kind is its strain, or follows the strains.
_CALLS = np.arange(len(CALL_NAMES) + 1)
_IS_BID = len(BIDS) > _CALLS
KINDS = np.where(_IS_BID, _CALLS % STRAINS, _CALLS - PASS + STRAINS)
_LEVELS = _IS_BID * (_CALLS // STRAINS + 1)
_HEIGHTS = np.where(_IS_BID, 0.5 + _LEVELS / 4, 1).astype(np.float32)
_CALL_FEATURES = np.vstack(
    [np.arange(PASS, len(CALL_NAMES))[:, None] == _CALLS, _IS_BID, _IS_BID * _CALLS / 10, KINDS == Strain.NT]
).astype(np.float32)
_BID_FEATURES = np.vstack(
    [np.arange(4)[:, None] < _LEVELS, _LEVELS / 4, np.arange(STRAINS)[:, None] == KINDS]
).astype(np.float32)
_SUITS = np.array(SUITS)[:, None]
_MANY_WINNERS = np.array([[6], [11]])
"""Hands with more are so rare that the network needs to be told of them."""
_KINDS = np.arange(KINDS.max() + 1)[:, None]


class View(NamedTuple):
    """Each field has a column for each auction."""

    features: NDArray[np.float32]
    strains: Integers
    """These are the player's five strains, in order."""
    places: Integers
    """This gives the place of each kind of call: a strain's in that order, or else the kind's own number."""


def view_auctions(deals: Integers, auctions: Auctions, standing: Standing) -> View:
    """Looks only at the hand of the player whose turn it is."""
    turn, bid, declarer, doubles, passes, _ = standing
    count, columns = len(deals), np.arange(len(deals))
    holdings = np.zeros((len(_KINDS), count), np.int64)
    suits = holdings[: len(SUITS)] = deals[columns, turn] >> SUIT_WIDTH * _SUITS & WHOLE_SUIT
    lengths = np.bitwise_count(holdings)
    keys = (lengths[: len(SUITS)].astype(np.int64) << SUIT_WIDTH | suits) * len(SUITS) + _SUITS
    places = _KINDS.repeat(count, axis=1)
    places[: len(SUITS)] = (keys[:, None] < keys).sum(axis=1, dtype=np.int8)
    strains = np.full((STRAINS, count), int(Strain.NT))
    strains.ravel()[places[: len(SUITS)] * count + columns] = _SUITS

    # The calls are counted back from the latest, and the players from the one to speak.
    calls = auctions.calls.T
    if not (calls[-1:] != NO_CALL).all():
        calls = np.take_along_axis(calls, (calls != NO_CALL).argsort(axis=0, kind="stable"), axis=0)
    recent = np.full((max(RECENT_CALLS, len(calls)), count), NO_CALL)
    recent[: len(calls)] = calls[::-1]
    kinds = KINDS.take(recent)
    last = np.zeros((len(Seat), len(_KINDS), count), np.float32)
    for age in reversed(range(len(calls))):
        last[age % len(Seat)].ravel()[pick(places, kinds[age]) * count + columns] = _HEIGHTS.take(recent[age])
    recent, kinds, trumps = recent[:RECENT_CALLS], kinds[:RECENT_CALLS], KINDS.take(bid)

    parts = [
        _describe_holdings().take(pick(holdings, np.vstack([strains[: len(SUITS)], trumps])), axis=1),
        (count_winners(deals[columns, turn]) - _MANY_WINNERS).clip(min=0) / 2,
        (strains[: len(SUITS)] - 1.5) / 2,
        strains == trumps,
        strains > trumps,
        _BID_FEATURES.take(bid, axis=1),
        (bid != NO_BID) & ((declarer - turn) % len(Seat) == _KINDS[: len(Seat)]),
        doubles == _KINDS[1:3],
        passes == _KINDS[1:3],
        last[:, :-1],
        _CALL_FEATURES.take(recent, axis=1),
        (pick(lengths, kinds) - np.float32(3)) * (kinds < len(SUITS)) / 2,
    ]
    rows = [part.reshape(math.prod(part.shape[:-1]), count) for part in parts]
    return View(np.concatenate(rows, dtype=np.float32), strains, places)


def pick(table: NDArray[Any], rows: Integers) -> NDArray[Any]:
    """Returns these rows of each column. It is `take_along_axis` at twice the speed."""
    *outer, height, width = table.shape
    return table.reshape(*outer, height * width).take(rows * width + np.arange(width), axis=-1)


@cache
def _describe_holdings() -> NDArray[np.float32]:
    """Returns, by holding, its length, its shortness, its four top honours, and its ten and nine."""
    holdings = np.arange(WHOLE_SUIT + 1)
    lengths = np.bitwise_count(holdings).astype(float)
    ace, king, queen, jack, ten, nine = ((holdings >> RANKS.index(rank) & 1) - 0.25 for rank in "AKQJT9")
    columns = [(lengths - 3.25) / 1.5, np.maximum(3 - lengths, 0) / 2, 2 * ace, 1.5 * king, queen, jack / 1.5]
    return np.vstack([*columns, (2 * ten + nine) / 4]).astype(np.float32)
