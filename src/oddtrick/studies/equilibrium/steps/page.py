"""Draws the page of the small game, with the tables that the tool for opening calls reads."""

from pathlib import Path

import numpy as np

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.hcp_bidder import HcpBidder
from oddtrick.bridge.payoffs import pay_outcomes
from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.pipeline.parquet import read_table, read_tables
from oddtrick.pipeline.shards import read_shard
from oddtrick.site.page import Page
from oddtrick.studies.equilibrium.auction_game import grow_auction
from oddtrick.studies.equilibrium.bidder import ProfileBidder
from oddtrick.studies.equilibrium.example import choose_example
from oddtrick.studies.equilibrium.report.page import draw_equilibria, explain_absence
from oddtrick.studies.equilibrium.settings import EXAMPLE_DEALS, EquilibriumSettings
from oddtrick.studies.equilibrium.strategies import unpack_profile


def draw_page(
    tables: list[Path],
    deals: list[Path],
    tricks: list[Path],
    profiles: list[Path],
    page: Path,
    equilibrium: EquilibriumSettings,
    bidding: Bidding,
    schemes: dict[str, SchemeRules],
) -> None:
    """`deals` and `tricks` are the first shards, and `profiles` has each scheme's leading strategies."""
    if not equilibrium.enabled:
        explain_absence(Page(page), equilibrium, bidding)
        return
    game, shards = equilibrium.game, list(map(read_shard, deals, tricks))
    tree = grow_auction(game.turns, game.top_level, bidding.dealer_must_bid)
    bidders = {
        name: ProfileBidder(
            tree, unpack_profile(tree, read_table(file), game.types.count), game.types, bidding
        )
        for name, file in zip(schemes, profiles, strict=True)
    }
    example = choose_example(
        np.concatenate([shard.hands for shard in shards])[:EXAMPLE_DEALS],
        np.concatenate([shard.tricks for shard in shards])[:EXAMPLE_DEALS],
        HcpBidder(bidding),
        bidders,
    )
    points = {name: pay_outcomes(scheme.for_bidders) for name, scheme in tabulate_schemes(schemes).items()}
    draw_equilibria(Page(page), read_tables(tables), equilibrium, bidding, points, example)
