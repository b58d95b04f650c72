"""The rules of a round, for many rounds at once that have the same numbers of players and cards.

Seats count from 0, who bids first and leads, so the last seat deals. A *move* is a bid or a card.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddtrick.cards.deck import DECK, SUIT_WIDTH, WHOLE_SUIT, Strain
from oddtrick.engines.oh_hell.limits import leaves_a_card

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
NONE = -1
"""This stands for a bid that is not yet made, or for no card."""
CARDS = np.array(DECK)
PACK = sum(1 << card for card in DECK)
NO_TRUMPS = Strain.NT.value


class Turn(NamedTuple):
    """This is how far the rounds of a batch have got, which is the same for all."""

    players: int
    cards: int
    """So many were dealt to each player."""
    has_trumps: bool
    hook: bool
    made: int
    """So many moves have been made."""

    @property
    def is_bidding(self) -> bool:
        return self.made < self.players

    @property
    def place(self) -> int:
        """Counts the players who have already bid, or played to this trick."""
        return self.made % self.players

    @property
    def later(self) -> int:
        """Counts those who have yet to, after this one."""
        return self.players - 1 - self.place

    @property
    def tricks_left(self) -> int:
        """This includes the trick in progress."""
        return self.cards - max(self.made // self.players - 1, 0)

    @property
    def unseen(self) -> int:
        """Counts the cards that the player on turn has not seen."""
        return len(DECK) - self.has_trumps - self.tricks_left - max(self.made - self.players, 0)


class View(NamedTuple):
    """This is all that the player on turn knows, with a row for each round. No player is given more."""

    turn: Turn
    seat: Ints
    hand: Ints
    trumps: Ints
    seen: Ints
    """These are the turned card and the cards played."""
    led: Ints
    """This is the suit that was led to the trick in progress."""
    best: Ints
    """This card is winning that trick."""
    winner: Ints
    """This seat played it."""
    bids: Ints
    won: Ints
    voids: Ints
    """Each seat has a bit for each suit that it has failed to follow."""

    @property
    def unseen(self) -> Ints:
        return PACK ^ (self.hand | self.seen)

    @property
    def barred(self) -> Ints:
        """Returns the bid that the hook forbids, or a negative number."""
        if self.turn.hook and self.turn.made == self.turn.players - 1:
            return self.turn.cards - self.bids[:, :-1].sum(axis=1)
        return np.full(len(self.hand), NONE)

    @property
    def legal(self) -> Ints:
        """Returns a bit for each move that may be made."""
        if self.turn.is_bidding:
            barred = self.barred
            return (2 << self.turn.cards) - 1 ^ (barred >= 0) << np.maximum(barred, 0)
        if self.turn.place == 0:
            return self.hand
        following = self.hand & WHOLE_SUIT << SUIT_WIDTH * self.led
        return np.where(following, following, self.hand)

    def take(self, rows: Ints) -> "View":
        return View(self.turn, *(column.take(rows, axis=0) for column in self[1:]))


Strategy = Callable[[View], Ints]
"""It returns a move for each round."""


class Rounds:
    def __init__(self, hands: Ints, turned: Ints, hook: bool) -> None:
        """`hands` has a column for each seat. A card is `turned` in every round, or in none."""
        count, self.players = hands.shape
        self.dealt, self.turned, self.hook = hands, turned, hook
        self.cards = int(hands[0, 0]).bit_count()
        self.trumps = np.where(turned == NONE, NO_TRUMPS, turned // SUIT_WIDTH)
        self.moves: list[Ints] = []
        self.seats: list[Ints] = []
        """These made the `moves`."""
        self.bids = np.full_like(hands, NONE)
        self.won, self._voids = np.zeros_like(hands), np.zeros_like(hands)
        self.winning_cards = np.zeros_like(turned)
        self._rows, self._seat = np.arange(count), np.zeros(count, np.int64)
        self._seen = np.where(turned == NONE, 0, 1 << np.maximum(turned, 0))
        self._led = self._best = self._winner = np.full(count, NONE)

    @property
    def is_over(self) -> bool:
        return len(self.moves) == self.players * (self.cards + 1)

    def view(self) -> View:
        hand = self.dealt[self._rows, self._seat] & ~self._seen
        trick = self._led, self._best, self._winner
        public = self.trumps, self._seen, *trick, self.bids.copy(), self.won.copy(), self._voids.copy()
        turn = Turn(self.players, self.cards, bool(self.turned[0] != NONE), self.hook, len(self.moves))
        return View(turn, self._seat, hand, *public)

    def move(self, moves: Ints) -> None:
        """Makes a move in each round, which must be legal."""
        turn, seat = len(self.moves), self._seat
        self.moves.append(moves)
        self.seats.append(seat)
        self._seat = (seat + 1) % self.players
        if turn < self.players:
            self.bids[:, turn] = moves
            return
        suit = moves // SUIT_WIDTH
        self._seen = self._seen | 1 << moves
        if turn % self.players == 0:
            self._led, self._best, self._winner = suit, moves, seat
            return
        self._voids[self._rows, seat] |= (suit != self._led) << self._led
        wins = beats(moves, self._best, self.trumps)
        self._best, self._winner = np.where(wins, moves, self._best), np.where(wins, seat, self._winner)
        if (turn + 1) % self.players == 0:
            self._seat = self._winner
            self.won[self._rows, self._seat] += 1
            self.winning_cards |= 1 << self._best
            self._led = self._best = self._winner = np.full(len(moves), NONE)

    def finish(self, strategy: Strategy) -> "Rounds":
        while not self.is_over:
            self.move(strategy(self.view()))
        return self


def list_cards(hands: Ints) -> tuple[Ints, Ints]:
    """Returns the row and the card of every card in these hands, in order."""
    bits = np.unpackbits(hands.astype("<i8").view(np.uint8), bitorder="little")
    (found,) = bits.view(np.bool_).nonzero()
    return found >> 6, found & 63


def beats(card: Ints, best: Ints, trumps: Ints) -> NDArray[np.bool_]:
    suit = card // SUIT_WIDTH
    return np.where(suit == best // SUIT_WIDTH, card > best, suit == trumps)


def deal_rounds(
    players: int, cards: int, has_trumps: bool, seed: int, stream: int, span: range
) -> tuple[Ints, Ints]:
    """Returns the hands and the turned cards. A round depends only on the seed, the stream and its index.

    The pack is sorted by 52 words of Philox4x64, whose output numpy keeps the same in every release.
    """
    generator = np.random.Philox(key=np.array([seed, stream], np.uint64), counter=len(DECK) // 4 * span.start)
    packs = CARDS[generator.random_raw((len(span), len(DECK))).argsort(axis=1)]
    hands = (1 << packs[:, : players * cards]).reshape(-1, players, cards).sum(axis=2)
    is_turned = has_trumps and leaves_a_card(players, cards)
    return hands, packs[:, -1].copy() if is_turned else np.full(len(span), NONE)


def share_table(usual: Strategy, other: Strategy, seats: Ints) -> Strategy:
    """Returns the strategy of a table at which one seat of each round plays in another way."""

    def choose(view: View) -> Ints:
        moves, is_other = np.empty_like(view.seat), view.seat == seats
        for strategy, is_used in ((usual, ~is_other), (other, is_other)):
            if len(rows := np.flatnonzero(is_used)):
                moves[rows] = strategy(view.take(rows))
        return moves

    return choose
