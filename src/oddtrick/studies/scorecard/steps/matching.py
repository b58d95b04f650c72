"""Seating a scheme's trained bidder against two fixed bidders, evening after evening."""

from pathlib import Path

import polars as pl

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.self_play.payoffs import Margins
from oddtrick.bridge.self_play.store import load_bidder
from oddtrick.pipeline.parquet import write_work
from oddtrick.studies.scorecard.bidding import bid_unequal
from oddtrick.studies.scorecard.steps.sampling import read_deals


def play_evenings(
    deals: list[Path],
    tricks: list[Path],
    adapted: list[Path],
    results: Path,
    margins: Margins,
    count: int,
    bidding: Bidding,
    evening: int,
    seed: int,
) -> None:
    bidder = load_bidder(margins.read(), adapted)
    found = bid_unequal(bidder, read_deals(deals, tricks, count), bidding, seed, evening)
    write_work(pl.DataFrame({"detailed": found.detailed, "first_speakers": found.first_speakers}), results)
