"""A published claim beside our own finding, with a verdict."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from oddtrick.stats.frames import find_side
from oddtrick.stats.reasons import NOT_DEFINED

REPRODUCED, SAME_DIRECTION, NOT_REPRODUCED = "reproduced", "same direction", "not reproduced"
VERDICTS = (REPRODUCED, SAME_DIRECTION, NOT_REPRODUCED, NOT_DEFINED)
TOLERANCE = 0.05
"""A published number is reproduced if it lies in our interval, or within this share of our estimate."""
WIDEST_INTERVAL = 0.2
"""As a share of the published number. A wider interval would hold it whether or not it is right."""
TOO_FEW = "There are too few deals to tell more."


class Claim(NamedTuple):
    """Plain text throughout. `estimate`, `low` and `high` repeat `ours` where that is one number."""

    claim: str
    published: str
    ours: str
    verdict: str
    reason: str
    estimate: float | None = None
    low: float | None = None
    high: float | None = None


def judge_fact(claim: str, published: str, ours: str, holds: bool, reason: str) -> Claim:
    return Claim(claim, published, ours, REPRODUCED if holds else NOT_REPRODUCED, reason)


def doubt(claim: Claim, is_clear: bool) -> Claim:
    return claim if is_clear else claim._replace(verdict=NOT_DEFINED, reason=TOO_FEW)


def leave_undecided(claim: str, published: str, reason: str) -> Claim:
    return Claim(claim, published, NOT_DEFINED, NOT_DEFINED, f"{reason[0].upper()}{reason[1:]}.")


def judge_side(claim: str, published: str, row: Mapping[str, Any], what: str, places: int = 2) -> Claim:
    """A claim that something is above zero, where `what` names it."""
    if row["low"] is None:
        return leave_undecided(claim, published, row["reason"])
    side = find_side(row)
    reason = f"{what} is {('not clearly different from', 'above', 'below')[side]} zero."
    verdict = (NOT_DEFINED, REPRODUCED, NOT_REPRODUCED)[side]
    return _attach(Claim(claim, published, "", verdict, reason), row, places)


def judge_number(
    claim: str,
    published: str,
    number: float,
    row: Mapping[str, Any],
    mark: float | None,
    why: str,
    places: int = 2,
) -> Claim:
    """A published number. `mark` is where its direction would turn, and `why` explains a gap."""
    if row["low"] is None:
        return leave_undecided(claim, published, row["reason"])
    is_inside = row["low"] <= number <= row["high"]
    is_sharp = row["high"] - row["low"] <= WIDEST_INTERVAL * abs(number)
    if is_sharp and is_inside:
        verdict, reason = REPRODUCED, "The published value is inside our interval."
    elif is_sharp and abs(number - row["estimate"]) <= TOLERANCE * abs(row["estimate"]):
        verdict, reason = REPRODUCED, f"The published value is within {TOLERANCE:.0%} of ours."
    elif mark is not None and find_side(row, mark) == (1 if number > mark else -1):
        side = "above" if number > mark else "below"
        verdict, reason = SAME_DIRECTION, f"Both are {side} {mark:g}. {TOO_FEW if is_inside else why}"
    elif is_inside:
        verdict, reason = NOT_DEFINED, TOO_FEW
    else:
        verdict, reason = (
            NOT_REPRODUCED,
            f"Ours is {'higher' if row['estimate'] > number else 'lower'}. {why}",
        )
    return _attach(Claim(claim, published, "", verdict, reason), row, places)


def _attach(claim: Claim, row: Mapping[str, Any], places: int) -> Claim:
    estimate, low, high = (f"{row[key]:,.{places}f}".replace("-", "−") for key in ("estimate", "low", "high"))
    return claim._replace(
        ours=f"{estimate} ({low} to {high})", **{k: row[k] for k in ("estimate", "low", "high")}
    )
