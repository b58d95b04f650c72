"""Counting the fixed bidders' results, a shard at a time."""

from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.bridge.results import RESULTS
from oddtrick.bridge.scoring import note_honours
from oddtrick.cards.columns import parse_hands
from oddtrick.pipeline.parquet import read_table, write_work
from oddtrick.studies.scorecard.bidding import MAX_DEALS
from oddtrick.studies.scorecard.measures import BATCHES, count_contracts


def count_batches(contracts: list[Path], deals: list[Path], counts: Path, sample: Path) -> None:
    """Writes the count of each result, a batch at a time, and the first contracts themselves.

    `deals` has the cards of those if a scheme counts honours.
    """
    total, first = np.zeros((BATCHES, RESULTS)), []
    for shard in map(read_table, contracts):
        total += count_contracts(shard)
        if shard["deal_id"][0] < MAX_DEALS:
            first.append(shard.drop("auction"))
    write_work(pl.DataFrame({"count": total.ravel()}), counts)
    kept = pl.concat(first).head(MAX_DEALS)
    if deals:
        kept = note_honours(kept, parse_hands(pl.concat(map(read_table, deals)).head(MAX_DEALS)))
    write_work(kept, sample)
