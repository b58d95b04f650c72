"""`oddtrick verify` plays a sample of games again."""

import polars as pl

from oddtrick.pipeline.verify.rows import Sample
from oddtrick.studies.oh_hell.games import list_games

_ROUNDS_FOR_A_GAME = 20
"""A sample's size is in deals or rounds, and a game is worth about so many."""


def rebuild_games(sample: Sample) -> pl.DataFrame:
    settings, games = sample.config.oh_hell, range(*sample.span)
    formula = settings.scorings[settings.rules.choose_scoring(settings.scorings)]
    return list_games(
        settings.rules, formula, sample.config.seed, games[: len(games) // _ROUNDS_FOR_A_GAME + 1]
    )


BUILDERS = {"oh_hell": rebuild_games}
