"""Running a task's trials, unless they are shipped."""

from collections.abc import Callable

from oddtrick.studies.scorecard.tuning.luck import allow_for_training
from oddtrick.studies.scorecard.tuning.search import search
from oddtrick.studies.scorecard.tuning.shipped import find_trials
from oddtrick.studies.scorecard.tuning.task import Task
from oddtrick.studies.scorecard.tuning.trials import Trial, Trials, read_trials


def run_task(task: Task, trials: Trials, advance: Callable[[], object] = lambda: None) -> list[Trial]:
    """`advance` is called after each trial."""
    if (shipped := find_trials(task)) is not None:
        return read_trials(shipped)
    return (search if task.trials else sweep)(task, trials, advance)


def sweep(task: Task, trials: Trials, advance: Callable[[], object] = lambda: None) -> list[Trial]:
    """Returns a trial for each of the task's points, in the order of `list_points`."""
    points, found = task.list_points(), {}
    for point in trials.order(points):
        found[tuple(point.values())] = trials.run(point)
        advance()
    return allow_for_training([found[tuple(point.values())] for point in points])
