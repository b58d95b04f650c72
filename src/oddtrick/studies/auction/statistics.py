"""The statistics of the auction study for one engine, as rows of its result tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.bridge.calls import BOOK, LEVELS
from oddtrick.bridge.results import list_results
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.scoring import score_roles, score_seats
from oddtrick.cards.deck import Seat, Strain
from oddtrick.stats.comparison import run_tests, summarise_effects
from oddtrick.stats.estimates import (
    Estimate,
    Floats,
    Summary,
    average,
    count_distinct,
    estimate_share,
    run_wald_test,
)
from oddtrick.stats.fairness import estimate_dispersion, estimate_inequality
from oddtrick.stats.fits import FAMILIES, QUANTILES, PositiveScores, fit_families
from oddtrick.stats.frames import Row
from oddtrick.stats.moments import MIN_SAMPLE_SIZES, estimate_moments
from oddtrick.stats.reasons import NO_CASES
from oddtrick.studies.auction.experiments import FIRST_SPEAKERS, SHIFTS, Cells

UNITS = ("deal", "player")
"""An observation is all the points awarded on a deal, or one player's points on a deal."""
_IS_CONTRACT = pl.col("level").is_not_null()
_IS_MADE = pl.col("tricks") >= BOOK + pl.col("level")


@dataclass(frozen=True)
class Study:
    experiments: Mapping[str, Cells]
    schemes: Mapping[str, Scheme]
    baseline: str
    score_bands: Sequence[float]
    policies: Mapping[str, int] = field(default_factory=dict)
    """Where schemes are bid differently, this has each one's column of results."""

    @property
    def counts(self) -> NDArray[np.int64]:
        return self.experiments["main"].counts

    @cached_property
    def scores(self) -> dict[tuple[str, str], Floats]:
        """Returns the observations in each cell of the main experiment, by unit and scheme."""
        seats = {name: score_seats(scheme, self._find_results(name)) for name, scheme in self.schemes.items()}
        # Rounded, so that equal totals are equal whatever order they were added in.
        totals = {
            ("deal", name): points.sum(axis=1, keepdims=True).round(9) for name, points in seats.items()
        }
        return totals | {("player", name): points for name, points in seats.items()}

    def list_results(self) -> Iterator[Row]:
        cells = pl.DataFrame({"result": self.experiments["main"].results[:, 0], "deals": self.counts})
        results, deals = cells.group_by("result", maintain_order=True).sum()
        return list_results()[results].with_columns(deals).iter_rows(named=True)

    def describe_auctions(self) -> Iterator[Row]:
        for measure, share in _describe_auctions(self.experiments["main"]).items():
            yield {"measure": measure, **share._asdict()}

    def describe_ties(self) -> Iterator[Row]:
        ties, counts = self.experiments["ties"]
        for measure, hits in zip(("tie_for_most_hcp", "tie_for_top_bid"), counts @ ties, strict=True):
            yield {"measure": measure, **estimate_share(int(hits), int(counts.sum()))._asdict()}

    def describe_strains(self) -> Iterator[Row]:
        cells = self.experiments["main"]
        shares = {strain: _describe_strain(cells, strain) for strain in Strain}
        for name, scheme in self.schemes.items():
            margins = score_roles(scheme, cells.detailed[:, 0], "margin")[:, 0]
            for strain in Strain:
                bid = _select(cells, pl.col("strain") == strain.name)
                measures = shares[strain] | {
                    "margin": average(margins[bid], cells.counts[bid]).summarise()
                    if bid.any()
                    else Summary(reason=NO_CASES)
                }
                for measure, summary in measures.items():
                    yield {"scheme": name, "strain": strain.name, "measure": measure, **summary._asdict()}

    def list_scores(self) -> Iterator[Row]:
        """Yields the frequency of each score, and how much of that comes from failed contracts."""
        failed = _select(self.experiments["main"], ~_IS_MADE)
        for (unit, name), scores in self.scores.items():
            distinct, frequencies = count_distinct(scores, self.counts)
            down = count_distinct(scores, self.counts * failed)[1]
            for score, observations, from_down in zip(distinct, frequencies, down, strict=True):
                yield {
                    "unit": unit,
                    "scheme": name,
                    "score": score,
                    "observations": observations,
                    "down": from_down,
                }

    def estimate_moments(self) -> Iterator[Row]:
        moments = {key: estimate_moments(scores, self.counts) for key, scores in self.scores.items()}
        for (unit, name), found in moments.items():
            for moment, estimate in found.items():
                summary = estimate.summarise(MIN_SAMPLE_SIZES[moment])
                yield {"unit": unit, "scheme": name, "moment": moment, **summary._asdict()}

    def compare_moments(self, name: str) -> Iterator[Row]:
        for unit in UNITS:
            ours, theirs = (
                estimate_moments(self.scores[unit, n], self.counts) for n in (name, self.baseline)
            )
            for moment, min_size in MIN_SAMPLE_SIZES.items():
                change = ours[moment] - theirs[moment]
                yield (
                    {"unit": unit, "moment": moment}
                    | change.summarise(min_size)._asdict()
                    | change.test(0, min_size)._asdict()
                )

    def run_tests(self, name: str) -> Iterator[Row]:
        for unit in UNITS:
            pair = self.scores[unit, name], self.scores[unit, self.baseline]
            for question, test, is_paired, found in run_tests(*pair, self.counts, self.score_bands):
                yield {
                    "unit": unit,
                    "question": question,
                    "test": test,
                    "paired": is_paired,
                    **found._asdict(),
                }

    def estimate_effects(self, name: str) -> Iterator[Row]:
        for unit in UNITS:
            pair = self.scores[unit, name], self.scores[unit, self.baseline]
            for effect, summary in summarise_effects(*pair, self.counts, self.score_bands).items():
                yield {"unit": unit, "effect": effect, **summary._asdict()}

    def compare_payoffs(self, name: str) -> Iterator[Row]:
        """Yields how much more than under the baseline each role and each seat gets."""
        ours, theirs = (self._estimate_payoffs(scheme, "main") for scheme in (name, self.baseline))
        for measure in ours:
            yield {"measure": measure, **(ours[measure] - theirs[measure]).summarise()._asdict()}

    def estimate_payoffs(self) -> Iterator[Row]:
        for name in self.schemes:
            for measure, estimate in self._estimate_payoffs(name, "main").items():
                yield {"scheme": name, "measure": measure, **estimate.summarise()._asdict()}

    def fit_distributions(self) -> Iterator[Row]:
        for (unit, name), scores in self.scores.items():
            positives = PositiveScores.gather(scores, self.counts)
            fits = {} if positives.reason else fit_families(scores, self.counts)
            for family in FAMILIES:
                row: Row = {"unit": unit, "scheme": name, "family": family, "positives": positives.size}
                row["zeros"], row["negatives"] = (
                    int(self.counts @ found.sum(1)) for found in (scores == 0, scores < 0)
                )
                row |= dict.fromkeys(["aic", "ks", "ks_floor", "ks_critical"])
                if fits:
                    row |= {"aic": fits[family].aic, "ks": fits[family].ks}
                    row |= {"ks_floor": positives.ks_floor, "ks_critical": positives.ks_critical}
                yield row | {"reason": positives.reason}

    def list_fitted_parameters(self) -> Iterator[Row]:
        for key, scores in self._list_fittable():
            for family, fit in fit_families(scores, self.counts).items():
                for parameter, estimate in fit.parameters.items():
                    yield key | {"family": family, "parameter": parameter, **estimate.summarise()._asdict()}

    def list_quantiles(self) -> Iterator[Row]:
        for key, scores in self._list_fittable():
            observed = PositiveScores.gather(scores, self.counts).find_quantiles()
            for family, fit in fit_families(scores, self.counts).items():
                for quantile, seen, fitted in zip(
                    QUANTILES, observed, fit.distribution.ppf(QUANTILES), strict=True
                ):
                    yield key | {"family": family, "quantile": quantile, "observed": seen, "fitted": fitted}

    def estimate_fairness(self) -> Iterator[Row]:
        for name in self.schemes:
            payoffs = self._estimate_payoffs(name, "main")
            groups = {
                "seats": estimate_inequality([payoffs[seat.name] for seat in Seat]),
                "roles": estimate_inequality(
                    [payoffs[role] for role in ("declarer", "defender", "defender")]
                ),
            } | {unit: estimate_dispersion(self.scores[unit, name], self.counts) for unit in UNITS}
            for among, indices in groups.items():
                for index, summary in indices.items():
                    yield {"scheme": name, "among": among, "index": index, **summary._asdict()}

    def compare_seats(self) -> Iterator[Row]:
        """Yields each seat's points less the table's mean, and a test that all three are zero."""
        for dealer in filter(self.experiments.__contains__, FIRST_SPEAKERS):
            results, counts = self.experiments[dealer]
            for name, scheme in self.schemes.items():
                points = score_seats(scheme, results[:, 0])
                edges = [average(points[:, seat], counts) - average(points, counts) for seat in Seat]
                test = run_wald_test(edges)
                for seat, edge in zip(Seat, edges, strict=True):
                    row = {"dealer": dealer, "scheme": name, "seat": seat.name}
                    yield row | test._asdict() | edge.summarise()._asdict()

    def estimate_sensitivity(self) -> Iterator[Row]:
        """Yields the headline results when every level needs more or fewer HCP."""
        for shift in SHIFTS:
            shares = _describe_auctions(self.experiments[f"shift {shift}"])
            payoffs = {name: self._estimate_payoffs(name, f"shift {shift}") for name in self.schemes}
            for name, found in payoffs.items():
                measures = {measure: shares[measure] for measure in ("thrown_in", "made")}
                measures |= {key: found[key].summarise() for key in ("total", "defender", "lead", "ratio")}
                measures["change"] = (found["total"] - payoffs[self.baseline]["total"]).summarise()
                for measure, summary in measures.items():
                    yield {"shift": shift, "scheme": name, "measure": measure, **summary._asdict()}

    def _find_results(self, name: str, experiment: str = "main") -> NDArray[np.int64]:
        return self.experiments[experiment].detailed[:, self.policies.get(name, 0)]

    def _list_fittable(self) -> Iterator[tuple[Row, Floats]]:
        for (unit, name), scores in self.scores.items():
            if not PositiveScores.gather(scores, self.counts).reason:
                yield {"unit": unit, "scheme": name}, scores

    def _estimate_payoffs(self, name: str, experiment: str) -> dict[str, Estimate]:
        """Estimates points per deal. `defender` is one defender's, and `lead` is declarer's margin."""
        results, counts = self._find_results(name, experiment), self.experiments[experiment].counts
        roles, seats = (score(self.schemes[name], results) for score in (score_roles, score_seats))
        declarer, defender = (average(points, counts) for points in roles.T)
        ratio = (declarer / defender).within(0)
        if declarer.value < 0 or defender.value <= 0:
            ratio = declarer.undefined("it needs the defenders to gain, and declarer not to lose")
        return {
            "total": average(seats.sum(axis=1), counts),
            "declarer": declarer,
            "defender": defender,
            "lead": average(score_roles(self.schemes[name], results, "margin")[:, 0], counts),
            "ratio": ratio,
        } | {seat.name: average(seats[:, seat], counts) for seat in Seat}


def _select(cells: Cells, condition: pl.Expr) -> NDArray[np.bool_]:
    return list_results()[cells.results[:, 0]].select(condition.fill_null(False)).to_series().to_numpy()


def _estimate_share(cells: Cells, condition: pl.Expr, among: pl.Expr) -> Summary:
    hits, deals = (int(cells.counts @ _select(cells, chosen)) for chosen in (condition & among, among))
    return estimate_share(hits, deals)


def _describe_auctions(cells: Cells) -> dict[str, Summary]:
    """`thrown_in` is a share of the deals, and the rest are shares of the contracts."""
    deals, contracts = int(cells.counts.sum()), int(cells.counts @ _select(cells, _IS_CONTRACT))
    conditions = {"made": _IS_MADE, "doubled": pl.col("multiplier") > 1}
    conditions |= {f"level_{level}": pl.col("level") == level for level in LEVELS}
    return {"thrown_in": estimate_share(deals - contracts, deals)} | {
        measure: _estimate_share(cells, condition, _IS_CONTRACT) for measure, condition in conditions.items()
    }


def _describe_strain(cells: Cells, strain: Strain) -> dict[str, Summary]:
    is_strain = pl.col("strain") == strain.name
    return {
        "contracts": _estimate_share(cells, is_strain, _IS_CONTRACT),
        "failures": _estimate_share(cells, is_strain, ~_IS_MADE),
        "made": _estimate_share(cells, _IS_MADE, is_strain),
    }
