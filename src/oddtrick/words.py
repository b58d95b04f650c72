"""Small pieces of English that messages and pages share."""

from collections.abc import Iterable


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def join(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [*map(str, words)] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
