"""Whole games. Each round is played for its own points, so the rounds of one size are played as one batch.

Players count from 0, who bids first in the first round. The deal passes to the left.
"""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from oddtrick.cards.deck import DECK, format_card, format_hand
from oddtrick.engines.oh_hell.player import StrongPlayer
from oddtrick.engines.oh_hell.rounds import NONE, Floats, Ints, Rounds, Strategy, deal_rounds, share_table
from oddtrick.studies.oh_hell.scorings import tabulate_scoring
from oddtrick.studies.oh_hell.settings import Rules

MakePlayer = Callable[[Floats], Strategy]
"""It is given the scores by bid and tricks."""
_FIRST_STREAM = 2**33
"""Each round of a game has a stream of its own, beyond those of the other studies and of training."""
_CARD_NAMES = {card: format_card(card) for card in DECK}


def find_seats(player: Ints, round_index: Ints | int, players: int) -> Ints:
    return (player - round_index) % players


def play_rounds(
    rules: Rules, formula: str, seed: int, span: range, usual: MakePlayer, odd: MakePlayer | None = None
) -> Iterator[tuple[Ints, Rounds]]:
    """Yields the indices of the rounds of each size, and those rounds of every game, one index after another.

    In game g, player g mod players is the `odd` one out, so that no place at the table favours them.
    """
    for cards in sorted(set(rules.rounds)):
        indices = np.flatnonzero(np.array(rules.rounds) == cards)
        deals = [
            deal_rounds(rules.players, cards, rules.trumps, seed, _FIRST_STREAM + index, span)
            for index in indices.tolist()
        ]
        hands, turned = map(np.concatenate, zip(*deals, strict=True))
        scores = np.array(tabulate_scoring(formula, cards))
        strategy = usual(scores)
        if odd is not None:
            seats = find_seats(np.array(span), indices[:, None], rules.players).ravel()
            strategy = share_table(strategy, odd(scores), seats)
        yield indices, Rounds(hands, turned, rules.hook).finish(strategy)


def list_games(rules: Rules, formula: str, seed: int, span: range) -> pl.DataFrame:
    """Returns a row for each game, round and seat, with strong players all round."""
    parts = [
        _list_seats(rounds, indices, formula, span)
        for indices, rounds in play_rounds(rules, formula, seed, span, StrongPlayer)
    ]
    rows = pl.concat(parts).sort("game_id", "round", "seat")
    return rows.with_columns(
        pl.col("turned").replace_strict(_CARD_NAMES | {NONE: None}, return_dtype=pl.String),
        is_dealer=pl.col("seat") == rules.players,
        made=pl.col("bid") == pl.col("tricks"),
        total=pl.col("score").cum_sum().over("game_id", "player"),
    )


def _list_seats(rounds: Rounds, indices: Ints, formula: str, span: range) -> pl.DataFrame:
    players, cards = rounds.players, rounds.cards
    index, game, seat = (grid.ravel() for grid in np.meshgrid(indices, span, range(players), indexing="ij"))
    moves, seats = np.column_stack(rounds.moves[players:]), np.column_stack(rounds.seats[players:])
    played = np.take_along_axis(moves, seats.argsort(axis=1, kind="stable"), axis=1).reshape(-1, cards)
    return pl.DataFrame(
        {
            "game_id": game,
            "round": index + 1,
            "seat": seat + 1,
            "player": (index + seat) % players + 1,
            "cards": np.full(len(seat), cards),
            "hand": list(map(format_hand, rounds.dealt.ravel().tolist())),
            "turned": rounds.turned.repeat(players),
            "bid": rounds.bids.ravel(),
            "played": [" ".join(map(_CARD_NAMES.__getitem__, row)) for row in played.tolist()],
            "tricks": rounds.won.ravel(),
            "score": np.array(tabulate_scoring(formula, cards))[rounds.bids, rounds.won].ravel(),
        }
    )
