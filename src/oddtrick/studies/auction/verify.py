"""How `oddtrick verify` bids and scores a sample again."""

import polars as pl

from oddtrick.bridge.rubber import SITTING
from oddtrick.engines.registry import TABLE_ENGINE
from oddtrick.pipeline.shards import make_shard
from oddtrick.pipeline.verify.rows import Sample
from oddtrick.studies.auction.steps.bidding import list_contracts
from oddtrick.studies.auction.steps.scoring import list_scores


def rebuild_contracts(sample: Sample) -> pl.DataFrame:
    played = "plays" if sample.stored["engine"][0] == TABLE_ENGINE else "tricks"
    shard = make_shard(sample.rebuild("deals"), sample.rebuild(played))
    return list_contracts(shard, sample.config.auction.bidding)


def rebuild_scores(sample: Sample) -> pl.DataFrame:
    auction = sample.config.auction
    earlier = sample.read_earlier("contracts", SITTING) if auction.has_rubbers else None
    return list_scores(sample.rebuild("contracts"), auction.schemes, sample.rebuild("deals"), earlier)


BUILDERS = {"contracts": rebuild_contracts, "scores": rebuild_scores}
