"""Bidding a sample of deals with each kind of bidders, and the rows of the scorecard that follow."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.bridge.auctions import Auctions, Integers
from oddtrick.bridge.bidders import Bidder, choose_first_speakers, hold_auctions
from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.calls import CALL_NAMES
from oddtrick.bridge.hcp_bidder import HcpBidder
from oddtrick.bridge.results import RESULTS, THROWN_IN, move_to_north
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.scoring import add_details, read_detailed, score_deals, turn_points
from oddtrick.bridge.self_play.drawing import Drawing
from oddtrick.cards.columns import parse_seats
from oddtrick.cards.deck import Seat
from oddtrick.stats.estimates import Floats
from oddtrick.studies.scorecard import evenings
from oddtrick.studies.scorecard.measures import BATCHES, Replicates, measure_deals, measure_scheme
from oddtrick.studies.scorecard.rows import TRAINED

MAX_DEALS = 100_000
"""Where each deal must be scored by itself, at most this many of the first are."""


class Deals(NamedTuple):
    hands: Integers
    dealers: Integers
    tricks: NDArray[np.int8]

    def take(self, rows: slice) -> "Deals":
        return Deals(self.hands[rows], self.dealers[rows], self.tricks[rows])


@dataclass(frozen=True, eq=False)
class Results:
    """This is how some consecutive deals ended, whatever the scheme that scores them."""

    detailed: Integers
    first_speakers: Integers

    @classmethod
    def read(cls, contracts: pl.DataFrame) -> "Results":
        return cls(read_detailed(contracts), parse_seats(contracts["first_speaker"]))

    @cached_property
    def _turned(self) -> Integers:
        return move_to_north(self.detailed % RESULTS, self.first_speakers)

    @cached_property
    def _counts(self) -> Floats:
        cells = np.arange(len(self._turned)) % BATCHES * RESULTS + self._turned
        return (
            np.bincount(cells, minlength=min(BATCHES, len(cells)) * RESULTS)
            .reshape(-1, RESULTS)
            .astype(float)
        )

    def measure_deals(self, name: str, scheme: Scheme, bidders: str) -> list[Replicates]:
        if scheme.is_plain:
            found = measure_scheme(self._counts, scheme)
        else:
            found = measure_deals(
                self._turned, turn_points(score_deals(scheme, self.detailed), self.first_speakers)
            )
        return _list_rows(name, bidders, len(self.detailed), found)

    def measure_evenings(self, name: str, scheme: Scheme, bidders: str, length: int) -> list[Replicates]:
        return _list_rows(name, bidders, *evenings.measure_evenings(scheme, self.detailed, length))

    def measure_skill(self, name: str, scheme: Scheme, bidders: str, length: int) -> list[Replicates]:
        return _list_rows(name, bidders, *evenings.measure_skill(scheme, self.detailed, length))

    def measure(self, name: str, scheme: Scheme, bidders: str, length: int) -> list[Replicates]:
        """Returns the rows for one deal, and for an evening of this length."""
        return self.measure_deals(name, scheme, bidders) + self.measure_evenings(
            name, scheme, bidders, length
        )


def _list_rows(name: str, bidders: str, deals: int, found: dict[str, Floats]) -> list[Replicates]:
    return [Replicates(measure, name, bidders, deals, values.tolist()) for measure, values in found.items()]


def bid_fixed(deals: Deals, bidding: Bidding) -> Results:
    return _bid(HcpBidder(bidding), deals, bidding)


def bid_unequal(bidder: Bidder, deals: Deals, bidding: Bidding, seed: int, length: int) -> Results:
    """Seats a trained bidder against two fixed ones, for evenings of this length."""
    deals = deals.take(slice(evenings.MAX_DEALS))
    seats, detailed = (
        evenings.seat_better_bidder(len(deals.hands), length),
        np.full(len(deals.hands), THROWN_IN),
    )
    for seat in np.unique(seats):
        rows = seats == seat
        table = _Table(Drawing(bidder, seed), Seat(seat), HcpBidder(bidding))
        detailed[rows] = _bid(
            table, Deals(deals.hands[rows], deals.dealers[rows], deals.tricks[rows]), bidding
        ).detailed
    return Results(detailed, choose_first_speakers(deals.dealers, bidding.first_speaker))


def measure_trained(
    name: str, scheme: Scheme, bidder: Bidder, deals: Deals, bidding: Bidding, length: int, seed: int
) -> list[Replicates]:
    """Returns every row that a run has for a scheme's trained bidder."""
    rows = _bid(Drawing(bidder, seed), deals, bidding).measure(name, scheme, TRAINED, length)
    return rows + bid_unequal(bidder, deals, bidding, seed, length).measure_skill(
        name, scheme, TRAINED, length
    )


def _bid(bidder: Bidder, deals: Deals, bidding: Bidding) -> Results:
    speakers = choose_first_speakers(deals.dealers, bidding.first_speaker)
    results = hold_auctions(bidder, deals.hands, speakers).find_results(deals.tricks)
    return Results(add_details(results, speakers, deals.hands), speakers)


@dataclass(frozen=True)
class _Table:
    player: Bidder
    seat: Seat
    others: Bidder

    def choose_calls(self, deals: Integers, auctions: Auctions) -> NDArray[np.floating]:
        chances, is_seated = np.zeros((len(deals), len(CALL_NAMES))), auctions.standing.turn == self.seat
        for bidder, rows in (self.player, is_seated), (self.others, ~is_seated):
            if rows.any():
                chances[rows] = bidder.choose_calls(deals[rows], auctions[rows])
        return chances
