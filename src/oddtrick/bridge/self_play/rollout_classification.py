"""Rollout classification (Lagoudakis and Parr, 2003) learns which of two calls pays more, however odd one is.

Each trial b is bid out beside the challenger's own call a, on the same deal. If D = R(a) - R(b), the loss is

    |D| log(1 + exp(-sign(D) (logit(a) - logit(b))))

whose minimum ranks a first just when the mean of D is positive. It also learns what to do after a trial, and
so finds traps that take two calls, such as a bid that draws a double which it then redoubles.
"""

import numpy as np

from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.self_play.challenger import Challenger, compare_pairs
from oddtrick.bridge.self_play.matches import draw_calls
from oddtrick.bridge.self_play.rollouts import Rollouts
from oddtrick.bridge.self_play.training_deals import PlayedDeals
from oddtrick.solvers.network import Array

TRIALS = 4
"""This many are made at each turn of a deal's main line."""
FLOOR = 0.05
"""A call is tried in proportion to its odds against the best, plus this."""
FOLLOWED = 0.5
"""This share of those trials get one trial of their own at each later turn."""


def classify_rollouts(
    challenger: Challenger, opponents: Bidder, batch: PlayedDeals, random: np.random.Generator, reach: float
) -> tuple[list[Array], Array]:
    """Returns activations, and the errors at their outputs that lower the loss.

    `reach` scales FLOOR and FOLLOWED, so that the last steps can keep nearer to the challenger's own calls.
    """
    payoffs, count = challenger.guide.payoffs, len(batch.deals)
    rollouts, turns, trials_by_line = Rollouts(batch, payoffs), [], np.full(count, TRIALS)
    while len(rollouts.lines):
        calls, own, ranking = challenger.call(opponents, rollouts, random.random(count))
        has_choice = (ranking.logits > -np.inf).sum(axis=0) > 1
        columns = np.repeat(np.arange(len(own)), trials_by_line[rollouts.lines[own]] * has_choice)
        rows, logits = own[columns], ranking.logits.take(columns, axis=1)
        odds = (np.exp(np.maximum(logits - logits.max(axis=0), -30)) + reach * FLOOR) * (logits > -np.inf)
        odds[calls[rows], np.arange(len(rows))] = 0
        trials, luck = draw_calls(odds.T, random.random(len(rows))), random.random(len(rows))

        usual, dealt = rollouts.lines[rows], rollouts.dealt[rows]
        lines = np.stack([usual, rollouts.advance(calls, rows, trials)])
        trials_by_line = np.concatenate([trials_by_line, (usual < count) & (luck < reach * FOLLOWED)])
        turns.append((ranking.take(np.stack([calls[rows], trials]), columns), lines, dealt))

    pairs, leads = compare_pairs(rollouts, turns)
    chances = 0.5 + 0.5 * np.tanh((pairs.logits[0] - pairs.logits[1]) / 2)
    return challenger.pull_apart(pairs, np.abs(leads) / payoffs.unit * ((leads > 0) - chances))
