"""A card's worth is how often it takes a trick, among strong players who play for their bids."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from oddtrick.cards.deck import RANKS, SUIT_WIDTH, SUITS, WHOLE_SUIT
from oddtrick.engines.oh_hell.limits import PLAYER_COUNTS
from oddtrick.engines.oh_hell.thumb import TERMS, list_hand_sizes, load_rule
from oddtrick.stats.estimates import estimate_share
from oddtrick.stats.frames import Row
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.studies.oh_hell.trials import SIZES, deal_size, name_size

_EVERY_TWO = sum(1 << SUIT_WIDTH * suit for suit in SUITS)


def list_worth(trials: pl.DataFrame, rules: Rules, seed: int) -> Iterator[Row]:
    """`trials` has the first games of the seed, in order."""
    for players, cards in SIZES:
        hands, turned = deal_size(players, cards, rules, seed, range(len(trials)))
        dealt, winning = hands.sum(axis=1), trials[name_size(players, cards)].to_numpy().ravel()
        trumps = WHOLE_SUIT << (turned & -SUIT_WIDTH) if rules.trumps else np.zeros_like(turned)
        for is_trump, suits in {True: trumps, False: ~trumps}.items():
            for rank in range(len(RANKS)) if rules.trumps or not is_trump else ():
                held, won = (
                    int(np.bitwise_count(each & suits & _EVERY_TWO << rank).sum())
                    for each in (dealt, winning)
                )
                card = {"players": players, "cards": cards, "is_trump": is_trump, "rank": rank + 2}
                yield card | {"held": held, "won": won} | estimate_share(won, held)._asdict()


def list_rule() -> Iterator[Row]:
    """Yields the points of the rule of thumb."""
    for has_trumps in (True, False):
        for players in PLAYER_COUNTS:
            for sizes in list_hand_sizes(players, has_trumps):
                column = {"trumps": has_trumps, "players": players, "fewest": sizes[0], "most": sizes[-1]}
                points = load_rule().look_up(players, sizes[0], has_trumps).tolist()
                for term, amount in zip(TERMS, points, strict=True):
                    if has_trumps or "trump" not in term.lower():
                        yield column | {"term": term, "points": amount}
