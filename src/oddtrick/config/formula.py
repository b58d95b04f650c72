"""Scoring formulas: parsed with Python's grammar, then evaluated here in exact fractions and never run.

A formula is evaluated on many outcomes at once. As in Python, a part that `if`, `and` or `or` passes over is
not evaluated on that outcome, so it may divide by zero there.
"""

import ast
import operator
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import compress
from typing import Any

from oddtrick.cards.deck import Strain
from oddtrick.config.formula_hints import find_hint
from oddtrick.config.fraction_column import FractionColumn, Ratio
from oddtrick.config.fraction_column import Points as Points
from oddtrick.errors import InputError, quote, suggest

MAX_FORMULA_LENGTH = 500
MAX_EXPONENT = 64
FUNCTIONS = ("min", "max", "abs")
_MAX_DEPTH = 60
_MAX_BITS = 512
_TYPESET = str.maketrans("×÷−–‘’“”", "*/--''\"\"")

_ZERO = FractionColumn.of([0])


@dataclass(frozen=True)
class Rows:
    """This holds the value of each name on the outcomes at `indices` in the columns."""

    columns: Mapping[str, FractionColumn]
    indices: range | list[int]

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, name: str) -> FractionColumn:
        column = self.columns[name]
        return column if isinstance(self.indices, range) else column.take(self.indices)

    def keep(self, wanted: list[bool]) -> "Rows":
        return Rows(self.columns, list(compress(self.indices, wanted)))


Rule = Callable[[Rows], FractionColumn]


class Formula:
    def __init__(self, text: str, variables: Sequence[str]) -> None:
        """`variables` are the names that it may use."""
        if len(text) > MAX_FORMULA_LENGTH:
            raise InputError(f"a formula may have at most {MAX_FORMULA_LENGTH} characters")
        self.text = " ".join(text.translate(_TYPESET).split())
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            reason = error.msg if isinstance(error, SyntaxError) else "it is not arithmetic"
            hint = find_hint(self.text)
            raise InputError(
                f"cannot read the formula {quote(text)}{f'. {hint}' if hint else f': {reason}'}"
            ) from None
        try:
            self._rule = _build_number(tree, variables, 0)
        except _NotArithmeticError as error:
            raise InputError(f"{error.problem}. {find_hint(self.text) or error.hint}") from None
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self.names = tuple(sorted(names - set(FUNCTIONS)))

    def evaluate(self, values: Mapping[str, Points]) -> Points:
        columns = {name: FractionColumn.of([value]) for name, value in values.items()}
        return self.evaluate_rows(Rows(columns, range(1))).read(0)

    def evaluate_rows(self, rows: Rows) -> FractionColumn:
        try:
            return self._rule(rows)
        except ZeroDivisionError:
            raise InputError("divides by zero") from None


class _NotArithmeticError(Exception):
    def __init__(self, problem: str, hint: str) -> None:
        self.problem, self.hint = problem, hint


def _raise_to_power(base: Ratio, exponent: Ratio) -> Ratio:
    (numerator, denominator), (power, root) = base, exponent
    if abs(power) > MAX_EXPONENT * root:
        raise InputError(f"has a huge power (exponents go up to {MAX_EXPONENT})")
    if power % root == 0:
        return (Fraction(numerator, denominator) ** (power // root)).as_integer_ratio()
    if numerator < 0:
        raise InputError("takes a root of a negative number")
    try:
        # Rounded, so that the last bit of the platform's `pow` cannot change a score.
        return int(f"{(numerator / denominator) ** (power / root):.9f}".replace(".", "")), 10**9
    except OverflowError:
        raise InputError("has a huge power") from None


_ARITHMETIC: dict[type, Callable[[FractionColumn, FractionColumn], FractionColumn]] = {
    ast.Add: lambda left, right: left.combine(operator.add, right),
    ast.Sub: lambda left, right: left.combine(operator.sub, right),
    ast.Mult: FractionColumn.multiply,
    ast.Div: FractionColumn.divide,
    ast.FloorDiv: FractionColumn.floor_divide,
    ast.Mod: lambda left, right: left.combine(operator.mod, right),
    ast.Pow: lambda left, right: left.map_pairs(_raise_to_power, right),
}
_SIGNS: dict[type, Callable[[FractionColumn], FractionColumn]] = {
    ast.USub: partial(_ZERO.combine, operator.sub),
    ast.UAdd: lambda column: column,
    ast.Not: partial(_ZERO.compare, operator.eq),
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: operator.eq,
    ast.NotIn: operator.ne,
}


def _check_size(column: FractionColumn) -> FractionColumn:
    if column.bits > _MAX_BITS and (column := column.reduce()).bits > _MAX_BITS:
        raise InputError("makes a huge number or power")
    return column


def _build_number(node: ast.expr, variables: Sequence[str], depth: int) -> Rule:
    if depth > _MAX_DEPTH:
        raise InputError("the formula is nested too deeply; split it into several terms")

    def build(child: ast.expr) -> Rule:
        return _build_number(child, variables, depth + 1)

    match node:
        case _ if _is_strain(node):
            raise InputError(
                "a strain can only be compared, as in (50 if strain == 'NT' else 0) or strain in ('H', 'S')"
            )
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            if value > 2**_MAX_BITS:
                raise InputError("the formula holds a huge number")
            constant = FractionColumn.of([value if isinstance(value, int) else Fraction(repr(value))])
            return lambda _: constant
        case ast.Name(id=name):
            if name in Strain.__members__:
                raise InputError(f"unknown name '{name}'. Put a strain in quotes: strain == '{name}'")
            if name not in variables:
                raise InputError(f"unknown name {quote(name)}. {suggest(name, variables)}")
            return operator.itemgetter(name)
        case ast.BinOp(op=sign) if type(sign) in _ARITHMETIC:
            operation, left, right = _ARITHMETIC[type(sign)], build(node.left), build(node.right)
            return lambda rows: _check_size(operation(left(rows), right(rows)))
        case ast.BinOp(op=ast.BitXor()):
            raise InputError("write a power with **, not ^")
        case ast.UnaryOp(op=sign) if type(sign) in _SIGNS:
            apply, operand = _SIGNS[type(sign)], build(node.operand)
            return lambda rows: apply(operand(rows))
        case ast.BoolOp():
            return reduce(_either if isinstance(node.op, ast.Or) else _both, map(build, node.values))
        case ast.Tuple():
            raise InputError("a comma has no meaning in a formula. Write 1000 or 2.5.")
        case ast.IfExp():
            test, then, otherwise = build(node.test), build(node.body), build(node.orelse)
            return lambda rows: _branch(rows, test(rows), then, otherwise)
        case ast.Compare(ops=signs) if all(type(sign) in _COMPARISONS for sign in signs):
            has_strain = any(map(_is_strain, [node.left, *node.comparators]))
            return _build_comparison(node, _build_strain if has_strain else build)
        case ast.Call(func=ast.Constant() | ast.BinOp() | ast.IfExp() | ast.Compare() as factor):
            raise InputError(
                f"put * between {quote(ast.unparse(factor))} and the bracket after it, to multiply"
            )
        case ast.Call(func=ast.Name(id=name), keywords=[]) if name in FUNCTIONS:
            return _build_call(name, list(map(build, node.args)))
        case ast.Call():
            raise _NotArithmeticError(
                f"a formula cannot call {quote(ast.unparse(node.func))}",
                "It can call min(a, b), max(a, b) and abs(a). Use * to multiply",
            )
    raise _NotArithmeticError(
        f"{quote(ast.unparse(node))} is not arithmetic",
        "Accepted: numbers, + - * / // % **, comparisons, and, or, not, and (a if test else b)",
    )


def _build_call(name: str, arguments: list[Rule]) -> Rule:
    if name == "abs":
        if len(arguments) != 1:
            raise InputError("abs takes one number, as in abs(tricks - 7)")
        return lambda rows: (column := arguments[0](rows)).combine(max, _ZERO.combine(operator.sub, column))
    if len(arguments) < 2:
        raise InputError(f"{name} takes two numbers or more, as in {name}(undertricks, 3)")
    choose = min if name == "min" else max
    return lambda rows: reduce(
        lambda left, right: _check_size(left.combine(choose, right)), (rule(rows) for rule in arguments)
    )


def _branch(rows: Rows, test: FractionColumn, then: Rule | None, otherwise: Rule | None) -> FractionColumn:
    """Evaluates each branch on its own rows alone. With no rule, a row keeps the value of its test."""

    def evaluate(rule: Rule | None, wanted: list[bool]) -> FractionColumn:
        return rule(rows.keep(wanted)) if rule else test.take(list(compress(range(len(rows)), wanted)))

    passed = test.list_truths(len(rows))
    if all(passed) or not any(passed):
        rule = then if passed[0] else otherwise
        return rule(rows) if rule else test
    failed = list(map(operator.not_, passed))
    return FractionColumn.choose(passed, evaluate(then, passed), evaluate(otherwise, failed))


def _either(left: Rule, right: Rule) -> Rule:
    return lambda rows: _branch(rows, left(rows), None, right)


def _both(left: Rule, right: Rule) -> Rule:
    return lambda rows: _branch(rows, left(rows), right, None)


def _is_strain(node: ast.expr) -> bool:
    match node:
        case ast.Name(id="strain") | ast.Constant(value=str()):
            return True
    return False


def _build_strain(node: ast.expr) -> Rule:
    match node:
        case ast.Name(id="strain"):
            return operator.itemgetter("strain")
        case ast.Constant(value=str(name)) if name.upper() in Strain.__members__:
            return lambda _: FractionColumn.of([Strain[name.upper()]])
    raise InputError(
        f"a strain cannot be compared with {ast.unparse(node)[:40]}. "
        "Accepted, in quotes: 'C', 'D', 'H', 'S', 'NT'."
    )


def _build_comparison(node: ast.Compare, build: Callable[[ast.expr], Rule]) -> Rule:
    def build_members(sign: ast.cmpop, side: ast.expr) -> list[Rule]:
        if not isinstance(sign, ast.In | ast.NotIn):
            return [build(side)]
        if not isinstance(side, ast.Tuple | ast.List | ast.Set) or len(node.ops) > 1:
            raise InputError("'in' takes a list in brackets, as in strain in ('H', 'S')")
        return [build(member) for member in side.elts]

    def compare(sign: ast.cmpop, left: list[Rule], members: list[Rule], rows: Rows) -> FractionColumn:
        """`in` holds if any member is equal, and `not in` if all differ."""
        value, is_any = left[0](rows), isinstance(sign, ast.In)
        tests = [value.compare(_COMPARISONS[type(sign)], member(rows)) for member in members]
        join = operator.or_ if is_any else operator.and_
        return reduce(lambda a, b: a.compare(join, b), tests) if tests else FractionColumn.of([not is_any])

    sides = [[build(node.left)], *map(build_members, node.ops, node.comparators)]
    links: list[Rule] = [partial(compare, *link) for link in zip(node.ops, sides, sides[1:], strict=False)]
    return reduce(_both, links)
