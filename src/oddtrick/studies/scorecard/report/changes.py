"""What an edit to the rules changed, for the site. The words and numbers serve the terminal too."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from oddtrick.site import text
from oddtrick.stats.reasons import NO_VARIATION
from oddtrick.studies.scorecard.changes import Changes, Edit, Shift
from oddtrick.studies.scorecard.report.wording import BIDDER_TITLES, TITLES
from oddtrick.studies.scorecard.rows import MEASURES, TRAINED
from oddtrick.utils.words import join

if TYPE_CHECKING:  # the terminal has no need of the plotting library
    from oddtrick.site.page import Page


def draw_changes(page: "Page", changes: Changes | None) -> None:
    if changes is None:
        page.block("changes")
        return
    page.block("changes", "::: note", "**What the last edit to the rules changed**")
    edits = [_write_edit(edit, schemes) for edit, schemes in changes.edits.items()]
    page.bullets("changes", [*list_schemes(changes, text.name), *edits])
    for index, (scheme, shifts) in enumerate(changes.shifts.items()):
        # One table is news, and twelve would bury the page.
        if index:
            page.block(
                "changes", "::: fold", f"### Before and after for {text.name(scheme)} {{#change-{index}}}"
            )
        source = f", from {text.name(changes.added[scheme])}" if scheme in changes.added else ""
        caption = f"Before and after for {text.name(scheme)}{source}. {explain_pairing(changes)}"
        rows = [
            [TITLES[it], *(_write_cell(it, by[it]) if it in by else "" for by in shifts.values())]
            for it in MEASURES
            if any(it in by for by in shifts.values())
        ]
        header = ["Measure", *(BIDDER_TITLES[bidders] for bidders in shifts)]
        page.table(f"change-{index}", caption, header, rows, block="changes")
        page.block("changes", *[":::"] * bool(index))
    page.block("changes", ":::")


def list_schemes(changes: Changes, name: Callable[[str], str]) -> list[str]:
    """Returns a sentence for each scheme that was added or removed."""
    added = [f"Added {name(new)}, set here beside {name(old)}." for new, old in changes.added.items()]
    return added + [f"Removed {name(old)}." for old in changes.removed]


def explain_pairing(changes: Changes) -> str:
    pairing = (
        "Both runs have the same deals, so each change is paired on them, with its 95% interval."
        if changes.is_paired
        else "The deals differ too, so the runs are not paired, and each 95% interval allows for their luck."
    )
    if not any(TRAINED in by_bidders for by_bidders in changes.shifts.values()):
        return pairing
    return (
        f"{pairing} That leaves out the luck of training, so a small change among the trained bidders may "
        "not be real. A thorough self_play.effort leaves less to luck."
    )


def show_shift(measure: str, shift: Shift) -> tuple[str, str, str]:
    """Returns the value before, the value after and the change, to the digits that the change supports."""
    scale, unit = (100, "%") if MEASURES[measure].is_share else (1, "")
    value, _, low, high, reason = shift.change
    ends = (shift.after.low, shift.after.high) if low is None else (low, high)
    lower, upper = (None if end is None else scale * end for end in ends)
    places = text.choose_places(lower, upper, 1)
    before, after = (
        "none" if side.estimate is None else text.number(scale * side.estimate, places) + unit
        for side in (shift.before, shift.after)
    )
    if value is None:
        return before, after, "no figure to compare"
    if value == 0 and low is None:
        return before, after, "no change"
    change = text.number(scale * value, places, sign=True)
    if low is None or high is None:
        return before, after, change + " (too few deals)" * (reason != NO_VARIATION)
    return before, after, f"{change} ({text.interval(scale * low, scale * high, places)})"


def _write_edit(edit: Edit, schemes: list[str]) -> str:
    key, old, new = (None if it is None else f"[{text.escape(it)}]{{.formula}}" for it in edit)
    where = f"In {join(map(text.name, schemes))}, {key}" if schemes else key
    if old and new:
        return f"{where} was {old} and is now {new}."
    return f"{where} is new: {new}." if new else f"{where} is gone. It was {old}."


def _write_cell(measure: str, shift: Shift) -> str:
    before, after, change = show_shift(measure, shift)
    shown = after if change == "no change" or shift.before.estimate is None else f"{before} → {after}"
    is_clear = shift.change.low is not None and shift.change.low * (shift.change.high or 0) > 0
    return f"{f'**{shown}**' if is_clear else shown} [{change}]{{.interval .reason}}"
