"""A bidder that values every call with two small networks, and chooses by a softmax of the values.

The first network gives a normal distribution for the tricks of the player in each strain, and of declarer in
the standing contract. The payoffs then say what each call is worth if it ends the bidding: its face value.
The second network adds what the rest of the auction changes:

    Q(call) = base + weight(call) * (face value - base) + spread * correction(call)
    chance(call) is proportional to exp(Q(call) / TEMPERATURE)

This is a logit quantal response (McKelvey and Palfrey, 1995). Values are in the payoffs' unit.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from oddtrick.bridge.auctions import NO_BID, Auctions, Integers, Standing
from oddtrick.bridge.calls import BIDS, BOOK, CALL_NAMES, DOUBLE, LEVELS, PASS, REDOUBLE
from oddtrick.bridge.outcomes import TRICK_COUNTS
from oddtrick.bridge.self_play.bounds import SLAM, bound_values
from oddtrick.bridge.self_play.features import KINDS, STRAINS, WIDTH, View, pick, view_auctions
from oddtrick.bridge.self_play.payoffs import Payoffs
from oddtrick.cards.deck import Seat
from oddtrick.solvers.network import Array, Network

TEMPERATURE = 0.01
MIN_CHANCE = 0.05
"""A call less likely than this is never made, since it is more often an error of the network than a bluff."""
FORECASTS = STRAINS + 1
JUMPS = 5
"""A bid has a correction for its strain's place and the levels it skips: 0, 1, 2, more, or to a slam."""
OUTPUTS = STRAINS * JUMPS + len(CALL_NAMES) - PASS + 1
"""The last is for a pass that ends the auction."""
VALUE_WIDTH = WIDTH + FORECASTS + STRAINS + 3
_BATCH_SIZE = 1024
_FIRST_OUTPUTS = np.array([*range(0, STRAINS * JUMPS, JUMPS), *range(STRAINS * JUMPS, OUTPUTS)])
# Before any learning, a longer jump is likelier to end the bidding. A last pass is sure to.
_LEANINGS = np.array([-0.5, 0, 0.5, 1.5, 3] * STRAINS + [-0.5, 0.5, 0.5, 20], np.float32)
_BIDS = np.array(BIDS)[:, None]
_TRICKS = np.array(TRICK_COUNTS, np.float32)[:, None]
# These are by call or by strain, and by standing bid with NO_BID last.
_STANDING = np.array([*BIDS, NO_BID])
_SKIPPED = np.pad(((_BIDS - _STANDING - 1) // STRAINS).clip(0, JUMPS - 2), [(0, 3), (0, 0)])
_SKIPPED[SLAM:PASS] = JUMPS - 1
_CHEAPEST = _STANDING + 1 + (_BIDS[:STRAINS] - _STANDING - 1) % STRAINS
_CHEAPEST -= STRAINS * (len(BIDS) <= _CHEAPEST)


class Appraisal(NamedTuple):
    """This is a bidder's work on some auctions, with all that learning needs. Each auction has a column."""

    values: Array
    """These are by call, and are minus infinity where a call is illegal."""
    face_values: Array
    spreads: Array
    outputs: Integers
    """This says which output of the value network corrects each call."""
    strains: Integers
    inputs: Array
    """These are the value network's. The first WIDTH of them are the tricks network's."""


@dataclass(frozen=True, eq=False)
class LearnedBidder:
    payoffs: Payoffs
    tricks_network: Network
    value_network: Network

    @classmethod
    def draw(cls, payoffs: Payoffs, random: np.random.Generator) -> Self:
        """Returns a bidder that has learned nothing."""
        tricks = Network.draw([WIDTH, 64, 64, 2 * FORECASTS], random)
        value = Network.draw([VALUE_WIDTH, 128, 128, 2 * OUTPUTS + 1], random, is_smooth=True)
        return cls(payoffs, tricks, value)

    @property
    def layers(self) -> list[Array]:
        return self.tricks_network.layers + self.value_network.layers

    def choose_calls(self, deals: Integers, auctions: Auctions) -> Array:
        return np.hstack([find_chances(self._value(*batch)) for batch in split(deals, auctions)]).T

    def value_calls(self, deals: Integers, auctions: Auctions) -> Array:
        """Returns the player's expected payoff after each call, or minus infinity where it is illegal."""
        values = np.hstack([self._value(*batch) for batch in split(deals, auctions)])
        return values.T * self.payoffs.unit

    def log_chances(self, deals: Integers, auctions: Auctions) -> Array:
        """Returns the logarithm of the softmax, in which even a call that is never made has some chance."""
        logits = self.value_calls(deals, auctions) / (self.payoffs.unit * TEMPERATURE)
        logits -= logits.max(axis=1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    def forecast_tricks(self, deals: Integers, auctions: Auctions) -> Array:
        """Returns the tricks that the player expects as declarer, by auction and strain."""
        view = view_auctions(deals, auctions, auctions.standing)
        forecasts = pick(self.tricks_network.forward(view.features)[-1], _order_forecasts(view.places))
        chances, _ = weigh_tricks(*read_forecasts(forecasts))
        return (chances[:STRAINS] * _TRICKS).sum(axis=1).T

    def _value(self, deals: Integers, auctions: Auctions) -> Array:
        values, face_values, *_ = self.appraise(deals, auctions)
        standing = auctions.standing
        bound_values(values, face_values, deals[np.arange(len(deals)), standing.turn], standing, self.payoffs)
        return values

    def appraise(self, deals: Integers, auctions: Auctions) -> Appraisal:
        standing = auctions.standing
        view, bid = view_auctions(deals, auctions, standing), standing.bid
        forecasts = self.tricks_network.forward(view.features)[-1]
        face_values, spreads = self._find_face_values(forecasts, view, auctions, standing)

        offers = pick(face_values, pick(_CHEAPEST.take(bid, axis=1), view.strains))
        summary = np.arcsinh(np.vstack([offers, offers.max(axis=0), face_values[PASS:REDOUBLE]]))
        inputs = np.vstack([view.features, forecasts[:FORECASTS], summary])

        outputs = _FIRST_OUTPUTS.take(view.places).take(KINDS[:-1], axis=0) + _SKIPPED.take(bid, axis=1)
        outputs[PASS, standing.passes + (bid != NO_BID) == len(Seat) - 1] = OUTPUTS - 1
        values, _ = blend_values(self.value_network.forward(inputs)[-1], outputs, face_values, spreads)
        values[:PASS][bid >= _BIDS] = -np.inf
        if self.payoffs.dealer_must_bid:
            values[PASS, (bid == NO_BID) & (standing.passes == 0)] = -np.inf
        for call in (DOUBLE, REDOUBLE):
            values[call, ~auctions.allows(call)] = -np.inf
        return Appraisal(values, face_values, spreads, outputs, view.strains, inputs)

    def _find_face_values(
        self, forecasts: Array, view: View, auctions: Auctions, standing: Standing
    ) -> tuple[Array, Array]:
        """Returns each call's face value, and the spread of its payoffs. A bid is doubled if it pays."""
        turn, bid, declarer, doubles, _, _ = standing
        chances, _ = weigh_tricks(*read_forecasts(pick(forecasts, _order_forecasts(view.places))))

        bids, contracts = self._tables
        plain, doubled, square = (bids @ chances[:STRAINS]).swapaxes(1, 2).reshape(3, len(BIDS), len(bid))
        paid = contracts[1 * (turn != declarer), bid, doubles]
        now, raised, now_square, raised_square = np.einsum("akt,at->ka", paid, chances[-1].T.copy())
        thrown_in = (self.payoffs.thrown_in / self.payoffs.unit)[(turn - auctions.first_speakers) % len(Seat)]
        now = np.where(bid == NO_BID, thrown_in.astype(now.dtype), now)
        square[SLAM:] -= plain[SLAM:] ** 2  # few calls can follow a slam, so a sure one needs no correction
        squares = np.vstack([square, now_square, raised_square, raised_square])
        return np.vstack([np.minimum(plain, doubled), now, raised, raised]), np.sqrt(0.25 + squares)

    @cached_property
    def _tables(self) -> tuple[Array, Array]:
        """Returns payoffs and their squares by tricks: of each bid, and of a contract, plain and doubled."""
        paid = (self.payoffs.contracts / self.payoffs.unit).astype(self.value_network.layers[0].dtype)
        own = paid[..., 0].reshape(len(LEVELS), STRAINS, -1, len(TRICK_COUNTS)).transpose(2, 1, 0, 3)
        by_role = np.moveaxis(np.concatenate([paid, 0 * paid[:1]]), -1, 0)  # with NO_BID last
        pairs = np.stack([by_role, by_role[:, :, [1, 2, 2]]], axis=3)
        return np.stack([own[0], own[1], own[0] ** 2]), np.concatenate([pairs, pairs**2], axis=3)

    def astype(self, dtype: type[np.floating[Any]]) -> Self:
        """Returns a copy that computes in this precision.

        Learning uses single precision. A finished bidder uses double, in which the last bits that BLAS gives
        a row, which depend on its place in the batch, are too small to change a call.
        """
        tricks, value = self.tricks_network.astype(dtype), self.value_network.astype(dtype)
        return replace(self, tricks_network=tricks, value_network=value)

    def to_bytes(self) -> bytes:
        """Stores the weights in half precision, to which learning has rounded them."""
        file = io.BytesIO()
        for layer in self.layers:
            np.save(file, layer.astype(np.float16))
        return file.getvalue()

    @classmethod
    def from_bytes(cls, raw: bytes, payoffs: Payoffs) -> Self:
        file = io.BytesIO(raw)
        tricks, value = ([np.load(file) for _ in range(3)] for _ in range(2))
        return cls(payoffs, Network(tricks), Network(value, is_smooth=True)).astype(np.float64)


def split(deals: Integers, auctions: Auctions) -> Iterator[tuple[Integers, Auctions]]:
    """Yields batches whose activations fit in the processor's cache."""
    for rows in np.array_split(np.arange(len(deals)), len(deals) // _BATCH_SIZE + 1):
        yield deals.take(rows, axis=0), auctions[rows]


def _order_forecasts(places: Integers) -> Integers:
    """Returns the outputs of the tricks network by strain. The standing contract's keep their place, last."""
    return np.vstack([places[:FORECASTS], FORECASTS + places[:FORECASTS]])


def read_forecasts(outputs: Array) -> tuple[Array, Array]:
    """Returns the means and standard deviations of the tricks, from the outputs of the tricks network."""
    means = (BOOK + 2 * outputs[:FORECASTS]).clip(-6, TRICK_COUNTS[-1] + 6)
    return means, 1.6 * np.exp(outputs[FORECASTS:].clip(-2, 2) / 2)


def weigh_tricks(means: Array, deviations: Array) -> tuple[Array, Array]:
    """Returns a discrete normal's chances and standard scores, by forecast, count of tricks and auction."""
    scores = (_TRICKS - means[:, None]) / deviations[:, None]
    excess = scores * scores - ((means.clip(0, TRICK_COUNTS[-1]) - means) / deviations)[:, None] ** 2
    chances = np.exp(-0.5 * np.minimum(excess, np.full_like(means[0], 60)))  # no slow subnormal numbers
    return chances / chances.sum(axis=1, keepdims=True), scores


def blend_values(said: Array, outputs: Integers, face_values: Array, spreads: Array) -> tuple[Array, Array]:
    """Returns the values of some calls, and the weights of their face values, from the value network."""
    corrections, weights = pick(said[:-1].reshape(2, OUTPUTS, said.shape[1]), outputs)
    weights = 0.5 + 0.5 * np.tanh(weights + _LEANINGS.take(outputs))
    return said[-1] + weights * (face_values - said[-1]) + spreads * corrections, weights


def find_chances(values: Array, min_chance: float = MIN_CHANCE) -> Array:
    """Returns the chances by call and auction, from the values in the payoffs' unit."""
    best = values.max(axis=0)
    odds = np.exp((np.maximum(values, best - 20 * TEMPERATURE) - best) / TEMPERATURE)
    odds *= odds >= np.minimum(min_chance * odds.sum(axis=0), 1)  # the best call always stays
    return odds / odds.sum(axis=0)
