"""One run at a time in a results folder. The locks die with their processes, so a killed run leaves none."""

import fcntl
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO

from oddtrick.errors import InputError
from oddtrick.pipeline.folder import SCRATCH, WORK

RUN_LOCK, JOBS_LOCK = WORK / "lock", WORK / "jobs-lock"


@cache
def occupy(out: Path) -> IO[str]:
    """Keeps other runs out until this process ends. `out` is a resolved path."""
    try:
        (out / WORK).mkdir(parents=True, exist_ok=True)
        lock, jobs = (out / RUN_LOCK).open("a"), (out / JOBS_LOCK).open("a")
    except OSError as error:
        raise InputError(f"cannot write in {out}: {error.strerror}") from None
    with jobs:
        if _is_taken(lock, fcntl.LOCK_EX):
            lock.close()
            raise InputError(f"another run is using {out}. Wait for it, or choose another --out.")
        if _is_taken(jobs, fcntl.LOCK_EX):
            print("Waiting for the last jobs of a run that was killed", file=sys.stderr)
            fcntl.flock(jobs, fcntl.LOCK_EX)
    shutil.rmtree(out / SCRATCH, ignore_errors=True)
    return lock


def join_run() -> IO[str]:
    """For a job, which may outlive its run, and must not then write over the results of the next."""
    lock = JOBS_LOCK.open("a+")
    _is_taken(lock, fcntl.LOCK_SH)
    return lock


def is_occupied(out: Path) -> bool:
    with suppress(OSError), (out / RUN_LOCK).open() as lock:
        return _is_taken(lock, fcntl.LOCK_SH)
    return False


def _is_taken(lock: IO[str], kind: int) -> bool:
    """Takes the lock if it is free. Some cluster file systems have no locks, and there it always is."""
    try:
        fcntl.flock(lock, kind | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
