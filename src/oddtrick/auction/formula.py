"""Scoring formulas: parsed with Python's grammar, then worked out here in exact fractions and never run."""

import ast
import operator
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from oddtrick.cards.deck import Strain
from oddtrick.errors import InputError, quote, suggest

NAMES = ("level", "strain", "trick_value", "tricks", "overtricks", "undertricks", "doubles", "multiplier")
LONGEST_FORMULA = 500
LARGEST_EXPONENT = 64
_DEEPEST = 60
_MOST_BITS = 512
_TYPESET = str.maketrans("×÷−–‘’“”", "*/--''\"\"")

Points = int | Fraction
Values = Mapping[str, Any]
Rule = Callable[[Values], Any]


class Formula:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_FORMULA:
            raise InputError(f"a formula may have at most {LONGEST_FORMULA} characters")
        self.text = " ".join(text.translate(_TYPESET).split())
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            reason = error.msg if isinstance(error, SyntaxError) else "it is not arithmetic"
            raise InputError(f"cannot read the formula {quote(text)}: {reason}") from None
        self._rule = _build_number(tree, 0)
        self.names = tuple(sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}))

    def evaluate(self, values: Values) -> Points:
        try:
            return self._rule(values) + 0  # a comparison counts as 0 or 1
        except ZeroDivisionError:
            raise InputError("divides by zero") from None


def _raise_to_power(base: Points, exponent: Points) -> Points:
    if not -LARGEST_EXPONENT <= exponent <= LARGEST_EXPONENT:
        raise InputError(f"has a huge power (exponents go up to {LARGEST_EXPONENT})")
    if exponent.denominator == 1:
        return Fraction(base) ** int(exponent)
    if base < 0:
        raise InputError("takes a root of a negative number")
    try:
        # Rounded, so that the last bit of the platform's `pow` cannot change a score.
        return round(Fraction(float(base) ** float(exponent)), 9)
    except OverflowError:
        raise InputError("has a huge power") from None


_ARITHMETIC: dict[type, Callable[[Any, Any], Points]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _raise_to_power,
}
_SIGNS: dict[type, Callable[[Any], Any]] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, values: value in values,
    ast.NotIn: lambda value, values: value not in values,
}


def _check_size(value: Points) -> Points:
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
        raise InputError("makes a huge number or power")
    return value


def _build_number(node: ast.expr, depth: int) -> Rule:
    if depth > _DEEPEST:
        raise InputError("the formula is nested too deeply; split it into several terms")

    def build(child: ast.expr) -> Rule:
        return _build_number(child, depth + 1)

    match node:
        case _ if _is_strain(node):
            raise InputError("a strain can only be compared, as in (50 if strain == 'NT' else 0)")
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            if value > 2**_MOST_BITS:
                raise InputError("the formula holds a huge number")
            constant = value if isinstance(value, int) else Fraction(repr(value))
            return lambda _: constant
        case ast.Name(id=name):
            if name in Strain.__members__:
                raise InputError(f"unknown name '{name}'. Put a strain in quotes: strain == '{name}'")
            if name not in NAMES:
                raise InputError(f"unknown name {quote(name)}. {suggest(name, NAMES)}")
            return operator.itemgetter(name)
        case ast.BinOp(op=sign) if type(sign) in _ARITHMETIC:
            work, left, right = _ARITHMETIC[type(sign)], build(node.left), build(node.right)
            return lambda values: _check_size(work(left(values), right(values)))
        case ast.BinOp(op=ast.BitXor()):
            raise InputError("write a power with **, not ^")
        case ast.UnaryOp(op=sign) if type(sign) in _SIGNS:
            apply, operand = _SIGNS[type(sign)], build(node.operand)
            return lambda values: apply(operand(values))
        case ast.BoolOp():
            return reduce(_either if isinstance(node.op, ast.Or) else _both, map(build, node.values))
        case ast.Tuple():
            raise InputError("a comma has no meaning in a formula. Write 1000 or 2.5.")
        case ast.IfExp():
            test, then, otherwise = build(node.test), build(node.body), build(node.orelse)
            return lambda values: then(values) if test(values) else otherwise(values)
        case ast.Compare(ops=signs) if all(type(sign) in _COMPARISONS for sign in signs):
            has_strain = any(map(_is_strain, [node.left, *node.comparators]))
            return _build_comparison(node, _build_strain if has_strain else build)
        case ast.Call():
            raise InputError(
                f"a formula cannot call {quote(ast.unparse(node.func))}. "
                "Use * to multiply, and (a if a < b else b) for the lesser of two."
            )
    raise InputError(
        f"{quote(ast.unparse(node))} is not arithmetic. Accepted: numbers, + - * / // % **, "
        "comparisons, and, or, not, and (a if test else b)."
    )


def _either(left: Rule, right: Rule) -> Rule:
    return lambda values: left(values) or right(values)


def _both(left: Rule, right: Rule) -> Rule:
    return lambda values: left(values) and right(values)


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
            return lambda _: Strain[name.upper()]
    raise InputError(
        f"a strain cannot be compared with {ast.unparse(node)[:40]}. "
        "Accepted, in quotes: 'C', 'D', 'H', 'S', 'NT'."
    )


def _build_comparison(node: ast.Compare, build: Callable[[ast.expr], Rule]) -> Rule:
    def build_list(listed: ast.expr) -> Rule:
        if not isinstance(listed, ast.Tuple | ast.List | ast.Set) or len(node.ops) > 1:
            raise InputError("'in' takes a list in brackets, as in strain in ('H', 'S')")
        members = [build(member) for member in listed.elts]
        return lambda values: [member(values) for member in members]

    tests = [_COMPARISONS[type(sign)] for sign in node.ops]
    sides = [build(node.left)] + [
        build_list(side) if isinstance(sign, ast.In | ast.NotIn) else build(side)
        for sign, side in zip(node.ops, node.comparators, strict=True)
    ]
    return lambda values: all(
        test(left(values), right(values)) for test, left, right in zip(tests, sides, sides[1:], strict=False)
    )
