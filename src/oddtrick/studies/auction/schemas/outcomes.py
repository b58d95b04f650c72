"""The tables of the rules in force, and of how the deals end."""

import polars as pl

from oddtrick.pipeline.columns import (
    ENGINE,
    SCHEME,
    STRAIN,
    WILSON,
    estimated,
)
from oddtrick.pipeline.schema import Column, Schema

TABLES = {
    "scheme_terms": Schema(
        "The scoring formulas in force, inherited ones included. One row for each scheme and term, after one "
        "for the scheme's trick values.",
        {
            "scheme": SCHEME,
            "is_baseline": Column(pl.Boolean, "Whether the other schemes are compared with this one."),
            "ending": Column(
                pl.String,
                "When the term is paid: the contract is `made`, goes `down`, or either (`made_or_down`), or "
                "the deal is `thrown_in`. `parameters` for a number that formulas use, `rubber` for a rule "
                "of the running score, and empty for the trick values.",
            ),
            "role": Column(
                pl.String,
                "Who is paid: `declarer`, each `defender`, the `dealer`, or each of the `others`. Empty "
                "for what is not a payment.",
            ),
            "term": Column(pl.String, "The term's name in the config, or `trick_value`."),
            "formula": Column(
                pl.String,
                "The formula as written. The trick values are those of C, D, H, S and NT, as in "
                "`6, 7, 8, 9, 10`, with `none` for one that is not set.",
            ),
        },
    ),
    "results": Schema(
        "How the deals ended, from which every score follows. One row for each engine, declarer, contract "
        "and count of tricks that occurs, and one for the deals thrown in, if any were.",
        {
            "engine": ENGINE,
            "declarer": Column(
                pl.String, "`N`, `E` or `W`. This and the next four are null for the deals thrown in."
            ),
            "level": Column(pl.Int32, "The contract's level, 1 to 7."),
            "strain": STRAIN,
            "multiplier": Column(pl.Int32, "1, 2 if doubled, or 4 if redoubled."),
            "tricks": Column(pl.Int32, "The tricks that declarer took, 0 to 13."),
            "deals": Column(pl.Int64, "How many deals ended so."),
        },
    ),
    "auctions": Schema(
        "How the auctions went, which no scheme affects. One row for each engine and measure.",
        {
            "engine": ENGINE,
            "measure": Column(
                pl.String,
                "Shares of the deals: `thrown_in`, `tie_for_most_hcp` (two players tie for the most "
                "high-card points) and `tie_for_top_bid` (two want the same highest bid). Shares of the "
                "contracts: `made`, `doubled` (redoubled included), and `level_1` to `level_7`.",
            ),
            **estimated("The share, 0 to 1. Null for a share of the contracts when there are none."),
            **WILSON,
        },
    ),
    "strains": Schema(
        "How the contracts of each strain fare. One row for each engine, scheme, strain and measure.",
        {
            "engine": ENGINE,
            "scheme": SCHEME,
            "strain": STRAIN,
            "measure": Column(
                pl.String,
                "`contracts` is the strain's share of all contracts, `failures` its share of those that go "
                "down, and `made` the share of its own that are made. With fixed bidders, no scheme "
                "affects these three. "
                "`margin` is declarer's points less a defender's.",
            ),
            **estimated(
                "A share, 0 to 1, with Wilson's interval, or points per contract for `margin`. Null if there "
                "is no such contract."
            ),
        },
    ),
}
