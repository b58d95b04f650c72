"""What each result pays under a scheme, as arrays."""

import operator
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.terms import ROLES
from oddtrick.cards.deck import Seat
from oddtrick.config.formula import Points

Objective = Literal["points", "margin"]
OBJECTIVES: tuple[Objective, ...] = ("points", "margin")
"""A player's margin is their own points less the mean of the other two players'."""
COUNTING = {"points": "own points", "margin": "the margin"}


def pay_exactly(scheme: Scheme, objective: Objective, index: int) -> tuple[Points, Points]:
    """Returns what declarer and each defender get for the outcome with this index.

    The index after the last outcome is the deal thrown in, which pays the dealer and each of the others.
    """
    is_thrown_in = index == len(OUTCOMES)
    declarer, defender = (
        scheme.thrown_in if is_thrown_in else (scheme.declarer[index], scheme.defender[index])
    )
    if objective == "margin":
        return declarer - defender, Fraction(defender - declarer, 2)
    return declarer, defender


def pay_outcomes(scheme: Scheme, objective: Objective = "points") -> NDArray[np.float64]:
    """Returns what declarer and each defender get, by outcome, with the deal thrown in last."""
    return _round_table(scheme, objective).copy()


@lru_cache(64)
def _round_table(scheme: Scheme, objective: Objective) -> NDArray[np.float64]:
    own, other = map(scheme.add_terms, ROLES)
    if objective == "margin":
        lead = np.array(own.combine(operator.sub, other).list_floats(len(OUTCOMES)))
        paid = np.column_stack([lead, 0 - lead / 2])
    else:
        paid = np.column_stack([it.list_floats(len(OUTCOMES)) for it in (own, other)])
    return np.vstack([paid, np.array(pay_exactly(scheme, objective, len(OUTCOMES)), float)])


def _list_payoffs(scheme: Scheme, objective: Objective) -> list[tuple[Points, Points]]:
    return [pay_exactly(scheme, objective, index) for index in range(len(OUTCOMES) + 1)]


class Normalised(NamedTuple):
    """By outcome, declarer and each defender get `offset + unit * table`."""

    table: list[list[float]]
    unit: float
    offset: float


def normalise_payoffs(scheme: Scheme, objective: Objective) -> Normalised:
    """Takes off what every contract pays everyone, and scales the rest to at most 1 in size.

    The arithmetic is exact, so schemes that differ only in those two ways give the same table to the last
    bit. A solver would otherwise break its ties by the rounding, and could reach another equilibrium.
    """
    payoffs = np.array(_list_payoffs(scheme, objective), object)
    offset = 0 if payoffs[-1].any() else max(payoffs[:-1].min(), 0)
    payoffs[:-1] -= offset
    unit = Fraction(np.abs(payoffs).max() or 1)
    return Normalised((payoffs / unit).astype(float).tolist(), float(unit), float(offset))


def pay_roles(scheme: Scheme, objective: Objective = "points") -> NDArray[np.float64]:
    """Returns what declarer and each defender get, by result. A deal thrown in has neither."""
    return np.vstack([*[pay_outcomes(scheme, objective)[:-1]] * len(Seat), [0, 0]])


def pay_seats(scheme: Scheme) -> NDArray[np.float64]:
    """Returns the points of North, East and West, by result. North deals the one that is thrown in."""
    return pay_players(pay_outcomes(scheme))


def pay_players(by_role: NDArray[np.float64]) -> NDArray[np.float64]:
    """Turns payoffs by outcome and role into payoffs by result and seat."""
    blocks = [by_role[:, [int(seat != declarer) for seat in Seat]] for declarer in Seat]
    return np.vstack([*(block[:-1] for block in blocks), blocks[Seat.N][-1]])
