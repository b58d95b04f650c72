"""Every equilibrium of a game in which each of two players has two choices."""

from typing import NamedTuple

Span = tuple[float, float]
Gains = tuple[float, float]
"""What a player gains by the second choice over the first, against the other's first and second."""


class Equilibria(NamedTuple):
    """Each player's chance of the second choice. A tie makes it a range, in which any will do."""

    row: Span
    column: Span

    @property
    def kind(self) -> str:
        if any(low < high for low, high in self):
            return "range"
        return "pure" if all(low in (0, 1) for low, _ in self) else "mixed"


def find_equilibria(row_gains: Gains, column_gains: Gains) -> list[Equilibria]:
    """Where the two players' best responses cross."""
    crossings = {
        Equilibria(row, column)
        for own_row, against_column in _respond_best(row_gains)
        for own_column, against_row in _respond_best(column_gains)
        if (row := _overlap(own_row, against_row)) and (column := _overlap(own_column, against_column))
    }
    return sorted(
        one
        for one in crossings
        if not any(one != other and tuple(map(_overlap, one, other)) == one for other in crossings)
    )


def find_dominant(gains: Gains) -> tuple[int, bool] | None:
    """The choice, 0 or 1, that is never worse and sometimes better, and whether it is always better."""
    if min(gains) < 0 < max(gains) or not any(gains):
        return None
    return int(max(gains) > 0), all(gains)


def _respond_best(gains: Gains) -> list[tuple[Span, Span]]:
    """Pairs of a player's own chances and the other's chances against which they are best."""
    first, second = _find_unprofitable(gains), _find_unprofitable((-gains[0], -gains[1]))
    tie = _overlap(first, second) if first and second else None
    pairs = [((0.0, 0.0), first), ((1.0, 1.0), second), ((0.0, 1.0), tie)]
    return [(own, other) for own, other in pairs if other]


def _find_unprofitable(gains: Gains) -> Span | None:
    """The other's chances at which the gain is zero or less."""
    if min(gains) > 0:
        return None
    if max(gains) <= 0:
        return 0.0, 1.0
    even = abs(gains[0] / (gains[0] - gains[1]))
    return (0.0, even) if gains[0] <= 0 else (even, 1.0)


def _overlap(one: Span, other: Span) -> Span | None:
    low, high = max(one[0], other[0]), min(one[1], other[1])
    return (low, high) if low <= high else None
