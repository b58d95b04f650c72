"""Reach probabilities, and from them the exact chance of each auction and each result under a profile."""

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.outcomes import OUTCOMES, TRICK_COUNTS
from oddtrick.bridge.payoffs import pay_players
from oddtrick.bridge.results import THROWN_IN, by_declarer
from oddtrick.cards.deck import Seat, Strain
from oddtrick.solvers.game import Floats, Profile
from oddtrick.solvers.tree import TERMINAL
from oddtrick.studies.equilibrium.auction_game import AuctionTree
from oddtrick.studies.equilibrium.chances import SYMMETRIES, Counts, count_sample, count_types

_CHUNK_SIZE = 2000
_CLOCKWISE = [[(seat + step) % len(Seat) for step in Seat] for seat in Seat]


def find_reach(tree: AuctionTree, profile: Profile) -> Floats:
    """Returns, by node and type, the chance that the last caller makes all their calls on the way there.

    So `reach[tree.last_action[node, player]]` is any player's part in reaching a node.
    """
    reach = np.ones_like(profile)
    for layer in tree.layers:
        parents = tree.parent[layer]
        reach[layer] = reach[tree.last_action[parents, tree.mover[parents]]] * profile[layer]
    return reach


class Contracts:
    """This holds the chance of each final contract given the three types, for any sample of deals."""

    def __init__(self, tree: AuctionTree, profile: Profile) -> None:
        reach, types = find_reach(tree, profile), profile.shape[1]
        endings = np.flatnonzero((tree.mover == TERMINAL) & _mark_reached(tree, reach))
        endings = endings[np.argsort(tree.state[endings], kind="stable")]
        states, starts = np.unique(tree.state[endings], return_index=True)

        self._chances: dict[tuple[int, int, int], Floats] = {}
        self._thrown_in = np.zeros(types**3)
        for state, nodes in zip(states, np.split(endings, starts[1:]), strict=True):
            auction = tree.states[state].auction
            if auction.bid is None or auction.declarer is None:
                chances = self._thrown_in
            else:
                contract = auction.declarer, auction.bid, auction.doubles
                chances = self._chances.setdefault(contract, np.zeros(types**3))
            seats = _CLOCKWISE[auction.declarer or 0]
            for start in range(0, len(nodes), _CHUNK_SIZE):
                one, two, three = reach[tree.last_action[nodes[start : start + _CHUNK_SIZE]].T[seats]]
                chances += ((one[:, :, None] * two[:, None]).reshape(len(one), -1).T @ three).ravel()

    def expect_results(self, counts: Counts) -> Floats:
        """Returns how many of these deals are expected to have each result, with North speaking first."""
        taken = [counts[:, :, :, strain].astype(float).reshape(-1, len(TRICK_COUNTS)) for strain in Strain]
        results = np.zeros(THROWN_IN + 1)
        by_contract = list(map(OUTCOMES.by_contract, by_declarer(results)))
        for (declarer, bid, doubles), chances in self._chances.items():
            by_contract[declarer][bid, doubles] = chances @ taken[bid % len(Strain)]
        results[THROWN_IN] = self._thrown_in @ count_types(counts).ravel()
        return results / SYMMETRIES


def find_chances(tree: AuctionTree, counts: Counts, profile: Profile) -> Floats:
    """Returns the chance of each result."""
    return Contracts(tree, profile).expect_results(counts) / count_sample(counts)


def count_points(chances: Floats, points: Floats) -> float:
    """Returns the mean points awarded on a deal, where a loss counts by its size."""
    return float(chances @ np.abs(pay_players(points)).sum(axis=1))


def measure_stakes(chances: Floats, payoffs: Floats) -> float:
    """Returns the stakes of a deal: half the sum of the players' absolute deviations from the mean payoff.

    For margin this is the mean gap between declarer and a defender. A deal that is thrown in stakes nothing
    and is left out of the mean, so a sum that every contract pays to everyone adds nothing to the stakes.
    """
    played, paid = chances[:THROWN_IN], pay_players(payoffs)[:THROWN_IN]
    mean = played @ paid.mean(axis=1) / (played.sum() or 1)
    return float(played @ np.abs(paid - mean).sum(axis=1)) / 2


def find_frequencies(tree: AuctionTree, reach: Floats, chances: Floats, nodes: NDArray[np.integer]) -> Floats:
    """Returns the chance of each information set: that a deal reaches the node with that type to call."""
    frequencies = np.zeros((len(nodes), len(chances)))
    is_reached = _mark_reached(tree, reach)[nodes]
    for player in Seat:
        seats = _CLOCKWISE[player]
        seen = chances.transpose(seats).reshape(len(chances), -1)
        rows = np.flatnonzero(is_reached & (tree.mover[nodes] == player))
        for start in range(0, len(rows), _CHUNK_SIZE):
            some = rows[start : start + _CHUNK_SIZE]
            own, left, right = reach[tree.last_action[nodes[some]].T[seats]]
            frequencies[some] = own * ((left[:, :, None] * right[:, None]).reshape(len(some), -1) @ seen.T)
    return frequencies


def _mark_reached(tree: AuctionTree, reach: Floats) -> NDArray[np.bool_]:
    """Marks the nodes to which each player, with one type or another, makes all their calls."""
    first, second, third = (reach @ np.ones(reach.shape[1]) > 0)[tree.last_action.T]
    return first & second & third
