"""The ways in which a contract can end. A scheme is a table over these, and so is every count of results."""

import re
from functools import cache
from itertools import product
from typing import Any, NamedTuple, Self

from oddtrick.bridge.calls import BIDS, BOOK, make_bid, split_bid
from oddtrick.cards.deck import Strain
from oddtrick.cards.notation import spell_plainly
from oddtrick.errors import InputError, quote
from oddtrick.utils.words import count

DOUBLINGS = range(3)
TRICK_COUNTS = range(14)

_STRAINS = {strain.name: strain for strain in Strain} | {"N": Strain.NT}
_CONTRACT = re.compile(rf"([1-7])({'|'.join(_STRAINS)})([X*×]{{0,2}})")


class Outcome(NamedTuple):
    level: int
    strain: Strain
    doubles: int
    tricks: int

    @property
    def is_made(self) -> bool:
        return self.tricks >= BOOK + self.level

    @property
    def overtricks(self) -> int:
        return max(self.tricks - BOOK - self.level, 0)

    @property
    def undertricks(self) -> int:
        return max(BOOK + self.level - self.tricks, 0)

    @property
    def multiplier(self) -> int:
        return (1, 2, 4)[self.doubles]

    @property
    def contract(self) -> str:
        return f"{self.level}{self.strain.name}{'x' * self.doubles}"

    @property
    def place(self) -> int:
        """Returns its index in OUTCOMES."""
        return int(OUTCOMES.encode(make_bid(self.level, self.strain), self.doubles, self.tricks))

    def __str__(self) -> str:
        return f"{self.contract} with {count(self.tricks, 'trick')}"


class OutcomeSpace(tuple[Outcome, ...]):
    """It holds every outcome, ordered by bid, doubling and tricks. No other module knows that layout."""

    VARIABLES = ("level", "strain", "tricks", "overtricks", "undertricks", "doubles", "multiplier")
    """A formula may use these attributes of an outcome."""

    def __new__(cls) -> Self:
        endings = product(map(split_bid, BIDS), DOUBLINGS, TRICK_COUNTS)
        return super().__new__(cls, (Outcome(*bid, doubles, tricks) for bid, doubles, tricks in endings))

    def encode(self, bid: Any, doubles: Any, tricks: Any) -> Any:
        """Returns the index of an outcome, from whole numbers or from arrays of them."""
        return (bid * len(DOUBLINGS) + doubles) * len(TRICK_COUNTS) + tricks

    def by_contract(self, table: Any) -> Any:
        """Returns a view of an array with its axis of outcomes split into bid, doubling and tricks.

        It leaves out a last row for the deal thrown in.
        """
        return table[: len(self)].reshape(len(BIDS), len(DOUBLINGS), len(TRICK_COUNTS), *table.shape[1:])

    def column(self, attribute: str) -> list[Any]:
        """Returns one attribute, such as `level` or `is_made`, of every outcome."""
        return list(_read_column(attribute))


OUTCOMES = OutcomeSpace()


@cache
def _read_column(attribute: str) -> tuple[Any, ...]:
    return tuple(getattr(outcome, attribute) for outcome in OUTCOMES)


def split_result(text: str) -> tuple[str, str]:
    """Splits `3NT+1` into a contract and a result, which is empty if none is attached."""
    found = re.fullmatch(r"(\d.{1,12}?)\s*(=|[+-]\s*\d+)", text)
    return (found[1], found[2].replace(" ", "")) if found else (text, "")


def parse_outcome(contract: str, result: str) -> Outcome:
    """Reads a contract such as `4Sx`, and declarer's tricks as `9`, `=`, `+1` or `-2`."""
    found = _CONTRACT.fullmatch("".join(spell_plainly(contract).split()))
    if not found:
        raise InputError(
            f"{quote(contract)} is not a contract. Give a level from 1 to 7, then C, D, H, S or NT, "
            "then x if doubled or xx if redoubled, as in 3NT or 4Sx."
        )
    level, written = int(found[1]), result.strip().replace("−", "-")
    tricks = None
    if written == "=":
        tricks = BOOK + level
    elif re.fullmatch(r"[+-]?[0-9]{1,2}", written):
        tricks = int(written) + (BOOK + level if written[0] in "+-" else 0)
    if tricks is None or tricks not in TRICK_COUNTS:
        raise InputError(
            f"{quote(result)} is not a result of {found[0]}. Give declarer's tricks from 0 to 13, "
            "or =, +1, -2 and so on."
        )
    return Outcome(level, _STRAINS[found[2]], len(found[3]), tricks)
