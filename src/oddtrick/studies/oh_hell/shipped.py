"""The shipped trials are the first games of the default config, which a run then need not play."""

import json
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from oddtrick.studies.oh_hell.settings import Rules

SHIPPED = Path(__file__).with_suffix(".parquet")
SHIPPED_GAMES = 2000


def count_shipped_games(rules: Rules, scorings: Mapping[str, str], seed: int) -> int:
    about = pl.read_parquet_metadata(SHIPPED.read_bytes())
    return SHIPPED_GAMES if about["played"] == _describe(rules, scorings, seed) else 0


def load_shipped() -> pl.DataFrame:
    return pl.read_parquet(SHIPPED, glob=False)


def save_shipped(trials: pl.DataFrame, rules: Rules, scorings: Mapping[str, str], seed: int) -> None:
    trials.write_parquet(SHIPPED, compression_level=19, metadata={"played": _describe(rules, scorings, seed)})


def _describe(rules: Rules, scorings: Mapping[str, str], seed: int) -> str:
    played = rules.players, rules.rounds, rules.trumps, rules.hook, rules.choose_scoring(scorings)
    return json.dumps([seed, played, scorings], sort_keys=True)
