"""Evaluates a profile on a sample of deals: payoffs, contracts, mutual information and exploitability.

Each measure is taken on the whole sample, and again with each batch left out, for the jackknife.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np
import polars as pl

from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.bridge.payoffs import pay_players
from oddtrick.bridge.results import THROWN_IN, by_declarer
from oddtrick.cards.deck import Seat
from oddtrick.solvers.best_response import find_best_response, measure_exploitability
from oddtrick.solvers.game import Floats, Profile
from oddtrick.studies.equilibrium.auction_game import AuctionTree, build_game
from oddtrick.studies.equilibrium.chances import SYMMETRIES, Counts, count_sample, count_types
from oddtrick.studies.equilibrium.information import FirstCalls
from oddtrick.studies.equilibrium.play_out import Contracts, count_points, measure_stakes
from oddtrick.studies.equilibrium.rules import PLAYERS
from oddtrick.studies.equilibrium.samples import gather_counts
from oddtrick.studies.equilibrium.settings import HandTypes

Measure = tuple[str, str | None, float]
"""A measure has a name, a player or None, and a value."""
SCHEMA = {"left_out": pl.Int32, "measure": pl.String, "player": pl.String, "value": pl.Float64}


@dataclass(frozen=True)
class ScoredProfile:
    """This is a profile with its scoring. Both tables are by outcome, for declarer and each defender."""

    tree: AuctionTree
    types: HandTypes
    profile: Profile
    points: Floats
    payoffs: Floats


def measure_samples(
    scored: ScoredProfile, samples: Mapping[str, pl.DataFrame], *, with_gains: bool = True
) -> pl.DataFrame:
    """`samples` come from `split_samples`. The gains take most of the time."""
    found = []
    for name, rows in samples.items():
        batches = list(gather_counts(rows, scored.types.count).values())
        found.append(measure_sample(scored, batches, with_gains=with_gains).with_columns(sample=pl.lit(name)))
    return pl.concat(found)


def measure_sample(scored: ScoredProfile, batches: list[Counts], *, with_gains: bool = True) -> pl.DataFrame:
    """`left_out` is the batch left out, or null for the whole sample."""
    contracts, first_calls = Contracts(scored.tree, scored.profile), FirstCalls(scored.tree, scored.profile)
    deals = np.array([count_sample(counts) for counts in batches])
    results = np.array([contracts.expect_results(counts) for counts in batches])
    calls = np.array([first_calls.expect(count_types(counts) / SYMMETRIES) for counts in batches])
    gains = None
    if with_gains and len(batches) > 1:
        gains = _cross_validate_responses(scored, batches) - results @ pay_players(scored.payoffs)

    rows: list[tuple[int | None, str, str | None, float]] = []
    for left_out in [None, *range(len(batches) if len(batches) > 1 else 0)]:
        kept = np.arange(len(batches)) != left_out
        count = deals[kept].sum()
        measures = [
            *measure_results(results[kept].sum(axis=0) / count, scored.points, scored.payoffs),
            *_measure_calls(first_calls, calls[kept].sum(axis=0) / count, scored.types),
            *([] if gains is None else _by_player("tested_gain", gains[kept].sum(axis=0) / count)),
        ]
        rows += [(left_out, *measure) for measure in measures]
    if with_gains:
        exploitability = measure_exploitability(
            build_game(scored.tree, reduce(np.add, batches), scored.payoffs), scored.profile
        )
        rows += [(None, *measure) for measure in _by_player("best_response_gain", exploitability.gains)]
    return pl.DataFrame(rows, SCHEMA, orient="row").with_columns(deals=deals.sum())


def measure_results(chances: Floats, points: Floats, payoffs: Floats) -> Iterator[Measure]:
    """Yields measures from the chance of each result. Shares of contracts are NaN if there are none."""
    outcomes, scores = by_declarer(chances).sum(axis=0), pay_players(points)
    yield from _by_player("payoff", chances @ pay_players(payoffs))
    yield from _by_player("points", chances @ scores)
    yield from _by_player("seat_edge", chances @ (scores - scores.mean(axis=1, keepdims=True)))
    yield from _by_player("declares", by_declarer(chances).sum(axis=1))
    yield "points_per_deal", None, count_points(chances, points)
    yield "stakes", None, measure_stakes(chances, payoffs)
    yield "total_points", None, chances @ scores.sum(axis=1)
    for name, table in (("points", points), ("payoff", payoffs)):
        yield f"declarer_{name}", None, outcomes @ table[:-1, 0]
        yield f"defender_{name}", None, outcomes @ table[:-1, 1]
    yield "declarer_lead", None, outcomes @ (points[:-1, 0] - points[:-1, 1])
    yield "role_ratio", None, _divide(*outcomes @ points[:-1])

    level, doubles, is_made = (np.array(OUTCOMES.column(name)) for name in ("level", "doubles", "is_made"))
    yield "thrown_in", None, chances[THROWN_IN]
    for name, values in {
        "doubled": doubles > 0,
        "redoubled": doubles > 1,
        "made": is_made,
        "level": level,
    }.items():
        yield name, None, _divide(outcomes @ values, outcomes.sum())

    # Of one player's points on a deal.
    deviations = scores - chances @ scores.mean(axis=1)
    variance, third, fourth = (chances @ (deviations**power).mean(axis=1) for power in (2, 3, 4))
    yield "skewness", None, _divide(third, variance**1.5)
    yield "excess_kurtosis", None, _divide(fourth, variance**2) - 3


def _measure_calls(first_calls: FirstCalls, calls: Floats, types: HandTypes) -> Iterator[Measure]:
    by_band = calls.reshape(len(calls), len(types.hcp) + 1, -1).sum(axis=2)
    for seat, player in enumerate(PLAYERS):
        for name, counts in (("type", calls), ("strength", by_band)):
            information, entropy = first_calls.measure(counts, seat)
            yield f"{name}_information", player, information
            yield f"{name}_entropy", player, entropy


def _cross_validate_responses(scored: ScoredProfile, batches: list[Counts]) -> Floats:
    """Returns, by batch and player, the payoff of a best response cross-fitted on the sample's other half.

    A best response scored on its own deals also profits from their noise, and so overstates the true gain.
    """
    payoffs, totals = pay_players(scored.payoffs), np.zeros((len(batches), len(Seat)))
    for half in range(2):
        game = build_game(scored.tree, reduce(np.add, batches[1 - half :: 2]), scored.payoffs)
        for seat in Seat:
            contracts = Contracts(scored.tree, find_best_response(game, scored.profile, int(seat)))
            for batch in range(half, len(batches), 2):
                totals[batch, seat] = contracts.expect_results(batches[batch]) @ payoffs[:, seat]
    return totals


def _by_player(name: str, values: Floats) -> list[Measure]:
    return [(name, player, value) for player, value in zip(PLAYERS, values.tolist(), strict=True)]


def _divide(numerator: float, denominator: float) -> float:
    return numerator / denominator if abs(denominator) > 1e-12 else np.nan
