"""A search for round values of some parameters at which the scorecard meets stated aims.

A trial is costly and noisy, so this is surrogate optimisation with radial basis functions (Regis and
Shoemaker, 2007). After a Latin hypercube of first trials, each measure is modelled from the trials so far,
and differential evolution finds the untried point that the models like best.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from oddtrick.stats.estimates import Floats
from oddtrick.studies.scorecard.aims import Aim, Verdict
from oddtrick.studies.scorecard.rows import FIXED, MEASURES
from oddtrick.studies.scorecard.tuning.luck import allow_for_one_training, allow_for_training
from oddtrick.studies.scorecard.tuning.stated_aims import StatedAim
from oddtrick.studies.scorecard.tuning.task import Point, Task
from oddtrick.studies.scorecard.tuning.trials import Trial, Trials

ROOM = 0.15
"""The search looks for values this far inside each aim, as a share of its width, to allow for luck."""
NEARNESS = 0.05
"""This is the weight of staying near the present rules."""
SMOOTHING = 0.02
"""The models need not pass through a trial, which has noise."""


class Outcome(NamedTuple):
    """The winner and the present rules are measured again, on deals that the search did not see."""

    trials: list[Trial]
    before: Trial
    winner: Trial


def judge(trial: Trial, aims: Sequence[StatedAim]) -> dict[str, Verdict]:
    return {aim.measure: Aim(aim.low, aim.high).judge(trial.rows[aim.measure]) for aim in aims}


def list_met(trial: Trial, aims: Sequence[StatedAim]) -> list[str]:
    return [measure for measure, verdict in judge(trial, aims).items() if verdict == "met"]


def rank(task: Task, trials: Sequence[Trial]) -> list[Trial]:
    """Sorts by the most aims met, then by how narrowly the rest are missed, then by the least change."""
    aims, grid = task.aims, _Grid(task)

    def measure(trial: Trial) -> tuple[int, float, float]:
        missed = _measure_shortfalls(aims, _read_values([trial], aims)).clip(min=0).sum()
        return (
            -len(list_met(trial, aims)),
            float(missed),
            float(grid.measure_distance(grid.place(trial.point))),
        )

    return sorted(trials, key=measure)


def list_trade_offs(task: Task, trials: Sequence[Trial]) -> list[Trial]:
    """Returns the best trial for each set of aims that can be met together, and cannot be added to."""
    kept: list[tuple[set[str], Trial]] = []
    for trial in rank(task, trials):
        met = set(list_met(trial, task.aims))
        if not any(met <= other for other, _ in kept):
            kept.append((met, trial))
    return [trial for _, trial in kept]


def search(task: Task, trials: Trials, advance: Callable[[], object] = lambda: None) -> list[Trial]:
    """Returns the points tried, in order. It stops once one meets every aim.

    Adapting bidders try all the first points, which shows the luck of training. A point that seems to meet
    every aim is then trained further and measured again, since one brief training can meet them by luck.
    """
    aims, grid, random = task.aims, _Grid(task), np.random.default_rng(0)
    waiting, raw = grid.list_first_points(random), list[Trial]()
    repeated = set[int]()
    while len(raw) < min(task.trials, grid.size):
        raw.append(trials.run(waiting[0] if waiting else _propose(grid, aims, raw, random)))
        advance()
        waiting = [point for point in waiting if point != raw[-1].point]
        if waiting and task.bidders != FIXED:
            continue
        while (at := _find_winner(raw, aims)) is not None:
            if task.bidders == FIXED or at in repeated:
                return allow_for_training(raw)
            raw[at] = trials.run(raw[at].point)
            repeated.add(at)
    return allow_for_training(raw)


def _find_winner(raw: Sequence[Trial], aims: Sequence[StatedAim]) -> int | None:
    met = [len(list_met(trial, aims)) for trial in allow_for_training(raw)]
    return met.index(len(aims)) if len(aims) in met else None


def confirm(task: Task, tried: list[Trial], fresh: Trials) -> Outcome:
    before = fresh.check(task.present)
    winner = before if (best := rank(task, tried)[0].point) == task.present else fresh.check(best)
    return Outcome(tried, *(allow_for_one_training(trial, tried) for trial in (before, winner)))


class _Grid:
    """A point of the grid is an index into each parameter's values. Its place is in the unit cube."""

    def __init__(self, task: Task) -> None:
        self.values, self._present = task.values, task.present
        self.lengths = np.array([len(values) for values in self.values.values()])
        self.size = math.prod(self.lengths.tolist())

    def read(self, indices: Floats) -> Point:
        return {
            name: values[round(at)] for (name, values), at in zip(self.values.items(), indices, strict=True)
        }

    def index(self, point: Point) -> Floats:
        return np.array([np.interp(point[name], it, range(len(it))) for name, it in self.values.items()])

    def place(self, point: Point) -> Floats:
        return self.scale(self.index(point))

    def scale(self, indices: Floats) -> Floats:
        return indices / (self.lengths - 1).clip(min=1)

    def measure_distance(self, places: Floats) -> Floats:
        return np.linalg.norm(places - self.place(self._present), axis=-1)

    def list_first_points(self, random: np.random.Generator) -> list[Point]:
        """Returns the point nearest to the present rules, and then a Latin hypercube from there outwards."""
        from scipy.stats import qmc

        design = qmc.LatinHypercube(len(self.lengths), seed=random).random(2 * len(self.lengths) + 1)
        spread = sorted(
            np.floor(design * self.lengths), key=lambda it: float(self.measure_distance(self.scale(it)))
        )
        return list(map(self.read, [self.index(self._present), *spread]))


def _propose(
    grid: _Grid, aims: Sequence[StatedAim], tried: Sequence[Trial], random: np.random.Generator
) -> Point:
    from scipy.interpolate import RBFInterpolator
    from scipy.optimize import differential_evolution

    places = np.array([grid.place(trial.point) for trial in tried])
    # With a constant for its polynomial, it fits even trials that lie on one line.
    model = RBFInterpolator(
        places, _read_values(tried, aims), smoothing=SMOOTHING, kernel="multiquadric", epsilon=1, degree=0
    )

    def predict_loss(indices: Floats) -> Floats:
        asked = grid.scale(indices.T.reshape(-1, len(grid.lengths)))
        shortfalls = (_measure_shortfalls(aims, model(asked)) + ROOM).clip(min=0).sum(axis=1)
        is_tried = np.isclose(asked[:, None], places).all(axis=2).any(axis=1)
        return shortfalls + NEARNESS * grid.measure_distance(asked) + 1e9 * is_tried

    bounds = [(0, length - 1) for length in grid.lengths]
    best = differential_evolution(
        predict_loss,
        bounds,
        seed=random,
        integrality=True,
        vectorized=True,
        updating="deferred",
        polish=False,
    ).x
    while any(trial.point == grid.read(best) for trial in tried):  # it may miss the last few untried points
        best = random.integers(grid.lengths)
    return grid.read(best)


def _read_values(trials: Sequence[Trial], aims: Sequence[StatedAim]) -> Floats:
    """Returns values by trial and aim. One that is not defined counts as a clear miss."""
    values = np.array([[trial.rows[aim.measure]["value"] for aim in aims] for trial in trials], float)
    misses = [
        aim.low - _find_width(aim) if math.isinf(aim.high) else aim.high + _find_width(aim) for aim in aims
    ]
    return np.where(np.isnan(values), misses, values)


def _measure_shortfalls(aims: Sequence[StatedAim], values: Floats) -> Floats:
    """Returns how far each value is outside its aim, in widths of the aim. It is negative inside."""
    lows, highs = np.array([_open_ends(aim) for aim in aims]).T
    return np.maximum(lows - values, values - highs) / list(map(_find_width, aims))


def _open_ends(aim: StatedAim) -> tuple[float, float]:
    """An end at the measure's own limit, such as no deals thrown in, needs no room."""
    floor, ceiling = MEASURES[aim.measure].limits
    return -math.inf if aim.low <= floor else aim.low, math.inf if aim.high >= ceiling else aim.high


def _find_width(aim: StatedAim) -> float:
    width = aim.high - aim.low
    return width if math.isfinite(width) else min(abs(aim.low), abs(aim.high)) or 1
