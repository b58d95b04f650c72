"""Soft policy iteration by self-play: one bidder takes all three seats, and fits its values to what it wins.

At each turn the player makes a call a by the softmax, and a copy of the auction tries another call b. Both
are bid out on the same deal, and the value network is fitted by least squares to

    Q(a) - Q(b) = R(a) - R(b)

so the luck that the two share cancels. With R the payoff alone, the bidder would circle for ever: it bluffs,
learns to double, stops bluffing, and stops doubling. So R goes only part of the way to the payoff from the
value given by a magnet, a trailing mean of the network. This is magnetic mirror descent with a moving magnet
(Sokota and others, 2023), and a fixed point is a logit quantal response equilibrium.
"""

from collections import deque
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from oddtrick.bridge.auctions import NO_BID, Integers
from oddtrick.bridge.self_play.bidder import (
    OUTPUTS,
    LearnedBidder,
    blend_values,
    find_chances,
    read_forecasts,
    weigh_tricks,
)
from oddtrick.bridge.self_play.bounds import SLAM
from oddtrick.bridge.self_play.efforts import EFFORTS, Effort, Learning
from oddtrick.bridge.self_play.features import STRAINS, WIDTH
from oddtrick.bridge.self_play.freak_deals import draw_freak_deals
from oddtrick.bridge.self_play.matches import draw_calls
from oddtrick.bridge.self_play.payoffs import Payoffs
from oddtrick.bridge.self_play.rollouts import Rollouts
from oddtrick.bridge.self_play.shipped import find_shipped, load_nearest
from oddtrick.bridge.self_play.training_deals import PlayedDeals, load_training_deals
from oddtrick.cards.deck import Seat
from oddtrick.solvers.network import Array, Network, Optimiser

MIN_CHANCE_WHILE_LEARNING = 0.01
"""Self-play makes rarer calls than the finished bidder does, and so learns to answer them."""
CLOSE = 0.3
"""A call's chance of being tried falls as the cube of this plus what the call seems to cost."""
TRIALS = 2.5
TREMBLE = 0.02
"""This share of the trials are learned from as auctions of their own, so that odd calls get good answers."""
FOLLOWED = 0.3
"""After this share of the main line's trials, the player who made it goes on learning, to find traps."""
WILD = 0.004
"""At this share of turns any legal call is tried, and learned from. Users ask about such auctions too."""
ANCHOR = 0.15
"""This is the weight of a call's own payoff in the fit, beside the difference of a pair."""
BATCH_SIZE = 1500
PASSES = 2
"""A batch of turns is fitted this often on average, while it is among the latest REMEMBERED."""
REMEMBERED = 24
TRICKS_EVERY = 4
"""The tricks settle much sooner than the values, so they are fitted to only one batch in this many."""
MAGNET_STEPS = 40
"""The magnet trails the value network by this many steps, or by fewer while learning is young."""
DECAY = 0.05


class Turns(NamedTuple):
    """These are the turns that are learned from, each in a column. A pair is a call and its trial."""

    inputs: Array
    tricks: Array
    """These are what the tricks network should have said, and NaN for a contract that nobody has bid."""
    outputs: Integers
    spreads: Array
    face_values: Array
    paid: Array

    def take(self, columns: Integers) -> "Turns":
        fields: tuple[NDArray[Any], ...] = self
        return Turns(*(field.take(columns, axis=1) for field in fields))


def adapt(payoffs: Payoffs, effort: str, seed: int = 0) -> LearnedBidder:
    """Returns the shipped bidder of this seed for the payoffs, or else trains one from the nearest."""
    return find_shipped(payoffs, seed) or train(
        load_nearest(payoffs, seed), EFFORTS[effort], seed, np.random.default_rng(seed)
    )


def train(start: LearnedBidder, effort: Effort, seed: int, random: np.random.Generator) -> LearnedBidder:
    """Learns with `random`, and then settles, if the effort says so, with a stream of its own from `seed`."""
    bidder = learn(start, effort.learning, load_training_deals(), random)
    if effort.settling is None:
        return bidder
    return learn(bidder, effort.settling, load_training_deals(), np.random.default_rng([seed, 2]))


def learn(
    start: LearnedBidder, learning: Learning, played: PlayedDeals, random: np.random.Generator
) -> LearnedBidder:
    bidder, average = start.astype(np.float32), start.astype(np.float32)
    tricks_optimiser, value_optimiser = Optimiser(bidder.tricks_network), Optimiser(bidder.value_network)
    magnet = start.value_network.astype(np.float32)
    memory: deque[Turns] = deque(maxlen=REMEMBERED)
    fits = count()
    with threadpool_limits(1):
        for step in range(learning.steps):
            rate, size = learning.find_rate(step), learning.find_step_size(step)
            turns = _attract(_explore(bidder, *_draw_deals(played, learning, random), random), magnet, size)
            order = random.permutation(turns.inputs.shape[1])
            batches = np.array_split(order, len(order) // BATCH_SIZE + 1)
            memory.extend(map(turns.take, batches))
            for drawn in random.integers(len(memory), size=PASSES * len(batches)):
                batch = memory[drawn]
                if next(fits) % TRICKS_EVERY == 0:
                    tricks_optimiser.step(*_fit_tricks(bidder.tricks_network, batch), rate * size)
                value_optimiser.step(*_fit_values(bidder.value_network, batch), rate, DECAY * rate * size)
            _update_means(magnet.layers, bidder.value_network.layers, min(MAGNET_STEPS, 1 + step / 4))
            if (averaged := step + 1 - int((1 - learning.averaged) * learning.steps)) > 0:
                _update_means(average.layers, bidder.layers, averaged)
    return average.astype(np.float16).astype(np.float64)


def _update_means(means: list[Array], layers: list[Array], steps: float) -> None:
    for mean, layer in zip(means, layers, strict=True):
        mean += (layer - mean) / steps


def _attract(turns: Turns, magnet: Network, step_size: float) -> Turns:
    """Returns the turns with their payoffs drawn towards the magnet's values."""
    values, _ = blend_values(
        magnet.forward(turns.inputs)[-1], turns.outputs, turns.face_values, turns.spreads
    )
    return turns._replace(paid=values + step_size * (turns.paid - values))


def _draw_deals(
    played: PlayedDeals, learning: Learning, random: np.random.Generator
) -> tuple[PlayedDeals, NDArray[np.bool_]]:
    """Returns a step's deals, and says by deal and seat who may learn from them."""
    freaks, seats = draw_freak_deals(round(learning.freaks * learning.auctions), random)
    learners = np.vstack(
        [np.ones((learning.auctions, len(Seat)), bool), np.eye(len(Seat), dtype=bool)[seats]]
    )
    usual = played.draw(learning.auctions, random)
    deals, tricks = np.concatenate([usual.deals, freaks.deals]), np.concatenate([usual.tricks, freaks.tricks])
    return PlayedDeals(deals, tricks), learners


def _explore(
    bidder: LearnedBidder, played: PlayedDeals, learners: NDArray[np.bool_], random: np.random.Generator
) -> Turns:
    rollouts, found = Rollouts(played, bidder.payoffs), []
    studied = np.ones((len(played.deals), len(Seat)), bool)  # who learns from each line
    while len(rollouts.lines):
        appraisal, seat = bidder.appraise(rollouts.deals, rollouts.auctions), rollouts.seat
        chances = find_chances(appraisal.values, MIN_CHANCE_WHILE_LEARNING)
        calls = draw_calls(chances.T, random.random(len(played.deals))[rollouts.dealt])
        # Slams are too rare to matter in play, so everyone learns from a freak's that they can be meant.
        may_learn = learners[rollouts.dealt, seat] | (rollouts.auctions.standing.bid >= SLAM)
        rows = np.flatnonzero(studied[rollouts.lines, seat] & may_learn)
        trials, trembles = _choose_trials(appraisal.values.take(rows, axis=1), calls[rows], random)
        parents = rollouts.lines[rows]
        students = studied[parents] & trembles[:, None]
        students[:, seat] |= (random.random(len(rows)) < FOLLOWED) & (parents < len(played.deals))
        pairs, is_tried = np.stack([calls[rows], trials]), trials != calls[rows]

        _, bid, declarer, *_ = rollouts.auctions[rows].standing
        dealt = rollouts.dealt[rows]
        contract = np.where(bid == NO_BID, np.nan, played.tricks[dealt, declarer, bid % STRAINS])
        tricks = np.vstack(
            [played.tricks[dealt, seat, appraisal.strains[:, rows]], contract], dtype=np.float32
        )
        face = appraisal.face_values[pairs, rows]

        lines = np.tile(parents, (2, 1))
        lines[1, is_tried] = rollouts.advance(calls, rows[is_tried], trials[is_tried])
        studied = np.concatenate([studied, students[is_tried]])
        inputs, outputs, spreads = (
            appraisal.inputs.take(rows, axis=1),
            appraisal.outputs[pairs, rows],
            appraisal.spreads[pairs, rows],
        )
        found.append((inputs, tricks, outputs, spreads, face, lines, np.full(len(rows), seat)))
    inputs, tricks, outputs, spreads, face, lines, seats = map(np.hstack, zip(*found, strict=True))
    paid = rollouts.pay()[lines, seats] / bidder.payoffs.unit
    return Turns(inputs, tricks, outputs, spreads, face, paid.astype(np.float32))


def _choose_trials(values: Array, calls: Integers, random: np.random.Generator) -> tuple[Integers, Array]:
    """Returns the call to try, which is the one made if no other comes close, and whether all study it."""
    odds = CLOSE / (CLOSE + values.max(axis=0) - values)
    odds *= odds * odds
    luck, is_wild = random.random((3, len(calls))), random.random(len(calls)) < WILD
    odds[:, is_wild] = odds[:, is_wild] > 0
    odds[calls, np.arange(len(calls))] = 0
    trials = np.where(luck[0] < TRIALS * odds.sum(axis=0), draw_calls(odds.T, luck[1]), calls)
    return trials, is_wild | (luck[2] < TREMBLE)


def _fit_tricks(network: Network, turns: Turns) -> tuple[list[Array], Array]:
    """Returns the activations, and the errors that raise the likelihood of the tricks.

    That is the discrete normal's, whose mean may lie past 13, so that a grand slam can be sure.
    """
    activations = network.forward(turns.inputs[:WIDTH])
    means, deviations = read_forecasts(activations[-1])
    chances, scores = weigh_tricks(means, deviations)
    expected, found = chances * scores, (turns.tricks - means) / deviations
    by_mean = 2 * (expected.sum(axis=1) - found) / deviations
    by_deviation = ((expected * scores).sum(axis=1) - found * found) / 2
    return activations, np.nan_to_num(np.vstack([by_mean, by_deviation]))


def _fit_values(network: Network, turns: Turns) -> tuple[list[Array], Array]:
    """Returns the activations, and the errors that fit each pair's difference and the made call's value."""
    activations = network.forward(turns.inputs)
    said = activations[-1]
    values, weights = blend_values(said, turns.outputs, turns.face_values, turns.spreads)
    misses = values - turns.paid
    gaps = (misses[0] - misses[1]) / (turns.spreads**2).sum(axis=0)
    slopes = np.stack([gaps + ANCHOR * misses[0] / turns.spreads[0] ** 2, -gaps])
    by_weight = slopes * (turns.face_values - said[-1]) * 2 * weights * (1 - weights)
    errors, columns = np.zeros_like(said), np.arange(len(gaps))
    for side, outputs in enumerate(turns.outputs):
        errors[outputs, columns] += slopes[side] * turns.spreads[side]
        errors[OUTPUTS + outputs, columns] += by_weight[side]
    errors[-1] = (slopes * (1 - weights)).sum(axis=0)
    return activations, errors
