"""The tables of contract odds."""

from pathlib import Path

import polars as pl

from oddtrick.datasets import write_tables
from oddtrick.odds.split_table import list_splits


def tabulate_odds(tables: list[Path]) -> None:
    rows = [
        {"missing": missing, "west": west, "east": east, "exact": str(chance), "probability": float(chance)}
        for missing in range(14)
        for west, east, chance in list_splits(missing)
    ]
    write_tables({"splits": pl.DataFrame(rows)}, tables)
