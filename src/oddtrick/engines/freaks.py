"""Freak deals are so unlike those that the fast engine learnt from that it can be many tricks out."""

import numpy as np
from numpy.typing import NDArray

from oddtrick.cards.features import count_suit_lengths, measure_freakness
from oddtrick.engines.protocol import Deals

# Each pair is a deal's total freakness and a suit's length, either of which makes a freak.
_UNUSUAL, _EXTREME = (24, 9), (34, 10)
_RANDOM_SHARE = 0.05
"""About 1.5% of random deals are unusual."""


def find_freaks(deals: Deals) -> NDArray[np.bool_]:
    """Marks the deals that should be solved exactly.

    If no more are unusual than chance would make, only the extreme ones are marked, since solving the others
    would take ten times as long as playing all the rest.
    """
    freakness, longest = measure_freakness(deals).sum(axis=1), count_suit_lengths(deals).max(axis=(1, 2))
    unusual, extreme = ((freakness >= least) | (longest >= length) for least, length in (_UNUSUAL, _EXTREME))
    return unusual if unusual.sum() > _RANDOM_SHARE * len(deals) else extreme
