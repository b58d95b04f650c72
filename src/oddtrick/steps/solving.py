"""Solving one game. The job knows a scheme only as a table, so a new name or wording solves nothing again."""

from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.equilibrium.auction_game import build_game, grow_auction
from oddtrick.equilibrium.play_out import count_points
from oddtrick.equilibrium.rules import PLAYERS
from oddtrick.equilibrium.samples import IN_SOLVE, gather_counts
from oddtrick.equilibrium.settings import GameSettings
from oddtrick.equilibrium.solvers import Solution, draw_start, solve
from oddtrick.equilibrium.strategies import pack_profile
from oddtrick.pipeline.parquet import read_table, write_work


def solve_game(
    counts: Path,
    profile: Path,
    checks: Path,
    game: GameSettings,
    points: list[list[float]],
    payoffs: list[list[float]],
    solver: str,
    iterations: int,
    target_percent: float,
    seed: int,
    start: int,
) -> None:
    solved = gather_counts(read_table(counts).filter(batch=IN_SOLVE), game.types.count)[IN_SOLVE]
    tree = grow_auction(game.turns, game.top_level)
    auction = build_game(tree, solved, np.array(payoffs))
    stakes = partial(count_points, tree, solved, np.array(points))
    solution = solve(
        auction, stakes, iterations, target_percent / 100, solver, draw_start(auction, seed, start)
    )
    write_work(pack_profile(tree, solution.profile), profile)
    write_work(_list_checks(solution, solver), checks)


def _list_checks(solution: Solution, solver: str) -> pl.DataFrame:
    rows = [
        {
            "solver": solver,
            "iteration": check.iteration,
            "candidate": check.candidate,
            "player": player,
            "payoff": check.certificate.payoffs[seat],
            "best_response_gain": check.certificate.gains[seat],
            "points_per_deal": check.stakes,
            "largest_gain_share": check.share,
            "converged": check.is_certified,
            "correlated_gap": check.gap.gains[seat] if check.gap else None,
            "correlated_bound": check.gap.bounds[seat] if check.gap else None,
            "chosen": check is solution.check,
        }
        for check in solution.checks
        for seat, player in enumerate(PLAYERS)
    ]
    return pl.DataFrame(rows, schema_overrides={"correlated_gap": pl.Float64, "correlated_bound": pl.Float64})
