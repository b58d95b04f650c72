"""Suits, seats, cards and hands. This module needs no numpy, so that quick commands can import it.

A card is `16 * suit + rank`, with ranks from 0 (the two) to 12 (the ace). A hand is an integer with one bit
for each card. A deal is four hands: North, East, West and the dummy.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache


class Strain(IntEnum):
    """The strains are in bidding order. The first four are the suits."""

    C = 0
    D = 1
    H = 2
    S = 3
    NT = 4


class Seat(IntEnum):
    """The three players sit clockwise in this order."""

    N = 0
    E = 1
    W = 2


DUMMY = 3
HAND_NAMES = ("north", "east", "west", "dummy")
SEATS = "NEWS"
"""This is where each of those hands sits in a file of deals. The dummy is South."""
PLAYER_NAMES = HAND_NAMES[:DUMMY]
SUITS = tuple(Strain)[:4]
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
STRAIN_NAMES = (*SUIT_NAMES, "no trump")
SUIT_SYMBOLS = "♣♦♥♠"
HAND_FEATURES = ("hcp", *reversed(SUIT_NAMES))
FEATURE_COLUMNS = tuple(f"{hand}_{feature}" for hand in HAND_NAMES for feature in HAND_FEATURES)
"""These columns of the `deals` dataset follow from the cards."""
RANKS = "23456789TJQKA"
SUIT_WIDTH = 16
WHOLE_SUIT = (1 << len(RANKS)) - 1
DECK = tuple(SUIT_WIDTH * suit + rank for suit in SUITS for rank in range(len(RANKS)))
_SPADES_FIRST = tuple(SUIT_WIDTH * suit for suit in reversed(SUITS))


def order_of_play(declarer: int) -> tuple[int, int, int, int]:
    """Returns the hands clockwise from declarer, once the dummy has moved opposite. The second one leads."""
    return declarer, (declarer + 1) % 3, DUMMY, (declarer + 2) % 3


_FROM_NORTH = order_of_play(Seat.N.value)


def holds_card(hand: int, card: int) -> bool:
    return bool((hand >> card) & 1)


def mask_rank(rank: str) -> int:
    """Returns the hand that holds the four cards of a rank, such as `J`."""
    return sum(1 << (SUIT_WIDTH * suit + RANKS.index(rank)) for suit in SUITS)


def format_card(card: int) -> str:
    """Writes the suit, then the rank, as PBN has it: `SA`, `D7`."""
    suit, rank = divmod(card, SUIT_WIDTH)
    return Strain(suit).name + RANKS[rank]


@cache
def format_holding(ranks: int) -> str:
    """Writes one suit's cards from the top down: `AKQ52`."""
    return "".join(RANKS[rank] for rank in reversed(range(len(RANKS))) if holds_card(ranks, rank))


def format_hand(hand: int) -> str:
    """Writes PBN text, spades first: `AKQ52.J4.T98.763`."""
    return ".".join([format_holding((hand >> shift) & WHOLE_SUIT) for shift in _SPADES_FIRST])


def format_deal(hands: Sequence[int]) -> str:
    """Writes PBN text, clockwise from North, with the dummy as South."""
    return "N:" + " ".join([format_hand(int(hands[hand])) for hand in _FROM_NORTH])
