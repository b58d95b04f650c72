"""`oddtrick sweep` prints how each row of the scorecard moves with one or two parameters."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from oddtrick.cli.common import Commands, print_json
from oddtrick.cli.compare import add_designer_options, open_designer, print_cells, print_paragraph
from oddtrick.errors import InputError, quote

if TYPE_CHECKING:
    from oddtrick.studies.scorecard.tuning.task import Task
    from oddtrick.studies.scorecard.tuning.trials import Trial

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 50
_FIGURE_KINDS = (".svg", ".png", ".pdf")


def add_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "sweep",
        help="see how the scorecard moves with a parameter",
        usage="oddtrick sweep SCHEME PARAMETER RANGE [PARAMETER RANGE] [options]",
        epilog="For example: oddtrick sweep modified penalty 10..100 --bidders adapting",
    )
    parser.add_argument("scheme", metavar="SCHEME")
    add_ranges(parser, "+")
    parser.add_argument("--values", metavar="N", help="so many equal steps, not about ten round numbers")
    parser.add_argument("--figure", type=Path, metavar="FILE", help="also draw it, as .svg, .png or .pdf")
    add_designer_options(parser, "fixed", "default: fixed. Adapting bidders take some seconds for each value")
    parser.set_defaults(run=print_sweep)


def add_ranges(parser: argparse.ArgumentParser, how_many: str) -> None:
    parser._negative_number_matcher = re.compile(r"-\.?\d")  # so that -10..10 is not taken for an option
    parser.add_argument(
        "ranges", nargs=how_many, metavar="PARAMETER RANGE", help="a range is 10..100, 10..100:5 or 10,25,50"
    )


def pair_ranges(given: list[str]) -> dict[str, str]:
    words = [part for word in given for part in word.split("=", 1)]
    if len(words) % 2:
        raise InputError(
            f"give each parameter one range, as in 'penalty 10..100', not {quote(' '.join(given))}"
        )
    if len(ranges := dict(zip(words[::2], words[1::2], strict=True))) < len(words) // 2:
        raise InputError("a parameter is named twice")
    return ranges


def print_sweep(args: argparse.Namespace) -> None:
    from oddtrick.config.fields import read_whole
    from oddtrick.studies.scorecard.tuning.ranges import MAX_VALUES

    ranges = pair_ranges(args.ranges)
    values = None if args.values is None else read_whole("--values", args.values, 2, MAX_VALUES)
    if args.figure and args.figure.suffix.lower() not in _FIGURE_KINDS:
        raise InputError(f"--figure must end in {', '.join(_FIGURE_KINDS)}, not {quote(args.figure.name)}")
    if args.figure and not args.figure.parent.is_dir():
        raise InputError(f"--figure: there is no folder {quote(args.figure.parent)}")
    designer = open_designer(args)
    task = designer.plan_sweep(args.scheme, ranges, args.bidders, values)
    trials = designer.sweep(task)
    if args.json:
        print_json([{"parameters": it.point} | row for it in trials for row in it.rows.values()])
    else:
        _print_answer(task, trials, designer.origin)
    if args.figure:
        _save_figure(task, trials, args.figure)


def _print_answer(task: "Task", trials: list["Trial"], origin: str) -> None:
    from oddtrick.site import text
    from oddtrick.studies.scorecard.report.tuning import wording
    from oddtrick.studies.scorecard.report.wording import TITLES
    from oddtrick.studies.scorecard.rows import FIXED, FIXED_LIMIT, MEASURES
    from oddtrick.studies.scorecard.tuning.search import list_met
    from oddtrick.utils.words import count

    print_paragraph("{}. {}".format(*wording.state_sweep(task, trials, str)))
    measures = [it for it in wording.HEADINGS if it in trials[0].rows]

    def show(measure: str, amount: float | None) -> str:
        is_share = MEASURES[measure].is_share
        return "none" if amount is None else text.percent(amount) if is_share else text.number(amount, 1)

    first, *second = task.values
    for start in range(0, len(trials), len(task.values[first])):
        line = trials[start : start + len(task.values[first])]
        ends = [f"{first} {text.plain(line[0].point[first])}", "", text.plain(line[-1].point[first])]
        held = "".join(f"With {name} {text.plain(line[0].point[name])}" for name in second)
        rows = [
            [
                TITLES[it],
                show(it, line[0].rows[it]["value"]),
                _chart(line, it),
                show(it, line[-1].rows[it]["value"]),
            ]
            for it in measures
        ]
        print()
        print_cells([held, *ends], rows)

    rows = [
        [
            *map(text.plain, trial.point.values()),
            *(show(it, trial.rows[it]["value"]) for it in measures),
            str(len(list_met(trial, wording.OUR_AIMS))),
        ]
        for trial in trials
    ]
    errors = [
        show(it, max(filter(None, (_find_error(one, it) for one in trials)), default=None)) for it in measures
    ]
    print()
    print_cells(
        [*task.values, *(wording.HEADINGS[it] for it in measures), "Aims"],
        [*rows, [*[""] * len(second), "±", *errors, ""]],
        left=0,
    )
    print()
    print_paragraph(
        "The columns are the charts’ rows, and ± is each one’s widest 95% margin of error. Every value has "
        f"the same {count(trials[0].rows['made']['deals'], 'deal')}, from {origin}. "
        + (
            f"{FIXED_LIMIT} Add --bidders adapting to see bidders who react to it."
            if task.bidders == FIXED
            else "Two bidders are trained for each value, and the margins cover the luck of that too."
        )
    )


def _find_error(trial: "Trial", measure: str) -> float | None:
    row = trial.rows[measure]
    return None if row["low"] is None else float(max(row["high"] - row["value"], row["value"] - row["low"]))


def _chart(trials: list["Trial"], measure: str) -> str:
    """Returns a sparkline. Its height spans at least four margins of error, so that noise looks flat."""
    values = [trial.rows[measure]["value"] for trial in trials]
    known = [value for value in values if value is not None] or [0]
    span = max(max(known) - min(known), *(4 * (_find_error(trial, measure) or 0) for trial in trials)) or 1
    width = _CHART_WIDTH if len(values) > _CHART_WIDTH else _CHART_WIDTH // len(values) * len(values)
    shown = (
        values[
            round(at * (len(values) - 1) / (width - 1)) if len(values) > width else at * len(values) // width
        ]
        for at in range(width)
    )
    return "".join(
        " " if it is None else _BARS[round((it - min(known)) / span * (len(_BARS) - 1))] for it in shown
    )


def _save_figure(task: "Task", trials: list["Trial"], path: Path) -> None:
    from oddtrick.studies.scorecard.report.tuning.figures import plot_sweep
    from oddtrick.studies.scorecard.report.tuning.wording import HEADINGS, OUR_AIMS

    if (
        plot := plot_sweep(task, trials, [it for it in HEADINGS if it in trials[0].rows], OUR_AIMS)
    ) is not None:
        try:
            plot.save(path, width=7.4, height=7, dpi=150, verbose=False)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
