"""The figures of a sweep and of a search. A panel has one row of the scorecard, with its aim shaded."""

from collections.abc import Sequence
from typing import Any

import plotnine as p9
import polars as pl

from oddtrick.site import text
from oddtrick.site.panels import make_point_axis
from oddtrick.site.theme import COLOURS, FAINT, INK, colour_by, in_order
from oddtrick.stats.frames import Row, make_table
from oddtrick.studies.scorecard.report.wording import TITLES, show_value
from oddtrick.studies.scorecard.rows import MEASURES
from oddtrick.studies.scorecard.tuning.search import Outcome
from oddtrick.studies.scorecard.tuning.stated_aims import StatedAim
from oddtrick.studies.scorecard.tuning.task import Task
from oddtrick.studies.scorecard.tuning.trials import Trial

MAX_LINES = 6
"""A second parameter with more values than this has only some of them drawn."""
_AIM_COLOUR = COLOURS[2]
_STAGES = {"Now": FAINT, "Tuned": COLOURS[0]}


def plot_sweep(
    task: Task, trials: Sequence[Trial], measures: Sequence[str], aims: Sequence[StatedAim]
) -> Any:
    """Returns None if nothing is defined."""
    first, *second = task.values
    every = task.values[second[0]] if second else [0]
    lines = [text.plain(every[at * (len(every) - 1) // (MAX_LINES - 1)]) for at in range(MAX_LINES)]
    marks = [
        _mark(trial.rows[measure]) | {"x": trial.point[first], "line": line}
        for measure in measures
        for trial in trials
        if trial.rows[measure]["value"] is not None
        and (line := text.plain(trial.point[second[0]] if second else 0)) in lines
    ]
    if not marks:
        return None
    lines, panels = list(dict.fromkeys(lines)), [_name_panel(measure) for measure in measures]
    table = make_table(marks).with_columns(in_order("panel", panels), in_order("line", lines))
    plot = p9.ggplot(table) + _shade(aims, table, "y") + p9.aes("x", "value", color="line", fill="line")
    if task.values[first][0] <= task.present[first] <= task.values[first][-1]:
        plot += p9.geom_vline(xintercept=task.present[first], color=FAINT, size=0.4, linetype="dashed")
    if len(task.values[first]) > 1:
        plot += [
            p9.geom_ribbon(p9.aes(ymin="low", ymax="high"), alpha=0.25, color=None),
            p9.geom_line(size=0.8),
        ]
    return (
        plot
        + p9.geom_point(size=1.1 if len(task.values[first]) < 20 else 0)
        + p9.facet_wrap("panel", ncol=3, scales="free_y")
        + colour_by(lines, "".join(second), ("color", "fill"))
        + make_point_axis("x", 4)
        + make_point_axis("y", 4)
        + p9.expand_limits(y=0)
        + p9.labs(x=first, y="")
        + p9.theme(
            strip_text=p9.element_text(size=9),
            panel_spacing_y=0.04,
            legend_position="top" if second else "none",
        )
    )


def plot_search(outcome: Outcome, aims: Sequence[StatedAim]) -> Any:
    """Returns None if nothing is defined."""
    marks = [
        _mark(row) | {"stage": stage, "label": show_value(row)}
        for aim in aims
        for stage, trial in zip(_STAGES, (outcome.before, outcome.winner), strict=True)
        if (row := trial.rows[aim.measure])["value"] is not None
    ]
    if not marks:
        return None
    panels = [_name_panel(aim.measure) for aim in aims]
    table = make_table(marks).with_columns(in_order("panel", panels), in_order("stage", list(_STAGES)[::-1]))
    return (
        p9.ggplot(table)
        + p9.scale_y_discrete()
        + _shade(aims, table, "x")
        + p9.aes("value", "stage", color="stage")
        + p9.geom_point(size=2.8)
        + p9.geom_segment(p9.aes(x="low", xend="high", yend="stage"), size=0.7, color=INK)
        + p9.geom_text(p9.aes(label="label"), nudge_y=0.33, size=9, color=INK)
        + p9.facet_wrap("panel", ncol=3, scales="free_x")
        + p9.scale_color_manual(values=_STAGES)
        + make_point_axis("x", 4, 0.18)
        + p9.labs(x="", y="")
        + p9.theme(
            strip_text=p9.element_text(size=9),
            panel_spacing_y=0.04,
            legend_position="none",
            panel_grid_major_y=p9.element_blank(),
        )
    )


def _name_panel(measure: str) -> str:
    unit = "%" if MEASURES[measure].is_share else "points" if "points" in TITLES[measure] else "number"
    return f"{MEASURES[measure].title}\n({unit}{' of swing' * measure.endswith('_share')})"


def _mark(row: Row) -> Row:
    scale = 100 if MEASURES[row["measure"]].is_share else 1
    ends = {end: scale * (row["value"] if row[end] is None else row[end]) for end in ("value", "low", "high")}
    return {"panel": _name_panel(row["measure"])} | ends


def _shade(aims: Sequence[StatedAim], marks: pl.DataFrame, axis: str) -> Any:
    """An aim is cut off at zero where nothing lies below, so that it does not squash the values."""
    bands = []
    for aim in aims:
        if len(seen := marks.filter(pl.col("panel").cast(pl.String) == _name_panel(aim.measure))):
            scale = 100 if MEASURES[aim.measure].is_share else 1
            low = max(scale * aim.low, 0) if min(seen["low"]) >= 0 and aim.high > 0 else scale * aim.low
            bands.append(
                {"panel": _name_panel(aim.measure), "low": low + 0.0, "high": scale * aim.high + 0.0}
            )
    if not bands:
        return []
    across = "x" if axis == "y" else "y"
    return p9.geom_rect(
        p9.aes(**{f"{axis}min": "low", f"{axis}max": "high"}),
        make_table(bands).cast({"panel": marks.schema["panel"]}),
        **{f"{across}min": -float("inf"), f"{across}max": float("inf")},
        fill=_AIM_COLOUR,
        alpha=0.14,
        inherit_aes=False,
    )
