"""The simulation deals, bids and plays rounds, with every seat making the best bid."""

from itertools import product

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.cards.deck import DECK, SUIT_WIDTH, format_card
from oddtrick.cards.shuffle import draw_cards
from oddtrick.engines.oh_hell.one_card import Solver
from oddtrick.studies.one_card.settings import Rules
from oddtrick.utils.jit import compiled

_CARD_NAMES = {card: format_card(card) for card in DECK}


def make_policy(players: int, rules: Rules) -> NDArray[np.int8]:
    """Indexes the bids by history (as binary digits after a leading 1), trump or not, and relative rank."""
    solver, policy = Solver(players, rules.scores), np.zeros((2**players, 2, 13), np.int8)
    for bids, card in product(solver.list_histories(), solver.cards):
        history = int("".join(map(str, (1, *bids))), 2)
        policy[history, int(card.is_trump), card.relative_rank] = solver.bid(card, bids, rules.hook)
    return policy


@compiled
def play_rounds(
    players: int, policy: NDArray[np.int8], seed: int, start: int, stop: int
) -> tuple[NDArray[np.uint8], NDArray[np.int8], NDArray[np.int8]]:
    """Returns each round's cards (the turned one first), its bids, and the winning seat, from 0."""
    cards = np.empty((stop - start, players + 1), np.uint8)
    bids = np.empty((stop - start, players), np.int8)
    winners = np.empty(stop - start, np.int8)
    deck = np.empty(52, np.uint8)
    for row in range(stop - start):
        # Each table size has a stream of its own; bridge has stream 0.
        draw_cards(deck, players + 1, seed, players, start + row)
        cards[row, 0] = deck[0]
        trumps, turned, led = deck[0] // SUIT_WIDTH, deck[0] % SUIT_WIDTH, deck[1] // SUIT_WIDTH
        history, best = 1, -1
        for seat in range(players):
            cards[row, seat + 1] = deck[seat + 1]
            suit, rank = deck[seat + 1] // SUIT_WIDTH, deck[seat + 1] % SUIT_WIDTH
            is_trump = np.int64(suit == trumps)
            bid = policy[history, is_trump, rank - (is_trump & (turned < rank))]
            bids[row, seat] = bid
            history = 2 * history + bid
            strength = (2 * is_trump + (suit == led)) * SUIT_WIDTH + rank
            if strength > best:
                best, winners[row] = strength, seat
    return cards, bids, winners


def simulate_rounds(players: int, rules: Rules, seed: int, start: int, stop: int) -> pl.DataFrame:
    """Returns a row for each round and seat."""
    cards, bids, winners = play_rounds(players, make_policy(players, rules), seed, start, stop)
    own, turned = cards[:, 1:].ravel(), np.repeat(cards[:, 0], players)
    rounds = pl.DataFrame(
        {
            "round_id": np.repeat(np.arange(start, stop), players),
            "seat": np.tile(np.arange(1, players + 1), stop - start),
            "card": own,
            "rank": own.astype(np.int32) % SUIT_WIDTH + 2,
            "turned": turned,
            "is_trump": own // SUIT_WIDTH == turned // SUIT_WIDTH,
            "won": (winners[:, None] == np.arange(players)).ravel(),
            "bid": bids.ravel(),
        }
    )
    is_right = pl.col("bid") == pl.col("won").cast(pl.Int8)
    reward = rules.bonus + pl.col("bid").cast(pl.Float64) * rules.trick
    return rounds.with_columns(
        pl.col("card", "turned").replace_strict(_CARD_NAMES),
        players=pl.lit(players),
        score=pl.when(is_right).then(reward).otherwise(rules.miss),
    )
