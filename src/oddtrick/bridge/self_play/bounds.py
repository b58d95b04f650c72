"""Bounds that a hand's sure tricks put on the values of its calls.

The networks learn little of freak hands and of auctions that no bidder reaches, and users ask about both.
"""

from functools import lru_cache

import numpy as np

from oddtrick.bridge.auctions import NO_BID, Integers, Standing
from oddtrick.bridge.calls import BOOK, DOUBLE, PASS, make_bid
from oddtrick.bridge.self_play.payoffs import Floats, Payoffs
from oddtrick.bridge.self_play.winners import count_sure_tricks, count_winners
from oddtrick.cards.deck import Seat, Strain
from oddtrick.solvers.network import Array

SLAM = make_bid(6, Strain.C)
_DECLARER, _DEFENDER = 0, 1


def bound_values(
    values: Array, face_values: Array, hands: Integers, standing: Standing, payoffs: Payoffs
) -> None:
    """Corrects `values`, which are by call and auction, in place."""
    turn, bid, declarer, doubles, passes, _ = standing
    lowest, highest, doubling_gains = _tabulate_bounds(payoffs)
    roles = np.where(turn == declarer, _DECLARER, _DEFENDER)
    sure = count_sure_tricks(hands, bid % len(Strain), turn == (declarer + 1) % len(Seat))

    # A pass that ends the auction is worth what the contract can pay.
    at = np.flatnonzero((bid != NO_BID) & (passes == len(Seat) - 2))
    cells = roles[at], bid[at], doubles[at], sure[at]
    values[PASS, at] = values[PASS, at].clip(lowest[cells], highest[cells])

    # A slam has little room to run, so it is doubled if that must pay.
    at = np.flatnonzero((bid >= SLAM) & (values[DOUBLE] > -np.inf))
    at = at[doubling_gains[bid[at], sure[at]] > 0]
    values[PASS, at] = np.maximum(values[PASS, at], lowest[_DEFENDER, bid[at], 0, sure[at]])
    values[DOUBLE, at] = np.maximum(values[DOUBLE, at], values[PASS, at] + doubling_gains[bid[at], sure[at]])

    # A hand with a slam of its own keeps the face value of each, or what its sure tricks pay if that is more.
    for row in np.flatnonzero(count_winners(hands) >= BOOK + 6):
        slams = SLAM + np.flatnonzero(values[SLAM:PASS, row] > -np.inf)
        own = count_sure_tricks(hands[row].repeat(len(slams)), slams % len(Strain), np.False_)
        values[slams, row] = np.maximum(face_values[slams, row], lowest[_DECLARER, slams, :, own].min(axis=1))


@lru_cache(maxsize=4)
def _tabulate_bounds(payoffs: Payoffs) -> tuple[Floats, Floats, Floats]:
    """Returns the least and the most that a contract pays, by role, bid, doubling and sure tricks.

    The third is the least that a double gains, whether or not it is redoubled, by bid and sure tricks.
    """
    contracts = payoffs.contracts / payoffs.unit
    paid = np.stack([contracts[..., _DECLARER], contracts[:, :, ::-1, _DEFENDER]])  # by the side's own tricks
    gains = paid[_DEFENDER, :, 1:].min(axis=1) - paid[_DEFENDER, :, 0]
    return _find_least_onwards(paid), -_find_least_onwards(-paid), _find_least_onwards(gains)


def _find_least_onwards(by_tricks: Floats) -> Floats:
    return np.minimum.accumulate(by_tricks[..., ::-1], axis=-1)[..., ::-1]
