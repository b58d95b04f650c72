"""The rule of thumb is fitted to the networks: its points maximise the score that they expect of its bids.

Least squares on the best bids gives a start, and a local search over whole numbers improves it.
"""

from collections.abc import Callable
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from oddtrick.engines.oh_hell.limits import PLAYER_COUNTS
from oddtrick.engines.oh_hell.network import TRICK_COUNTS, NetworkPlayer, Networks
from oddtrick.engines.oh_hell.rounds import Floats, Ints, Rounds, deal_rounds, list_cards
from oddtrick.engines.oh_hell.thumb import (
    PLAIN_TERMS,
    POINTS_A_TRICK,
    SHAPE,
    TRUMP_TERMS,
    RuleOfThumb,
    convert_points,
    count_terms,
    list_hand_sizes,
)

_FIRST_STREAM = 2**32
_LEAST_GAIN = 5e-4
"""A step must gain this much a bid, so that the points do not follow the noise in the sample."""


class _Bids(NamedTuple):
    terms: Ints
    cards: Ints
    barred: Ints
    values: Floats
    """There is a column for each bid."""


def fit_rule(networks: Networks, scoring: Callable[[int], Floats], seed: int, rounds: int) -> RuleOfThumb:
    """Each column of the rule is fitted to about so many `rounds`."""
    points = np.zeros(SHAPE, np.int64)
    for has_trumps, (table, players) in product((False, True), enumerate(PLAYER_COUNTS)):
        for column, sizes in enumerate(list_hand_sizes(players, has_trumps)):
            found = []
            for cards in sizes:
                span = range(rounds // len(sizes) + 1)
                deals = deal_rounds(players, cards, has_trumps, seed, _FIRST_STREAM + cards, span)
                found += _judge_bids(Rounds(*deals, hook=False), NetworkPlayer(scoring(cards), networks))
            bids = _Bids(*map(np.concatenate, zip(*found, strict=True)))
            points[int(has_trumps), table, column] = _fit_points(bids)
    return RuleOfThumb(points)


def _judge_bids(rounds: Rounds, player: NetworkPlayer) -> list[_Bids]:
    found = []
    while (view := rounds.view()).turn.is_bidding:
        rows, bids = list_cards(view.legal)
        values = np.full((len(view.hand), TRICK_COUNTS), -np.inf)
        values[rows, bids] = player.judge(view, rows, bids).values
        found.append(_Bids(count_terms(view), np.full(len(values), rounds.cards), view.barred, values))
        rounds.move(values.argmax(axis=1))
    return found


def _fit_points(bids: _Bids) -> Ints:
    offsets = TRICK_COUNTS * np.arange(len(bids.values))

    def expect(totals: Ints) -> float:
        return float(bids.values.take(offsets + convert_points(totals, bids.cards, bids.barred)).mean())

    start = np.linalg.lstsq(bids.terms, POINTS_A_TRICK * (bids.values.argmax(axis=1) + 0.5))[0]
    points = _make_sensible(np.rint(start).astype(np.int64))
    units = np.eye(len(points), dtype=np.int64)[bids.terms.any(axis=0)]
    singles = [size * unit for size in (1, -1, 2, -2) for unit in units]
    pairs = [a * one + b * other for one, other in combinations(units, 2) for a in (1, -1) for b in (1, -1)]
    steps = [(step, bids.terms @ step) for step in singles + pairs]
    totals = bids.terms @ points
    while True:
        allowed = [pair for pair in steps if (_make_sensible(points + pair[0]) == points + pair[0]).all()]
        step, change = max(allowed, key=lambda pair: expect(totals + pair[1]))
        if expect(totals + change) < expect(totals) + _LEAST_GAIN:
            return points
        points, totals = points + step, totals + change


def _make_sensible(points: Ints) -> Ints:
    """No card counts for more than a trick, for more than a higher card, or for less than nothing."""
    sensible = points.copy()
    for terms in (TRUMP_TERMS, PLAIN_TERMS):
        sensible[terms] = np.minimum.accumulate(points[terms].clip(0, POINTS_A_TRICK))
    return sensible
