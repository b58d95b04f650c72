"""Scoring a shard's contracts under every scheme."""

from pathlib import Path

import polars as pl

from oddtrick.bridge import scoring
from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.cards.columns import parse_hands
from oddtrick.cards.deck import PLAYER_NAMES
from oddtrick.config.export import Stamp
from oddtrick.pipeline.parquet import read_table, write_dataset
from oddtrick.studies.auction.datasets import DATASETS


def score_contracts(
    contracts: Path,
    deals: list[Path],
    earlier: list[Path],
    scores: Path,
    schemes: dict[str, SchemeRules],
    stamp: Stamp,
) -> None:
    """`deals` has the cards if honours count, and `earlier` any contracts that a rubber runs on from."""
    cards, before = (pl.concat(map(read_table, files)) if files else None for files in (deals, earlier))
    write_dataset(list_scores(read_table(contracts), schemes, cards, before), DATASETS, scores, stamp)


def list_scores(
    contracts: pl.DataFrame,
    schemes: dict[str, SchemeRules],
    deals: pl.DataFrame | None = None,
    earlier: pl.DataFrame | None = None,
) -> pl.DataFrame:
    if deals is not None:
        contracts = scoring.note_honours(contracts, parse_hands(deals.head(len(contracts))))
    scored = [
        contracts.select("deal_id", "engine", scheme=pl.lit(name)).hstack(
            pl.DataFrame(scoring.score_contracts(scheme, contracts, earlier), PLAYER_NAMES, orient="row")
        )
        for name, scheme in tabulate_schemes(schemes).items()
    ]
    return pl.concat(scored).sort("deal_id", maintain_order=True)
