"""The game's chances, as integer counts of hand types and tricks. They add up over any split of the deals.

Counts are indexed by the types of declarer, the next player and the remaining one, then strain and tricks.
Each deal is counted for all three declarers and under all 24 renamings of the suits, since each of those is
a deal just as likely, whose tricks are already known.
"""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.outcomes import TRICK_COUNTS
from oddtrick.cards.deck import DUMMY, SUIT_WIDTH, SUITS, Seat, Strain
from oddtrick.cards.features import count_suit_lengths
from oddtrick.studies.equilibrium.hand_types import find_bands, find_shapes, make_hands
from oddtrick.studies.equilibrium.settings import SHAPES, HandTypes
from oddtrick.utils.jit import compiled

Counts = NDArray[np.int64]
# Row r says which old strain each new one was.
_RENAMINGS = np.array([[*suits, Strain.NT] for suits in permutations(SUITS)])
SYMMETRIES = len(_RENAMINGS) * len(Seat)
"""Each deal is counted this many times."""


def shape_counts(types: int) -> tuple[int, ...]:
    return (types, types, types, len(Strain), len(TRICK_COUNTS))


def count_deals(
    deals: NDArray[np.int64], tricks: NDArray[np.int8], types: HandTypes, bidding: Bidding
) -> Counts:
    """`tricks` is by deal, declarer and strain."""
    hands = deals[:, :DUMMY]
    lengths = count_suit_lengths(hands).astype(np.int64)
    # A shape depends only on the lengths of the suits, so one hand with each pattern of lengths will do.
    shifts = SUIT_WIDTH * np.arange(len(SUITS))
    _, examples, patterns = np.unique(
        (lengths << shifts).sum(axis=-1).ravel(), return_index=True, return_inverse=True
    )
    renamed = lengths.reshape(-1, len(SUITS))[examples][:, _RENAMINGS[:, : len(SUITS)]]
    shapes = find_shapes(make_hands(renamed), types, bidding)

    counts = np.zeros(shape_counts(types.count), np.int64)
    bands = find_bands(hands, types, bidding) * len(SHAPES[types.shape])
    _add_symmetries(
        counts, bands, patterns.reshape(hands.shape), shapes, np.ascontiguousarray(tricks, np.int8)
    )
    return counts


@compiled
def _add_symmetries(
    counts: Counts,
    bands: NDArray[np.intp],
    patterns: NDArray[np.intp],
    shapes: NDArray[np.int64],
    tricks: NDArray[np.int8],
) -> None:
    held = np.empty(3, np.int64)
    for deal in range(len(tricks)):
        for renaming in range(len(_RENAMINGS)):
            for seat in range(3):
                held[seat] = bands[deal, seat] + shapes[patterns[deal, seat], renaming]
            for seat in range(3):
                for strain in range(tricks.shape[2]):
                    taken = tricks[deal, seat, _RENAMINGS[renaming, strain]]
                    counts[held[seat], held[(seat + 1) % 3], held[(seat + 2) % 3], strain, taken] += 1


def count_types(counts: Counts) -> Counts:
    """Returns the counts by the types of the three players, clockwise from any of them."""
    return np.einsum("abct->abc", counts[:, :, :, Strain.NT])  # several times as fast as `sum` on short rows


def count_sample(counts: Counts) -> int:
    """Returns how many deals were counted."""
    return int(count_types(counts).sum()) // SYMMETRIES
