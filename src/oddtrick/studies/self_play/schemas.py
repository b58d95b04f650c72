"""The result tables of the trained bidders. Those that repeat the auction study are that study's."""

import polars as pl

from oddtrick.pipeline.columns import BASELINE, SCHEME, TRAINING_SEED, estimated
from oddtrick.pipeline.schema import Column, Schema

_DEALS = Column(pl.Int64, "How many deals it is measured on.")
_MEASURE = Column(
    pl.String,
    "Shares of the deals: `thrown_in`, and `contested` (more than one player bids). Shares of the contracts: "
    "`made` and `doubled`. `calls` is the length of an auction, and `level` that of a contract. In points a "
    "deal: `declarer_margin`, and `first_margin`, `second_margin` and `third_margin` by order of speaking. "
    "In bits, on random hands: the mutual information of the opening call with the band of high-card points "
    "(`strength_information`), the longest suit (`suit_information`) or all 13 cards (`hand_information`), "
    "and of its level alone with that band (`level_information`).",
)

TITLE = "Trained bidders"
TABLES = {
    "self_play_measures": Schema(
        "How the trained bidders bid. One row for each training seed, scheme and measure.",
        {"training_seed": TRAINING_SEED, "scheme": SCHEME, "measure": _MEASURE, "deals": _DEALS}
        | estimated("The measure, with the fast engine's tricks."),
    ),
    "self_play_changes": Schema(
        "How `self_play_measures` differ from the baseline's, paired by deal. One row for each training seed "
        "that both have, scheme other than the baseline, and measure.",
        {"training_seed": TRAINING_SEED, "scheme": SCHEME, "baseline": BASELINE}
        | {"measure": _MEASURE, "deals": _DEALS}
        | estimated("The scheme's figure less the baseline's."),
    ),
    "self_play_challenges": Schema(
        "What a challenger, trained to beat the bidder of seed 0, gains in its place. It is a lower bound on "
        "exploitability. One row for each scheme and seat.",
        {
            "scheme": SCHEME,
            "seat": Column(pl.String, "`first`, `second` or `third` to speak."),
            "training": Column(pl.String, "`shipped`, or the effort with which the bidder was adapted."),
            "effort": Column(pl.String, "The challenger's effort: `trial`, `quick` or `thorough`."),
            "deals": _DEALS,
            "mean_absolute_margin": Column(pl.Float64, "The mean size of a player's margin on a deal."),
            "verdict": Column(
                pl.String,
                "`within` if the whole interval is under 2% of `mean_absolute_margin`. `too rough` if the "
                "estimate is over that and the interval over 0, or `training` is `trial`. Else `undecided`.",
            ),
            **estimated("The gain in margin, in points a deal."),
        },
    ),
    "self_play_matches": Schema(
        "One player against two of another kind. One row for each scheme, pairing, seat and measure.",
        {
            "scheme": SCHEME,
            "player": Column(pl.String, "The `self-play` bidder of seed 0, or one who follows its `card`."),
            "opponents": Column(
                pl.String,
                "The `table` of `auction.bidding`, the `small game`'s equilibrium for margin if that is "
                "solved, or the `self-play` bidder.",
            ),
            "seat": Column(pl.String, "`first`, `second` or `third` to speak, or `any` for their mean."),
            "measure": Column(
                pl.String,
                "The player's `margin`, or its `gain` over what a third of the opponents' kind gets there.",
            ),
            "deals": _DEALS,
            **estimated("Points a deal."),
        },
    ),
    "self_play_openings": Schema(
        "The first call of the bidder of seed 0, on random hands. One row for each scheme, count of points "
        "and call that is ever made.",
        {
            "scheme": SCHEME,
            "hcp": Column(pl.Int32, "High-card points, counted 4-3-2-1."),
            "call": Column(pl.String, "`Pass`, or a bid such as `1NT`."),
            "hands": Column(pl.Int64, "How many of the hands have that many points."),
            "probability": Column(pl.Float64, "The chance that such a hand makes the call."),
            "length": Column(pl.Float64, "The mean length of the suit bid. Null if the call names none."),
        },
    ),
    "self_play_cards": Schema(
        "The bidding cards. One row for each scheme, situation, length and level.",
        {
            "scheme": SCHEME,
            "situation": Column(
                pl.String,
                "`open` (first or second to speak), `open third`, `overcall` or `double`.",
            ),
            "length": Column(
                pl.String,
                "The cards held in the suit to be bid, or in trumps for a double: `5`, `7+`, "
                "`0-2`. `no trump` is for a balanced hand, or for doubling no trump.",
            ),
            "level": Column(pl.Int32, "The level to be bid or doubled. For doubling, 4 means 4 or more."),
            "hcp": Column(pl.Int32, "The fewest high-card points, counted 4-3-2-1. Null for never."),
        },
    ),
}
