"""Scoring deals, under a scheme that may see more than the result: honours, the dealer, and the score.

A detailed result is a result with one more digit, in base RESULTS. For a contract that is the index of its
split of honours. For a deal thrown in it is the seat that spoke first. So a plain result is a detailed one
with no honours and North first, and detailed results can be counted as plain ones are.
"""

from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.bridge.honours import HOLDINGS, SPLITS, SUIT_HONOURS
from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.bridge.payoffs import Objective, pay_roles, pay_seats
from oddtrick.bridge.results import RESULTS, THROWN_IN, move_to_north, read_results
from oddtrick.bridge.rubber import SITTING, Rubber, RunningScore
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.terms import ROLES
from oddtrick.cards.columns import parse_seats
from oddtrick.cards.deck import DUMMY, RANKS, SUIT_WIDTH, SUITS, Seat

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
_TOP_CARDS = (1 << SUIT_HONOURS) - 1 << len(RANKS) - SUIT_HONOURS
_ACES = sum(1 << SUIT_WIDTH * suit + len(RANKS) - 1 for suit in SUITS)
_HONOUR_CARDS = np.array([*(_TOP_CARDS << SUIT_WIDTH * suit for suit in SUITS), _ACES])
_SPLIT_INDEX = np.zeros((SUIT_HONOURS + 1,) * 4, np.int64)
_SPLIT_INDEX[tuple(np.reshape(SPLITS, (-1, 4)).T)] = range(len(SPLITS))


def add_details(results: Integers, first_speakers: Integers | int, deals: Integers | None = None) -> Integers:
    """Returns detailed results. `deals` has each deal's four hands, and without it no honours are counted."""
    honours = 0 if deals is None else find_honours(results, deals)
    return results + RESULTS * np.where(results == THROWN_IN, first_speakers, honours)


def read_detailed(contracts: pl.DataFrame, *, is_turned: bool = False) -> Integers:
    """Returns the detailed results of rows of contracts, with honours if `note_honours` has added them.

    With `is_turned`, the first to speak is moved to North.
    """
    results, speakers = read_results(contracts), parse_seats(contracts["first_speaker"])
    if is_turned:
        results, speakers = move_to_north(results, speakers), 0 * speakers
    honours = contracts["honours"].to_numpy() if "honours" in contracts else 0
    return results + RESULTS * np.where(results == THROWN_IN, speakers, honours)


def note_honours(contracts: pl.DataFrame, deals: Integers) -> pl.DataFrame:
    """`deals` has the four hands of each row."""
    return contracts.with_columns(honours=find_honours(read_results(contracts), deals))


def find_honours(results: Integers, deals: Integers) -> Integers:
    """Returns each contract's index in SPLITS."""
    declarers, outcomes = np.divmod(results % THROWN_IN, len(OUTCOMES))
    held = np.bitwise_count(deals & _HONOUR_CARDS[np.array(OUTCOMES.column("strain"))[outcomes], None])
    seated = np.take_along_axis(held, (declarers[:, None] + np.arange(len(Seat))) % len(Seat), axis=1)
    ours, theirs = np.column_stack([seated[:, 0], held[:, DUMMY]]), seated[:, 1:]
    return _SPLIT_INDEX[ours.sum(axis=1), ours.max(axis=1), theirs.sum(axis=1), theirs.max(axis=1)]


def score_roles(scheme: Scheme, detailed: Integers, objective: Objective = "points") -> Floats:
    """Returns what declarer and each defender get for each detailed result, but for games and rubbers."""
    splits, results = np.divmod(detailed, RESULTS)
    if not scheme.counts_honours:
        return pay_roles(scheme, objective)[results]
    paid = _tabulate_honours(scheme)[splits, results % len(OUTCOMES)] * (results != THROWN_IN)[..., None]
    return paid if objective == "points" else paid @ np.array([[1, -0.5], [-1, 0.5]])


def score_seats(scheme: Scheme, detailed: Integers) -> Floats:
    """Returns the points of North, East and West for each detailed result, but for games and rubbers."""
    details, results = np.divmod(detailed, RESULTS)
    if scheme.is_plain:
        return pay_seats(scheme)[results]
    is_thrown_in = (results == THROWN_IN)[:, None]
    paid = np.where(is_thrown_in, np.array(scheme.thrown_in, float), score_roles(scheme, detailed))
    firsts = np.where(is_thrown_in, details[:, None], results[:, None] // len(OUTCOMES))
    return np.where(firsts == np.arange(len(Seat)), paid[:, :1], paid[:, 1:])


def score_deals(scheme: Scheme, detailed: Integers, first_id: int = 0, sitting: int = SITTING) -> Floats:
    """Returns every point of North, East and West, for consecutive deals that start at `first_id`.

    The running score starts afresh with the first of them, and at each multiple of `sitting`.
    """
    points = score_seats(scheme, detailed)
    if scheme.rubber:
        _add_bonuses(points, scheme.rubber, detailed % RESULTS, first_id, sitting)
    return points


def score_contracts(
    scheme: Scheme, contracts: pl.DataFrame, earlier: pl.DataFrame | None = None, *, is_turned: bool = False
) -> Floats:
    """Scores rows of contracts for consecutive deals. `earlier` has any others of the first one's sitting."""
    detailed, first = read_detailed(contracts), contracts["deal_id"][0]
    if scheme.rubber and earlier is not None:
        sitting = earlier.filter(pl.col("deal_id").is_between(first - first % SITTING, first - 1))
        detailed, first = np.concatenate([read_results(sitting), detailed]), first - len(sitting)
    points = score_deals(scheme, detailed, first)[-len(contracts) :]
    return turn_points(points, parse_seats(contracts["first_speaker"])) if is_turned else points


def turn_points(points: Floats, first_speakers: Integers) -> Floats:
    """Returns points by deal and order of speaking."""
    return np.take_along_axis(points, (first_speakers[:, None] + np.arange(len(Seat))) % len(Seat), axis=1)


def _add_bonuses(points: Floats, rubber: Rubber, results: Integers, first_id: int, sitting: int) -> None:
    score: RunningScore[int] = RunningScore(rubber)
    for row, result in enumerate(results.tolist()):
        if (first_id + row) % sitting == 0:
            score = RunningScore(rubber)
        if result != THROWN_IN:
            declarer, outcome = divmod(result, len(OUTCOMES))
            wins_game, wins_rubber = score.enter(declarer, outcome)
            if wins_game:
                points[row, declarer] += float(rubber.game_bonus + wins_rubber * rubber.rubber_bonus)


@lru_cache(32)
def _tabulate_honours(scheme: Scheme) -> Floats:
    """Returns points by split of honours, outcome and role."""
    paid = {
        (role, held): scheme.add_terms(role, held).list_floats(len(OUTCOMES))
        for role in ROLES
        for held in HOLDINGS
    }
    return np.array([np.column_stack([paid[key] for key in zip(ROLES, it, strict=True)]) for it in SPLITS])
