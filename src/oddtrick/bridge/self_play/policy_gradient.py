"""The policy gradient with paired rollouts ("vine", Schulman and others, 2015) trains a softmax for payoff.

At each turn it draws two calls a and b, bids the same deal out after each, and moves their logits apart by
R(a) - R(b). It finds small gains among calls that are close, but seldom tries any other.
"""

import numpy as np

from oddtrick.bridge.auctions import Integers
from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.self_play.challenger import Challenger, compare_pairs
from oddtrick.bridge.self_play.matches import draw_calls
from oddtrick.bridge.self_play.rollouts import Rollouts
from oddtrick.bridge.self_play.training_deals import PlayedDeals
from oddtrick.solvers.network import Array

SHARPNESS = 3
"""The softmax is of the logits times this."""
ENTROPY = 0.03


def find_policy_gradient(
    challenger: Challenger, opponents: Bidder, batch: PlayedDeals, random: np.random.Generator
) -> tuple[list[Array], Array]:
    """Returns activations, and the errors at their outputs that raise the challenger's payoff.

    Each deal has a main line, on which the challenger makes its likeliest calls. The pairs branch from that.
    """
    payoffs, count = challenger.guide.payoffs, len(batch.deals)
    rollouts, turns, weights = Rollouts(batch, payoffs), [], []
    while len(rollouts.lines):
        calls, own, ranking = challenger.call(opponents, rollouts, random.random(count))
        main = np.flatnonzero(rollouts.lines[own] < count)
        drawn, weight = _draw_pairs(SHARPNESS * ranking.logits.take(main, axis=1), random)
        main, drawn = main[weight > 0], drawn[:, weight > 0]
        rows = np.tile(own[main], (2, 1))
        lines, dealt, is_new = rollouts.lines[rows], rollouts.dealt[rows[0]], drawn != calls[rows]
        lines[is_new] = rollouts.advance(calls, rows[is_new], drawn[is_new])
        turns.append((ranking.take(drawn, main), lines, dealt))
        weights.append(weight[weight > 0])

    pairs, leads = compare_pairs(rollouts, turns)
    returns = leads / payoffs.unit - ENTROPY * SHARPNESS * (pairs.logits[0] - pairs.logits[1])
    return challenger.pull_apart(pairs, np.hstack(weights) * returns)


def _draw_pairs(logits: Array, random: np.random.Generator) -> tuple[Integers, Array]:
    """Draws two different calls, with the weight that makes up for leaving out pairs of the same call.

    A pair that would weigh little is mostly given 0, and now and then more, so that few need bidding out.
    """
    luck, columns = random.random((3, logits.shape[1])), np.arange(logits.shape[1])
    odds = np.exp(np.maximum(logits - logits.max(axis=0), -30)) * (logits > -np.inf)
    odds /= odds.sum(axis=0)
    first = draw_calls(odds.T, luck[0])
    odds[first, columns] = 0
    rest = odds.sum(axis=0)
    return np.stack([first, draw_calls(odds.T, luck[1])]), np.maximum(rest, 0.25) * (luck[2] < 4 * rest)
