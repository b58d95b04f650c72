"""What every ending of an auction pays, which is all that the learner knows of a scheme."""

import hashlib
import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.auctions import NO_BID, Auctions
from oddtrick.bridge.calls import BIDS, BOOK, split_bid
from oddtrick.bridge.outcomes import OUTCOMES, TRICK_COUNTS
from oddtrick.bridge.payoffs import pay_outcomes
from oddtrick.bridge.schemes import Scheme
from oddtrick.cards.deck import Seat, Strain

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Payoffs:
    contracts: Floats
    """This is by bid, doubling, tricks and role: declarer, then each defender."""
    thrown_in: Floats
    """This is by order of speaking."""
    dealer_must_bid: bool = False

    @cached_property
    def key(self) -> str:
        """Returns a digest of what is paid."""
        paid = (np.append(self.contracts, self.thrown_in) + 0.0).tobytes()
        return hashlib.sha256(paid + b"must bid" * self.dealer_must_bid).hexdigest()[:16]

    @cached_property
    def unit(self) -> float:
        """Returns the size of declarer's payoff in an ordinary contract. The networks count in this unit."""
        return float(np.abs(self.contracts[..., 0]).ravel() @ _weigh_outcomes().ravel()) or 1.0

    def measure_distance(self, other: "Payoffs") -> float:
        """Returns the mean gap between two schemes' payoffs, each in its unit, over ordinary contracts."""
        gaps = np.abs(self.contracts / self.unit - other.contracts / other.unit).mean(axis=-1)
        thrown_in = np.abs(self.thrown_in / self.unit - other.thrown_in / other.unit).mean()
        return float(
            gaps.ravel() @ _weigh_outcomes().ravel()
            + thrown_in
            + (self.dealer_must_bid != other.dealer_must_bid)
        )

    def pay(self, auctions: Auctions, tricks: NDArray[np.int8]) -> Floats:
        """Returns the payoffs of finished auctions, by deal and seat."""
        _, bid, declarer, doubles, _, _ = (field[:, None] for field in auctions.standing)
        taken, seats = (
            tricks[np.arange(len(tricks))[:, None], declarer, bid % len(Strain)],
            np.arange(len(Seat)),
        )
        thrown_in = self.thrown_in[(seats - auctions.first_speakers[:, None]) % len(Seat)]
        return np.where(
            bid == NO_BID, thrown_in, self.contracts[bid, doubles, taken, 1 * (seats != declarer)]
        )


class Margins(NamedTuple):
    """This is what a job's recipe has of a scheme, so that a new name or wording trains nothing again."""

    table: list[list[float]]
    dealer_must_bid: bool

    @classmethod
    def of(cls, scheme: Scheme, dealer_must_bid: bool) -> Self:
        return cls(pay_outcomes(scheme.for_bidders, "margin").tolist(), dealer_must_bid)

    def read(self) -> Payoffs:
        table = np.array(self.table)
        return Payoffs(OUTCOMES.by_contract(table), table[-1, [0, 1, 1]], self.dealer_must_bid)


def pay_margins(scheme: Scheme, dealer_must_bid: bool = False) -> Payoffs:
    return Margins.of(scheme, dealer_must_bid).read()


def _weigh_outcomes() -> Floats:
    """Returns a rough chance of each outcome, whatever the scheme. Low, undoubled contracts count most."""
    levels = np.array([split_bid(bid)[0] for bid in BIDS])[:, None, None]
    tricks = np.array(TRICK_COUNTS)
    weights = (
        math.e**-levels * np.array([1, 0.1, 0.01])[:, None] * np.exp(-((tricks - BOOK - levels) ** 2) / 6)
    )
    return weights / weights.sum()
