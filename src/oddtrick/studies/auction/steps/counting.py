"""Reducing a shard to counts of how its deals end."""

from pathlib import Path

from oddtrick.bridge.bidding import Aggression, Bidding
from oddtrick.pipeline.parquet import write_work
from oddtrick.pipeline.shards import read_shard
from oddtrick.studies.auction import experiments


def count_results(
    deals: Path, tricks: Path, counts: Path, bidding: Bidding, aggressive: Aggression, is_detailed: bool
) -> None:
    shard = read_shard(deals, tricks)
    found = experiments.count_results(
        shard.engine, shard.hands, shard.dealers, shard.tricks, bidding, aggressive, is_detailed
    )
    write_work(found, counts)
