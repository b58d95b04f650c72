"""The page of contract odds."""

from collections.abc import Mapping

import plotnine as p9
import polars as pl

from oddtrick.report import text
from oddtrick.report.page import Page
from oddtrick.report.theme import COLOURS, percent_labels


def draw_odds(page: Page, tables: Mapping[str, pl.DataFrame]) -> None:
    splits = tables["splits"].filter(pl.col("missing").is_between(2, 7))
    even = splits.filter(west=3, east=3).row(0, named=True)
    page.values(even=text.percent(even["probability"]))
    page.block("summary", f"Six missing cards split 3-3 in {text.percent(even['probability'])} of deals.")
    page.table(
        "splits",
        "The exact chance of each split.",
        ["Missing", "West", "East", "Exactly", "Chance"],
        [[*row[:4], text.percent(row[4], 2)] for row in splits.rows()],
    )
    page.figure(
        "chances",
        "The chance of each number of cards with West, by how many are missing.",
        p9.ggplot(splits, p9.aes("west", "probability"))
        + p9.geom_col(fill=COLOURS[0])
        + p9.facet_wrap("missing", labeller="label_both", ncol=3)
        + p9.scale_y_continuous(labels=percent_labels)
        + p9.labs(x="Cards with West", y="Chance"),
        alt="Bar charts of suit splits",
        narrow=p9.facet_wrap("missing", labeller="label_both", ncol=2),
        narrow_height=5,
    )
