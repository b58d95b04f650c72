"""How `oddtrick verify` bids and scores a sample again.

A bidder that was adapted for the run does not travel with its results, so its calls are taken as stored.
They must be legal, and give the stored contracts, tricks and scores.
"""

import polars as pl

from oddtrick.bridge.auctions import Auctions
from oddtrick.bridge.rubber import SITTING
from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.pipeline.folder import DATA
from oddtrick.pipeline.parquet import read_table
from oddtrick.pipeline.shards import Shard, make_shard
from oddtrick.pipeline.verify.rows import CannotRebuildError, Sample
from oddtrick.studies.self_play.datasets import DATASETS
from oddtrick.studies.self_play.steps.bidding import bid_deals, list_rows, replay_auctions


def rebuild_rows(sample: Sample) -> pl.DataFrame:
    shard, config = make_shard(sample.rebuild("deals"), sample.rebuild("tricks")), sample.config
    schemes, speaker = tabulate_schemes(config.auction.schemes), config.auction.bidding.first_speaker
    auctions = {
        name: bid_deals(bidder, shard, speaker, config.seed)
        if (bidder := find_shipped(pay_margins(scheme, config.auction.bidding.dealer_must_bid)))
        else _replay_stored(sample, shard, name, speaker)
        for name, scheme in schemes.items()
    }
    earlier = sample.read_earlier("self_play_contracts", SITTING) if config.auction.has_rubbers else None
    return list_rows(shard, auctions, schemes, earlier)


def _replay_stored(sample: Sample, shard: Shard, scheme: str, first_speaker: str) -> Auctions:
    if (path := DATA / "self_play_contracts" / sample.path.name) not in sample.intact:
        raise CannotRebuildError
    return replay_auctions(read_table(path), shard, scheme, first_speaker)


BUILDERS = dict.fromkeys(DATASETS, rebuild_rows)
