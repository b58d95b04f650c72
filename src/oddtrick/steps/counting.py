"""Reducing a shard to counts of how its deals end."""

from pathlib import Path

from oddtrick.auction import experiments
from oddtrick.auction.bidding import Aggression, Bidding
from oddtrick.pipeline.parquet import write_work
from oddtrick.steps.shards import read_shard


def count_results(deals: Path, tricks: Path, counts: Path, bidding: Bidding, aggressive: Aggression) -> None:
    shard = read_shard(deals, tricks)
    found = experiments.count_results(
        shard.engine, shard.hands, shard.dealers, shard.tricks, bidding, aggressive
    )
    write_work(found, counts)
