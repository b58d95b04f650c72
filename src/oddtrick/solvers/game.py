"""A three-player Bayesian game with observed actions (Fudenberg and Tirole, 1991, chapter 8).

Chance gives each player a private type, and every action after that is public. So an information set is a
node of the public tree together with the type of the player who acts there.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddtrick.solvers.tree import Tree
from oddtrick.utils.jit import compiled

Floats = NDArray[np.float64]
Profile = Floats
"""A strategy profile holds, by node and type, the probability of the action that leads to that node."""


@dataclass(frozen=True)
class BayesianGame:
    tree: Tree[Any]
    chances: Floats
    """This is the joint distribution of the first, second and third players' types."""
    tables: Floats
    """These are payoffs times `chances`, by table and the types of the next, the last and the paid player."""
    table: NDArray[np.int32]
    """This gives, by terminal node and player, the index of the table that pays them."""

    @property
    def types(self) -> int:
        return len(self.chances)


def normalise(tree: Tree[Any], weights: Floats, fallback: Profile | None = None) -> Profile:
    """Scales each information set's weights to sum to one. All zeros become `fallback`, or uniform."""
    profile = np.empty(weights.shape)
    _normalise(
        tree.first_child, weights, weights if fallback is None else fallback, fallback is None, profile
    )
    return profile


@compiled
def _normalise(
    first_child: NDArray[np.int32], weights: Floats, fallback: Profile, is_uniform: bool, profile: Profile
) -> None:
    profile[0] = 1.0
    totals = np.empty(weights.shape[1])
    for node in range(len(weights)):
        children = range(first_child[node], first_child[node + 1])
        if not len(children):
            continue
        totals[:] = 0.0
        for child in children:
            for own in range(len(totals)):
                totals[own] += weights[child, own]
        for child in children:
            for own in range(len(totals)):
                otherwise = 1 / len(children) if is_uniform else fallback[child, own]
                profile[child, own] = weights[child, own] / totals[own] if totals[own] > 0 else otherwise


def make_uniform_profile(game: BayesianGame) -> Profile:
    return normalise(game.tree, np.ones((len(game.tree), game.types)))
