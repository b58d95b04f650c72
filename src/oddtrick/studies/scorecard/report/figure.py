"""The scorecard as one figure: a row for each measure, and a column for each kind of bidders.

Each row has a scale of its own and a label beside it, so marks are placed in pixels from the top left.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import plotnine as p9
import polars as pl
from matplotlib.colors import to_hex, to_rgb
from mizani.breaks import breaks_extended

from oddtrick.site import text
from oddtrick.site.page import NARROW_INCHES, WIDE_INCHES, Page
from oddtrick.site.theme import COLOURS, FAINT, INK, RULE
from oddtrick.stats.frames import Row
from oddtrick.studies.scorecard.aims import AIMS, Standings
from oddtrick.studies.scorecard.report.wording import BIDDER_TITLES, describe_aim, show_value
from oddtrick.studies.scorecard.rows import FIXED, MEASURES, SMALL_GAME, TRAINED
from oddtrick.utils.words import shorten_names

PIXELS_PER_INCH = 100
LINE, LETTER = 17, 7
"""The height of a scheme's line, and the width of a letter on it."""
MAX_SHORT_NAME = 16
AIM_COLOUR, LINE_COLOUR = "#d9efe3", "#d3d9df"
MARKS = {"met": ("✓", "#00694d"), "missed": ("✗", "#b04a00"), "undecided": ("?", FAINT)}
ROWS = {
    "thrown_in": "nobody bids",
    "made": "declarer takes enough tricks",
    "doubled": "or redoubled",
    "swing": "points won or lost",
    "declarer_margin_share": "as a share of the swing",
    "seat_gap_share": "as a share of the swing",
}
GLOSSES = {
    FIXED: "bid by a point count",
    SMALL_GAME: "adapt, by type of hand",
    TRAINED: "bid to suit the scoring",
}


def draw_figure(page: Page, columns: Sequence[Standings]) -> None:
    wide, narrow = _Sheet(columns, WIDE_INCHES), _Sheet(columns, NARROW_INCHES)
    alt = "; ".join(
        f"{MEASURES[measure].title}: "
        + ", ".join(f"{it} {show_value(columns[0].rows[it, measure])}" for it in columns[0].schemes)
        for measure in ROWS
    )
    page.figure(
        "scorecard",
        "What each scheme does to the game. The swing is the size of the average win or loss between "
        "declarer and a defender. Declarer’s margin is what is left when losses are taken from wins. "
        "A bar is a 95% interval, and may be hidden by its dot.",
        wide.plot(),
        f"A dot plot of the schemes. With {BIDDER_TITLES[columns[0].bidders].lower()}: {alt}.",
        height=wide.y / PIXELS_PER_INCH,
        narrow=narrow.plot(),
        narrow_height=narrow.y / PIXELS_PER_INCH,
        block="figure",
    )


class _Sheet:
    """The marks of the figure at one width. `y` is how far down they have come."""

    def __init__(self, columns: Sequence[Standings], inches: float) -> None:
        self.columns, self.schemes = columns, columns[0].schemes
        self.width, self.is_wide = inches * PIXELS_PER_INCH, inches == WIDE_INCHES
        self.marks: dict[str, list[Row]] = defaultdict(list)
        longest = max(map(len, self.schemes))
        self.has_titles_beside = self.is_wide and longest <= MAX_SHORT_NAME
        letters = longest if self.is_wide else min(longest, MAX_SHORT_NAME)
        self.names = shorten_names(self.schemes, letters)
        self.names_end = 166 * self.has_titles_beside + LETTER * max(letters, 8)
        self.gutter = 22 if self.is_wide else 0
        self.pitch = (self.width + self.gutter - self.names_end) / len(columns)
        self.lefts = [self.names_end + 12 + index * self.pitch for index in range(len(columns))]
        self.y = 0.0
        self._add_header()
        for measure in ROWS:
            self._add_row(measure)
        self._add_tally()
        self._add_key()

    def plot(self) -> p9.ggplot:
        frames = {kind: pl.DataFrame(rows, infer_schema_length=None) for kind, rows in self.marks.items()}
        plot = p9.ggplot(mapping=p9.aes("x", "y"))
        band = p9.aes(xmin="x", xmax="xend", ymin="y", ymax="yend")
        plot += p9.geom_rect(band, frames["band"], fill=AIM_COLOUR)
        plot += p9.geom_segment(p9.aes(xend="xend", yend="yend", color="color", size="size"), frames["line"])
        if "dot" in frames:
            bar = p9.aes(x="start", xend="end", yend="y", color="color")
            plot += p9.geom_segment(bar, frames["dot"], size=1.3)
            plot += p9.geom_point(p9.aes(color="color"), frames["dot"], size=2.7)
        for (weight,), words in frames["text"].group_by("weight", maintain_order=True):
            mapping = p9.aes(label="label", color="color", size="size", ha="ha")
            plot += p9.geom_text(mapping, words, fontweight=weight, va="baseline")
        return (
            plot
            + p9.scale_color_identity()
            + p9.scale_size_identity()
            + p9.scale_y_reverse()
            + p9.coord_cartesian(xlim=(0, self.width), ylim=(self.y, 0), expand=False)
            + p9.theme_void(base_family="sans-serif")
            + p9.theme(plot_margin=0, plot_background=p9.element_rect(fill="white", color="white"))
            + p9.theme(svg_usefonts=True)
        )

    def _add_header(self) -> None:
        for column, left in zip(self.columns, self.lefts, strict=True):
            title = BIDDER_TITLES[column.bidders]
            self._write(left, 10, title, 10.5 if self.is_wide else 9, weight="bold")
            self._write(left, 27, GLOSSES[column.bidders], 8.5 if self.is_wide else 7.5, FAINT)
        self.y = 39

    def _add_row(self, measure: str) -> None:
        aim = f"aim: {describe_aim(measure)}" if measure in AIMS else ""
        top = self._start_row(MEASURES[measure].title, INK if measure == next(iter(ROWS)) else LINE_COLOUR)
        if self.has_titles_beside:
            self._write(0, self.y + 30, ROWS[measure], 8.5, FAINT)
            self._write(0, self.y + 44, aim, 8.5, MARKS["met"][1])
        elif self.is_wide:
            self._write(
                self.width - 2, self.y + 14, ROWS[measure] + f"; {aim}" * bool(aim), 8.5, FAINT, "right"
            )
        else:
            note = aim + " of swing" * measure.endswith("_share") or ROWS[measure]
            self._write(self.width - 2, self.y + 14, note, 8.5, FAINT, "right")
        for column, left in zip(self.columns, self.lefts, strict=True):
            self._add_panel(measure, column, left, top)
        self.y = max(top + len(self.schemes) * LINE + 16, self.y + 57)

    def _start_row(self, title: str, rule: str) -> float:
        """Writes a row's title and the schemes' names. Returns the top of the first scheme's line."""
        self._rule(0, self.y, self.width, self.y, rule, 0.4)
        self._write(0, self.y + 14, title, 10 if self.is_wide else 9.5, weight="bold")
        top = self.y + (7 if self.has_titles_beside else 24)
        for index, name in enumerate(self.names):
            y = top + (index + 0.5) * LINE
            self._write(self.names_end, y, name, 8.5, _darken(COLOURS[index]), "right")
        return top

    def _add_tally(self) -> None:
        top = self._start_row("Aims met", INK)
        for column, left in zip(self.columns, self.lefts, strict=True):
            for index, scheme in enumerate(self.schemes):
                y, met, colour = top + (index + 0.5) * LINE, column.count_met(scheme), COLOURS[index]
                step = 20 if self.is_wide else 14
                for pip in range(len(AIMS)):
                    x = left + pip * step
                    self._rule(x, y, x + step - 3, y, colour if pip < met else RULE, 3.2)
                x, size = left + self.pitch - self.gutter - 14, 9.5 if self.is_wide else 8.5
                self._write(x, y, f"{met} of {len(AIMS)}", size, _darken(colour), "right", "bold")
        self.y = top + len(self.schemes) * LINE + 4

    def _add_panel(self, measure: str, column: Standings, left: float, top: float) -> None:
        edge, bottom = left + self.pitch - 12 - self.gutter, top + len(self.schemes) * LINE
        right, (low, high) = edge - (68 if self.is_wide else 58), self._choose_scale(measure)

        def place(value: float) -> float:
            return left + (right - left) * (value - low) / (high - low)

        if aim := AIMS.get(measure):
            self.marks["band"].append(
                {"x": place(aim.low), "xend": place(aim.high), "y": top, "yend": bottom}
            )
        self._rule(place(0), top, place(0), bottom, "#9aa5b1", 0.3)
        ticks = {low: "left", high: "right"}
        if min(place(0) - left, right - place(0)) > 40:
            ticks[0] = "center"
        for tick, side in ticks.items():
            label = f"{text.plain(100 * tick)}%" if MEASURES[measure].is_share and tick else text.plain(tick)
            self._write(place(tick), bottom + 7, label, 7, FAINT, side)
        for index, scheme in enumerate(self.schemes):
            row, y, colour = column.rows[scheme, measure], top + (index + 0.5) * LINE, COLOURS[index]
            if row["value"] is None:
                self._write(left + 6, y, text.NOT_DEFINED, 8.5, FAINT)
                continue
            self._rule(left, y, right, y, LINE_COLOUR, 0.3)
            start, end = (place(row["value"] if row[it] is None else row[it]) for it in ("low", "high"))
            self.marks["dot"].append(
                {"x": place(row["value"]), "y": y, "start": start, "end": end, "color": colour}
            )
            self._write(
                edge - 16, y, show_value(row), 9.5 if self.is_wide else 8.5, _darken(colour), "right", "bold"
            )
            if aim:
                mark, ink = MARKS[aim.judge(row)]
                self._write(edge - 6, y, mark, 9.5, ink, "center", "bold")

    def _choose_scale(self, measure: str) -> tuple[float, float]:
        """Returns round ends that take in zero, the aim and every interval of the row."""
        if measure == "made":
            return MEASURES[measure].limits
        rows = [column.rows[scheme, measure] for column in self.columns for scheme in self.schemes]
        values = [
            0,
            *AIMS.get(measure, ()),
            *(row[it] or 0 for row in rows for it in ("value", "low", "high")),
        ]
        low, high = min(values), max(values) or 1
        first, second, *_ = breaks_extended(6)((low, high))
        step, (floor, ceiling) = second - first, MEASURES[measure].limits
        return max(low // step * step, floor), min((high * 1.01 // step + 1) * step, ceiling)

    def _add_key(self) -> None:
        """It goes in the empty corner if that is large enough, and otherwise underneath."""
        places: list[tuple[float, float]] = [(0, 10), (96, 10), (0, 27), (96, 27)]
        if not self.has_titles_beside:
            places = [(x, self.y + 12) for x in (0, 88, 142, 216)]
            self.y += 24
        (x, y), *others = places
        self.marks["band"].append({"x": x, "xend": x + 12, "y": y - 6, "yend": y + 6})
        self._write(x + 16, y, "the aim", 8.5, FAINT)
        for (x, y), (verdict, (mark, ink)) in zip(others, MARKS.items(), strict=True):
            self._write(x + 6, y, mark, 9.5, ink, "center", "bold")
            self._write(x + 16, y, verdict.replace("undecided", "too close to call"), 8.5, FAINT)

    def _write(
        self,
        x: float,
        y: float,
        label: str,
        size: float,
        color: str = INK,
        ha: str = "left",
        weight: str = "normal",
    ) -> None:
        mark: dict[str, Any] = {"x": x, "y": y + size / 2, "label": label, "size": size, "color": color}
        self.marks["text"].append(mark | {"ha": ha, "weight": weight})

    def _rule(self, x: float, y: float, xend: float, yend: float, color: str, size: float) -> None:
        self.marks["line"].append({"x": x, "y": y, "xend": xend, "yend": yend, "color": color, "size": size})


def _darken(colour: str) -> str:
    """Returns a shade that is dark enough for text."""
    red, green, blue = to_rgb(colour)
    scale = min(1, 0.42 / max(0.3 * red + 0.59 * green + 0.11 * blue, 0.42))
    return to_hex((red * scale, green * scale, blue * scale))
