"""What the Snakefile does besides naming rules."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from oddtrick.config.checking import Model, check_settings
from oddtrick.config.fields import merge_settings
from oddtrick.config.reading import ConfigFile, find_config
from oddtrick.errors import InputError
from oddtrick.pipeline.costs import forecast_run
from oddtrick.pipeline.damage import set_aside_damaged
from oddtrick.pipeline.fork_server import start_server
from oddtrick.pipeline.lock import occupy
from oddtrick.pipeline.times import restore_times


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        print(f"oddtrick: {error}", file=sys.stderr)
        sys.exit(2)


def read_settings(model: type[Model], given: Mapping[str, Any], has_config_file: bool) -> Model:
    """`given` is Snakemake's own config. `--configfile` replaces config.yaml, and `--config` adds to it."""
    file = ConfigFile("config", {}, {}) if has_config_file else find_config()
    return check_settings(
        model, ConfigFile(file.name, merge_settings(file.settings, dict(given)), file.lines)
    )


def take_folder(workflow: Any) -> None:
    """A dry run only restores times. A job on a cluster reads the Snakefile while its run has the folder."""
    if workflow.is_main_process and not workflow.output_settings.dryrun:
        occupy(Path.cwd())
        try:
            set_aside_damaged()
        except OSError as error:
            raise InputError(
                f"cannot check {Path.cwd() / (error.filename or '')}: {error.strerror}"
            ) from None
    if workflow.is_main_process:
        restore_times()


def calm_scheduler(workflow: Any) -> None:
    """Lifts Snakemake's default limit of 100 jobs a second, which no option turns off.

    Under a limit, each finished job starts one more timer that wakes the scheduler every second for the rest
    of the run. After a few hundred jobs, that takes a whole core.
    """
    limiter = workflow.scheduler.job_rate_limiter
    if limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def count_cores(workflow: Any) -> int:
    """Returns how many jobs run at once."""
    return int(workflow.nodes if workflow.non_local_exec else workflow.cores)


def prepare_jobs(workflow: Any, model: type) -> None:
    jobs = [job for job in workflow.dag.needrun_jobs() if job.is_local and job.params]
    start_server((job.params.recipe for job in jobs), model.__module__)


def announce_run(workflow: Any) -> None:
    if forecast := forecast_run(list(workflow.dag.needrun_jobs()), count_cores(workflow)):
        print(forecast, file=sys.stderr)
