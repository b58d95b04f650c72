"""The casual player bids by the rule of thumb, and plays each trick as it comes, with no memory or plan."""

import numpy as np

from oddtrick.cards.deck import SUIT_WIDTH
from oddtrick.engines.oh_hell.network import find_best, find_overtrick_sign
from oddtrick.engines.oh_hell.rounds import Floats, Ints, View, beats, list_cards
from oddtrick.engines.oh_hell.thumb import load_rule

PLAY_RULES = (
    "While you need tricks, lead your highest card, and try to win: with your highest card of the suit, "
    "or else your lowest trump that wins. If you cannot, play your lowest card.",
    "Once you have enough, lead your lowest card, and play your highest card that loses. If none does, play "
    "your lowest, or your highest when you are last.",
    "Count any trump as higher than any other card.",
)


class CasualPlayer:
    """It follows `PLAY_RULES`. Past its bid it takes tricks again, if the `scores` pay for them."""

    def __init__(self, scores: Floats) -> None:
        self._wants_overtricks = find_overtrick_sign(scores) > 0

    def __call__(self, view: View) -> Ints:
        if view.turn.is_bidding:
            return load_rule().bid(view)
        rows, cards = list_cards(view.legal)
        need, trumps = (view.bids - view.won)[rows, view.seat[rows]], view.trumps[rows]
        wants = (need > 0) | (need < 0) & self._wants_overtricks
        height = cards % SUIT_WIDTH + SUIT_WIDTH * (cards // SUIT_WIDTH == trumps)
        if view.turn.place == 0:
            return cards[find_best(rows, np.where(wants, 1.0, -1.0) * height)]
        wins, follows = beats(cards, view.best[rows], trumps), cards // SUIT_WIDTH == view.led[rows]
        goes_high = np.where(wants, wins & follows, ~wins | (view.turn.later == 0))
        return cards[find_best(rows, 100.0 * (wins == wants) + np.where(goes_high, height, -height))]
