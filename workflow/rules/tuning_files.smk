"""The files of sweeps and searches. They are named after the task, so only a changed one runs again."""

from oddtrick.studies.scorecard.rows import FIXED
from oddtrick.studies.scorecard.tuning.plan import plan_tuning
from oddtrick.studies.scorecard.tuning.samples import count_check_deals, count_trial_deals
from oddtrick.studies.scorecard.tuning.shipped import find_trials
from oddtrick.studies.scorecard.tuning.trials import STEP_SHARE

with refusing_bad_input():
    TUNING = plan_tuning(settings, IS_TRAINED)
TASKS = TUNING.tasks
TRIALS = ".oddtrick/tuning/trials/{key}.parquet"
CHECKED_WINNER = ".oddtrick/tuning/checked/{key}.parquet"
SWEPT = [TRIALS.format(key=task.key) for task in TUNING.sweeps.values()]
SEARCHED = [CHECKED_WINNER.format(key=task.key) for task in TUNING.searches.values()]
TUNING_TABLES = name_tables(["sweeps"] * bool(SWEPT) + ["searches"] * bool(SEARCHED))


def count_checked(job):
    return count_check_deals(TASKS[job.key], settings.self_play.deals)


def count_trainings(job):
    task = TASKS[job.key]
    return 0 if task.bidders == FIXED or find_trials(task) is not None else task.size
