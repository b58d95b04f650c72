"""These steps play a shard of whole games, for the dataset or for the trials."""

from pathlib import Path

from oddtrick.config.export import Stamp
from oddtrick.pipeline.parquet import write_dataset, write_work
from oddtrick.studies.oh_hell.datasets import DATASETS
from oddtrick.studies.oh_hell.games import list_games
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.studies.oh_hell.trials import play_trials


def write_games(
    games: Path, rules: Rules, scorings: dict[str, str], seed: int, span: tuple[int, int], stamp: Stamp
) -> None:
    rows = list_games(rules, scorings[rules.choose_scoring(scorings)], seed, range(*span))
    write_dataset(rows, DATASETS, games, stamp)


def write_trials(
    trials: Path, rules: Rules, scorings: dict[str, str], seed: int, span: tuple[int, int]
) -> None:
    write_work(play_trials(rules, scorings, seed, range(*span)), trials)
