"""A sweep or a search, with all that its answer depends on but the deals."""

import hashlib
import math
from collections.abc import Mapping
from itertools import product
from typing import Any, Self

from pydantic import BaseModel

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.schemes import Scheme, SchemeRules, explain_no_scheme, list_ancestry, tabulate_scheme
from oddtrick.errors import InputError, quote, suggest
from oddtrick.studies.scorecard.rows import FIXED, OF_SKILL, TRAINED
from oddtrick.studies.scorecard.settings import ADAPTING, Search, Sweep
from oddtrick.studies.scorecard.tuning.ranges import list_values
from oddtrick.studies.scorecard.tuning.stated_aims import StatedAim, parse_aims

Point = dict[str, float]
"""This is a value for each of the parameters that are varied."""
MAX_POINTS = {FIXED: 2500, TRAINED: 200}
_SWEPT_VALUES, _SEARCHED_VALUES = {1: (11,), 2: (7, 4)}, 13


class Task(BaseModel):
    scheme: str
    rules: dict[str, SchemeRules]
    """These are the scheme's, and those of any that it extends."""
    values: dict[str, list[float]]
    bidders: str
    stated_aims: str = ""
    """A sweep has none."""
    trials: int = 0
    bidding: Bidding
    evening: int
    effort: str
    has_random_deals: bool

    @classmethod
    def of(cls, entry: Sweep | Search, config: Any, exactly: int | None = None) -> Self:
        """Checks an entry against the config's schemes. `exactly` is how many values a sweep's span has."""
        if entry.scheme not in (schemes := config.auction.schemes):
            raise InputError(explain_no_scheme(entry.scheme, schemes))
        used = tabulate_scheme(entry.scheme, schemes).list_used_parameters()
        for name in entry.parameters:
            if name not in used:
                hint = (
                    suggest(name, used)
                    if used
                    else "Name a number under its 'parameters', and use it in one."
                )
                raise InputError(
                    f"no formula of {quote(entry.scheme)} uses a parameter {quote(name)}. {hint}"
                )
        count = len(entry.parameters)
        sizes = _SWEPT_VALUES[count] if isinstance(entry, Sweep) else (_SEARCHED_VALUES,) * count
        ranges = zip(entry.parameters.items(), sizes, strict=True)
        task = cls(
            scheme=entry.scheme,
            rules={name: schemes[name] for name in list_ancestry(entry.scheme, schemes)},
            values={name: list_values(text, most, exactly) for (name, text), most in ranges},
            bidders=TRAINED if entry.bidders == ADAPTING else FIXED,
            stated_aims=", ".join(entry.aims) if isinstance(entry, Search) else "",
            trials=entry.trials if isinstance(entry, Search) else 0,
            bidding=config.auction.bidding,
            evening=config.scorecard.evening,
            effort=config.self_play.training,
            has_random_deals=not (config.deals.files or config.deals.cards or config.deals.conditions),
        )
        task._check()
        return task

    def _check(self) -> None:
        if not self.trials and self.size > MAX_POINTS[self.bidders]:
            raise InputError(
                f"the sweep has {self.size:,} values, and the limit for these bidders is "
                f"{MAX_POINTS[self.bidders]:,}"
            )
        if self.bidders == FIXED and any(aim.measure in OF_SKILL for aim in self.aims):
            raise InputError("an aim on skill needs adapting bidders")
        # A formula that fails at an end of a range, as by dividing by zero, does so before the long work.
        for end in (0, -1):
            self.tabulate({name: values[end] for name, values in self.values.items()})

    @property
    def aims(self) -> list[StatedAim]:
        return parse_aims(self.stated_aims) if self.stated_aims else []

    @property
    def size(self) -> int:
        """Returns at most how many schemes are tried."""
        return self.trials or math.prod(map(len, self.values.values()))

    @property
    def key(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:16]

    @property
    def present(self) -> Point:
        """Returns the values that the config has."""
        parameters = self.tabulate({}).parameters
        return {name: float(parameters[name]) for name in self.values}

    def list_points(self) -> list[Point]:
        """Returns every combination, with the first parameter changing fastest."""
        combinations = product(*reversed(self.values.values()))
        return [dict(zip(self.values, reversed(it), strict=True)) for it in combinations]

    def tabulate(self, point: Mapping[str, float]) -> Scheme:
        try:
            return tabulate_scheme(self.scheme, self.rules, point)
        except InputError as error:
            raise InputError(f"with {describe_point(point)}, {error}") from None


def describe_point(point: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {value:,.10g}" for name, value in point.items())
