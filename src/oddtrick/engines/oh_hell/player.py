"""The strong player: the exact solution where there is one, and otherwise the networks."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from oddtrick.cards.deck import SUIT_WIDTH, WHOLE_SUIT
from oddtrick.engines.oh_hell.network import NetworkPlayer, load_networks
from oddtrick.engines.oh_hell.one_card import Bids, Card, Solver
from oddtrick.engines.oh_hell.rounds import Floats, Ints, View, list_cards


class StrongPlayer:
    """It plays for the most points in this round. `scores` is indexed by bid and tricks.

    It takes the others to bid as it would, or else by the rule of thumb.
    """

    def __init__(self, scores: Floats, others_by_thumb: bool = False) -> None:
        self._scores, self._others_by_thumb = scores, others_by_thumb
        self._network = NetworkPlayer(scores, load_networks(), others_by_thumb)

    def __call__(self, view: View) -> Ints:
        if not self.is_exact(view):
            return self._network(view)
        solver, (cases, rows) = self._find_solver(view), _list_cases(view)
        return np.array([solver.bid(card, bids, view.turn.hook) for card, bids in cases])[rows]

    def is_exact(self, view: View) -> bool:
        turn = view.turn
        return turn.cards == 1 and turn.is_bidding and turn.has_trumps and not self._others_by_thumb

    def judge_bids(self, view: View) -> dict[int, Floats]:
        """Returns the chance of each number of tricks after each legal bid, in a view of one round."""
        rows, bids = list_cards(view.legal)
        if self.is_exact(view):
            (case,), _ = _list_cases(view)
            wins = self._find_solver(view).find_posterior(*case).chance
            return dict.fromkeys(bids.tolist(), np.array([1 - wins, wins], float))
        chances = self._network.judge(view, rows, bids).chances
        chances[:, : _count_sure_tricks(view)] = 0
        return dict(zip(bids.tolist(), chances / chances.sum(axis=1, keepdims=True), strict=True))

    def _find_solver(self, view: View) -> Solver:
        return _solve(view.turn.players, tuple(map(tuple, self._scores.tolist())))


@lru_cache(maxsize=64)
def _solve(players: int, scores: tuple[tuple[float, ...], ...]) -> Solver:
    return Solver(players, [[Fraction(repr(points)) for points in row] for row in scores])


def _count_sure_tricks(view: View) -> int:
    """A trump cannot help winning unless a higher one falls on it, and each higher one falls only once."""
    shift = SUIT_WIDTH * int(view.trumps[0])
    held, unseen = (int(cards[0]) >> shift & WHOLE_SUIT for cards in (view.hand, view.unseen))
    return max((held >> rank).bit_count() - (unseen >> rank).bit_count() for rank in range(SUIT_WIDTH))


def _list_cases(view: View) -> tuple[list[tuple[Card, Bids]], Ints]:
    """Returns the distinct information sets of a one-card round, and the index of each round's."""
    suits = np.bitwise_count(view.hand - 1).astype(np.int64) // SUIT_WIDTH
    lower = np.bitwise_count(view.unseen & view.hand - 1 & WHOLE_SUIT << SUIT_WIDTH * suits)
    columns = np.column_stack([suits == view.trumps, lower, view.bids[:, : view.turn.made]])
    cases, rows = np.unique(columns, axis=0, return_inverse=True)
    return [(Card(bool(is_trump), rank), tuple(bids)) for is_trump, rank, *bids in cases.tolist()], rows
