"""Reading a designer's aims, such as `thrown in under 5%, made 60 to 70%`."""

import math
import re
from typing import NamedTuple

from oddtrick.errors import InputError, quote, suggest
from oddtrick.studies.scorecard.rows import MEASURES

MAX_LENGTH = 500
ROWS = {
    "thrown in": "thrown_in",
    "made": "made",
    "doubled": "doubled",
    "swing": "swing",
    "declarer's margin": "declarer_margin",
    "gap between seats": "seat_gap",
    "lead changes": "lead_changes",
    "comebacks": "comebacks",
    "biggest deal decides": "biggest_deal",
    "better bidder wins": "skill_wins",
    "deals for skill to show": "skill_deals",
}
_FILLERS = frozenset({"the", "of", "is", "are", "be", "should", "must", "deals", "contracts", "s", "points"})
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_FRACTION = rf"(?:(?:{'|'.join(_COUNTS)})[ -])?(?:{'|'.join(_PARTS)})s?\b|\d+/[1-9]\d*"
_AMOUNT = rf"(?:{_FRACTION}|[-+±]?(?:\d+\.?\d*|\.\d+) ?%?)"
_SIDES = {
    "under": r"under|below|at most|less than|fewer than|no more than|up to|<=?|≤",
    "over": r"over|above|at least|more than|no less than|>=?|≥",
    "within": r"within",
}
_SIDE = "|".join(f"(?P<{side}>{words})" for side, words in _SIDES.items())
_AIM = re.compile(
    rf"(?P<row>.*?):? ?(?<![\w.])(?:(?:{_SIDE}) ?(?P<limit>{_AMOUNT})"
    rf"|(?:(?:between|from) )?(?P<low>{_AMOUNT}) ?(?:to|and|\.\.|-|–) ?(?P<high>{_AMOUNT}))"
    r"(?P<swing> of (?:the )?swing)?"
    r"(?: (?:points|deals|times|of (?:the )?(?:time|deals|contracts|evenings)))?"
)
_BETWEEN_AIMS = re.compile(rf"(?:[,;\n]|\band\b(?! {_AMOUNT}))(?: ?and\b)?")


class StatedAim(NamedTuple):
    measure: str
    low: float
    high: float

    def describe(self) -> str:
        """Returns the bounds, such as `60 to 70%`."""
        scale, unit = (100, "%") if MEASURES[self.measure].is_share else (1, "")
        low, high = (f"{round(scale * end, 1 if scale > 1 else 6):,.10g}" for end in (self.low, self.high))
        floor, ceiling = MEASURES[self.measure].limits
        if self.low == -self.high:
            return f"within ±{high}{unit}"
        if self.low <= floor:
            return f"under {high}{unit}"
        return f"over {low}{unit}" if self.high >= ceiling else f"{low} to {high}{unit}"


def parse_aims(text: str) -> list[StatedAim]:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the aims may have at most {MAX_LENGTH} characters")
    plain = re.sub(
        r"[^\S\n]+|(?<=\w)(?=[<>≤≥])", " ", text.lower().replace("−", "-").replace(" percent", "%")
    )
    aims = [_parse_aim(words.strip(" .")) for words in _BETWEEN_AIMS.split(plain) if words.strip(" .")]
    if not aims:
        raise InputError("state at least one aim, such as 'thrown in under 5%'")
    merged: dict[str, StatedAim] = {}
    for aim in aims:
        earlier = merged.get(aim.measure, aim)
        aim = merged[aim.measure] = aim._replace(
            low=max(aim.low, earlier.low), high=min(aim.high, earlier.high)
        )
        if aim.low >= aim.high:
            raise InputError(f"no value meets the aim for {quote(MEASURES[aim.measure].title.lower())}")
    return list(merged.values())


def _parse_aim(words: str) -> StatedAim:
    if not (found := _AIM.fullmatch(words)):
        raise InputError(
            f"cannot read the aim {quote(words)}. Give a row of the scorecard and its bounds, as in "
            "'thrown in under 5%', 'made 60 to 70%' or 'lead changes over 3'"
        )
    amounts = [found[part] for part in ("limit", "low", "high") if found[part]]
    if not (measure := _NAMES.get(_normalise(found["row"]))):
        raise InputError(f"the scorecard has no row {quote(found['row'])}. {suggest(found['row'], ROWS)}")
    is_relative = bool(found["swing"]) or any(re.search(r"[%/a-z]", amount) for amount in amounts)
    if is_relative and not MEASURES[measure].is_share and (measure := f"{measure}_share") not in MEASURES:
        raise InputError(f"the aim {quote(words)} needs a plain number, since that row is not a share")
    # A share with no unit is a percentage, unless it is below 1.
    is_percent = any(it.endswith("%") for it in amounts) or (
        MEASURES[measure].is_share and max(abs(_read(it, False)) for it in amounts) >= 1
    )
    first, *second = (_read(amount, is_percent) for amount in amounts)
    floor, ceiling = MEASURES[measure].limits
    if second:
        low, high = first, second[0]
    elif found["over"]:
        low, high = first, math.inf
    else:  # a margin under a third is one whose size is
        low, high = -first if first > 0 else -math.inf, first
    return StatedAim(measure, max(low, floor), min(high, ceiling))


def _read(amount: str, is_percent: bool) -> float:
    if "/" in amount:
        top, bottom = amount.split("/")
        return int(top) / int(bottom)
    if amount[0].isalpha():
        *many, part = re.split("[ -]", amount.removesuffix("s"))
        return (_COUNTS[many[0]] if many else 1) / _PARTS[part]
    return float(amount.strip("±% ")) / (100 if is_percent else 1)


def _normalise(row: str) -> str:
    return " ".join(word for word in re.findall(r"[a-z]+", row) if word not in _FILLERS)


_NAMES = (
    {_normalise(measure.title.lower()): name for name, measure in reversed(MEASURES.items())}
    | {_normalise(words): name for words, name in [*ROWS.items(), *zip(MEASURES, MEASURES, strict=True)]}
    | {"throw ins": "thrown_in", "passed out": "thrown_in", "margin": "declarer_margin", "doubles": "doubled"}
)
