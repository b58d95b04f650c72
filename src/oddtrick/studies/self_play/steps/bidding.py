"""Bidding and scoring a shard with each scheme's own bidder."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.bridge.auctions import NO_CALL, Auctions
from oddtrick.bridge.bidders import choose_first_speakers, hold_auctions
from oddtrick.bridge.calls import CALL_NAMES
from oddtrick.bridge.schemes import Scheme, SchemeRules, tabulate_schemes
from oddtrick.bridge.scoring import note_honours, score_contracts
from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.drawing import Drawing
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.store import load_bidder
from oddtrick.cards.deck import PLAYER_NAMES
from oddtrick.config.export import Stamp
from oddtrick.pipeline.parquet import read_table, write_dataset
from oddtrick.pipeline.shards import Shard, read_first_deals
from oddtrick.studies.self_play.datasets import DATASETS


def bid_shard(
    deals: Path,
    tricks: Path,
    adapted: list[Path],
    held: list[Path],
    earlier: list[Path],
    contracts: Path,
    scores: Path,
    count: int,
    schemes: dict[str, SchemeRules],
    first_speaker: str,
    dealer_must_bid: bool,
    seed: int,
    stamp: Stamp,
) -> None:
    """Bids the shard's first `count` deals, unless `held` has their auctions under another engine.

    `earlier` has any contracts that a rubber runs on from.
    """
    shard, tabulated = read_first_deals([deals], [tricks], count), tabulate_schemes(schemes)
    auctions = {
        name: replay_auctions(read_table(held[0]), shard, name, first_speaker)
        if held
        else bid_deals(load_bidder(pay_margins(scheme, dealer_must_bid), adapted), shard, first_speaker, seed)
        for name, scheme in tabulated.items()
    }
    rows = list_rows(shard, auctions, tabulated, pl.concat(map(read_table, earlier)) if earlier else None)
    for path in (contracts, scores):
        write_dataset(rows, DATASETS, path, stamp)


def bid_deals(bidder: LearnedBidder, shard: Shard, first_speaker: str, seed: int) -> Auctions:
    return hold_auctions(
        Drawing(bidder, seed), shard.hands, choose_first_speakers(shard.dealers, first_speaker)
    )


def replay_auctions(contracts: pl.DataFrame, shard: Shard, scheme: str, first_speaker: str) -> Auctions:
    """Reads the shard's auctions from rows of `self_play_contracts`, and refuses an illegal call."""
    written = contracts.filter(pl.col("deal_id").is_in(shard.deal_ids.implode()), scheme=scheme)["auction"]
    calls = [list(map(CALL_NAMES.index, auction.split())) for auction in written]
    turns = max(map(len, calls))
    padded = np.array([made + [NO_CALL] * (turns - len(made)) for made in calls])
    return Auctions.replay(choose_first_speakers(shard.dealers, first_speaker), padded)


def list_rows(
    shard: Shard,
    auctions: Mapping[str, Auctions],
    schemes: Mapping[str, Scheme],
    earlier: pl.DataFrame | None = None,
) -> pl.DataFrame:
    """Returns the columns of both datasets."""
    parts = []
    for name, scheme in schemes.items():
        rows = auctions[name].list_contracts(shard.tricks)
        rows = rows.with_columns(deal_id=shard.deal_ids, engine=pl.lit(shard.engine), scheme=pl.lit(name))
        before = None if earlier is None else earlier.filter(scheme=name)
        points = score_contracts(scheme, note_honours(rows, shard.hands), before)
        parts.append(rows.hstack(pl.DataFrame(points, PLAYER_NAMES, orient="row")))
    return pl.concat(parts).sort("deal_id", maintain_order=True)
