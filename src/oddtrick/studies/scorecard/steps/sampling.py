"""Reading the first deals of a run."""

from pathlib import Path

from oddtrick.pipeline.shards import read_first_deals
from oddtrick.studies.scorecard.bidding import Deals


def read_deals(deals: list[Path], tricks: list[Path], count: int) -> Deals:
    shard = read_first_deals(deals, tricks, count)
    return Deals(shard.hands, shard.dealers, shard.tricks)
