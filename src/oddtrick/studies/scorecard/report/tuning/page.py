"""The page of tuning: whether a better scheme lies near, and what each swept parameter does."""

import html
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import plotnine as p9

from oddtrick.site import raw, text
from oddtrick.site.dots import show
from oddtrick.site.page import Page
from oddtrick.stats.frames import Row, Tables
from oddtrick.studies.scorecard.aims import AIMS
from oddtrick.studies.scorecard.report.tuning import wording
from oddtrick.studies.scorecard.report.tuning.figures import plot_search, plot_sweep
from oddtrick.studies.scorecard.report.wording import TITLES
from oddtrick.studies.scorecard.rows import FIXED, FIXED_LIMIT, MEASURES
from oddtrick.studies.scorecard.tuning.plan import Plan
from oddtrick.studies.scorecard.tuning.search import Outcome, judge, list_met, list_trade_offs, rank
from oddtrick.studies.scorecard.tuning.tables import read_search
from oddtrick.studies.scorecard.tuning.task import Task
from oddtrick.studies.scorecard.tuning.trials import Trial, read_trials
from oddtrick.utils.words import count, join

_MAX_ROWS = 60
_SWEPT = ("thrown_in", "made", "doubled", "declarer_margin_share", "seat_gap_share", "swing")
_OF_EVENINGS = ("skill_wins", "comebacks", "biggest_deal")
_LIKE = {"met": "reproduced", "missed": "not reproduced", "undecided": "undecided"}


class _Finding(NamedTuple):
    verdict: str
    reasons: str
    picture: Any
    """It is a plot that is small enough for a card."""


def draw_tuning(page: Page, plan: Plan, tables: Tables) -> None:
    """The last search leads, since the config lists a designer's own after the default."""
    for block in ("answer", "lead", "findings", "tables"):
        page.block(block)
    findings = [
        _draw_search(page, number, name, task, read_search(tables["searches"].filter(name=name)))
        for number, (name, task) in enumerate(reversed(plan.searches.items()))
    ]
    for number, (name, task) in enumerate(plan.sweeps.items()):
        findings.append(
            _draw_sweep(page, number, name, task, read_trials(tables["sweeps"].filter(name=name)))
        )
    if findings:
        page.block("answer", f"**{findings[0].verdict}.** {findings[0].reasons}")
        page.card(
            f"{findings[0].verdict}.", findings[0].picture, "Two rows of the scorecard, with their aims"
        )
    else:
        page.block("answer", "This run has no sweep and no search.")
        remedy = " For your own rules, set `tuning.enabled` to `true`, or ask `oddtrick tune`."
        page.card("This run has no sweep and no search." + remedy * bool(plan.left_out))
    if plan.left_out:
        page.block(
            "answer",
            f"It leaves out {join(f'“{text.escape(name)}”' for name in plan.left_out)}, whose answers are "
            "shipped only for the default scheme, bidders and kind of deals. Set `tuning.enabled` to "
            "`true` to work them out, or ask `oddtrick sweep` and `oddtrick tune`.",
        )
    page.switch(tuned=bool(findings))


def _draw_search(page: Page, number: int, name: str, task: Task, outcome: Outcome) -> _Finding:
    (verdict, reasons), aims, label = (
        wording.state_search(task, outcome, text.name),
        task.aims,
        f"search-{number}",
    )
    point, deals = wording.name_point(outcome.winner.point, text.name), outcome.winner.rows["made"]["deals"]
    if number:
        page.heading("findings", verdict, label)
        page.block("findings", reasons)
    if (plot := plot_search(outcome, aims)) is not None:
        tuned = (
            "which tuning keeps" if outcome.winner.point == outcome.before.point else f"and tuned to {point}"
        )
        caption = (
            f"{text.name(task.scheme)} as it is now, {tuned}. Green marks each aim, and black "
            f"lines are 95% intervals. Both are measured with {wording.name_bidders(task)}, on "
            f"{count(deals, 'deal')} that the search did not see."
        )
        alt = "Dot plots of the present and the tuned rules, with a panel for each aim"
        heights = (0.3 + 1.65 * math.ceil(len(aims) / columns) for columns in (3, 2))
        narrow = p9.facet_wrap("panel", ncol=2, scales="free_x")
        page.figure(
            label, caption, plot, alt, next(heights), narrow, next(heights), "findings" if number else "lead"
        )

    met = [len(list_met(trial, aims)) for trial in (outcome.before, outcome.winner)]
    finding = "The tuned rules meet more aims" if met[1] > met[0] else "Tuning gains no aim"
    page.heading("findings", finding, f"{label}-rules")
    ranges = join(
        f"{text.name(it)} from {text.plain(values[0])} to {text.plain(values[-1])}"
        for it, values in task.values.items()
    )
    page.block(
        "findings",
        f"The search “{text.escape(name)}” tried round values of {ranges}. {text.name(task.scheme)} now has "
        f"{wording.name_point(outcome.before.point, text.name)}. These are the formulas that they go into:",
    )
    scheme = task.tabulate({})
    formulas = [(it.name, it.formula) for it in scheme.terms] + [
        (it.key[-1], it.formula) for it in scheme.constants
    ]
    page.bullets(
        "findings",
        (
            f"{text.escape(term)}: [{text.escape(it)}]{{.formula}}"
            for term, it in formulas
            if any(name in it for name in task.values)
        ),
    )
    rows = [
        [
            TITLES[aim.measure],
            aim.describe(),
            *(
                f"{_show(it.rows[aim.measure])} {_mark(judge(it, aims)[aim.measure])}"
                for it in (outcome.before, outcome.winner)
            ),
        ]
        for aim in aims
    ]
    caption = "The check on other deals. An aim is met only if the whole 95% interval meets it."
    if task.bidders != FIXED:
        caption += (
            " These intervals cover the luck of training too, so they decide less than the scorecard’s."
        )
    page.table(f"{label}-check", caption, ["Measure", "Aim", "Now", "Tuned"], rows, "ll", "findings")
    if outcome.winner.point != outcome.before.point:
        pasted = f"<pre><code>{html.escape(wording.write_yaml(task, outcome.winner.point))}</code></pre>"
        page.block(
            "findings",
            f"To {'play by' if met[1] > met[0] else 'try'} those rules, put this in your config:",
            raw.fence(pasted),
        )
    if task.bidders == FIXED:
        page.block("findings", FIXED_LIMIT)

    if len(choices := list_trade_offs(task, outcome.trials)) > 1:
        page.heading("findings", "Meeting one aim costs another", f"{label}-trade-off")
        caption = "The trade-off: the best trial for each set of aims that was met together."
        _tabulate(page, f"{label}-choices", caption, choices, [aim.measure for aim in aims], "findings", task)
    page.block("tables", "::: fold", f"### Every trial of “{text.escape(name)}” {{#{label}-trials}}")
    caption = "The trials on the search’s own deals, best first, with 95% intervals."
    _tabulate(
        page, f"{label}-all", caption, rank(task, outcome.trials), [it.measure for it in aims], "tables", task
    )
    page.block("tables", ":::")
    verdicts = judge(outcome.before, aims)
    missed_first = sorted(aims, key=lambda aim: ("missed", "undecided", "met").index(verdicts[aim.measure]))
    return _Finding(verdict, reasons, plot_search(outcome, missed_first[:2]))


def _draw_sweep(page: Page, number: int, name: str, task: Task, trials: list[Trial]) -> _Finding:
    (finding, tally), label = wording.state_sweep(task, trials, text.name), f"sweep-{number}"
    page.heading("findings", finding, label)
    page.block(
        "findings",
        f"The sweep “{text.escape(name)}” changes only {join(map(text.name, task.values))} in "
        f"{text.name(task.scheme)}, "
        f"with {wording.name_bidders(task)}. {tally}" + f" {FIXED_LIMIT}" * (task.bidders == FIXED),
    )
    measures = [it for it in (*_SWEPT, *_OF_EVENINGS) if it in trials[0].rows]
    if (plot := plot_sweep(task, trials, measures, wording.OUR_AIMS)) is not None:
        caption = (
            f"The scorecard at each value, on the same {count(trials[0].rows['made']['deals'], 'deal')}. "
            "Green marks our aims, and a dashed line the present value. Bands are 95% intervals"
            + (". " if task.bidders == FIXED else ", which cover the luck of training too. ")
            + "Each panel has its own scale."
        )
        alt = f"Line charts of each row of the scorecard against {next(iter(task.values))}"
        narrow = p9.facet_wrap("panel", ncol=2, scales="free_y")
        page.figure(label, caption, plot, alt, 6.0, narrow, 8.4, "findings")
    page.block("tables", "::: fold", f"### The numbers of “{text.escape(name)}” {{#{label}-numbers}}")
    _tabulate(page, f"{label}-all", "The sweep, with 95% intervals.", trials, list(AIMS), "tables")
    page.block("tables", ":::")
    return _Finding(finding, tally, plot_sweep(task, trials, measures[:2], wording.OUR_AIMS))


def _tabulate(
    page: Page,
    label: str,
    caption: str,
    trials: Sequence[Trial],
    measures: Sequence[str],
    block: str,
    task: Task | None = None,
) -> None:
    """With a task, it names the aims that each trial does not meet."""
    header = [*map(text.name, trials[0].point), *(TITLES[it] for it in measures), *["Not met"] * bool(task)]
    rows = [
        [
            *map(text.plain, trial.point.values()),
            *(_show(trial.rows[it]) for it in measures),
            *([wording.name_misses(trial, task.aims)] if task else []),
        ]
        for trial in trials[:_MAX_ROWS]
    ]
    more = f" These are the first {_MAX_ROWS}; the [data page](data.html) has them all." * (
        len(trials) > _MAX_ROWS
    )
    page.table(label, caption + more, header, rows, "r" * (len(header) - 1) + ("l" if task else "r"), block)


def _show(row: Row) -> str:
    return show(row | {"estimate": row["value"]}, as_percent=MEASURES[row["measure"]].is_share)


def _mark(verdict: str) -> str:
    return text.verdict(verdict, _LIKE[verdict])
