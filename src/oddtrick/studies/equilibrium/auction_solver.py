"""Solves the auction in a way that depends on neither the unit nor the origin of the scores."""

import numpy as np
import polars as pl

from oddtrick.bridge.payoffs import Normalised
from oddtrick.solvers.cfr import Solution, draw_start, solve
from oddtrick.solvers.game import Floats, Profile, normalise
from oddtrick.solvers.tree import TERMINAL
from oddtrick.studies.equilibrium.auction_game import AuctionTree, build_game
from oddtrick.studies.equilibrium.chances import Counts
from oddtrick.studies.equilibrium.play_out import count_points, find_chances, measure_stakes
from oddtrick.studies.equilibrium.rules import PLAYERS


def solve_auction(
    tree: AuctionTree,
    counts: Counts,
    points: Floats,
    payoffs: Normalised,
    solver: str,
    iterations: int,
    target_percent: float,
    seed: int,
    start: int,
) -> tuple[Profile, pl.DataFrame]:
    """Returns the best profile found, and a row for each checkpoint and player, in the scheme's points."""
    table = np.array(payoffs.table)
    game, awarded = build_game(tree, counts, table), []

    def measure(profile: Profile) -> float:
        chances = find_chances(tree, counts, profile)
        awarded.append(count_points(chances, points))
        return measure_stakes(chances, table)

    profile = draw_start(game, seed, start)
    if table.min() >= 0 and not table[-1].any():
        profile = _never_throw_in(tree, profile)
    solution = solve(game, measure, iterations, target_percent / 100, solver, profile)
    return solution.profile, _list_checks(solution, awarded, payoffs, solver)


def _never_throw_in(tree: AuctionTree, profile: Profile) -> Profile:
    """Removes the pass that throws a deal in, which is weakly dominated where no contract costs anything.

    It is never regretted, so a solver that starts without it never takes it up. Every deal then pays the
    offset, and the gains in the normalised game are exactly those of the real one.
    """
    has_no_bid = np.array([position.auction.bid is None for position in tree.states])[tree.state]
    return normalise(tree, profile * ~(has_no_bid & (tree.mover == TERMINAL))[:, None])


def _list_checks(solution: Solution, awarded: list[float], payoffs: Normalised, solver: str) -> pl.DataFrame:
    unit = payoffs.unit
    rows = [
        {
            "solver": solver,
            "iteration": check.iteration,
            "candidate": check.candidate,
            "player": player,
            "payoff": payoffs.offset + unit * check.exploitability.payoffs[seat],
            "best_response_gain": unit * check.exploitability.gains[seat],
            "nash_conv": unit * check.exploitability.nash_conv,
            "points_per_deal": points,
            "stakes": unit * check.stakes,
            "largest_gain_share": check.gain_share,
            "converged": check.has_converged,
            "correlated_gap": unit * check.gap.gains[seat] if check.gap else None,
            "correlated_bound": unit * check.gap.bounds[seat] if check.gap else None,
            "chosen": check is solution.best,
        }
        for check, points in zip(solution.checkpoints, awarded, strict=True)
        for seat, player in enumerate(PLAYERS)
    ]
    return pl.DataFrame(rows, schema_overrides={"correlated_gap": pl.Float64, "correlated_bound": pl.Float64})
