"""Running the config's sweeps and searches."""

from pathlib import Path

import polars as pl

from oddtrick.config.export import Stamp
from oddtrick.pipeline.parquet import read_table, write_tables, write_work
from oddtrick.studies.scorecard.schemas import TABLES
from oddtrick.studies.scorecard.steps.sampling import read_deals
from oddtrick.studies.scorecard.tuning import samples
from oddtrick.studies.scorecard.tuning.running import run_task
from oddtrick.studies.scorecard.tuning.search import confirm
from oddtrick.studies.scorecard.tuning.tables import tabulate_search
from oddtrick.studies.scorecard.tuning.task import Task
from oddtrick.studies.scorecard.tuning.trials import Trials, read_trials, tabulate_trials


def run_trials(deals: list[Path], tricks: list[Path], trials: Path, task: Task) -> None:
    own = read_deals(deals, tricks, samples.count_trial_deals(task)) if deals else None
    write_work(tabulate_trials(run_task(task, Trials(task, samples.choose_trial_deals(task, own)))), trials)


def check_winner(
    deals: list[Path], tricks: list[Path], trials: Path, checked: Path, task: Task, count: int, seed: int
) -> None:
    fresh = Trials(task, samples.choose_check_deals(task, read_deals(deals, tricks, count)), seed)
    write_work(tabulate_search(confirm(task, read_trials(read_table(trials)), fresh), task.aims), checked)


def tabulate_tuning(
    sweeps: list[Path], searches: list[Path], tables: list[Path], names: dict[str, list[str]], stamp: Stamp
) -> None:
    """`names` has the config's name for each file of `sweeps` and of `searches`."""
    found = {
        kind: pl.concat(
            (
                read_table(file).with_columns(name=pl.lit(name))
                for name, file in zip(names[kind], files, strict=True)
            ),
            how="diagonal",
        )
        for kind, files in {"sweeps": sweeps, "searches": searches}.items()
        if files
    }
    write_tables(found, TABLES, tables, stamp)
