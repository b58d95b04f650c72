"""Trying a scheme with other values of its parameters, to see its scorecard."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.efforts import EFFORTS
from oddtrick.bridge.self_play.payoffs import Payoffs, pay_margins
from oddtrick.bridge.self_play.shipped import find_shipped, load_nearest, measure_nearest
from oddtrick.bridge.self_play.store import find_bidder
from oddtrick.stats.frames import Row, make_table
from oddtrick.studies.scorecard.bidding import Deals, Results, bid_fixed, measure_trained
from oddtrick.studies.scorecard.measures import Replicates, summarise_row
from oddtrick.studies.scorecard.rows import FIXED
from oddtrick.studies.scorecard.tuning.task import Point, Task

SEEDS = (0, 1)
STEP_SHARE = 0.3
"""A bidder that starts from a neighbour has this share of its effort's steps."""


class Trial(NamedTuple):
    point: Point
    rows: dict[str, Row]
    """These are its rows of the scorecard, by measure."""


class Trials:
    """It tries points of a task on the same deals, so that their differences owe little to luck."""

    def __init__(self, task: Task, deals: Deals | Results, seed: int = 0, threads: int = 1) -> None:
        """Fixed bidders may be given the results that they have reached. No result depends on `threads`."""
        self._task, self._deals, self._seed, self._threads = task, deals, seed, threads
        self._trained: dict[int, list[LearnedBidder]] = {seed: [] for seed in SEEDS}

    def run(self, point: Point) -> Trial:
        """Two adapting bidders share the deals, and each row says how far they differ. See `luck`."""
        if self._task.bidders == FIXED:
            return self.check(point)
        assert isinstance(self._deals, Deals)
        scheme, half = self._task.tabulate(point), max(len(self._deals.hands) // 2, 1)
        payoffs, parts = (
            pay_margins(scheme, self._task.bidding.dealer_must_bid),
            (slice(half), slice(-half, None)),
        )

        def measure(seed: int, deals: Deals) -> list[Replicates]:
            return self._measure(scheme, self._adapt(payoffs, seed), deals)

        with threadpool_limits(1), ThreadPoolExecutor(self._threads) as pool:
            halves = list(pool.map(measure, SEEDS, map(self._deals.take, parts)))
        rows = {}
        for one, other in zip(*halves, strict=True):
            mean = one._replace(
                deals=2 * one.deals, values=np.mean([one.values, other.values], axis=0).tolist()
            )
            rows[one.measure] = summarise_row(mean) | {"half_gap": (one.values[0] - other.values[0]) / 2}
        return Trial(point, rows)

    def check(self, point: Point) -> Trial:
        """Tries a point with the bidder that a run would have."""
        task, scheme = self._task, self._task.tabulate(point)
        if task.bidders == FIXED:
            rows = self._fixed.measure(task.scheme, scheme, FIXED, task.evening)
        else:
            assert isinstance(self._deals, Deals)
            bidder = find_bidder(pay_margins(scheme, task.bidding.dealer_must_bid), task.effort)
            rows = self._measure(scheme, bidder, self._deals)
        return Trial(point, {row.measure: summarise_row(row) for row in rows})

    def order(self, points: list[Point]) -> list[Point]:
        """Puts first the points nearest to a shipped bidder, so that training spreads out from it."""
        if self._task.bidders == FIXED:
            return points
        return sorted(points, key=lambda point: measure_nearest(pay_margins(self._task.tabulate(point))))

    @cached_property
    def _fixed(self) -> Results:
        return self._deals if isinstance(self._deals, Results) else bid_fixed(self._deals, self._task.bidding)

    def _measure(self, scheme: Scheme, bidder: LearnedBidder, deals: Deals) -> list[Replicates]:
        task = self._task
        return measure_trained(task.scheme, scheme, bidder, deals, task.bidding, task.evening, self._seed)

    def _adapt(self, payoffs: Payoffs, seed: int) -> LearnedBidder:
        """Starts from the nearest bidder of this seed, among those shipped and those of earlier trials."""
        from oddtrick.bridge.self_play.learning import learn
        from oddtrick.bridge.self_play.training_deals import load_training_deals

        if shipped := find_shipped(payoffs, seed):
            return shipped.astype(np.float32)
        trained = self._trained[seed]
        start = min(trained, key=lambda it: payoffs.measure_distance(it.payoffs), default=None)
        if start is None or measure_nearest(payoffs) < payoffs.measure_distance(start.payoffs):
            start = load_nearest(payoffs, seed)
        full = EFFORTS[self._task.effort].learning
        short = full._replace(steps=max(round(STEP_SHARE * full.steps), 1))
        random = np.random.default_rng([seed, len(trained)])
        trained.append(learn(replace(start, payoffs=payoffs), short, load_training_deals(), random))
        return trained[-1].astype(np.float32)


def tabulate_trials(trials: list[Trial]) -> pl.DataFrame:
    return make_table(
        {"trial": number, "parameters": json.dumps(trial.point)} | row
        for number, trial in enumerate(trials, 1)
        for row in trial.rows.values()
    )


def read_trials(table: pl.DataFrame) -> list[Trial]:
    return [
        Trial(
            json.loads(rows["parameters"][0]),
            {row["measure"]: row for row in rows.drop("trial", "parameters").to_dicts()},
        )
        for rows in table.partition_by("trial")
    ]
