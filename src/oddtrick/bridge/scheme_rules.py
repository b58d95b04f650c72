"""A scoring scheme as the config writes it."""

import keyword
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from oddtrick.bridge.terms import ENDINGS, MAX_POINTS, ROLES, VARIABLES
from oddtrick.cards.deck import Strain
from oddtrick.config.fields import Name, Settings, list_one, number, one_of
from oddtrick.config.formula import FUNCTIONS
from oddtrick.errors import SettingError, quote

MAX_TERMS = 20
MAX_PARAMETERS = 40
THROWN_IN_ROLES = ("dealer", "others")
GROUPS = dict.fromkeys(map(str, ENDINGS), tuple(map(str, ROLES))) | {"thrown_in": THROWN_IN_ROLES}
"""These are the ways that a deal can end, with whom each can pay."""


def _read_formula(value: object) -> str | None:
    if isinstance(value, dict | list):
        raise ValueError("must be a formula, such as 25 * undertricks, or null")
    return None if value is None else str(value)


def _check_parameter(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ValueError(f"a parameter's name has letters, digits and _, as in small_slam, not {quote(name)}")
    if keyword.iskeyword(name) or name in (*VARIABLES, *FUNCTIONS, *Strain.__members__):
        raise ValueError(f"{quote(name)} already has a meaning in formulas. Give the parameter another name")
    return name


FormulaText = Annotated[str | None, BeforeValidator(_read_formula)]
Formulas = Annotated[dict[Name, FormulaText], Field(max_length=MAX_TERMS)]
Amount = Annotated[float, number(-MAX_POINTS, MAX_POINTS)]


def _refuse_null_groups(given: Any, groups: tuple[str, ...]) -> Any:
    """An empty group could mean no change or no terms, and either guess would be silent."""
    for group in groups:
        if isinstance(given, dict) and given.get(group, {}) is None:
            raise SettingError([group], "is empty. List terms under it, and remove a term with 'name: null'")
    return given


class _Roles(Settings):
    @model_validator(mode="before")
    @classmethod
    def _check_roles(cls, given: Any) -> Any:
        return _refuse_null_groups(given, tuple(cls.model_fields))


class Payments(_Roles):
    declarer: Formulas = Field(default={})
    defender: Formulas = Field(default={})


class ThrownInPayments(_Roles):
    dealer: Formulas = Field(default={})
    others: Formulas = Field(default={})


class RubberRules(Settings):
    """A key that is None is inherited."""

    below_the_line: Annotated[tuple[Name, ...] | None, BeforeValidator(list_one)] = None
    game: FormulaText = None
    games: FormulaText = None
    game_bonus: FormulaText = None
    rubber_bonus: FormulaText = None


class SchemeRules(Settings):
    extends: Name | None = None
    parameters: dict[Annotated[Name, AfterValidator(_check_parameter)], Amount] = Field(
        default={}, max_length=MAX_PARAMETERS
    )
    trick_value: dict[Annotated[str, one_of(*Strain.__members__)], Amount] = Field(default={})
    made: Payments = Field(default_factory=Payments)
    down: Payments = Field(default_factory=Payments)
    made_or_down: Payments = Field(default_factory=Payments)
    thrown_in: ThrownInPayments = Field(default_factory=ThrownInPayments)
    rubber: RubberRules = Field(default_factory=RubberRules)

    @model_validator(mode="before")
    @classmethod
    def _check_endings(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("rubber", {}) is None:
            raise SettingError(
                ["rubber"], "is empty. To play without rubbers, set 'below_the_line: []' in it"
            )
        return _refuse_null_groups(given, tuple(GROUPS))

    def list_terms(self) -> dict[tuple[Any, Any, str], str | None]:
        """Returns the formulas that this scheme itself writes, with None for a term that it removes."""
        return {
            (ending, role, term): formula
            for ending, roles in GROUPS.items()
            for role in roles
            for term, formula in getattr(getattr(self, ending), role).items()
        }
