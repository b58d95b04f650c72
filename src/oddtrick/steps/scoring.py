"""Scoring a shard's contracts under every scheme."""

from pathlib import Path

import polars as pl

from oddtrick.auction.payoffs import pay_seats
from oddtrick.auction.results import read_results
from oddtrick.auction.schemes import SchemeRules, tabulate_schemes
from oddtrick.cards.deck import PLAYER_NAMES
from oddtrick.datasets import read_table, write_dataset


def score_contracts(contracts: Path, scores: Path, schemes: dict[str, SchemeRules]) -> None:
    rows = read_table(contracts)
    results = read_results(rows)
    scored = [
        rows.select("deal_id", "engine", scheme=pl.lit(name)).hstack(
            pl.DataFrame(pay_seats(scheme)[results], PLAYER_NAMES, orient="row")
        )
        for name, scheme in tabulate_schemes(schemes).items()
    ]
    write_dataset(pl.concat(scored).sort("deal_id", maintain_order=True), "scores", scores)
