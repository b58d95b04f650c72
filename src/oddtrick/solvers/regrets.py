"""The inner loops of counterfactual regret minimisation, over the public tree and for all types at once.

The counterfactual value v(I, a) is the payoff of action a at information set I, times the probability that
chance and the opponents reach I. Under the strategy s, the instantaneous regret is

    r(I, a) = v(I, a) - sum over b of s(I, b) v(I, b)

Most actions are soon taken by few types or none. So a sweep lists, for each opponent, only the types that
reach a node, and prunes every subtree that one of them never enters. Pruning changes no value.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddtrick.solvers.game import BayesianGame, Floats, Profile
from oddtrick.solvers.simd import WIDTH, add_scaled, make_zeros, store
from oddtrick.solvers.tree import MOVERS, TERMINAL, Tree
from oddtrick.utils.jit import compiled

Indices = NDArray[np.int32]


class Update(NamedTuple):
    """This says how regrets become the next strategy. The defaults are plain regret matching."""

    keep_positive: float = 1.0
    keep_negative: float = 1.0
    optimism: float = 0.0
    """The latest regret is predicted to recur this many times."""
    breaks_ties: bool = False
    """If true, a type with no positive regret takes its likeliest action. Types that never meet in a small
    sample would otherwise take every action for ever, and nothing could be pruned."""


class Visits(NamedTuple):
    """This is a sweep's workspace. Rows are in visiting order, so that a small sweep stays in the cache."""

    node: Indices
    first_child: Indices
    last_action: Indices
    """This gives, for each opponent, the row that their latest action led to."""
    holders: Indices
    """This counts the types that take the action leading to this row, and all their earlier ones."""
    held: NDArray[np.uint8]
    reach: Floats
    """`held` lists those types, and `reach` gives the reach probability of each."""
    values: Floats


class Regrets:
    def __init__(self, game: BayesianGame) -> None:
        nodes, types = len(game.tree), game.types
        self.game = game
        self.totals = np.zeros((nodes, types))
        self._tables = np.append(game.tables, np.zeros(WIDTH))  # the last row is read past its end
        self._visits = Visits(
            node=np.zeros(nodes, np.int32),
            first_child=np.zeros(nodes + 1, np.int32),
            last_action=np.zeros((nodes, 2), np.int32),
            holders=np.zeros(nodes, np.int32),
            held=np.zeros((nodes, types), np.uint8),
            reach=np.zeros((nodes, types)),
            values=np.zeros((nodes, types)),
        )

    def sweep(self, player: int, profile: Profile, revised: Profile, update: Update) -> None:
        """Adds the player's regrets against `profile`, and puts their next strategy in `revised`."""
        game, tree, visits = self.game, self.game.tree, self._visits
        count = _descend(tree.first_child, tree.mover, profile, player, visits)
        _evaluate_terminals(tree.mover, game.table, self._tables, player, visits, count)
        _ascend(tree.mover, profile, revised, self.totals, player, update, visits, count)

    def measure_external_regret(self) -> Floats:
        """Returns, for each player, the most that one fixed strategy would have gained over all iterations.

        A strategy's regret is the sum of the counterfactual regrets of its actions, so backward induction
        finds the best. This holds only for undiscounted totals.
        """
        return _find_external_regret(self.game.tree.parent, self.game.tree.mover, self.totals)

    def bound_regret(self) -> Floats:
        """Returns a bound on external regret: the sum of each information set's largest positive regret."""
        tree = self.game.tree
        largest = np.maximum.reduceat(self.totals, tree.first_child[tree.decision_nodes]).clip(min=0)
        return np.array([largest[tree.mover[tree.decision_nodes] == player].sum() for player in MOVERS])


class Average:
    """The average strategy weights each profile by the acting player's own reach probability."""

    def __init__(self, tree: Tree[Any], types: int) -> None:
        self.tree = tree
        self.weights = np.zeros((len(tree), types))
        self._reach = np.ones((len(tree), types))

    def add(self, profile: Profile, weight: float) -> None:
        tree = self.tree
        _add_reach(tree.first_child, tree.mover, tree.last_action, profile, weight, self._reach, self.weights)


@compiled
def _descend(first_child: Indices, mover: Indices, profile: Profile, player: int, visits: Visits) -> int:
    """Lists the nodes that both opponents may let the player reach, and returns how many there are."""
    nodes, first_row, last_action, holders, held, reach, _ = visits
    holders[0] = profile.shape[1]
    for index in range(holders[0]):
        held[0, index], reach[0, index] = index, 1.0

    row, count = 0, 1
    while row < count:
        node = nodes[row]
        first_row[row] = count
        opponent = (mover[node] - player + 2) % 3
        for child in range(first_child[node], first_child[node + 1]):
            last_action[count, 0], last_action[count, 1] = last_action[row, 0], last_action[row, 1]
            if mover[node] != player:
                before, found = last_action[row, opponent], 0
                for index in range(holders[before]):
                    chance = reach[before, index] * profile[child, held[before, index]]
                    held[count, found], reach[count, found] = held[before, index], chance
                    found += chance > 0
                if found == 0:
                    continue
                holders[count], last_action[count, opponent] = found, count
            nodes[count] = child
            count += 1
        row += 1
    first_row[count] = count
    return count


@compiled
def _evaluate_terminals(
    mover: Indices, table: Indices, tables: Floats, player: int, visits: Visits, count: int
) -> None:
    """Takes the terminal nodes table by table, since all the tables together are too large for the cache."""
    nodes, _, last_action, holders, held, reach, values = visits
    types = values.shape[1]
    latest, earlier = np.full((len(tables) - WIDTH) // types**3, -1, np.int32), np.empty(count, np.int32)
    for row in range(count):
        if mover[nodes[row]] == TERMINAL:
            which = table[nodes[row], player]
            earlier[row], latest[which] = latest[which], row

    value = np.empty(types + WIDTH)
    for which in range(len(latest)):
        row = latest[which]
        while row >= 0:
            left, right = last_action[row, 0], last_action[row, 1]
            for first in range(0, types, WIDTH):
                total = make_zeros()
                for i in range(holders[left]):
                    start = (which * types + held[left, i]) * types
                    for j in range(holders[right]):
                        both = reach[left, i] * reach[right, j]
                        total = add_scaled(total, both, tables, (start + held[right, j]) * types + first)
                store(value, first, total)
            for own in range(types):
                values[row, own] = value[own]
            row = earlier[row]


@compiled
def _ascend(
    mover: Indices,
    profile: Profile,
    revised: Profile,
    regrets: Floats,
    player: int,
    update: Update,
    visits: Visits,
    count: int,
) -> None:
    nodes, first_row, _, _, _, _, values = visits
    keep_positive, keep_negative, optimism, breaks_ties = update
    types = profile.shape[1]
    value, total = np.empty(types), np.empty(types)
    for row in range(count - 1, -1, -1):
        node = nodes[row]
        if mover[node] == TERMINAL:
            continue
        below = range(first_row[row], first_row[row + 1])
        value[:] = 0.0
        if mover[node] != player:
            for child in below:
                for own in range(types):
                    value[own] += values[child, own]
        else:
            for child in below:
                action = nodes[child]
                for own in range(types):
                    value[own] += profile[action, own] * values[child, own]
            total[:] = 0.0
            for child in below:
                action = nodes[child]
                for own in range(types):
                    latest = values[child, own] - value[own]
                    regret = regrets[action, own] + latest
                    regret *= keep_positive if regret > 0 else keep_negative
                    regrets[action, own] = regret
                    # The child's value is spent, so its row can hold the action's new weight.
                    values[child, own] = max(regret + optimism * latest, 0.0)
                    total[own] += values[child, own]
            for own in range(types if breaks_ties else 0):
                if total[own] == 0:
                    likeliest = first_row[row]
                    for child in below:
                        if profile[nodes[child], own] > profile[nodes[likeliest], own]:
                            likeliest = child
                    values[likeliest, own] = total[own] = 1.0
            for child in below:
                action = nodes[child]
                for own in range(types):
                    if total[own] > 0:
                        revised[action, own] = values[child, own] / total[own]
        for own in range(types):
            values[row, own] = value[own]


@compiled
def _add_reach(
    first_child: Indices,
    mover: Indices,
    last_action: Indices,
    profile: Profile,
    weight: float,
    reach: Floats,
    weights: Floats,
) -> None:
    is_reached = np.zeros(len(mover), np.bool_)
    is_reached[0] = True
    for node in range(len(mover)):
        if mover[node] == TERMINAL or not is_reached[last_action[node, mover[node]]]:
            continue
        before = last_action[node, mover[node]]
        for child in range(first_child[node], first_child[node + 1]):
            found = 0
            for own in range(profile.shape[1]):
                chance = reach[before, own] * profile[child, own]
                reach[child, own] = chance
                weights[child, own] += weight * chance
                found += chance > 0
            is_reached[child] = found > 0


@compiled
def _find_external_regret(parent: Indices, mover: Indices, regrets: Floats) -> Floats:
    nodes, types = regrets.shape
    external = np.zeros(3)
    for player in range(3):
        below = np.zeros((nodes, types))
        for node in range(nodes):
            if mover[node] == player:
                below[node] = -np.inf
        for node in range(nodes - 1, 0, -1):
            above = parent[node]
            for own in range(types):
                if mover[above] == player:
                    below[above, own] = max(below[above, own], below[node, own] + regrets[node, own])
                else:
                    below[above, own] += below[node, own]
        external[player] = below[0].sum()
    return external
