"""Intervals for the measures of a solved game, by the jackknife over batches of deals.

They cover the luck of the test deals, for these strategies. They say nothing of other equilibria.
"""

import math
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.stats.estimates import LEAST_UNITS, ROUNDING, Summary, attach_interval
from oddtrick.stats.moments import LEAST_UNITS_FOR
from oddtrick.stats.reasons import NO_VARIATION, ZERO_DIVISOR, explain_too_few

SHARES = ("declares", "thrown_in", "doubled", "redoubled", "made")


class Replicates(NamedTuple):
    measure: str
    values: NDArray[np.float64]
    """On the whole sample, and then with each batch left out."""
    deals: int

    def summarise(self) -> Summary:
        summary = self._summarise(self.values)
        if self.measure in SHARES and summary.low is not None and summary.high is not None:
            return summary._replace(low=max(summary.low, 0.0), high=min(summary.high, 1.0))
        return summary

    def compare(self, baseline: "Replicates") -> Summary:
        """This less the baseline, paired by batch."""
        return self._summarise(self.values - baseline.values)

    def _summarise(self, values: NDArray[np.float64]) -> Summary:
        if not math.isfinite(values[0]):
            return Summary(reason=ZERO_DIVISOR)
        whole, parts = float(values[0]) if abs(values[0]) > ROUNDING else 0.0, values[1:]
        least = LEAST_UNITS_FOR.get(self.measure, LEAST_UNITS)
        if self.deals < least:
            return Summary(whole, reason=explain_too_few(least))
        if not len(parts):
            return Summary(whole, reason="it is exact for these deals")
        if not np.isfinite(parts).all():
            return Summary(whole, reason="it rests on too few deals")
        se = math.sqrt((len(parts) - 1) * parts.var())
        if se <= ROUNDING * max(abs(whole), 1):
            return Summary(whole, reason=NO_VARIATION)
        return attach_interval(whole, se, len(parts) - 1)


def gather_replicates(rows: pl.DataFrame) -> dict[tuple[str, str, str | None], Replicates]:
    """By sample, measure and player, from one game's rows of `measure_sample`."""
    groups = rows.group_by("sample", "measure", "player", maintain_order=True).agg("value", pl.first("deals"))
    return {
        (sample, measure, player): Replicates(measure, np.array(values), deals)
        for sample, measure, player, values, deals in groups.rows()
    }
