"""Suits, seats, cards and hands. Free of numpy, so that quick commands can import it.

A card is `16 * suit + rank`, with ranks from 0 (the two) to 12 (the ace). A hand is an integer with one bit
for each card. A deal is four hands: North, East, West and the dummy.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache


class Strain(IntEnum):
    """In bidding order. The first four are the suits."""

    C = 0
    D = 1
    H = 2
    S = 3
    NT = 4


class Seat(IntEnum):
    """The three players, clockwise."""

    N = 0
    E = 1
    W = 2


DUMMY = 3
HAND_NAMES = ("north", "east", "west", "dummy")
SEATS = "NEWS"
"""Where each of those hands sits in a file of deals. The dummy is South."""
PLAYER_NAMES = HAND_NAMES[:DUMMY]
SUITS = tuple(Strain)[:4]
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = "♣♦♥♠"
RANKS = "23456789TJQKA"
SUIT_WIDTH = 16
WHOLE_SUIT = (1 << len(RANKS)) - 1
DECK = tuple(SUIT_WIDTH * suit + rank for suit in SUITS for rank in range(len(RANKS)))
_SPADES_FIRST = tuple(SUIT_WIDTH * suit for suit in reversed(SUITS))


def order_of_play(declarer: int) -> tuple[int, int, int, int]:
    """The hands clockwise from declarer, once the dummy has moved opposite. The second one leads."""
    return declarer, (declarer + 1) % 3, DUMMY, (declarer + 2) % 3


_FROM_NORTH = order_of_play(Seat.N.value)


def format_card(card: int) -> str:
    """Suit, then rank, as PBN has it: `SA`, `D7`."""
    suit, rank = divmod(card, SUIT_WIDTH)
    return Strain(suit).name + RANKS[rank]


@cache
def format_holding(ranks: int) -> str:
    """One suit's cards from the top down: `AKQ52`."""
    return "".join(RANKS[rank] for rank in reversed(range(len(RANKS))) if ranks >> rank & 1)


def format_hand(hand: int) -> str:
    """PBN text, spades first: `AKQ52.J4.T98.763`."""
    return ".".join([format_holding(hand >> shift & WHOLE_SUIT) for shift in _SPADES_FIRST])


def format_deal(hands: Sequence[int]) -> str:
    """PBN text, clockwise from North, with the dummy as South."""
    return "N:" + " ".join([format_hand(int(hands[hand])) for hand in _FROM_NORTH])
