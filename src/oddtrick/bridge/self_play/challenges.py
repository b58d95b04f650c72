"""A challenger is trained to beat a bidder who stays fixed. What it gains is a lower bound on exploitability.

Neither of its two methods is the learner's, since they fit no values.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from oddtrick.bridge.auctions import Auctions, Integers
from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.calls import CALL_NAMES
from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.challenger import Challenger
from oddtrick.bridge.self_play.efforts import EFFORTS, SPOT_CHECK, Effort, Training
from oddtrick.bridge.self_play.matches import compare_bidders
from oddtrick.bridge.self_play.payoffs import Payoffs
from oddtrick.bridge.self_play.policy_gradient import SHARPNESS, find_policy_gradient
from oddtrick.bridge.self_play.rollout_classification import classify_rollouts
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.bridge.self_play.training_deals import SYMMETRIES, PlayedDeals, load_training_deals
from oddtrick.cards.deck import Seat
from oddtrick.solvers.network import Array, Optimiser
from oddtrick.stats.estimates import Summary, average

_POLISHING_RATE = 4.5e-4
"""After exploring, the policy gradient learns this slowly, or it would lose the traps again."""


class Challenge(NamedTuple):
    gains: list[Summary]
    """These are in points a deal, by order of speaking."""
    mean_absolute_margin: float
    deals: int


@dataclass(frozen=True)
class _BySeat:
    challengers: list[Challenger]

    def choose_calls(self, deals: Integers, auctions: Auctions) -> Array:
        seats = (auctions.standing.turn - auctions.first_speakers) % len(Seat)
        chances = np.zeros((len(deals), len(CALL_NAMES)), np.float32)
        for seat in np.unique(seats):
            rows = np.flatnonzero(seats == seat)
            chances[rows] = self.challengers[seat].choose_calls(deals[rows], auctions[rows])
        return chances


def challenge(
    bidder: LearnedBidder, effort: str, seed: int, deals: Integers, tricks: NDArray[np.int8]
) -> Challenge:
    """Trains a challenger on the training deals, and measures it on as many of these as the effort allows."""
    is_spot_check = effort == "quick" and find_shipped(bidder.payoffs)
    return challenge_with(
        bidder, SPOT_CHECK if is_spot_check else EFFORTS[effort], seed, PlayedDeals(deals, tricks)
    )


def challenge_with(bidder: LearnedBidder, effort: Effort, seed: int, test: PlayedDeals) -> Challenge:
    bidder, random = bidder.astype(np.float32), np.random.default_rng([seed, 1])
    challenger = train_challenger(bidder, bidder, effort, load_training_deals(), random)
    return measure_gains(challenger, bidder, bidder.payoffs, test, effort.test_auctions, seed)


def train_challenger(
    opponents: Bidder, guide: LearnedBidder, effort: Effort, played: PlayedDeals, random: np.random.Generator
) -> Bidder:
    """It starts by bidding as `guide` does, and plays for the guide's payoffs.

    If the effort allows, a second one explores first. That finds large faults, but its noise hides small
    ones, so each seat goes to whichever of the two does better there on the training deals.
    """
    train = partial(improve, opponents=opponents, played=played, random=random)
    with threadpool_limits(1):
        cautious = train(Challenger.follow(guide, 1 / SHARPNESS), effort.challenging)
        if effort.exploring is None:
            return cautious
        bold = train(Challenger.follow(guide), effort.exploring, explores=True)
        polishing = Training(effort.exploring.steps // 2, effort.challenging.auctions, _POLISHING_RATE)
        rivals = cautious, train(bold, polishing)
        deals = played.draw(effort.test_auctions, random)
        gains = [compare_bidders(it, opponents, guide.payoffs, deals, 0)[1].mean(axis=0) for it in rivals]
    return _BySeat([rivals[best] for best in np.argmax(gains, axis=0)])


def improve(
    challenger: Challenger,
    training: Training,
    opponents: Bidder,
    played: PlayedDeals,
    random: np.random.Generator,
    explores: bool = False,
) -> Challenger:
    """Trains its network in place, by the policy gradient, or by rollout classification if it explores."""
    optimiser = Optimiser(challenger.network)
    for step in range(training.steps):
        batch = played.draw(training.auctions, random)
        if explores:
            found = classify_rollouts(challenger, opponents, batch, random, 1 - 0.7 * step / training.steps)
        else:
            found = find_policy_gradient(challenger, opponents, batch, random)
        optimiser.step(*found, training.find_rate(step))
    return challenger


def measure_gains(
    challenger: Bidder, bidder: Bidder, payoffs: Payoffs, test: PlayedDeals, auctions: int, seed: int
) -> Challenge:
    """Bids each deal with and without the challenger. If deals are few, each is bid in several variants."""
    count = min(len(test.deals), auctions)
    variants = min(auctions // count, SYMMETRIES)
    # A stride that shares no factor with the number of symmetries changes both the seats and the suits.
    deals, tricks = test.vary(
        np.repeat(np.arange(count), variants), np.tile(25 * np.arange(variants) % SYMMETRIES, count)
    )
    with threadpool_limits(1):
        usual, gains = compare_bidders(challenger, bidder, payoffs, PlayedDeals(deals, tricks), seed)
    summaries = [average(gains[:, seat], np.ones(count, np.int64)).summarise() for seat in Seat]
    return Challenge(summaries, float(np.abs(usual).mean()), count)
