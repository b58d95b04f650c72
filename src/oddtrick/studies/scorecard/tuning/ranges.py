"""A parameter's values in a sweep or a search, written as `10..100`, `10..100:5` or `10,25,50`."""

import re
from decimal import ROUND_CEILING, Decimal
from itertools import count, takewhile

from oddtrick.bridge.terms import MAX_POINTS
from oddtrick.config.fields import read_number
from oddtrick.errors import InputError, quote

MAX_VALUES = 500
_SPAN = re.compile(r"(.+?)\s*(?:\.\.\.?|…|–|\bto\b|(?<=\d)-)\s*(.+?)(?:\s*(?::|\bby\b|\bstep\b)\s*(.+))?")
_ACCEPTED = "Write it as 10..100, with a step as 10..100:5, or as a list such as 10,25,50."


def list_values(text: str, most: int, exactly: int | None = None) -> list[float]:
    """Returns rising values. A span with no step has both its ends, and round numbers between them.

    There are then at most `most`, or else `exactly` so many at equal steps.
    """
    if not (span := _SPAN.fullmatch(text.strip())):
        values = [_read(word, text) for word in re.split(r"[,;\s]+", text.strip(" []"))]
    else:
        low, high = _read(span[1], text), _read(span[2], text)
        if low > high:
            raise InputError(f"the range {quote(text)} is empty. Put the lower end first")
        if span[3]:
            if (step := _read(span[3], text)) <= 0:
                raise InputError(f"the step of {quote(text)} must be above 0")
            values = [low + index * step for index in range(min(int((high - low) / step), MAX_VALUES) + 1)]
        elif exactly:
            values = [low + (high - low) * index / max(exactly - 1, 1) for index in range(exactly)]
        else:
            values = _list_round_numbers(low, high, most)
    if (
        len(distinct := sorted({float(f"{value:.6g}") if exactly else float(value) for value in values}))
        > MAX_VALUES
    ):
        raise InputError(f"the range {quote(text)} has too many values: the limit is {MAX_VALUES}")
    return distinct


def _read(word: str, text: str) -> Decimal:
    if (number := read_number(word)) is None:
        raise InputError(f"{quote(text)} is not a range. {_ACCEPTED}")
    if abs(number) > MAX_POINTS:
        raise InputError(f"the range {quote(text)} goes beyond {MAX_POINTS:,}")
    return number


def _list_round_numbers(low: Decimal, high: Decimal, most: int) -> list[Decimal]:
    """Takes the finest step of 1, 2 or 5 times a power of ten. Whole ends 3 or more apart keep it whole."""
    if low == high:
        return [low]
    is_whole = low % 1 == high % 1 == 0 and high - low >= 3
    powers = count(0 if is_whole and high - low < 1000 else (high - low).adjusted() - 2)
    for step in (Decimal(digit).scaleb(power) for power in powers for digit in (1, 2, 5)):
        first = (low / step).to_integral_value(ROUND_CEILING)
        inner = takewhile(high.__gt__, ((first + index) * step for index in range(most + 1)))
        if len(values := {low, *inner, high}) <= most:
            return list(values)
    raise AssertionError
