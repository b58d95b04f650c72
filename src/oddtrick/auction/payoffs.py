"""What each result pays under a scheme, as arrays."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from oddtrick.auction.schemes import Scheme
from oddtrick.cards.deck import Seat

Objective = Literal["points", "margin"]
OBJECTIVES: tuple[Objective, ...] = ("points", "margin")


def pay_outcomes(scheme: Scheme, objective: Objective = "points") -> NDArray[np.float64]:
    """By outcome, what declarer and each defender get. Margin is own points less the mean of the others'."""
    payoffs = list(zip(scheme.declarer, scheme.defender, strict=True))
    if objective == "margin":
        lead = np.array([declarer - defender for declarer, defender in payoffs], float)
        return np.column_stack([lead, -lead / 2 + 0.0])
    return np.array(payoffs, float)


def pay_roles(scheme: Scheme, objective: Objective = "points") -> NDArray[np.float64]:
    """By result, what declarer and each defender get."""
    return np.vstack([*[pay_outcomes(scheme, objective)] * len(Seat), [0, 0]])


def pay_seats(scheme: Scheme) -> NDArray[np.float64]:
    """By result, the points of North, East and West."""
    points = pay_outcomes(scheme)
    blocks = [points[:, [int(seat != declarer) for seat in Seat]] for declarer in Seat]
    return np.vstack([*blocks, [0, 0, 0]])
