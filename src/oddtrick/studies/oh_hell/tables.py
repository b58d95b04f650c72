"""This module gathers the study's result tables."""

from collections.abc import Mapping

import polars as pl

from oddtrick.stats.frames import make_table
from oddtrick.studies.oh_hell.measures import Trials, tabulate_trials
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.studies.oh_hell.worth import list_rule, list_worth


def tabulate_study(
    played: pl.DataFrame, rules: Rules, scorings: Mapping[str, str], seed: int
) -> dict[str, pl.DataFrame]:
    """`played` has the trials of the first games of the seed, in order."""
    return tabulate_trials(Trials(played, rules, scorings)) | {
        "oh_hell_worth": make_table(list_worth(played, rules, seed)),
        "oh_hell_rule": make_table(list_rule()),
    }
