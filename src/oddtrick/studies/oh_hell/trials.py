"""A *trial* plays the same deals again with one thing changed: the scoring, the hook, or who is at the table.

The trials of a game are one row of a frame. A trial's column lists bid × `BASE` + tricks for each round and
seat, and a column for each size of table and hand has the cards that took tricks in further rounds.
"""

from collections.abc import Mapping
from functools import partial

import numpy as np
import polars as pl

from oddtrick.cards.deck import DECK
from oddtrick.engines.oh_hell.casual import CasualPlayer
from oddtrick.engines.oh_hell.limits import MAX_CARDS, PLAYER_COUNTS
from oddtrick.engines.oh_hell.player import StrongPlayer
from oddtrick.engines.oh_hell.rounds import Floats, Ints, Rounds, Strategy, deal_rounds
from oddtrick.engines.oh_hell.thumb import load_rule
from oddtrick.studies.oh_hell.games import MakePlayer, play_rounds
from oddtrick.studies.oh_hell.scorings import tabulate_scoring
from oddtrick.studies.oh_hell.settings import Rules

BASE = MAX_CARDS + 1
ALL_STRONG, ONE_STRONG, ONE_CASUAL, ONE_BY_THUMB = "all strong", "one strong", "one casual", "one by thumb"
OTHER_HOOK = "other hook"
"""All are strong, and play the hook if the rules do not, or the reverse."""
_HAND_SIZES = 1, 3, 7, 10
SIZES = [
    (players, cards) for players in PLAYER_COUNTS for cards in _HAND_SIZES if players * cards < len(DECK)
]
"""What each card is worth is measured with these numbers of players and cards."""
_FIRST_STREAM = 2**34


def _bid_by_thumb(scores: Floats) -> Strategy:
    strong = StrongPlayer(scores)
    return lambda view: load_rule().bid(view) if view.turn.is_bidding else strong(view)


_LINEUPS: dict[str, tuple[MakePlayer, MakePlayer | None]] = {
    ALL_STRONG: (StrongPlayer, None),
    ONE_STRONG: (CasualPlayer, partial(StrongPlayer, others_by_thumb=True)),
    OTHER_HOOK: (StrongPlayer, None),
    ONE_BY_THUMB: (StrongPlayer, _bid_by_thumb),
    ONE_CASUAL: (StrongPlayer, CasualPlayer),
}


def name_trial(trial: str, scoring: str) -> str:
    return f"{trial}: {scoring}"


def name_size(players: int, cards: int) -> str:
    return f"winning cards: {players} x {cards}"


def deal_size(players: int, cards: int, rules: Rules, seed: int, span: range) -> tuple[Ints, Ints]:
    """Small hands get several rounds for each game of the span, so that each card is seen about as often."""
    repeats, stream = max(_HAND_SIZES) // cards, _FIRST_STREAM + BASE * players + cards
    return deal_rounds(
        players, cards, rules.trumps, seed, stream, range(repeats * span.start, repeats * span.stop)
    )


def play_trials(rules: Rules, scorings: Mapping[str, str], seed: int, span: range) -> pl.DataFrame:
    chosen, columns = rules.choose_scoring(scorings), {"game_id": np.array(span)}
    for scoring, formula in scorings.items():
        for trial in _LINEUPS if scoring == chosen else (ALL_STRONG, ONE_STRONG):
            played = rules.model_copy(update={"hook": rules.hook ^ (trial == OTHER_HOOK)})
            outcomes = np.empty((len(rules.rounds), len(span), rules.players), np.int16)
            for indices, rounds in play_rounds(played, formula, seed, span, *_LINEUPS[trial]):
                outcomes[indices] = (rounds.bids * BASE + rounds.won).reshape(len(indices), len(span), -1)
            columns[name_trial(trial, scoring)] = outcomes.swapaxes(0, 1).reshape(len(span), -1)
    for players, cards in SIZES:
        player = StrongPlayer(np.array(tabulate_scoring(scorings[chosen], cards)))
        rounds = Rounds(*deal_size(players, cards, rules, seed, span), rules.hook).finish(player)
        columns[name_size(players, cards)] = rounds.winning_cards.reshape(len(span), -1)
    return pl.DataFrame(columns)
