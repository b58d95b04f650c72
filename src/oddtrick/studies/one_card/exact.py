"""This module makes the exact result tables, for every number of players."""

from collections.abc import Iterator
from itertools import product

import polars as pl

from oddtrick.engines.oh_hell.one_card import STRATEGIES, Bids, Card, Solver, find_forced_bid
from oddtrick.stats.frames import Row, make_table
from oddtrick.studies.one_card.chances import RANKS, list_chances
from oddtrick.studies.one_card.settings import PLAYER_COUNTS, Rules


def tabulate_exact(rules: Rules) -> dict[str, pl.DataFrame]:
    solvers = {
        (players, name): Solver(players, rules.scores, name)
        for players in PLAYER_COUNTS
        for name in STRATEGIES
    }
    rows = {
        "one_card_chances": [{"players": n} | row for n in PLAYER_COUNTS for row in list_chances(n)],
        "one_card_chances_by_turned": [
            {"players": n, "turned": turned} | row
            for n in PLAYER_COUNTS
            for turned in RANKS
            for row in list_chances(n, turned)
        ],
        "one_card_bids": [row for n in PLAYER_COUNTS for row in list_bids(solvers[n, "best"])],
        "one_card_advice": [row for n in PLAYER_COUNTS for row in list_advice(solvers[n, "best"])],
        "one_card_skill": [
            {"players": n, "strategy": name, "hook": hook, "seat": seat, "exact": str(x), "points": float(x)}
            for (n, name), solver in solvers.items()
            for hook in (False, True)
            for seat, x in enumerate(solver.expect_by_seat(hook), 1)
        ],
    }
    return {name: make_table(found) for name, found in rows.items()}


def list_bids(solver: Solver) -> Iterator[Row]:
    """Yields a row for each card after each sequence of bids that best bidders can make."""
    for bids in sorted(solver.list_histories(), key=len):
        for card in solver.cards:
            chance = solver.find_posterior(card, bids).chance
            yield _name_information_set(solver, card, bids) | {
                "frequency": float(solver.find_reach(card, bids)),
                "exact": str(chance),
                "probability": float(chance),
                "bid": solver.bid(card, bids),
                "bid_with_hook": solver.bid(card, bids, hook=True),
                "bid_on_own_card": solver.choose_best_bid(solver.find_prior(card, len(bids) + 1)),
            }


def list_advice(solver: Solver) -> Iterator[Row]:
    """Yields a row for each card after any earlier bids, even those that no best bidder makes."""
    for seat in range(1, solver.players + 1):
        for bids, card in product(product((0, 1), repeat=seat - 1), solver.cards):
            posterior = solver.find_posterior(card, bids)
            yield _name_information_set(solver, card, bids) | {
                "prior": float(solver.find_prior(card, seat)),
                "probability": float(posterior.chance),
                "points_for_0": float(solver.expect_points(0, posterior.chance)),
                "points_for_1": float(solver.expect_points(1, posterior.chance)),
                "bid": solver.bid(card, bids),
                "forced_bid": find_forced_bid(solver.players, bids),
                "ignored_seats": "".join(map(str, posterior.ignored)),
            }


def _name_information_set(solver: Solver, card: Card, bids: Bids) -> Row:
    return {
        "players": solver.players,
        "seat": len(bids) + 1,
        "earlier_bids": "".join(map(str, bids)),
        "is_trump": card.is_trump,
        "higher": card.higher,
    }
