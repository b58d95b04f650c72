"""Which of the config's sweeps and searches a run does."""

from typing import Any, NamedTuple

from oddtrick.errors import InputError, SettingError
from oddtrick.studies.scorecard.settings import TuningSettings
from oddtrick.studies.scorecard.tuning.shipped import find_trials
from oddtrick.studies.scorecard.tuning.task import Task


class Plan(NamedTuple):
    sweeps: dict[str, Task]
    searches: dict[str, Task]
    left_out: list[str]
    """These default entries are not run, since they are not shipped for this config."""

    @property
    def tasks(self) -> dict[str, Task]:
        """Returns each distinct task, by its key."""
        return {task.key: task for task in (*self.sweeps.values(), *self.searches.values())}


def plan_tuning(config: Any, has_trained_bidders: bool) -> Plan:
    plan, tuning = Plan({}, {}, []), config.tuning
    for kind in ("sweeps", "searches") if tuning.enabled != "false" else ():
        for name, entry in getattr(tuning, kind).items():
            is_optional = tuning.enabled == "auto" and entry == getattr(TuningSettings(), kind).get(name)
            try:
                task = Task.of(entry, config)
            except InputError as error:
                if not is_optional:
                    raise SettingError(["tuning", kind, name], str(error)) from None
                task = None
            if task and not (is_optional and (not has_trained_bidders or find_trials(task) is None)):
                getattr(plan, kind)[name] = task
            else:
                plan.left_out.append(name)
    return plan
