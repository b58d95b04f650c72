"""What a sweep or a search found, in sentences that suit both a page and a terminal."""

from collections.abc import Callable, Sequence
from typing import Any

import yaml

from oddtrick.site import text
from oddtrick.stats.frames import Row
from oddtrick.studies.scorecard.aims import AIMS
from oddtrick.studies.scorecard.report.wording import name_aims, show_value
from oddtrick.studies.scorecard.rows import FIXED, MEASURES
from oddtrick.studies.scorecard.tuning.search import Outcome, judge, list_met, list_trade_offs
from oddtrick.studies.scorecard.tuning.stated_aims import StatedAim
from oddtrick.studies.scorecard.tuning.task import Point, Task
from oddtrick.studies.scorecard.tuning.trials import Trial
from oddtrick.utils.words import count, join

OUR_AIMS = [StatedAim(measure, *aim) for measure, aim in AIMS.items()]
HEADINGS = {
    "thrown_in": "Thrown in",
    "made": "Made",
    "doubled": "Doubled",
    "swing": "Swing",
    "declarer_margin_share": "Margin",
    "seat_gap_share": "Seat gap",
    "lead_changes": "New leads",
    "comebacks": "Comebacks",
    "biggest_deal": "One deal",
    "skill_wins": "Skill wins",
    "skill_deals": "Skill deals",
}
"""These are the rows that a sweep shows, with short names for the columns of its table."""
Style = Callable[[str], str]
"""It sets a name from the config apart from the sentence round it."""


def name_point(point: Point, style: Style) -> str:
    return join(f"{style(name)} {text.plain(value)}" for name, value in point.items())


def name_bidders(task: Task) -> str:
    return "fixed bidders" if task.bidders == FIXED else "bidders who adapt to the scoring"


def write_yaml(task: Task, point: Point) -> str:
    values = {name: int(value) if value.is_integer() else value for name, value in point.items()}
    config = {"auction": {"schemes": {task.scheme: {"parameters": values}}}}
    return yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=False).rstrip()


def show_estimate(row: Row) -> str:
    """Returns a value and its interval as plain text."""
    scale, unit = (100, "%") if MEASURES[row["measure"]].is_share else (1, "")
    if row["value"] is None:
        return "none"
    if row["low"] is None:
        return text.number(scale * row["value"], 1) + unit
    low, high = scale * row["low"], scale * row["high"]
    places = min(text.choose_places(low, high, 1), 3)
    return f"{text.number(scale * row['value'], places)}{unit} ({text.interval(low, high, places)})"


def state_search(task: Task, outcome: Outcome, style: Style, *, is_brief: bool = False) -> tuple[str, str]:
    """Returns the verdict without its full stop, and the sentences that back it."""
    aims, winner = task.aims, outcome.winner
    before, after, scheme = judge(outcome.before, aims), judge(winner, aims), style(task.scheme)
    met, was_met = (len(list_met(trial, aims)) for trial in (winner, outcome.before))
    every = "the aim" if len(aims) == 1 else "both aims" if len(aims) == 2 else f"all {len(aims)} aims"
    tried, point = count(len(outcome.trials), "trial"), name_point(winner.point, style)
    is_found = any(len(list_met(trial, aims)) == len(aims) for trial in outcome.trials)
    is_kept = winner.point == outcome.before.point
    if was_met == len(aims) and is_kept:
        return (
            f"The {scheme} scheme already meets {every}",
            f"Nothing needs to change, with {name_bidders(task)}.",
        )

    no_better = f"We found no clearly better scheme near {scheme}"
    if met == len(aims):
        verdict, reason = f"With {point}, {scheme} meets {every}", f"It took {tried} to find."
    elif "missed" not in after.values():
        verdict, reason = f"With {point}, {scheme} may meet {every}", f"It is the best of {tried}."
        if is_kept:
            verdict, reason = no_better, f"Its present values were the best of {tried}."
        elif met <= was_met and "missed" not in before.values():
            verdict, reason = no_better, f"{verdict}. {reason}"
    elif is_found:
        verdict = "The search’s winner did not hold up on other deals"
        reason = f"With {point}, {scheme} met {every} only in the search."
        if task.bidders != FIXED and task.effort != "thorough":
            reason += " The bidders may not have settled: set self_play.effort to thorough to tell."
    else:
        conflict = "The aims conflict: none" if len(list_trade_offs(task, outcome.trials)) > 1 else "None"
        versions = count(len(outcome.trials), "version")
        verdict = f"{conflict} of the {versions} of {scheme} that we tried meets {every}"
        reason = f"The nearest has {point}."
        if met <= was_met and not conflict.startswith("The aims"):
            verdict, reason = no_better, f"{verdict}. {reason}"
        for aim in aims:
            rows = [
                it.rows[aim.measure] for it in outcome.trials if it.rows[aim.measure]["value"] is not None
            ]
            if rows and not any(aim.measure in list_met(it, aims) for it in outcome.trials):
                ends = dict.fromkeys(
                    show_value(pick(rows, key=lambda row: row["value"])) for pick in (min, max)
                )
                missed = name_aims([aim.measure])
                reason += f" None clearly meets the aim for {missed}, which was {' to '.join(ends)}."
    tally = f"the best clearly meets {met} of {len(aims)}, where the present rules meet {was_met}"
    if is_kept:
        tally = f"the present rules clearly meet {met} of {count(len(aims), 'aim')}"
    sentences = [reason, f"On other deals, {tally}."]
    for aim in () if is_brief else aims:
        if after[aim.measure] != "met" or before[aim.measure] != "met":
            old, new = (show_value(trial.rows[aim.measure]) for trial in (outcome.before, winner))
            result = {"met": "meets", "missed": "misses", "undecided": "is too close to call against"}[
                after[aim.measure]
            ]
            moves = f"stays at {new}" if old == new else f"goes from {old} to {new}"
            sentences.append(
                f"“{MEASURES[aim.measure].title}” {moves}, which {result} the aim of {aim.describe()}."
            )
    return verdict, " ".join(sentences)


def name_misses(trial: Trial, aims: Sequence[StatedAim]) -> str:
    return (
        name_aims(measure for measure, verdict in judge(trial, aims).items() if verdict != "met") or "nothing"
    )


def state_sweep(task: Task, trials: Sequence[Trial], style: Style) -> tuple[str, str]:
    """Returns the clearest effect without its full stop, and how the values do against our aims."""
    first = next(iter(task.values))
    ends = trials[0], trials[len(task.values[first]) - 1]
    moved = {measure: _count_intervals(*(it.rows[measure] for it in ends)) for measure in AIMS}
    span = f"{style(first)} goes from {' to '.join(text.plain(it.point[first]) for it in ends)}"
    held = {name: value for name, value in ends[0].point.items() if name != first}
    span += f", with {name_point(held, style)}" if held else ""
    finding = f"No row with an aim clearly moves as {span}"
    if moved[clearest := max(moved, key=moved.__getitem__)] > 1:
        old, new = (show_value(it.rows[clearest]) for it in ends)
        finding = f"As {span}, “{MEASURES[clearest].title.lower()}” goes from {old} to {new}"

    met = [list_met(trial, OUR_AIMS) for trial in trials]
    best = [trial for trial, aims in zip(trials, met, strict=True) if len(aims) == max(map(len, met))]
    where = "; ".join(name_point(it.point, style) for it in best[:3]) + f"; and {len(best) - 3} more" * (
        len(best) > 3
    )
    tally = f"At best {max(map(len, met))} of our {len(AIMS)} aims are clearly met, with {where}."
    never = [measure for measure in AIMS if not any(measure in aims for aims in met)]
    return finding, tally + f" No value clearly meets the aim for {name_aims(never)}." * bool(never)


def _count_intervals(one: Row, other: Row) -> float:
    """Returns how far apart two values are, in sums of their intervals' half-widths."""
    if (one["low"] is None and other["low"] is None) or None in (one["value"], other["value"]):
        return 0
    widths = sum(row["high"] - row["low"] for row in (one, other) if row["low"] is not None)
    return float(2 * abs(one["value"] - other["value"]) / widths)


def summarise_search(task: Task, outcome: Outcome) -> dict[str, Any]:
    """Returns what `oddtrick tune --json` prints."""

    def describe(trial: Trial) -> dict[str, Any]:
        return {"parameters": trial.point, "aims": judge(trial, task.aims), "rows": list(trial.rows.values())}

    return {
        "scheme": task.scheme,
        "parameters": outcome.winner.point,
        "met": len(list_met(outcome.winner, task.aims)) == len(task.aims),
        "yaml": write_yaml(task, outcome.winner.point),
        "winner": describe(outcome.winner),
        "before": describe(outcome.before),
        "trade_offs": list(map(describe, list_trade_offs(task, outcome.trials))),
        "trials": list(map(describe, outcome.trials)),
    }
