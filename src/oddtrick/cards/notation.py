"""Cards and hands as people type them."""

import re

from oddtrick.cards.deck import RANKS, SUIT_SYMBOLS, SUIT_WIDTH, SUITS
from oddtrick.errors import InputError, quote

_LETTERS = "".join(suit.name for suit in SUITS)
# Phones add a variation selector to a suit symbol.
_SYMBOLS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", _LETTERS * 2, "\ufe0e\ufe0f")


def spell_plainly(text: str) -> str:
    """In capitals, with letters for suit symbols and T for 10."""
    return text.translate(_SYMBOLS).upper().replace("10", "T")


def parse_card(text: str) -> int:
    """Suit and rank in either order: `SQ`, `qs`, `10♥`."""
    letters = re.sub(r"\s", "", spell_plainly(text))
    for suit, rank in zip(letters, reversed(letters), strict=True):
        if len(letters) == 2 and suit in _LETTERS and rank in RANKS:
            return SUIT_WIDTH * _LETTERS.index(suit) + RANKS.index(rank)
    raise InputError(
        f"{quote(text)} is not a card. Give a suit (S, H, D, C) and a rank, as in SQ, H7 or 10d."
    )
