"""Self-play trains the networks by Watkins's Q(λ), with distributions of tricks in place of values.

A move's target is the distribution G at that player's next choice, where G = (1 − λ) P(best move) + λ G' if
the best move was made there, and P(best move) if another was tried. After the last choice, G is the tricks
that were taken. See Sutton and Barto (2018), Reinforcement Learning, section 12.10.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddtrick.cards.deck import DECK
from oddtrick.engines.oh_hell.features import FEATURES, STEPS, Features
from oddtrick.engines.oh_hell.network import (
    TRICK_COUNTS,
    WEIGHT_STEPS,
    Layers,
    NetworkPlayer,
    Networks,
    find_best,
    mask_moves,
)
from oddtrick.engines.oh_hell.rounds import Floats, Ints, Rounds, deal_rounds, list_cards
from oddtrick.engines.oh_hell.thumb import RuleOfThumb
from oddtrick.engines.oh_hell.thumb_fitting import fit_rule
from oddtrick.solvers.network import Network, Optimiser

WIDTHS = FEATURES, 192, 96, TRICK_COUNTS + 1
_LAMBDA = 0.5
_RATE = 0.003
_THUMB_SHARE = 0.6
"""The rule of thumb is there for this share of the passes."""
_BATCHES = 1024, 2048
_TABLES = (3, 4, 5, 6, 7, 3, 4, 5, 4, 3) * 3
"""A pass plays a batch of rounds with each of these numbers of players."""
_TRICKS = np.arange(TRICK_COUNTS)[:, None]


class Examples(NamedTuple):
    features: Features
    need: Ints
    left: Ints
    target: NDArray[np.float32]


def train_players(
    scorings: Sequence[Callable[[int], Floats]], passes: int, seed: int, effort: float = 1
) -> Iterator[tuple[Networks, RuleOfThumb | None]]:
    """Yields the players after each pass. A scoring gives the table of scores for a number of cards.

    The rule of thumb is fitted part of the way through, to the first scoring. From then on some tables bid by
    it, so that the networks learn to read its bids too. `effort` scales the rounds that are dealt.
    """
    random = np.random.default_rng(seed)
    learners = [Network.draw(WIDTHS, random) for _ in Networks._fields]
    optimisers = [Optimiser(learner) for learner in learners]
    networks, thumb = Networks(*map(_round_weights, learners)), None
    for done in range(passes):
        rest = 1 - done / passes
        if thumb is None and rest <= _THUMB_SHARE:
            thumb = fit_rule(networks, scorings[0], seed, round(effort * 4000))
        found: tuple[list[Examples], ...] = [], []
        for stream, players in enumerate(_TABLES, done * len(_TABLES)):
            cards = int(np.ceil(len(DECK) // players * random.uniform(0.15, 1) ** 1.5))
            span = range(round(effort * (80 + 1100 // max(cards, 2))))
            deals = deal_rounds(players, cards, random.random() > 0.15, seed, stream, span)
            rounds = Rounds(*deals, hook=random.random() < 0.5)
            others = thumb if random.random() < 0.2 else None
            scores = scorings[int(random.integers(len(scorings))) if random.random() < 0.8 else 0](cards)
            player = NetworkPlayer(scores, networks, others is not None)
            for is_bidding, examples in _play(rounds, player, others, 0.05 + 0.2 * rest, random):
                found[not is_bidding].append(examples)
        for learner, optimiser, parts, size in zip(learners, optimisers, found, _BATCHES, strict=True):
            examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
            order = random.permutation(len(examples.need))
            for rows in np.array_split(order, len(order) // size + 1):
                batch = Examples._make(column[rows] for column in examples)
                _learn(learner, optimiser, batch, _RATE * rest**1.5)
        networks = Networks(*map(_round_weights, learners))
        yield networks, thumb


def _round_weights(learner: Network) -> Layers:
    return [(np.rint(layer * WEIGHT_STEPS) / WEIGHT_STEPS).astype(np.float32) for layer in learner.layers]


def _play(
    rounds: Rounds,
    player: NetworkPlayer,
    thumb: RuleOfThumb | None,
    exploring: float,
    random: np.random.Generator,
) -> Iterator[tuple[bool, Examples]]:
    """A share `exploring` of the moves are drawn by Boltzmann's rule, and a few of those from all alike.

    With a rule of `thumb`, nearly all the other bids follow it.
    """
    choices, stake = [], player.scores[1, 1] - player.scores[1, 0]
    while not rounds.is_over:
        view = rounds.view()
        masks = mask_moves(view)
        made = np.bitwise_count(masks - 1).astype(np.int64)
        if len(batch := np.flatnonzero(masks & masks - 1)):
            view, (rows, moves) = view.take(batch), list_cards(masks[batch])
            features, chances, values = player.judge(view, rows, moves)
            luck = random.random(len(batch))
            temperature = stake * np.where(luck < exploring / 6, 100, 0.25 * (luck < exploring))
            best = find_best(rows, values)
            tried = find_best(rows, values + temperature[rows] * random.gumbel(size=len(rows)))
            if thumb is not None and view.turn.is_bidding:
                by_thumb = np.flatnonzero(moves == thumb.bid(view)[rows])
                tried = np.where((luck < exploring) | (luck > 0.9), tried, by_thumb)
            made[batch], won = moves[tried], rounds.won[batch, view.seat]
            need = moves[tried] if view.turn.is_bidding else rounds.bids[batch, view.seat] - won
            seen = features[tried], need, np.full(len(batch), view.turn.tricks_left)
            choices.append(
                (view.turn.is_bidding, (batch, view.seat, won), seen, chances[best], best == tried)
            )
        rounds.move(made)

    # The columns are the tricks of the whole round, with room to slide a window of further tricks along them.
    returns = np.eye(2 * TRICK_COUNTS, dtype=np.float32)[rounds.won]
    windows = np.lib.stride_tricks.sliding_window_view(returns, TRICK_COUNTS, axis=2, writeable=True)
    for is_bidding, at, seen, expected, was_best in reversed(choices):
        target, weight = windows[at], _LAMBDA * was_best[:, None]
        yield is_bidding, Examples._make([*seen, target])
        mixed = weight * target
        mixed[:, : expected.shape[1]] += (1 - weight) * expected
        windows[at] = np.where(mixed > 1e-9, mixed, 0)  # subnormal numbers are slow


def _learn(learner: Network, optimiser: Optimiser, examples: Examples, rate: float) -> None:
    """Takes one step down the cross-entropy."""
    activations = learner.forward(examples.features.T / np.float32(STEPS))
    is_needed = examples.need == _TRICKS
    logits = np.where(
        examples.left >= _TRICKS, activations[-1][:-1] + is_needed * activations[-1][-1], -np.inf
    )
    weights = np.exp(np.maximum(logits - logits.max(axis=0), -20))
    errors = weights / weights.sum(axis=0) - examples.target.T
    optimiser.step(activations, np.vstack([errors, (errors * is_needed).sum(axis=0)]), rate)
