"""A challenger ranks the calls by logits: those of its guide's values, plus a network's corrections."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from oddtrick.bridge.auctions import Auctions, Integers
from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.calls import CALL_NAMES
from oddtrick.bridge.self_play.bidder import OUTPUTS, LearnedBidder, split
from oddtrick.bridge.self_play.features import pick
from oddtrick.bridge.self_play.matches import draw_calls
from oddtrick.bridge.self_play.payoffs import Floats
from oddtrick.bridge.self_play.rollouts import Rollouts
from oddtrick.cards.deck import Seat
from oddtrick.solvers.network import Array, Network

SOFTNESS = 0.3
"""A call's first logit is the arcsinh of its cost in this unit, so that a costly one can still catch up."""


class Ranking(NamedTuple):
    """This is a challenger's work on some auctions, each in a column. The rows are calls, or a pair."""

    logits: Array
    outputs: Integers
    face_values: Array
    inputs: Array

    def take(self, calls: Integers, columns: Integers) -> "Ranking":
        by_call = self.logits[calls, columns], self.outputs[calls, columns], self.face_values[calls, columns]
        return Ranking(*by_call, self.inputs.take(columns, axis=1))


@dataclass(frozen=True)
class Challenger:
    guide: LearnedBidder
    network: Network
    scale: float
    """The corrections are the network's outputs times this."""

    @classmethod
    def follow(cls, guide: LearnedBidder, scale: float = 1) -> Self:
        """Returns a challenger who makes the guide's best call, and plays for the guide's payoffs."""
        network = guide.value_network.astype(np.float32)
        network.layers[-1][:] = 0
        return cls(guide.astype(np.float32), network, scale)

    def choose_calls(self, deals: Integers, auctions: Auctions) -> Array:
        calls = [self.rank_calls(*batch).logits.argmax(axis=0) for batch in split(deals, auctions)]
        return np.eye(len(CALL_NAMES), dtype=np.float32)[np.concatenate(calls)]

    def rank_calls(self, deals: Integers, auctions: Auctions) -> Ranking:
        values, face_values, spreads, outputs, _, inputs = self.guide.appraise(deals, auctions)
        said, faces = self.network.forward(inputs)[-1], face_values / spreads
        added, slopes = pick(said[:-1].reshape(2, OUTPUTS, len(deals)), outputs)
        logits = np.arcsinh((values - values.max(axis=0)) / SOFTNESS) + self.scale * (added + slopes * faces)
        return Ranking(logits, outputs, faces, inputs)

    def call(self, opponents: Bidder, rollouts: Rollouts, luck: Floats) -> tuple[Integers, Integers, Ranking]:
        """Returns the next call in each line, the lines where it is the challenger's, and its ranking there.

        The challenger's seat moves on with each deal. `luck` has a number from 0 to 1 for each deal.
        """
        deals, auctions, dealt = rollouts.deals, rollouts.auctions, rollouts.dealt
        is_own = dealt % len(Seat) == rollouts.seat
        own, others, calls = np.flatnonzero(is_own), np.flatnonzero(~is_own), np.empty(len(dealt), np.int64)
        calls[others] = draw_calls(
            opponents.choose_calls(deals[others], auctions[others]), luck[dealt[others]]
        )
        ranking = self.rank_calls(deals[own], auctions[own])
        calls[own] = ranking.logits.argmax(axis=0)
        return calls, own, ranking

    def pull_apart(self, pairs: Ranking, slopes: Array) -> tuple[list[Array], Array]:
        """Returns activations, and errors at their outputs that raise each first logit above the second."""
        activations = self.network.forward(pairs.inputs)
        errors, columns = np.zeros_like(activations[-1]), np.arange(len(slopes))
        for side, slope in enumerate([-slopes, slopes]):
            errors[pairs.outputs[side], columns] += slope
            errors[OUTPUTS + pairs.outputs[side], columns] += slope * pairs.face_values[side]
        return activations, errors


def compare_pairs(
    rollouts: Rollouts, turns: list[tuple[Ranking, Integers, Integers]]
) -> tuple[Ranking, Array]:
    """Returns all the pairs of calls, and how much more each first one was paid, in points.

    Each turn has its pairs, the lines that follow them, and the deals.
    """
    rankings, lines, dealt = zip(*turns, strict=True)
    first, second = rollouts.pay()[np.hstack(lines), np.hstack(dealt) % len(Seat)]
    return Ranking(*map(np.hstack, zip(*rankings, strict=True))), first - second
