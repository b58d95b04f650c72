"""Describing one scheme's bidders: their openings, card and matches, and the later seeds' auctions."""

from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.hcp_bidder import HcpBidder
from oddtrick.bridge.self_play.payoffs import Margins
from oddtrick.bridge.self_play.results import score_match
from oddtrick.bridge.self_play.store import load_bidder
from oddtrick.pipeline.parquet import write_work
from oddtrick.pipeline.shards import read_first_deals
from oddtrick.stats.frames import make_table
from oddtrick.studies.self_play.card import distil_card
from oddtrick.studies.self_play.openings import Openings, deal_at_random
from oddtrick.studies.self_play.steps.bidding import bid_deals

HANDS_FOR_EACH_DEAL = 2
"""An opening costs one call where an auction costs several, so more hands are affordable."""


def survey_bidders(
    deals: list[Path],
    tricks: list[Path],
    adapted: list[Path],
    contracts: Path,
    information: Path,
    openings: Path,
    matches: Path,
    cards: Path,
    margins: Margins,
    seeds: int,
    count: int,
    sample: int,
    bidding: Bidding,
    seed: int,
) -> None:
    """It uses the run's first `count` deals where tricks matter, and otherwise `sample` random ones."""
    payoffs, shard = margins.read(), read_first_deals(deals, tricks, count)
    # These batches never depend on the shards, so single precision gives the same bytes every time.
    bidders = [load_bidder(payoffs, adapted, it).astype(np.float32) for it in range(seeds)]
    hands = deal_at_random(HANDS_FOR_EACH_DEAL * sample, seed)

    opened = [Openings(bidder, hands) for bidder in bidders]
    write_work(opened[0].tabulate(), openings)
    write_work(_number([pl.DataFrame(it.measure_information()) for it in opened]), information)

    held = (bid_deals(bidder, shard, bidding.first_speaker, seed) for bidder in bidders[1:])
    later = [it.list_contracts(shard.tricks).with_columns(deal_id=shard.deal_ids) for it in held]
    write_work(_number(later, 1) if later else pl.DataFrame(), contracts)

    bidder = bidders[0]
    card = distil_card(bidder, hands[:sample])
    write_work(card.tabulate(), cards)
    pairings: dict[tuple[str, str], tuple[Bidder, Bidder]] = {
        ("self-play", "table"): (bidder, HcpBidder(bidding)),
        ("card", "self-play"): (card, bidder),
    }
    rows = (
        {"player": player, "opponents": opponents} | row
        for (player, opponents), pair in pairings.items()
        for row in score_match(*pair, payoffs, shard.hands, shard.tricks, seed)
    )
    write_work(make_table(rows), matches)


def _number(frames: list[pl.DataFrame], first: int = 0) -> pl.DataFrame:
    return pl.concat(it.with_columns(training_seed=seed) for seed, it in enumerate(frames, first))
