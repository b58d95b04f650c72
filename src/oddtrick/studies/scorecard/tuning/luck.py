"""Widening the trials' intervals to cover the luck of training, which is often more than that of the deals.

Each trial has two bidders, trained apart, who bid half the deals each. If only the deals mattered, half the
gap between their values would be about the trial's standard error. The mean squared ratio over all the trials
is a measure's dispersion, as in quasi-likelihood (Wedderburn, 1974). What is above 1 is due to training.
"""

import math
from collections.abc import Sequence

import scipy

from oddtrick.stats.estimates import SIGNIFICANCE
from oddtrick.stats.frames import Row
from oddtrick.studies.scorecard.rows import MEASURES
from oddtrick.studies.scorecard.tuning.trials import Trial


def allow_for_training(trials: Sequence[Trial]) -> list[Trial]:
    """Each row's `half_gap` gives way to its measure's `dispersion`. Fixed bidders have neither."""
    ratios: dict[str, list[float]] = {measure: [] for measure in MEASURES}
    for row in (row for trial in trials for row in trial.rows.values()):
        if row["se"] and row.get("half_gap") is not None:
            ratios[row["measure"]].append((row["half_gap"] / row["se"]) ** 2)

    def widen(row: Row) -> Row:
        if "half_gap" not in row:
            return row
        found = ratios[row["measure"]] or [1.0]
        dispersion = max(sum(found) / len(found), 1.0)
        kept = {key: value for key, value in row.items() if key != "half_gap"}
        return _widen(kept, dispersion - 1, len(found)) | {"dispersion": dispersion}

    return [Trial(trial.point, {name: widen(row) for name, row in trial.rows.items()}) for trial in trials]


def allow_for_one_training(check: Trial, trials: Sequence[Trial]) -> Trial:
    """Widens a trial of one bidder, whose training has twice the variance of a pair's mean."""

    def widen(row: Row, like: Row) -> Row:
        if not like.get("dispersion") or not like["deals"]:
            return row
        return _widen(row, 2 * (like["dispersion"] - 1) * row["deals"] / like["deals"], len(trials))

    return Trial(check.point, {name: widen(row, trials[0].rows[name]) for name, row in check.rows.items()})


def _widen(row: Row, ratio: float, degrees_of_freedom: int) -> Row:
    """Adds this many times the row's own variance."""
    if not (row["se"] and ratio):
        return row
    added = -scipy.special.stdtrit(degrees_of_freedom, SIGNIFICANCE / 2) * row["se"] * math.sqrt(ratio)
    half_width = math.hypot(max(row["high"] - row["value"], row["value"] - row["low"]), added)
    floor, ceiling = MEASURES[row["measure"]].limits
    ends = {"low": max(row["value"] - half_width, floor), "high": min(row["value"] + half_width, ceiling)}
    return row | {end: float(value) for end, value in ends.items()} | {"se": row["se"] * math.sqrt(1 + ratio)}
