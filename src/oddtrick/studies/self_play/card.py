"""A bidding card: thresholds of high-card points by suit length and level, distilled from a bidder.

The card's lines are fitted in turn, and a later one overrules an earlier. Each threshold is the one that
gains most over the lines before it, by the bidder's own values of the calls. That is cost-sensitive
imitation, as in Ross and Bagnell (2014).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.bridge.auctions import NO_BID, Auctions, Integers
from oddtrick.bridge.bidders import Bidder, hold_auctions
from oddtrick.bridge.calls import CALL_NAMES, DOUBLE, PASS
from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.cards.deck import SUITS, Seat, Strain
from oddtrick.cards.features import count_hcp, count_suit_lengths
from oddtrick.studies.self_play.openings import POINTS

OPEN, OPEN_THIRD, OVERCALL, DOUBLING = "open", "open third", "overcall", "double"
NO_TRUMP = "no trump"
_OWN_SUIT = (NO_TRUMP, "4", "5", "6", "7+")
HOLDINGS = dict.fromkeys((OPEN, OPEN_THIRD, OVERCALL), _OWN_SUIT) | {
    DOUBLING: (NO_TRUMP, "0-2", "3", "4", "5+"),
}
"""These are the rows of each table: how long the suit is, or that the contract is no trump."""
TOP_LEVEL = 4
NEVER = 38
"""No hand has this many points."""
MIN_GAIN = 1e-4
"""A cell must gain this much a deal, in the payoffs' unit, to earn its place on the card."""
ODD_OPENINGS = 20
"""One auction in this many opens with any bid at all, so that the card answers those that people make."""


class Line(NamedTuple):
    """This is one of the card's choices. For each auction it has a cell, and the call that it offers."""

    situation: str
    applies: NDArray[np.bool_]
    rows: Integers
    levels: Integers
    calls: Integers


@dataclass(frozen=True)
class Card:
    thresholds: dict[str, Integers]
    """These are by situation, row and level less one."""
    dealer_must_bid: bool = False

    def choose_calls(self, deals: Integers, auctions: Auctions) -> NDArray[np.floating]:
        hands = deals[np.arange(len(deals)), auctions.standing.turn]
        calls, points = _fall_back(hands, auctions, self.dealer_must_bid), count_hcp(hands, POINTS)
        for line in _list_lines(hands, auctions):
            is_enough = points >= self.thresholds[line.situation][line.rows, line.levels]
            calls = np.where(line.applies & is_enough, line.calls, calls)
        return np.eye(len(CALL_NAMES), dtype=np.float32)[calls]

    def tabulate(self) -> pl.DataFrame:
        rows = [
            (situation, HOLDINGS[situation][row], level + 1, None if points == NEVER else int(points))
            for situation, table in self.thresholds.items()
            for (row, level), points in np.ndenumerate(table)
        ]
        schema = {"situation": pl.String, "length": pl.String, "level": pl.Int32, "hcp": pl.Int32}
        return pl.DataFrame(rows, schema, orient="row")


class _OddOpener(NamedTuple):
    bidder: Bidder

    def choose_calls(self, deals: Integers, auctions: Auctions) -> NDArray[np.floating]:
        chances = self.bidder.choose_calls(deals, auctions)
        if not auctions.calls.size:
            odd = chances[::ODD_OPENINGS]
            odd[:] = np.eye(len(CALL_NAMES))[np.arange(len(odd)) % (TOP_LEVEL * len(Strain))]
        return chances


def distil_card(bidder: LearnedBidder, deals: Integers) -> Card:
    """Bids the deals, and fits a card to every decision."""
    auctions = hold_auctions(_OddOpener(bidder), deals, np.zeros(len(deals), np.int64))
    turns, must_bid = [], bidder.payoffs.dealer_must_bid
    for turn in range(auctions.calls.shape[1]):
        live = np.flatnonzero(auctions.calls[:, turn] >= 0)
        before = Auctions.replay(auctions.first_speakers[live], auctions.calls[live, :turn].astype(int))
        hands = deals[live, before.standing.turn]
        turns.append(
            (
                hands,
                bidder.value_calls(deals[live], before),
                list(_list_lines(hands, before)),
                _fall_back(hands, before, must_bid),
            )
        )
    hands, values, usual = (np.concatenate([turn[part] for turn in turns]) for part in (0, 1, 3))
    points, chosen = count_hcp(hands, POINTS), values[np.arange(len(values)), usual]
    thresholds = {it: np.full((len(rows), TOP_LEVEL), NEVER) for it, rows in HOLDINGS.items()}
    for parts in zip(*(turn[2] for turn in turns), strict=True):
        applies, rows, levels, calls = map(np.concatenate, list(zip(*parts, strict=True))[1:])
        at, table = np.flatnonzero(applies), thresholds[parts[0].situation]
        cells, offered = (rows[at], levels[at]), values[at, calls[at]]
        gains = np.zeros((*table.shape, NEVER + 1))
        np.add.at(gains, (*cells, points[at]), offered - chosen[at])
        totals = gains[..., ::-1].cumsum(axis=-1)[..., ::-1]
        totals[..., :NEVER] -= MIN_GAIN * len(deals) * bidder.payoffs.unit
        fitted = np.vstack([_fit_falling(totals[:1]), _fit_falling(totals[1:])])
        table[:] = np.minimum(table, fitted)
        chosen[at] = np.where(points[at] >= table[cells], offered, chosen[at])
    return Card({situation: _tidy(situation, table) for situation, table in thresholds.items()}, must_bid)


def _fall_back(hands: Integers, auctions: Auctions, dealer_must_bid: bool) -> Integers:
    """Returns the call for a hand that fits no line: a pass, or one of the longest suit if that is barred."""
    is_forced = dealer_must_bid & (auctions.standing.bid == NO_BID) & (auctions.standing.passes == 0)
    return np.where(is_forced, Strain.S - count_suit_lengths(hands)[:, ::-1].argmax(axis=1), PASS)


def _fit_falling(totals: NDArray[np.floating]) -> Integers:
    """Returns the best thresholds, by row and level, that never rise from one row to the next.

    `totals` has the gain by row, level and threshold. This is isotonic regression by dynamic programming. Of
    equal thresholds the highest is taken, so none reaches down to hands that were never seen.
    """
    best = totals.copy()
    for row in reversed(range(len(best) - 1)):
        best[row] += np.maximum.accumulate(best[row + 1], axis=-1)
    fitted = [np.full(totals.shape[1], NEVER)]
    for gains in best:
        allowed = np.where(np.arange(NEVER + 1) <= fitted[-1][:, None], gains, -np.inf)
        fitted.append(NEVER - allowed[:, ::-1].argmax(axis=1))
    return np.array(fitted[1:])


def _tidy(situation: str, table: Integers) -> Integers:
    """Makes the levels consistent, where few hands were seen."""
    lowest_above = np.minimum.accumulate(table[:, ::-1], axis=1)[:, ::-1]
    if situation == OVERCALL:  # a hand that would overcall at one level does so at a lower
        return lowest_above
    if situation == DOUBLING:  # and one that would double a level doubles a higher
        return np.minimum.accumulate(table, axis=1)
    is_overruled = table >= np.column_stack([lowest_above[:, 1:], np.full(len(table), NEVER)])
    return np.where(is_overruled, NEVER, table)


def _list_lines(hands: Integers, auctions: Auctions) -> Iterator[Line]:
    turn, bid, declarer, _, passes, _ = auctions.standing
    every, lengths = np.arange(len(hands)), count_suit_lengths(hands).astype(int)
    is_open, strain = bid == NO_BID, bid % len(Strain)
    is_balanced = (lengths.min(axis=1) >= 2) & (np.sort(lengths)[:, 1] >= 3)
    is_theirs = (np.array(SUITS) == strain[:, None]) & ~is_open[:, None]
    suit = Strain.S - np.where(is_theirs, 0, lengths)[:, ::-1].argmax(axis=1)
    length = lengths[every, suit]
    choices = [(length >= 4, (length - 3).clip(1, 4), suit), (is_balanced, 0 * suit, 0 * suit + Strain.NT)]

    for situation, is_seated in {OPEN: passes < len(Seat) - 1, OPEN_THIRD: passes == len(Seat) - 1}.items():
        for level in range(TOP_LEVEL):
            for fits, rows, own in choices:
                yield Line(
                    situation, is_open & is_seated & fits, rows, 0 * rows + level, level * len(Strain) + own
                )
    for fits, rows, own in choices:
        cheapest = bid + 1 + (own - bid - 1) % len(Strain)
        applies = ~is_open & (turn != declarer) & fits & (cheapest < TOP_LEVEL * len(Strain))
        yield Line(OVERCALL, applies, rows, np.minimum(cheapest // len(Strain), TOP_LEVEL - 1), cheapest)
    trumps, levels = lengths[every, strain % len(SUITS)], (bid // len(Strain)).clip(0, TOP_LEVEL - 1)
    rows = np.where(strain == Strain.NT, 0, (trumps - 1).clip(1, 4))
    yield Line(DOUBLING, auctions.allows(DOUBLE), rows, levels, 0 * rows + DOUBLE)
