"""Solves one game. The job knows a scheme only as a table, so a new name or wording solves nothing again."""

from pathlib import Path

import numpy as np

from oddtrick.bridge.payoffs import Normalised
from oddtrick.pipeline.parquet import read_table, write_work
from oddtrick.studies.equilibrium.auction_game import grow_auction
from oddtrick.studies.equilibrium.auction_solver import solve_auction
from oddtrick.studies.equilibrium.samples import count_solve
from oddtrick.studies.equilibrium.settings import GameSettings
from oddtrick.studies.equilibrium.strategies import pack_profile


def solve_game(
    counts: Path,
    profile: Path,
    checks: Path,
    game: GameSettings,
    dealer_must_bid: bool,
    points: list[list[float]],
    payoffs: Normalised,
    solver: str,
    iterations: int,
    target_percent: float,
    seed: int,
    start: int,
) -> None:
    solved = count_solve(read_table(counts), game.types.count)
    tree = grow_auction(game.turns, game.top_level, dealer_must_bid)
    found, rows = solve_auction(
        tree, solved, np.array(points), payoffs, solver, iterations, target_percent, seed, start
    )
    write_work(pack_profile(tree, found), profile)
    write_work(rows, checks)
