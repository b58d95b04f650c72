"""Evaluates one profile on the deals of the solve, on those held out, and on the double-dummy ones."""

from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.pipeline.parquet import read_table, write_work
from oddtrick.studies.equilibrium.auction_game import grow_auction
from oddtrick.studies.equilibrium.chances import count_types
from oddtrick.studies.equilibrium.measures import ScoredProfile, measure_samples
from oddtrick.studies.equilibrium.play_out import Contracts
from oddtrick.studies.equilibrium.samples import HELD_OUT, SOLVED, count_solve, gather_counts, split_samples
from oddtrick.studies.equilibrium.settings import GameSettings
from oddtrick.studies.equilibrium.strategies import list_strategies, unpack_profile


def evaluate_profile(
    counts: list[Path],
    profile: Path,
    measures: Path,
    strategies: Path,
    results: Path,
    game: GameSettings,
    dealer_must_bid: bool,
    points: list[list[float]],
    payoffs: list[list[float]],
) -> None:
    """`counts` are the fast engine's, and then the double-dummy ones if there are any.

    `results` gets the expected count of each result in each batch of the held-out deals, a batch at a time.
    """
    tree, types = grow_auction(game.turns, game.top_level, dealer_must_bid), game.types
    chosen = unpack_profile(tree, read_table(profile), types.count)
    scored = ScoredProfile(tree, types, chosen, np.array(points), np.array(payoffs))
    samples = split_samples(*map(read_table, counts))
    write_work(measure_samples(scored, samples), measures)
    dealt = count_types(count_solve(samples[SOLVED], types.count))
    write_work(list_strategies(tree, chosen, dealt / dealt.sum(), types), strategies)
    held_out = gather_counts(samples[HELD_OUT], types.count) if HELD_OUT in samples else {}
    expected = list(map(Contracts(tree, chosen).expect_results, held_out.values()))
    write_work(pl.DataFrame({"count": np.ravel(expected)}), results)
