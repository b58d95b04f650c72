"""The scorecard's measures, from counts of results and a scheme, with intervals by the grouped jackknife.

Each measure is taken on all the deals, and again without each of their n batches. Its variance is n - 1 times
the variance of those n replicates (Efron and Tibshirani, An Introduction to the Bootstrap, 1993, chapter 11).

Points enter only as declarer's score less a defender's, so paying everyone the same sum changes nothing.
"""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import scipy
from numpy.typing import NDArray

from oddtrick.bridge.auctions import Integers
from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.bridge.payoffs import pay_outcomes
from oddtrick.bridge.results import THROWN_IN, move_to_north, read_results
from oddtrick.bridge.schemes import Scheme
from oddtrick.cards.columns import parse_seats
from oddtrick.cards.deck import Seat
from oddtrick.stats.estimates import (
    MIN_SAMPLE_SIZE,
    NO_LIMITS,
    RELATIVE_TOLERANCE,
    SIGNIFICANCE,
    Floats,
    Summary,
)
from oddtrick.stats.frames import Row, make_table
from oddtrick.stats.reasons import NO_CASES, NO_VARIATION, ZERO_DIVISOR, explain_too_few
from oddtrick.studies.scorecard.rows import EVENING_MEASURES, MEASURES

BATCHES = 100


class Replicates(NamedTuple):
    """One row of the scorecard, before its interval is taken."""

    measure: str
    scheme: str
    bidders: str
    deals: int
    values: list[float]
    """The measure on all the deals, and then without each batch. It is NaN where it would divide by zero."""

    def summarise(self) -> Summary:
        return self._jackknife(np.array(self.values), MEASURES[self.measure].limits)

    def subtract_paired(self, other: "Replicates") -> Summary:
        """Returns the difference from a row on the same batches of deals."""
        return self._jackknife(np.subtract(self.values, other.values))

    def subtract_unpaired(self, other: "Replicates") -> Summary:
        """Returns the difference from a row on other deals, taking the two as independent."""
        ours, theirs = self.summarise(), other.summarise()
        if ours.estimate is None or theirs.estimate is None:
            return Summary(reason=ours.reason if ours.estimate is None else theirs.reason)
        change = ours.estimate - theirs.estimate
        for side in (ours, theirs):
            if side.reason not in (None, NO_VARIATION):
                return Summary(change, reason=side.reason)
        batches = min(len(self.values), len(other.values)) - 1
        return self._attach_interval(change, math.hypot(ours.se or 0, theirs.se or 0), batches)

    def _jackknife(self, values: Floats, limits: tuple[float, float] = NO_LIMITS) -> Summary:
        whole, parts = float(values[0]), values[1:]
        if math.isnan(whole):
            lacking = "the better bidder is not ahead" if self.measure == "skill_deals" else ZERO_DIVISOR
            return Summary(reason=lacking if self.deals else NO_CASES)
        whole = whole if abs(whole) > RELATIVE_TOLERANCE else 0.0
        if self.measure in EVENING_MEASURES and len(parts) < MIN_SAMPLE_SIZE:
            return Summary(whole, reason=f"it needs at least {MIN_SAMPLE_SIZE} evenings")
        if self.deals < MIN_SAMPLE_SIZE:
            return Summary(whole, reason=explain_too_few(MIN_SAMPLE_SIZE))
        if np.isnan(parts).any():
            return Summary(whole, reason="it rests on too few deals")
        return self._attach_interval(whole, math.sqrt((len(parts) - 1) * parts.var()), len(parts), limits)

    def _attach_interval(
        self, value: float, se: float, batches: int, limits: tuple[float, float] = NO_LIMITS
    ) -> Summary:
        if se <= RELATIVE_TOLERANCE * max(abs(value), 1):
            return Summary(value, reason=NO_VARIATION)
        half_width = -se * scipy.special.stdtrit(
            batches - 1, SIGNIFICANCE / 2 / MEASURES[self.measure].comparisons
        )
        low, high = np.clip([value - half_width, value + half_width], *limits)
        return Summary(value, se, float(low), float(high))


def count_contracts(contracts: pl.DataFrame) -> Floats:
    """Counts rows of the `contracts` dataset by batch and result, with the first speaker moved to North."""
    turned = move_to_north(read_results(contracts), parse_seats(contracts["first_speaker"]))
    counts = np.zeros((BATCHES, THROWN_IN + 1))
    np.add.at(counts, (contracts["deal_id"].to_numpy() % BATCHES, turned), 1)
    return counts


def measure_scheme(counts: Floats, scheme: Scheme) -> dict[str, Floats]:
    """Returns each measure on all the deals and then without each batch.

    `counts` is by batch and result, with North speaking first. Its rows may be expected counts.
    """
    played = counts[:, :THROWN_IN].reshape(len(counts), len(Seat), len(OUTCOMES))
    margins = pay_outcomes(scheme, "margin")[:, 0]
    by_outcome = np.array([np.ones(len(OUTCOMES)), *_list_flags(), np.abs(margins[:-1]), margins[:-1]])
    contracts, made, doubled, swing, won = np.einsum("bso,ko->ksb", played, by_outcome)
    thrown_in = counts[:, THROWN_IN]
    # A seat's points are what the defenders get, which is common to all three, plus its margins as declarer.
    seats = won + np.outer(np.arange(len(Seat)) == Seat.N, margins[-1] * thrown_in)
    sums = (it.sum(axis=0) for it in (contracts, made, doubled, won))
    return _take_ratios(thrown_in, *sums, swing.sum(axis=0) + abs(margins[-1]) * thrown_in, seats)


def measure_deals(results: Integers, points: Floats) -> dict[str, Floats]:
    """Does the same from each deal's result and points by seat, with North speaking first."""
    batches, is_played = np.arange(len(results)) % BATCHES, results != THROWN_IN
    declarers, outcomes = np.divmod(results % THROWN_IN, len(OUTCOMES))
    own, other = (points[np.arange(len(points)), (declarers + step) % len(Seat)] for step in (0, 1))
    made, doubled = (flags[outcomes] * is_played for flags in _list_flags())
    by_deal = ~is_played, is_played, made, doubled, (own - other) * is_played, np.abs(own - other)
    seats = np.array([np.bincount(batches, seat) for seat in points.T])
    return _take_ratios(*(np.bincount(batches, values) for values in by_deal), seats)


def _take_ratios(*by_batch: NDArray[Any]) -> dict[str, Floats]:
    thrown_in, contracts, made, doubled, margin, swing, seats = map(leave_out, by_batch)
    deals, seat_gap = thrown_in + contracts, np.ptp(seats, axis=0)
    ratios = {
        "thrown_in": (thrown_in, deals),
        "made": (made, contracts),
        "doubled": (doubled, contracts),
        "swing": (swing, deals),
        "declarer_margin": (margin, deals),
        "declarer_margin_share": (margin, swing),
        "seat_gap": (seat_gap, deals),
        "seat_gap_share": (seat_gap, swing),
    }
    return {name: divide(*pair) for name, pair in ratios.items()}


def leave_out(by_batch: NDArray[Any]) -> Floats:
    """Returns the total of all the batches, and then the total without each."""
    whole = by_batch.sum(axis=-1, keepdims=True)
    return np.concatenate([whole, whole - by_batch], axis=-1)


def divide(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)


@cache
def _list_flags() -> tuple[Floats, Floats]:
    """Says by outcome whether the contract is made, and whether it is doubled."""
    return np.array(OUTCOMES.column("is_made"), float), np.sign(OUTCOMES.column("doubles")) + 0.0


def measure_schemes(
    counts: Mapping[str, Floats], schemes: Mapping[str, Scheme], bidders: str
) -> list[Replicates]:
    """Returns the rows for one kind of bidders, under each scheme that `counts` has."""
    rows = []
    for name, counted in counts.items():
        filled = counted[counted.any(axis=1)]
        for measure, values in measure_scheme(filled, schemes[name]).items():
            rows.append(Replicates(measure, name, bidders, round(filled.sum()), values.tolist()))
    return rows


def summarise_row(row: Replicates) -> Row:
    value, se, low, high, reason = row.summarise()
    found = {"value": value, "low": low, "high": high, "se": se, "reason": reason, "deals": row.deals}
    return {"measure": row.measure, "scheme": row.scheme, "bidders": row.bidders} | found


def tabulate_scorecard(rows: Iterable[Replicates]) -> pl.DataFrame:
    return make_table(map(summarise_row, rows))
