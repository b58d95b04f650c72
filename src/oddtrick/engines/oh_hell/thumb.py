"""The rule of thumb for bidding: add up points for the cards and the earlier bids, and bid one for every ten.

The points depend on the table size, on the size of the hand, and on whether there are trumps.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from oddtrick.cards.deck import DECK, RANKS, SUIT_WIDTH, SUITS, WHOLE_SUIT
from oddtrick.engines.oh_hell.limits import PLAYER_COUNTS
from oddtrick.engines.oh_hell.rounds import Ints, View

FILE = Path(__file__).with_suffix(".npz")
POINTS_A_TRICK = 10
HAND_SIZES = (range(1, 2), range(2, 3), range(3, 5), range(5, 8), range(8, 11), range(11, 14), range(14, 18))
_TRUMPS = {
    "Ace of trumps": "A",
    "King of trumps": "K",
    "Queen of trumps": "Q",
    "Jack or ten of trumps": "JT",
    "Trump from 9 to 6": "9876",
    "Trump from 5 to 2": "5432",
}
_PLAIN = {"Plain ace": "A", "Plain king": "K", "Plain queen or jack": "QJ"}
TERMS = (
    "Start with",
    *_TRUMPS,
    *_PLAIN,
    "You bid first",
    "Each player who has bid",
    "Each trick that they bid",
)
TRUMP_TERMS = slice(1, 1 + len(_TRUMPS))
PLAIN_TERMS = slice(TRUMP_TERMS.stop, TRUMP_TERMS.stop + len(_PLAIN))
SHAPE = 2, len(PLAYER_COUNTS), len(HAND_SIZES), len(TERMS)
_EVERY_SUIT = sum(1 << SUIT_WIDTH * suit for suit in SUITS)


class RuleOfThumb(NamedTuple):
    points: Ints
    """This is indexed by whether there are trumps, table size, hand size and term."""

    def look_up(self, players: int, cards: int, has_trumps: bool) -> Ints:
        """Returns the points for each of the `TERMS`."""
        size = next(index for index, sizes in enumerate(HAND_SIZES) if cards in sizes)
        return self.points[int(has_trumps), PLAYER_COUNTS.index(players), size]

    def bid(self, view: View) -> Ints:
        points = count_terms(view) @ self.look_up(*view.turn[:3])
        return convert_points(points, view.turn.cards, view.barred)


@cache
def load_rule() -> RuleOfThumb:
    with np.load(FILE) as stored:
        return RuleOfThumb(stored["points"].astype(np.int64))


def save_rule(rule: RuleOfThumb, path: Path = FILE) -> None:
    np.savez_compressed(path, points=rule.points.astype(np.int8))


def list_hand_sizes(players: int, has_trumps: bool) -> list[range]:
    """Returns the groups of hand sizes, cut to what the pack allows."""
    most = (len(DECK) - has_trumps) // players
    return [range(sizes.start, min(sizes.stop, most + 1)) for sizes in HAND_SIZES if sizes.start <= most]


def count_terms(view: View) -> Ints:
    """Returns a column for each of the `TERMS`."""
    trump_suit = np.where(view.turn.has_trumps, WHOLE_SUIT << SUIT_WIDTH * (view.trumps % len(SUITS)), 0)
    cards = [
        np.bitwise_count(held & _EVERY_SUIT * sum(1 << RANKS.index(rank) for rank in ranks))
        for held, groups in ((view.hand & trump_suit, _TRUMPS), (view.hand & ~trump_suit, _PLAIN))
        for ranks in groups.values()
    ]
    heard = view.bids[:, : view.turn.made].sum(axis=1)
    return np.column_stack([np.ones_like(heard), *cards, view.seat == 0, view.seat, heard])


def convert_points(points: Ints, cards: int | Ints, barred: Ints) -> Ints:
    """A bid that the hook bars goes up if 5 points or more are left over, and otherwise down."""
    bids = np.clip(points // POINTS_A_TRICK, 0, cards)
    goes_up = (bids == 0) | ((2 * (points - POINTS_A_TRICK * bids) >= POINTS_A_TRICK) & (bids < cards))
    return bids + (bids == barred) * (2 * goes_up - 1)
