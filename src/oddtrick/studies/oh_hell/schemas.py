"""These schemas describe the result tables of the Oh Hell study."""

import polars as pl

from oddtrick.pipeline.columns import WILSON, estimated
from oddtrick.pipeline.schema import Column, Schema

_PLAYERS = Column(pl.Int32, "How many play, from 3 to 7.")
_CARDS = Column(pl.Int32, "How many cards each player is dealt. Null for all the rounds of a game together.")
_SCORING = Column(pl.String, "The scoring's name in the config.")
_OF_SCORINGS = Column(
    pl.String,
    "For one strong player among casual ones: `strong_wins`, their share of the games, and "
    "`games_for_skill`, the games after which they are 95% sure to be ahead of the others' mean. For "
    "strong players all round: `lead_changes` in a game; `comebacks`, the share of games won by whoever "
    "was last at halfway; `decisive_round`, the share that another would win without the round of the "
    "widest gap; and `made`, the share of bids made.",
)
_VALUE = estimated("The measure's value.")

TABLES: dict[str, Schema] = {
    "oh_hell_worth": Schema(
        "How often a card takes a trick among strong players. One row for each table size, hand size, trump "
        "status and rank.",
        {
            "players": _PLAYERS,
            "cards": Column(
                pl.Int32, "How many cards each player is dealt: 1, 3, 7, or 10 if the pack allows."
            ),
            "is_trump": Column(pl.Boolean, "Whether the card is a trump."),
            "rank": Column(pl.Int32, "Its rank, from 2 to 14 for the ace."),
            "held": Column(pl.Int64, "How many times such a card was dealt to a player."),
            "won": Column(pl.Int64, "How many of those times it took a trick."),
            **estimated("`won` as a share of `held`, which is the card's worth in tricks."),
            **WILSON,
        },
    ),
    "oh_hell_hook": Schema(
        "What the hook costs strong players, on the same deals. One row for each hand size and measure.",
        {
            "cards": _CARDS,
            "measure": Column(
                pl.String,
                "`dealer_loss` and `others_loss` are the points a round that the dealer, and each other "
                "player, lose to the hook. Without it, the dealer scores `dealer_points` a round, and "
                "`bids_add_up` to the tricks in this share of the rounds.",
            ),
            **_VALUE,
        },
    ),
    "oh_hell_skill": Schema(
        "One strong player among casual ones. One row for each hand size and measure.",
        {
            "cards": _CARDS,
            "measure": Column(
                pl.String,
                "`margin` is the strong player's points in a round less the others' mean, `luck` is its "
                "standard deviation, and `margin_to_luck` is their ratio. `strong_made` and `casual_made` "
                "are shares of bids made, and `all_strong_made` is that share at a table of strong players.",
            ),
            **_VALUE,
        },
    ),
    "oh_hell_scorings": Schema(
        "How a whole game goes. One row for each scoring and measure.",
        {"scoring": _SCORING, "measure": _OF_SCORINGS, **_VALUE},
    ),
    "oh_hell_scoring_gaps": Schema(
        "The differences between scorings, on the same deals. One row for each ordered pair and measure.",
        {
            "scoring": _SCORING,
            "baseline": Column(pl.String, "The scoring that `scoring` is compared with."),
            "measure": _OF_SCORINGS,
            **estimated("The measure under `scoring`, less that under `baseline`."),
        },
    ),
    "oh_hell_thumb": Schema(
        "What the rule of thumb costs one player among strong ones, on the same deals. One row for each hand "
        "size and measure.",
        {
            "cards": _CARDS,
            "measure": Column(
                pl.String,
                "`bidding_loss` is the points a round lost by bidding by the rule, and `casual_loss` by "
                "playing the cards by rule as well. `strong_points` is what a strong player scores in a "
                "round, and `same_bid` the share of bids on which the rule agrees with them.",
            ),
            **_VALUE,
        },
    ),
    "oh_hell_rule": Schema(
        "The rule of thumb: add up the points, and bid one trick for every full ten. One row for each kind "
        "of round and term.",
        {
            "trumps": Column(pl.Boolean, "Whether the round has trumps."),
            "players": _PLAYERS,
            "fewest": Column(pl.Int32, "The fewest cards in a hand that the row is for."),
            "most": Column(pl.Int32, "The most cards in such a hand."),
            "term": Column(pl.String, "What is counted, in the words of the printed card."),
            "points": Column(pl.Int32, "The points for each one."),
        },
    ),
}

TITLE = "Oh Hell"
