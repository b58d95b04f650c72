"""How the missing cards of a suit divide between two hands of 13."""

from fractions import Fraction
from math import comb


def list_splits(missing: int) -> list[tuple[int, int, Fraction]]:
    """West's cards, East's cards, and the chance."""
    return [
        (west, missing - west, Fraction(comb(13, west) * comb(13, missing - west), comb(26, missing)))
        for west in range(missing + 1)
    ]
