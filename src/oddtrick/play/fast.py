"""The fast engine: plays every card of a deal, seeing all four hands."""

import numpy as np
from numpy.typing import NDArray

from oddtrick.cards.deck import DUMMY, SUIT_WIDTH, WHOLE_SUIT
from oddtrick.jit import compiled, inlined


@inlined
def _beats(card: int, best: int, strain: int) -> bool:
    return card > best if card >> 4 == best >> 4 else card >> 4 == strain


@compiled
def _play(deal: NDArray[np.int64], declarer: int, strain: int, cards: NDArray[np.int8]) -> int:
    """Leads high, wins as cheaply as it can, and otherwise plays low."""
    hands = np.array([deal[declarer], deal[(declarer + 1) % 3], deal[DUMMY], deal[(declarer + 2) % 3]])
    winner, tricks = 1, 0
    for trick in range(13):
        leader, best, led = winner, 0, 0
        for place in range(4):
            seat = (leader + place) % 4
            legal = hands[seat] & led or hands[seat]
            chosen, merit = 0, -99
            for card in range(64):
                if legal >> card & 1:
                    wins = (seat ^ winner) & 1 and _beats(card, best, strain)
                    score = card & 15 if place == 0 else 16 * wins - (card & 15)
                    if score > merit:
                        chosen, merit = card, score
            if place == 0 or _beats(chosen, best, strain):
                best, winner = chosen, seat
            led = led or WHOLE_SUIT << SUIT_WIDTH * (chosen >> 4)
            hands[seat] ^= 1 << chosen
            cards[4 * trick + place] = chosen
        tricks += winner % 2 == 0
    return tricks


@compiled
def play_deals(deals: NDArray[np.int64]) -> NDArray[np.int8]:
    """Declarer's tricks, by deal, declarer and strain."""
    tricks = np.empty((len(deals), 3, 5), np.int8)
    cards = np.empty(52, np.int8)
    for row in range(len(deals)):
        for declarer in range(3):
            for strain in range(5):
                tricks[row, declarer, strain] = _play(deals[row], declarer, strain, cards)
    return tricks


def play_cards(hands: NDArray[np.int64], declarer: int, strain: int) -> NDArray[np.int8]:
    """The 52 cards in the order played."""
    cards = np.empty(52, np.int8)
    _play(np.asarray(hands, np.int64), int(declarer), int(strain), cards)
    return cards
