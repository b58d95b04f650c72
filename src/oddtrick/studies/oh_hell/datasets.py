"""This schema describes the dataset of whole games."""

import polars as pl

from oddtrick.pipeline.schema import Column, Schema

DATASETS = {
    "oh_hell": Schema(
        "Whole games of Oh Hell between strong players: one row for each game, round and seat.",
        {
            "game_id": Column(pl.Int64, "The game's number, from 0."),
            "round": Column(pl.Int32, "The round's number in the game, from 1."),
            "seat": Column(pl.Int32, "From 1, who bids first and leads in this round."),
            "player": Column(pl.Int32, "Who has that seat: from 1, who bids first in the first round."),
            "is_dealer": Column(pl.Boolean, "Whether the player deals, and so bids last."),
            "cards": Column(pl.Int32, "How many cards each player is dealt."),
            "hand": Column(pl.String, "The player's cards as PBN text, spades first: `A9.K.4.2`."),
            "turned": Column(pl.String, "The card turned up to name trumps: `S4`. Null for no trumps."),
            "bid": Column(pl.Int32, "The tricks that the player bid."),
            "played": Column(pl.String, "The player's card to each trick, in order: `HK SA C2 D4 S9`."),
            "tricks": Column(pl.Int32, "The tricks that the player took."),
            "made": Column(pl.Boolean, "Whether `tricks` equals `bid`."),
            "score": Column(pl.Float64, "The player's points for the round, by `oh_hell.rules.scoring`."),
            "total": Column(pl.Float64, "The player's points in the game so far, with this round's."),
        },
        primary_key=("game_id", "round", "seat"),
    ),
}
