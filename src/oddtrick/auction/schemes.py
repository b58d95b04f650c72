"""A scoring scheme as a table: what each of its terms pays on each of the 1,470 outcomes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from oddtrick.auction.formula import Formula, Points
from oddtrick.auction.outcomes import OUTCOMES
from oddtrick.cards.deck import Strain
from oddtrick.errors import InputError, SettingError, quote, suggest
from oddtrick.settings import Name, Settings, number, one_of

MOST_POINTS = 10**9
MOST_TERMS = 20
Ending = Literal["made", "down"]
Role = Literal["declarer", "defender"]
ENDINGS: tuple[Ending, ...] = ("made", "down")
ROLES: tuple[Role, ...] = ("declarer", "defender")


def _read_formula(value: object) -> str | None:
    if isinstance(value, dict | list):
        raise ValueError("must be a formula, such as 25 * undertricks, or null")
    return None if value is None else str(value)


Formulas = Annotated[
    dict[Name, Annotated[str | None, BeforeValidator(_read_formula)]], Field(max_length=MOST_TERMS)
]


def _refuse_null_groups(given: Any, groups: tuple[str, ...]) -> Any:
    """It could mean no change or no terms, and either guess would be silent."""
    for group in groups:
        if isinstance(given, dict) and given.get(group, {}) is None:
            raise SettingError([group], "is empty. List terms under it, and remove a term with 'name: null'")
    return given


class Payments(Settings):
    declarer: Formulas = Field(default={})
    defender: Formulas = Field(default={})

    @model_validator(mode="before")
    @classmethod
    def _check_roles(cls, given: Any) -> Any:
        return _refuse_null_groups(given, ROLES)


class SchemeRules(Settings):
    """A scheme as the config writes it."""

    extends: Name | None = None
    trick_value: dict[
        Annotated[str, one_of(*Strain.__members__)], Annotated[float, number(-MOST_POINTS, MOST_POINTS)]
    ] = Field(default={})
    made: Payments = Field(default_factory=Payments)
    down: Payments = Field(default_factory=Payments)

    @model_validator(mode="before")
    @classmethod
    def _check_endings(cls, given: Any) -> Any:
        return _refuse_null_groups(given, ENDINGS)

    def list_terms(self) -> dict[tuple[Ending, Role, str], str | None]:
        """The formulas that this scheme itself writes, with None for a term that it removes."""
        return {
            (ending, role, term): formula
            for ending in ENDINGS
            for role in ROLES
            for term, formula in getattr(getattr(self, ending), role).items()
        }


@dataclass(frozen=True)
class Term:
    ending: Ending
    role: Role
    name: str
    formula: str
    points: tuple[Points, ...]
    """For each of OUTCOMES. Zero on those with the other ending."""


@dataclass(frozen=True, eq=False)
class Scheme:
    trick_values: tuple[Points | None, ...]
    terms: tuple[Term, ...]

    @cached_property
    def declarer(self) -> tuple[Points, ...]:
        return self._add_terms("declarer")

    @cached_property
    def defender(self) -> tuple[Points, ...]:
        """What each of the two is paid."""
        return self._add_terms("defender")

    def _add_terms(self, role: Role) -> tuple[Points, ...]:
        columns = [term.points for term in self.terms if term.role == role]
        return tuple(map(sum, zip([0] * len(OUTCOMES), *columns, strict=True)))


def tabulate_schemes(rules: Mapping[str, SchemeRules]) -> dict[str, Scheme]:
    """Raises SettingError, with a key that starts at the scheme's name."""
    return {name: _tabulate_scheme(name, rules) for name in rules}


def explain_no_scheme(name: str, known: Iterable[str]) -> str:
    return f"there is no scheme {quote(name)}. {suggest(name, known)}"


def list_ancestry(name: str, rules: Mapping[str, SchemeRules]) -> list[str]:
    """The schemes that this one builds on, the furthest first, and then itself."""
    line = [name]
    while (parent := rules[line[-1]].extends) is not None:
        key = [line[-1], "extends"]
        if parent not in rules:
            others = [other for other in rules if other != line[-1]]
            raise SettingError(key, explain_no_scheme(parent, others))
        if parent in line:
            raise SettingError(key, f"is circular: {' extends '.join([*line, parent])}")
        line.append(parent)
    return line[::-1]


def _tabulate_scheme(name: str, rules: Mapping[str, SchemeRules]) -> Scheme:
    given_values: dict[str, Points] = {}
    written: dict[tuple[Ending, Role, str], tuple[str, str | None]] = {}
    for author in list_ancestry(name, rules):
        for strain, value in rules[author].trick_value.items():
            given_values[strain] = int(value) if value.is_integer() else Fraction(repr(value))
        written |= {place: (author, formula) for place, formula in rules[author].list_terms().items()}

    trick_values = tuple(given_values.get(strain.name) for strain in Strain)
    terms = []
    for (ending, role, term), (author, formula) in written.items():
        if formula is None:
            continue
        try:
            terms.append(Term(ending, role, term, formula, _tabulate_term(formula, ending, trick_values)))
        except InputError as error:
            heir = "" if author == name else f", once {quote(name)} extends it"
            raise SettingError([author, ending, role, term], f"{error}{heir}") from None
    return Scheme(trick_values, tuple(terms))


@cache
def _tabulate_term(text: str, ending: Ending, trick_values: tuple[Points | None, ...]) -> tuple[Points, ...]:
    formula = Formula(text)
    if "trick_value" in formula.names and None in trick_values:
        missing = ", ".join(strain.name for strain in Strain if trick_values[strain] is None)
        raise InputError(f"uses trick_value, but the scheme has none for {missing}. Set it, or use extends")

    known: dict[tuple[Any, ...], Points] = {}
    column: list[Points] = []
    for outcome in OUTCOMES:
        if outcome.is_made != (ending == "made"):
            column.append(0)
            continue
        values = tuple(
            trick_values[outcome.strain] if name == "trick_value" else getattr(outcome, name)
            for name in formula.names
        )
        if values not in known:
            try:
                points = formula.evaluate(dict(zip(formula.names, values, strict=True)))
            except InputError as error:
                raise InputError(f"{error} on {outcome}") from None
            if not -MOST_POINTS <= points <= MOST_POINTS:
                raise InputError(f"pays a huge amount, over {MOST_POINTS:,} points, on {outcome}")
            known[values] = points.numerator if points.denominator == 1 else points
        column.append(known[values])
    return tuple(column)
