"""The scorecard's result table."""

import polars as pl

from oddtrick.pipeline.columns import REASON, SCHEME, TRAINING_SEED
from oddtrick.pipeline.schema import Column, Schema

TITLE = "The scorecard"
TABLES = {
    "scorecard": Schema(
        "What each scheme does to the game. One row for each kind of bidders, scheme and measure.",
        {
            "measure": Column(
                pl.String,
                "`thrown_in` is a share of the deals. `made` and `doubled` (redoubled included) are shares "
                "of the contracts. In points per deal, with 0 for a deal thrown in: `declarer_margin` is "
                "declarer's score less a defender's, `swing` is the size of that difference whoever wins, "
                "and `seat_gap` is the best seat's mean score less the worst's, with seats in order of "
                "speaking. `declarer_margin_share` and `seat_gap_share` are those two over `swing`. "
                "For an evening of `scorecard.evening` deals: `lead_changes` is how often a new player "
                "leads, `comebacks` how often the last at halfway wins, and `biggest_deal` how often "
                "another would win without the biggest deal. With one trained bidder against two fixed "
                "ones, `skill_wins` is how often it wins, and `skill_deals` how many deals it needs to be "
                "ahead 19 times in 20. The small game has no evenings.",
            ),
            "scheme": SCHEME,
            "bidders": Column(
                pl.String,
                "`table` bids by `auction.bidding`, on every deal. `self-play` is the scheme's trained "
                "bidder, on the first `self_play.deals`. `adapting` is the small game's equilibrium for "
                "margin from start 0, on the held-out deals. Those two are absent if the run leaves them "
                "out.",
            ),
            "value": Column(pl.Float64, "The measure. Null if it would divide by zero."),
            "low": Column(
                pl.Float64,
                "The lower end of its 95% interval, by a jackknife over batches of deals. Null when there "
                "is no interval.",
            ),
            "high": Column(pl.Float64, "The upper end of that interval, or null likewise."),
            "se": Column(pl.Float64, "The standard error of `value`, or null likewise."),
            "reason": REASON,
            "deals": Column(pl.Int64, "How many deals it is measured on."),
        },
    ),
}
TABLES["scorecard_seeds"] = Schema(
    "The `self-play` rows of `scorecard` for each separately trained bidder. One row for each training seed, "
    "scheme and measure.",
    {"training_seed": TRAINING_SEED}
    | TABLES["scorecard"].columns
    | {"bidders": Column(pl.String, "Always `self-play`.")},
)
_TRIAL = (
    {
        "name": Column(pl.String, "Its name in the config."),
        "trial": Column(pl.Int32, "The number of the trial, from 1."),
        "parameters": Column(pl.String, 'The values that were tried, as JSON, such as `{"penalty": 40.0}`.'),
    }
    | TABLES["scorecard"].columns
    | {
        "measure": Column(pl.String, "As in `scorecard`."),
        "bidders": Column(pl.String, "`table` for fixed bidders, or `self-play` for trained ones who adapt."),
    }
)
TABLES["sweeps"] = Schema(
    "The scorecard at each value of each sweep in `tuning.sweeps`. One row for each sweep, trial and "
    "measure.",
    _TRIAL,
)
TABLES["searches"] = Schema(
    "The scorecard of each trial of each search in `tuning.searches`. One row for each search, stage, "
    "trial and measure.",
    _TRIAL
    | {
        "stage": Column(
            pl.String,
            "`search` for a trial. `before` is the scheme as the config has it and `winner` is the best "
            "trial, both on deals that the search did not see.",
        ),
        "aim_low": Column(pl.Float64, "The least that the aim allows. Null for no aim, or no such bound."),
        "aim_high": Column(pl.Float64, "The most that the aim allows, or null likewise."),
        "verdict": Column(
            pl.String,
            "Whether the whole interval has `met` or `missed` the aim, or else `undecided`. Null for no aim.",
        ),
    },
)
