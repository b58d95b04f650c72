"""The one look of every figure. The colours are safe for colour-blind readers."""

from collections.abc import Sequence
from typing import Any

import matplotlib
import pandas as pd
import plotnine as p9
import polars as pl

# Okabe and Ito's palette, then four of Paul Tol's for a config with many schemes.
COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
    "#000000", "#999999", "#332288", "#999933", "#882255", "#DDCC77",
)  # fmt: skip
INK, FAINT, RULE = "#1f2933", "#5f6b76", "#e4e7eb"

matplotlib.use("svg")
# Stable files, text that the browser sets, and a `$` in a name that stays a dollar sign.
matplotlib.rcParams.update({"svg.hashsalt": "oddtrick", "svg.fonttype": "none", "text.parse_math": False})
pd.set_option("mode.string_storage", "python")  # plotnine makes thousands of tiny frames, where Arrow is slow

THEME = p9.theme_minimal(base_size=10.5, base_family="sans-serif") + p9.theme(
    text=p9.element_text(color=INK),
    axis_text=p9.element_text(color=FAINT, size=9),
    axis_ticks=p9.element_blank(),
    panel_grid_major=p9.element_line(color=RULE, size=0.6),
    panel_grid_minor=p9.element_blank(),
    strip_text=p9.element_text(size=10, weight="bold"),
    panel_spacing_x=0.03,
    legend_position="top",
    legend_text=p9.element_text(size=9.5),
    legend_title=p9.element_text(size=9.5),
    plot_background=p9.element_rect(fill="white", color="white"),
    svg_usefonts=True,
)
p9.theme_set(THEME)
NARROW_THEME = p9.theme(legend_key_width=10, legend_key_spacing_x=4)
"""Tighter legends, so that eight short entries fit on one row of a phone's screen."""


def in_order(column: str, values: Sequence[str]) -> pl.Expr:
    """Makes legends, facets and axes follow this order, not the alphabet's."""
    return pl.col(column).cast(pl.String).cast(pl.Enum(values))


def colour_by(values: Sequence[str], title: str = "", aesthetics: Sequence[str] = ("color",)) -> list[Any]:
    """Returns scales that give the nth value the nth colour, so that it is the same in every figure."""
    colours = dict(zip(values, COLOURS, strict=False))
    scales = {"color": p9.scale_color_manual, "fill": p9.scale_fill_manual}
    titles = p9.labs(**dict.fromkeys(aesthetics, title))
    return [*(scales[aesthetic](values=colours) for aesthetic in aesthetics), titles]


def percent_labels(breaks: Sequence[float]) -> list[str]:
    return [f"{100 * share:.10g}%" for share in breaks]
