"""What the sections share: tables with a row for each hand size, and one for the whole game."""

from collections.abc import Mapping
from typing import Any

import plotnine as p9
import polars as pl

from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.stats.frames import Row, pick

NO_LEGEND = p9.theme(legend_position="none", panel_grid_major_x=p9.element_blank())
_SHARES = ("bids_add_up", "same_bid", "made")


def pick_overall(table: pl.DataFrame, measure: str) -> Row:
    return pick(table.filter(pl.col("cards").is_null()), measure=measure)


def select_sizes(table: pl.DataFrame, *measures: str) -> pl.DataFrame:
    """An estimate with no interval gets one of no width, so that a figure can draw it."""
    rows = table.filter(pl.col("measure").is_in(measures)).drop_nulls(["cards", "estimate"])
    return rows.with_columns(pl.col("low", "high").fill_null(pl.col("estimate")))


def make_size_axis(rows: pl.DataFrame) -> list[Any]:
    sizes = rows["cards"].unique().sort().to_list()
    return [p9.scale_x_continuous(breaks=sizes, expand=(0, 0.5)), p9.labs(x="Cards in each hand"), NO_LEGEND]


def tabulate_sizes(
    page: Page, name: str, caption: str, table: pl.DataFrame, columns: Mapping[str, str]
) -> None:
    """`columns` has the heading of each measure."""
    cells = {
        (row["cards"], row["measure"]): text.summary(row, as_percent=row["measure"].endswith(_SHARES))
        for row in table.to_dicts()
    }
    sizes = table["cards"].unique().sort(nulls_last=True)
    rows = [[cards or "All", *(cells[cards, measure] for measure in columns)] for cards in sizes]
    page.table(
        name, f"{caption} Brackets hold 95% intervals.", ["Cards", *columns.values()], rows, block="sizes"
    )
