"""Shows a run's progress in place of Snakemake's log."""

import logging
import re
import signal
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

_SECONDS_BETWEEN_LINES = 15


class Progress(logging.Filter):
    """This filters Snakemake's logger. A terminal gets a bar, and a file gets a line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs: dict[str, int] = {}
        self.failures: dict[int, str] = {}
        self.stopped_by: signal.Signals | None = None
        self._started: Counter[str] = Counter()
        self._running: dict[int, str] = {}
        self._last_line: dict[str, float] = {}
        self._bar: Any = None
        self._stopped = threading.Event()

    def filter(self, record: Any) -> bool:
        match getattr(record, "event", None):
            case LogEvent.RUN_INFO:
                self.jobs = record.stats
            case LogEvent.JOB_INFO if record.rule_msg:
                self._start_job(record.jobid, record.rule_name, record.rule_msg)
            case LogEvent.JOB_FINISHED if self._bar is not None:
                self._running.pop(record.job_id, None)
                self._bar.update()
            case LogEvent.JOB_ERROR:
                self.failures[record.jobid] = _explain_failure(record.rule_name, record.log, record.rule_msg)
            case LogEvent.ERROR:
                # A failed job's log says more.
                is_explained = re.search("the step ended with|No space left", record.getMessage())
                return not (self.failures or self.stopped_by or is_explained)
            case None if record.getMessage().startswith("Will exit after finishing"):
                self.stopped_by = signal.SIGTERM  # Snakemake handles that signal itself
        return False

    def interrupt(self, *_signal: object) -> None:
        """Snakemake would report Ctrl-C as the failure of each running job."""
        self.stopped_by = signal.SIGINT
        raise KeyboardInterrupt

    def close(self) -> None:
        self._stopped.set()
        if self._bar is not None:
            self._bar.close()

    def _start_job(self, job: int, rule: str, task: str) -> None:
        """Rules that give the same `task` share its lines."""
        self._started[rule] += 1
        message = task
        if self.jobs.get(rule, 1) > 1:
            message += f" ({self._started[rule]} of {self.jobs[rule]})"
        self._running[job] = message
        if sys.stderr.isatty():
            if self._bar is None:
                shape = "{n}/{total} jobs |{bar:20}| {elapsed} {desc}"
                self._bar = tqdm(total=self.jobs["total"], bar_format=shape, leave=False, dynamic_ncols=True)
                threading.Thread(target=self._tick, daemon=True).start()
        elif time.monotonic() - self._last_line.get(task, -float("inf")) > _SECONDS_BETWEEN_LINES:
            self._last_line[task] = time.monotonic()
            print(message, file=sys.stderr)

    def _tick(self) -> None:
        while not self._stopped.wait(0.25):
            self._bar.set_description_str("; ".join(list(self._running.values())))


def _explain_failure(rule: str, logs: list[str], report: str | None) -> str:
    """Names the cause of a failure from the job's log, and from the executor's `report` if it gave one."""
    # Slurm's report ends by repeating the whole command.
    reason = " ".join((report or "").partition("sbatch call:")[0].split())
    found = [Path(log).absolute() for log in logs if Path(log).is_file()]
    lines = found[0].read_text(encoding="utf-8", errors="replace").strip().splitlines() if found else []
    cause = next((line for line in reversed(lines) if re.match(r"\S", line)), None)
    if not (found or reason):
        return f"the job {rule} failed, and left no log"
    causes = "\n".join(filter(None, [cause, reason])) or "it was killed"
    return f"the job {rule} failed: {causes}" + (f"\nIts log is {found[0]}" if cause or not reason else "")
