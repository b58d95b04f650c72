"""One term of a scheme: its formula, worked out exactly on every outcome."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from oddtrick.bridge.honours import HOLDINGS, Honours
from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.cards.deck import Strain
from oddtrick.config.formula import Formula, Rows
from oddtrick.config.fraction_column import FractionColumn, Points
from oddtrick.errors import InputError

MAX_POINTS = 10**9
Ending = Literal["made", "down", "made_or_down"]
Role = Literal["declarer", "defender"]
ENDINGS: tuple[Ending, ...] = ("made", "down", "made_or_down")
ROLES: tuple[Role, ...] = ("declarer", "defender")
VARIABLES = ("trick_value", *OUTCOMES.VARIABLES, *Honours._fields)
Constants = tuple[tuple[str, Points], ...]
_CACHED = 4096


@dataclass(frozen=True)
class TermPoints:
    """What a term pays on each outcome is kept as a column, since most commands read only a few."""

    paid: FractionColumn
    row_of_outcome: Sequence[int]
    """An outcome has its row in `paid`, or -1 if it has the other ending, and so is paid nothing."""

    def __getitem__(self, index: int) -> Points:
        row = self.row_of_outcome[index]
        return 0 if row < 0 else self.paid.read(row)

    def __iter__(self) -> Iterator[Points]:
        return map(self.__getitem__, range(len(OUTCOMES)))


@dataclass(frozen=True)
class Term:
    ending: Ending
    role: Role
    name: str
    formula: str
    points: TermPoints
    """This is what it pays to a side with no honours."""
    by_honours: Mapping[Honours, TermPoints] = field(default_factory=dict)
    """This is empty unless the formula uses them."""

    def pay(self, honours: Honours) -> TermPoints:
        return self.by_honours.get(honours, self.points)


@lru_cache(_CACHED)
def parse_formula(text: str, parameters: tuple[str, ...] = ()) -> Formula:
    return Formula(text, (*VARIABLES, *parameters))


def tabulate_term(
    key: tuple[Ending, Role, str],
    text: str,
    trick_values: tuple[Points | None, ...],
    parameters: Mapping[str, Points],
) -> Term:
    names = parse_formula(text, tuple(parameters)).names

    def tabulate(honours: Honours) -> TermPoints:
        constants = tuple(it for it in {**parameters, **honours._asdict()}.items() if it[0] in names)
        return _tabulate(text, key[0], trick_values if "trick_value" in names else (), constants)

    holdings = HOLDINGS if set(names) & set(Honours._fields) else ()
    return Term(*key, text, tabulate(Honours()), {honours: tabulate(honours) for honours in holdings})


def evaluate_constant(text: str, parameters: Mapping[str, Points]) -> Points:
    """Works out a formula that has no contract to speak of, and so may use only the parameters."""
    formula = Formula(text, tuple(parameters))
    if fixed := [name for name in formula.names if name not in parameters]:
        raise InputError(f"cannot use {fixed[0]}, since there is no contract")
    if not -MAX_POINTS <= (points := formula.evaluate(parameters)) <= MAX_POINTS:
        raise InputError(f"is a huge amount, over {MAX_POINTS:,} points")
    return points


@lru_cache(_CACHED)
def _tabulate(
    text: str, ending: Ending, trick_values: tuple[Points | None, ...], constants: Constants
) -> TermPoints:
    if None in trick_values:
        missing = ", ".join(strain.name for strain in Strain if trick_values[strain] is None)
        raise InputError(f"uses trick_value, but the scheme has none for {missing}. Set it, or use extends")
    fixed = {name: FractionColumn.of([value]) for name, value in constants}
    formula = parse_formula(text, tuple(fixed))
    rows, row_of_outcome = _list_cases(
        tuple(it for it in formula.names if it not in fixed), ending, trick_values
    )

    def pay(indices: range | list[int]) -> FractionColumn:
        points = formula.evaluate_rows(Rows({**rows.columns, **fixed}, indices))
        if points.exceeds(MAX_POINTS):
            raise InputError(f"pays a huge amount, over {MAX_POINTS:,} points,")
        return points

    def find_fault(last: int) -> InputError | None:
        try:
            pay(list(range(last + 1)))
        except InputError as error:
            return error
        return None

    try:
        return TermPoints(pay(rows.indices), row_of_outcome)
    except InputError:
        first = bisect_left(rows.indices, True, key=lambda row: find_fault(row) is not None)
        given = "".join(f" and {name} {float(value):g}" for name, value in constants)
        raise InputError(f"{find_fault(first)} on {OUTCOMES[row_of_outcome.index(first)]}{given}") from None


@lru_cache(_CACHED)
def _list_cases(
    names: tuple[str, ...], ending: Ending, trick_values: tuple[Points | None, ...]
) -> tuple[Rows, list[int]]:
    """Returns the distinct values that the names take together, and each outcome's row among them."""
    cases: dict[tuple[Any, ...], int] = {}
    row_of_outcome = []
    for outcome in OUTCOMES:
        if ending == ("down" if outcome.is_made else "made"):
            row_of_outcome.append(-1)
            continue
        case = tuple(
            trick_values[outcome.strain] if name == "trick_value" else getattr(outcome, name)
            for name in names
        )
        row_of_outcome.append(cases.setdefault(case, len(cases)))
    columns = dict(zip(names, map(FractionColumn.of, zip(*cases, strict=True)), strict=True))
    return Rows(columns, range(len(cases))), row_of_outcome
