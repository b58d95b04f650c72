"""How the trained bidders bid, as estimates that are paired by deal between schemes."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from oddtrick.bridge.calls import TURNS
from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.bridge.results import RESULTS
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.scoring import read_detailed, score_contracts
from oddtrick.cards.deck import Seat
from oddtrick.stats.estimates import Estimate, Summary, average
from oddtrick.stats.frames import Row, find_side

LIMIT = 0.02
"""A challenger may gain at most this share of the mean absolute margin in each seat."""
WITHIN, UNDECIDED, ROUGH = "within", "undecided", "too rough"


def estimate_bidding(contracts: pl.DataFrame, scheme: Scheme) -> dict[str, Estimate]:
    """`contracts` has rows of `self_play_contracts`, for one scheme and engine."""
    ones, calls = np.ones(len(contracts), np.int64), pl.col("auction").str.split(" ")

    def mean(values: pl.Expr) -> Estimate:
        return average(contracts.select(values.cast(float).fill_null(0)).to_numpy(), ones)

    played = mean(pl.col("level").is_not_null())
    # The same player may bid twice running, after a double, so it is the seats that are counted.
    seats = calls.list.eval((pl.element().str.contains(r"\d").arg_true() % len(Seat)).unique())
    points = score_contracts(scheme, contracts, is_turned=True)
    declarers = read_detailed(contracts, is_turned=True) % RESULTS // len(OUTCOMES)
    margins = points - (points.sum(axis=1, keepdims=True) - points) / (len(Seat) - 1)
    return {
        "thrown_in": mean(pl.col("level").is_null()).within(0, 1),
        "contested": mean(seats.list.len() > 1).within(0, 1),
        "calls": mean(calls.list.len()),
        "level": mean(pl.col("level")) / played,
        "made": (mean(pl.col("made")) / played).within(0, 1),
        "doubled": (mean(pl.col("multiplier") > 1) / played).within(0, 1),
        "declarer_margin": average((margins * (declarers[:, None] == list(Seat))).sum(axis=1), ones),
    } | {f"{turn}_margin": average(margins[:, seat], ones) for seat, turn in enumerate(TURNS)}


def estimate_information(terms: pl.DataFrame) -> dict[str, Estimate]:
    ones = np.ones(len(terms), np.int64)
    return {column.name: average(column.to_numpy(), ones).within(0) for column in terms}


def list_estimates(estimates: Mapping[str, Mapping[str, Estimate]], baseline: str | None) -> Iterator[Row]:
    """Yields each scheme's estimates, or else their differences from a baseline's."""
    for scheme, found in estimates.items():
        for measure, estimate in found.items():
            row = {"scheme": scheme, "baseline": baseline, "measure": measure, "deals": len(estimate.counts)}
            if baseline is None:
                yield row | estimate.summarise()._asdict()
            elif baseline != scheme and baseline in estimates:
                yield row | (estimate - estimates[baseline][measure]).summarise()._asdict()


def judge_gain(gain: Summary, mean_absolute_margin: float) -> str:
    """A gain is too rough if it is estimated above the limit, and is clearly more than nothing."""
    row, limit = gain._asdict(), LIMIT * mean_absolute_margin
    if find_side(row) > 0 and row["estimate"] > limit:
        return ROUGH
    return WITHIN if find_side(row, limit) < 0 or not mean_absolute_margin else UNDECIDED
