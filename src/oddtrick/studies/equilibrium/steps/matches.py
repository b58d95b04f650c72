"""Seats a trained bidder against two players of the small game's equilibrium."""

from pathlib import Path

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.self_play.payoffs import Margins
from oddtrick.bridge.self_play.results import score_match
from oddtrick.bridge.self_play.store import load_bidder
from oddtrick.pipeline.parquet import read_table, write_work
from oddtrick.pipeline.shards import read_first_deals
from oddtrick.stats.frames import make_table
from oddtrick.studies.equilibrium.auction_game import grow_auction
from oddtrick.studies.equilibrium.bidder import ProfileBidder
from oddtrick.studies.equilibrium.settings import GameSettings
from oddtrick.studies.equilibrium.strategies import unpack_profile


def play_small_game(
    deals: list[Path],
    tricks: list[Path],
    adapted: list[Path],
    profile: Path,
    matches: Path,
    margins: Margins,
    count: int,
    game: GameSettings,
    bidding: Bidding,
    seed: int,
) -> None:
    payoffs, shard = margins.read(), read_first_deals(deals, tricks, count)
    tree = grow_auction(game.turns, game.top_level, bidding.dealer_must_bid)
    solved = ProfileBidder(
        tree, unpack_profile(tree, read_table(profile), game.types.count), game.types, bidding
    )
    rows = score_match(load_bidder(payoffs, adapted), solved, payoffs, shard.hands, shard.tricks, seed)
    write_work(make_table({"player": "self-play", "opponents": "small game"} | row for row in rows), matches)
