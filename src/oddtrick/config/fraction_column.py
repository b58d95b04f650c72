"""A column of exact fractions, with arithmetic on all of its rows at once.

It is far faster than a `Fraction` for each row, and needs no numpy, which is slow to import and
overflows. Fractions are put in lowest terms only when they grow large.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import repeat, starmap
from math import gcd
from typing import NamedTuple

Points = int | Fraction
Ratio = tuple[int, int]
"""This is a numerator and a positive denominator."""
Integers = int | list[int]
"""There is one for each row, or one that all rows share."""


def _apply(operation: Callable[[int, int], int], left: Integers, right: Integers) -> Integers:
    if isinstance(left, int) and isinstance(right, int):
        return operation(left, right)
    return list(map(operation, _repeat(left), _repeat(right)))


def _repeat(integers: Integers) -> Iterable[int]:
    return repeat(integers) if isinstance(integers, int) else integers


def _multiply(left: Integers, right: Integers) -> Integers:
    return right if left == 1 else left if right == 1 else _apply(operator.mul, left, right)


def _listed(integers: Integers) -> list[int]:
    return [integers] if isinstance(integers, int) else integers


def _share(integers: list[int]) -> Integers:
    return integers[0] if integers.count(integers[0]) == len(integers) else integers


class FractionColumn(NamedTuple):
    numerators: Integers
    denominators: Integers
    """These are always positive."""
    bits: int
    """No numerator or denominator is longer."""

    @classmethod
    def of(cls, values: Sequence[Points]) -> "FractionColumn":
        return cls._measure(_share([v.numerator for v in values]), _share([v.denominator for v in values]))

    @classmethod
    def _measure(cls, numerators: Integers, denominators: Integers) -> "FractionColumn":
        tops = _listed(numerators)
        return cls(numerators, denominators, max(max(tops), -min(tops), *_listed(denominators)).bit_length())

    @classmethod
    def choose(
        cls, tests: list[bool], then: "FractionColumn", otherwise: "FractionColumn"
    ) -> "FractionColumn":
        """Joins a column for the rows that pass their test to one for those that fail."""

        def interleave(passed: Integers, failed: Integers) -> Integers:
            if isinstance(passed, int) and passed == failed:
                return passed
            sources = iter(_repeat(failed)), iter(_repeat(passed))
            return [next(sources[test]) for test in tests]

        tops, bottoms = map(interleave, then[:2], otherwise[:2])
        return cls(tops, bottoms, max(then.bits, otherwise.bits))

    def read(self, row: int) -> Points:
        top, bottom = (part if isinstance(part, int) else part[row] for part in self[:2])
        return Fraction(top, bottom) if top % bottom else top // bottom

    def read_all(self, rows: int) -> tuple[Points, ...]:
        return tuple(map(self.read, range(rows)))

    def list_floats(self, rows: int) -> list[float]:
        """Each is the nearest float to the exact value."""
        return list(starmap(operator.truediv, self._list_ratios(rows)))

    def _list_ratios(self, rows: int) -> Iterable[Ratio]:
        return zip(self._spread(self.numerators, rows), _repeat(self.denominators), strict=False)

    def list_truths(self, rows: int) -> list[bool]:
        return list(map(bool, self._spread(self.numerators, rows)))

    @staticmethod
    def _spread(integers: Integers, rows: int) -> list[int]:
        return [integers] * rows if isinstance(integers, int) else integers

    def exceeds(self, size: int) -> bool:
        """Tells whether any row is further than this from zero."""
        if isinstance(self.numerators, int):
            return abs(self.numerators) > size * min(_listed(self.denominators))
        return any(map(operator.gt, map(abs, self.numerators), _repeat(_multiply(self.denominators, size))))

    def take(self, rows: Sequence[int]) -> "FractionColumn":
        tops, bottoms = (part if isinstance(part, int) else [part[row] for row in rows] for part in self[:2])
        return FractionColumn(tops, bottoms, self.bits)

    def reduce(self) -> "FractionColumn":
        """Returns the column in lowest terms, with `bits` as low as it can be."""
        common = _apply(gcd, self.numerators, self.denominators)
        return self._measure(*(_share(_listed(_apply(operator.floordiv, part, common))) for part in self[:2]))

    def _align(self, other: "FractionColumn") -> tuple[Integers, Integers]:
        """Returns the two numerators over the product of the denominators."""
        return _multiply(self.numerators, other.denominators), _multiply(other.numerators, self.denominators)

    def combine(self, operation: Callable[[int, int], int], other: "FractionColumn") -> "FractionColumn":
        """Adds, subtracts, or takes a remainder, the lesser or the greater."""
        if self.denominators == other.denominators:
            numerators = _apply(operation, self.numerators, other.numerators)
            return FractionColumn(numerators, self.denominators, max(self.bits, other.bits) + 1)
        denominators = _multiply(self.denominators, other.denominators)
        return FractionColumn(
            _apply(operation, *self._align(other)), denominators, self.bits + other.bits + 1
        )

    def compare(self, test: Callable[[int, int], int], other: "FractionColumn") -> "FractionColumn":
        return FractionColumn(_apply(test, *self._align(other)), 1, 1)

    def multiply(self, other: "FractionColumn") -> "FractionColumn":
        tops, bottoms = map(_multiply, self[:2], other[:2])
        return FractionColumn(tops, bottoms, self.bits + other.bits)

    def divide(self, other: "FractionColumn") -> "FractionColumn":
        tops, bottoms = other.denominators, other.numerators
        if min(_listed(bottoms)) <= 0:
            sizes = _apply(lambda n, _: abs(n), bottoms, 0)
            tops, bottoms = _multiply(tops, _apply(operator.floordiv, bottoms, sizes)), sizes
        return self.multiply(FractionColumn(tops, bottoms, other.bits))

    def floor_divide(self, other: "FractionColumn") -> "FractionColumn":
        return FractionColumn(_apply(operator.floordiv, *self._align(other)), 1, self.bits + other.bits)

    def map_pairs(
        self, operation: Callable[[Ratio, Ratio], Ratio], other: "FractionColumn"
    ) -> "FractionColumn":
        """Applies any other operation, once for each distinct pair."""
        rows = max(len(_listed(part)) for part in (*self[:2], *other[:2]))
        tops, bottoms = zip(
            *map(cache(operation), self._list_ratios(rows), other._list_ratios(rows)), strict=True
        )
        return self._measure(_share(list(tops)), _share(list(bottoms)))
