"""This step writes the result tables of the Oh Hell study."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from oddtrick.config.export import Stamp
from oddtrick.pipeline.parquet import read_table, write_tables
from oddtrick.studies.oh_hell.schemas import TABLES
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.studies.oh_hell.shipped import count_shipped_games, load_shipped
from oddtrick.studies.oh_hell.tables import tabulate_study


def tabulate_oh_hell(
    tables: list[Path],
    rules: Rules,
    scorings: dict[str, str],
    seed: int,
    stamp: Stamp,
    trials: Sequence[Path] = (),
) -> None:
    """`trials` has the games that come after any that are shipped."""
    shipped = [load_shipped()] if count_shipped_games(rules, scorings, seed) else []
    played = pl.concat([*shipped, *map(read_table, trials)], how="diagonal")
    write_tables(tabulate_study(played, rules, scorings, seed), TABLES, tables, stamp)
