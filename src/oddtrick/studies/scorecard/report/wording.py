"""The scorecard's numbers and terms in a card player's words."""

from collections.abc import Iterable

from oddtrick.site import text
from oddtrick.stats.frames import Row
from oddtrick.studies.scorecard.aims import AIMS
from oddtrick.studies.scorecard.rows import EVENING_MEASURES, FIXED, MEASURES, SMALL_GAME, TRAINED
from oddtrick.utils.words import join

BIDDER_TITLES = {FIXED: "Fixed bidders", SMALL_GAME: "Small-game bidders", TRAINED: "Trained bidders"}
TITLES = {
    name: it.title
    + (
        ", share of swing"
        if name.endswith("_share")
        else ""
        if it.is_share or name in EVENING_MEASURES
        else ", points"
    )
    for name, it in MEASURES.items()
}
"""The measures' titles with their units, for a table that has them all."""
_FACTS = {
    "thrown_in": "{} of deals are thrown in",
    "made": "{} of contracts are made",
    "doubled": "{} of contracts are doubled",
    "swing": "a deal swings {} points",
    "declarer_margin_share": "declarer’s margin is {} of the swing",
    "seat_gap_share": "the gap between seats is {} of the swing",
}


def show_value(row: Row) -> str:
    """Returns a value for a glance: a whole number, with a decimal under 10 if the interval supports one."""
    if row["value"] is None:
        return text.NOT_DEFINED
    is_share = MEASURES[row["measure"]].is_share
    value, low, high = (
        None if row[it] is None else row[it] * (100 if is_share else 1) for it in ("value", "low", "high")
    )
    size = abs(value or 0)
    places = min(
        text.choose_places(low, high, 1),
        0 if size >= 9.95 or size == 0 else 1 if is_share or size >= 1 else 6,
    )
    return text.number(value, places, sign=row["measure"].startswith("declarer")) + "%" * is_share


def describe_aim(measure: str) -> str:
    low, high = (f"{100 * end:.0f}" for end in AIMS[measure])
    if AIMS[measure].low < 0:
        return f"within ±{high}%"
    return f"{low} to {high}%" if AIMS[measure].low else f"under {high}%"


def state_fact(row: Row, rival: Row | None = None) -> str:
    """Returns a clause such as `64% of contracts are made, against 88%`."""
    return _FACTS[row["measure"]].format(show_value(row)) + (
        f", against {show_value(rival)}" if rival else ""
    )


def name_aims(measures: Iterable[str]) -> str:
    return join(MEASURES[measure].title.lower() for measure in measures)
