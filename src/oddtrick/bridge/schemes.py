"""A scoring scheme as a table: what each of its terms pays on each outcome."""

import operator
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from oddtrick.bridge.honours import Honours
from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.bridge.rubber import MAX_GAMES, Rubber
from oddtrick.bridge.scheme_rules import THROWN_IN_ROLES
from oddtrick.bridge.scheme_rules import SchemeRules as SchemeRules
from oddtrick.bridge.terms import Role, Term, TermPoints, evaluate_constant, parse_formula, tabulate_term
from oddtrick.cards.deck import Strain
from oddtrick.config.fraction_column import FractionColumn, Points
from oddtrick.errors import InputError, SettingError, quote, suggest

RUBBER_DEFAULTS = {"game": "30", "games": "2", "game_bonus": "0", "rubber_bonus": "250"}
_NO_HONOURS = Honours()


class Constant(NamedTuple):
    """This is a formula of the parameters alone: a term for a deal thrown in, or a rule of the rubber."""

    key: tuple[str, ...]
    formula: str
    points: Points


@dataclass(frozen=True, eq=False)
class Scheme:
    trick_values: tuple[Points | None, ...]
    terms: tuple[Term, ...]
    parameters: Mapping[str, Points] = field(default_factory=dict)
    constants: tuple[Constant, ...] = ()
    below_the_line: tuple[str, ...] = ()
    """These terms for a made contract count towards a game. With none, there are no rubbers."""

    @cached_property
    def declarer(self) -> tuple[Points, ...]:
        return self.pay("declarer")

    @cached_property
    def defender(self) -> tuple[Points, ...]:
        """Returns what each of the two defenders is paid, by outcome."""
        return self.pay("defender")

    def pay(self, role: Role, honours: Honours = _NO_HONOURS) -> tuple[Points, ...]:
        """Returns what a role is paid when its side holds these honours, by outcome."""
        return self.add_terms(role, honours).read_all(len(OUTCOMES))

    def add_terms(self, role: Role, honours: Honours = _NO_HONOURS) -> FractionColumn:
        return _add_up([term.pay(honours) for term in self.terms if term.role == role])

    @cached_property
    def thrown_in(self) -> tuple[Points, Points]:
        """Returns what a deal that is thrown in pays the dealer, and each of the others."""
        dealer, others = (
            sum(it.points for it in self.constants if it.key[:2] == ("thrown_in", role))
            for role in THROWN_IN_ROLES
        )
        return dealer, others

    @cached_property
    def rubber(self) -> Rubber | None:
        if not self.below_the_line:
            return None
        counted = [it.points for it in self.terms if _is_trick_term(it) and it.name in self.below_the_line]
        rules = {it.key[1]: it.points for it in self.constants if it.key[0] == "rubber"}
        return Rubber(_add_up(counted).read_all(len(OUTCOMES)), games=int(rules.pop("games")), **rules)

    @property
    def counts_honours(self) -> bool:
        return any(term.by_honours for term in self.terms)

    @property
    def is_plain(self) -> bool:
        """Says whether the contract and its tricks alone decide what a deal pays."""
        return not (self.counts_honours or self.below_the_line or any(self.thrown_in))

    @cached_property
    def for_bidders(self) -> "Scheme":
        """Returns it as bidders see it, who do not know the score: trick points pay for the rubber."""
        if not self.rubber:
            return self
        worth = TermPoints(FractionColumn.of(self.rubber.value_trick_points()), range(len(OUTCOMES)))
        share = Term("made", "declarer", "share of the rubber", "", worth)
        return replace(self, terms=(*self.terms, share), below_the_line=())

    def list_used_parameters(self) -> list[str]:
        formulas = [*(it.formula for it in self.terms), *(it.formula for it in self.constants)]
        used = {name for text in formulas for name in parse_formula(text, tuple(self.parameters)).names}
        return [name for name in self.parameters if name in used]


def _add_up(terms: list[TermPoints]) -> FractionColumn:
    totals = []
    for indices in _split_outcomes():
        total = FractionColumn.of([0])
        for term in terms:
            if term.row_of_outcome[indices[0]] >= 0:
                rows = [term.row_of_outcome[index] for index in indices]
                total = total.combine(operator.add, term.paid.take(rows))
        totals.append(total)
    return FractionColumn.choose(OUTCOMES.column("is_made"), *totals)


@cache
def _split_outcomes() -> list[list[int]]:
    """Returns the indices of the contracts that are made, and of those that go down."""
    return [[at for at, outcome in enumerate(OUTCOMES) if outcome.is_made == it] for it in (True, False)]


def _is_trick_term(term: Term) -> bool:
    return (term.ending, term.role) == ("made", "declarer") and not term.by_honours


def tabulate_schemes(rules: Mapping[str, SchemeRules]) -> dict[str, Scheme]:
    """Evaluates every formula on every outcome. A SettingError's key starts at the scheme's name."""
    # A formula that cannot be read is refused before any is worked out.
    for name, scheme in rules.items():
        parameters = tuple(_inherit(name, rules, "parameters"))
        for key, formula in scheme.list_terms().items():
            if formula is not None:
                with _reporting_at([name, *key]):
                    parse_formula(formula, parameters)
    return {name: tabulate_scheme(name, rules) for name in rules}


@contextmanager
def _reporting_at(key: list[str], suffix: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise SettingError(key, f"{error}{suffix}") from None


def choose_baseline(baseline: str, schemes: Collection[str]) -> str:
    """Returns the scheme that the others are compared with. `auto` stands for the first."""
    return baseline if baseline in schemes else next(iter(schemes))


def explain_no_scheme(name: str, known: Iterable[str]) -> str:
    return f"there is no scheme {quote(name)}. {suggest(name, known)}"


def list_ancestry(name: str, rules: Mapping[str, SchemeRules]) -> list[str]:
    """Returns the schemes that this one builds on, the furthest first, and then itself."""
    ancestry = [name]
    while (parent := rules[ancestry[-1]].extends) is not None:
        key = [ancestry[-1], "extends"]
        if parent not in rules:
            others = [other for other in rules if other != ancestry[-1]]
            raise SettingError(key, explain_no_scheme(parent, others))
        if parent in ancestry:
            raise SettingError(key, f"is circular: {' extends '.join([*ancestry, parent])}")
        ancestry.append(parent)
    return ancestry[::-1]


def tabulate_scheme(
    name: str, rules: Mapping[str, SchemeRules], overrides: Mapping[str, float] | None = None
) -> Scheme:
    """`overrides` has other values for some of its parameters."""
    given = _inherit(name, rules, "parameters") | dict(overrides or {})
    parameters = {key: _make_exact(value) for key, value in given.items()}
    values = _inherit(name, rules, "trick_value")
    trick_values = tuple(_make_exact(values[it.name]) if it.name in values else None for it in Strain)

    written: dict[Any, tuple[str, Any]] = {("rubber", key): (name, it) for key, it in RUBBER_DEFAULTS.items()}
    for author in list_ancestry(name, rules):
        written |= {key: (author, formula) for key, formula in rules[author].list_terms().items()}
        written |= {("rubber", key): (author, it) for key, it in rules[author].rubber if it is not None}
    author, below_the_line = written.pop(("rubber", "below_the_line"), (name, None))
    if below_the_line is None and rules[name].rubber.model_dump(exclude_none=True):
        problem = (
            "needs below_the_line, the terms that count towards a game, as in 'below_the_line: [contract]'"
        )
        raise SettingError([name, "rubber"], problem)

    terms, constants = [], []
    for key, (writer, formula) in written.items():
        if formula is None or (key[0] == "rubber" and not below_the_line):
            continue
        with _reporting_at([writer, *key], "" if writer == name else f", once {quote(name)} extends it"):
            if key[0] in ("rubber", "thrown_in"):
                constants.append(
                    _check_constant(Constant(key, formula, evaluate_constant(formula, parameters)))
                )
            else:
                terms.append(tabulate_term(key, formula, trick_values, parameters))
    accepted = [term.name for term in terms if _is_trick_term(term)]
    for term in below_the_line or ():
        if term not in accepted:
            problem = f"{quote(term)} is not a term under made.declarer of {quote(name)} that uses no honours"
            raise SettingError([author, "rubber", "below_the_line"], f"{problem}. {suggest(term, accepted)}")
    return Scheme(trick_values, tuple(terms), parameters, tuple(constants), below_the_line or ())


def _check_constant(constant: Constant) -> Constant:
    if constant.key == ("rubber", "game") and constant.points <= 0:
        raise InputError(f"must be above 0, not {float(constant.points):g}")
    if constant.key == ("rubber", "games") and constant.points not in range(1, MAX_GAMES + 1):
        raise InputError(f"must be a whole number from 1 to {MAX_GAMES}, not {float(constant.points):g}")
    return constant


def _inherit(name: str, rules: Mapping[str, SchemeRules], section: str) -> dict[str, float]:
    ancestry = (getattr(rules[author], section) for author in list_ancestry(name, rules))
    return {key: value for numbers in ancestry for key, value in numbers.items()}


def _make_exact(value: float) -> Points:
    return int(value) if value == int(value) else Fraction(repr(float(value)))
