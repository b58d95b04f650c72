"""The player's judgement: two networks give the chance of each number of tricks after a bid, or after a card.

The chances serve any scoring, since a move's value is the sum over tricks t of P(t) × score(bid, t). This is
a distributional action value (Bellemare, Dabney and Munos, 2017).

Inputs, weights and activations lie on grids on which float32 adds exactly, in any order. So a move does not
depend on the BLAS or on the other rounds in its batch, and `verify` can play any round again.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddtrick.engines.oh_hell.features import STEPS, Features, Setting, describe_moves
from oddtrick.engines.oh_hell.limits import MAX_CARDS
from oddtrick.engines.oh_hell.rounds import Floats, Ints, View, list_cards

FILE = Path(__file__).with_suffix(".npz")
TRICK_COUNTS = MAX_CARDS + 1
"""The outputs are a logit for each number of further tricks, and one that is added for the number needed."""
WEIGHT_STEPS = 512
Layers = Sequence[NDArray[np.float32]]
"""Each is a matrix of weights, with the biases as its last row."""
_NEAR_MISS = 1e-6
"""Between moves that score the same, as all may once a bid is lost, the player stays near the bid."""
_ZEROS = np.zeros(1024, np.float32)
"""The maximum with a row of zeros is much quicker than with the number."""
_BATCH = 400
"""The activations of so many rounds fit the processor's cache."""


class Networks(NamedTuple):
    bidding: Layers
    play: Layers


class Judgement(NamedTuple):
    """Each array has a row for each move."""

    features: Features
    chances: Floats
    """The columns are the further tricks, from 0 to all that are left."""
    values: Floats
    """These are the expected scores."""


@cache
def load_networks() -> Networks:
    with np.load(FILE) as stored:
        layers = [stored[name].astype(np.float32) / WEIGHT_STEPS for name in stored.files]
    return Networks(layers[: len(layers) // 2], layers[len(layers) // 2 :])


def save_networks(networks: Networks, path: Path = FILE) -> None:
    layers = [np.rint(layer * WEIGHT_STEPS).astype(np.int16) for network in networks for layer in network]
    np.savez_compressed(path, *layers)


def mask_moves(view: View) -> Ints:
    """Returns a bit for each legal move. Of cards that are equals, it keeps the lowest."""
    if view.turn.tricks_left == 1 and not view.turn.is_bidding:
        return view.hand
    legal = view.legal
    if view.turn.is_bidding:
        return legal
    gone = view.seen ^ 1 << view.best if view.turn.place else view.seen
    # The carry runs from each card through those that are gone, to the next one that is live.
    return legal & ~(legal + legal + gone)


def find_best(rows: Ints, values: Floats) -> Ints:
    """Returns the index of the first highest value for each row. `rows` counts up from 0, with no gap."""
    if rows[-1] == 0:
        return values.argmax(axis=0, keepdims=True)
    each = np.arange(rows[-1] + 1)
    (best,) = (values == np.maximum.reduceat(values, rows.searchsorted(each)).take(rows)).nonzero()
    return best.take(rows.take(best).searchsorted(each))


def find_overtrick_sign(scores: Floats) -> int:
    """Returns the sign of what a further trick pays once the bid is overshot, or 0 in a round of one card."""
    return int(np.sign(np.diff(scores[0, 1:3]).sum()))


class NetworkPlayer:
    """It makes the move with the highest expected score. `scores` is indexed by bid and tricks."""

    def __init__(self, scores: Floats, networks: Networks, others_by_thumb: bool = False) -> None:
        self.scores = scores
        self._bidding, self._play = ([(it[:-1], STEPS * it[-1:]) for it in layers] for layers in networks)
        self._setting = Setting(find_overtrick_sign(scores), others_by_thumb)
        bids, tricks = np.indices(scores.shape)
        self._points = (scores - _NEAR_MISS * np.abs(tricks - bids)).ravel()
        self._is_exact = (bids == tricks).ravel()

    def __call__(self, view: View) -> Ints:
        masks = mask_moves(view)
        chosen = np.bitwise_count(masks - 1).astype(np.int64)
        (undecided,) = (masks & masks - 1).nonzero()
        for start in range(0, len(undecided), _BATCH):
            batch = undecided[start : start + _BATCH]
            rows, moves = list_cards(masks.take(batch))
            part = view if len(batch) == len(masks) else view.take(batch)
            chosen[batch] = moves.take(find_best(rows, self.judge(part, rows, moves).values))
        return chosen

    def judge(self, view: View, rows: Ints, moves: Ints) -> Judgement:
        """`rows` has each move's round."""
        turn, features = view.turn, describe_moves(view, rows, moves, self._setting)
        logits = _run(self._bidding if turn.is_bidding else self._play, features)
        if turn.is_bidding:
            standing = moves * len(self.scores)
        else:
            standing = (view.bids * len(self.scores) + view.won)[rows, view.seat.take(rows)]
        outcomes = standing + np.arange(turn.tricks_left + 1)[:, None]
        chances = np.exp((logits[: len(outcomes)] + self._is_exact.take(outcomes) * logits[-1]) / STEPS)
        chances /= np.add.reduce(chances)
        return Judgement(features, chances.T, np.add.reduce(chances * self._points.take(outcomes)))


def _run(layers: Sequence[tuple[Features, Features]], signal: Features) -> Floats:
    """Returns a column of outputs for each row of features. A layer is its weights and its biases."""
    for depth, (weights, biases) in enumerate(layers):
        if depth:
            np.rint(signal, out=signal)
            np.maximum(signal, _ZEROS[: len(weights)], out=signal)
        signal = signal.dot(weights)
        signal += biases
    return signal.T.astype(np.float64, order="C")
