"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import yaml

ODDTRICK = (sys.executable, "-m", "oddtrick")


def time_call(call: Callable[[], object], repeats: int = 5) -> float:
    """The median wall time in seconds, after one call that warms up."""
    seconds = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


def time_command(*command: str, repeats: int = 5, stdin: str = "") -> float:
    return time_call(
        lambda: subprocess.run(command, input=stdin, text=True, capture_output=True, check=True), repeats
    )


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The most that any one process held."""
    said: str

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.cpu_seconds:7.1f} s of CPU {self.megabytes:5.0f} MB"


def time_run(folder: Path, config: dict[str, Any], *words: str) -> Run:
    """One `oddtrick run` on two cores, with all that it starts."""
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    start, log = time.perf_counter(), folder / "said.txt"
    with log.open("w") as said:
        run = subprocess.Popen(
            [*ODDTRICK, "run", "--cores", "2", *words], cwd=folder, stdout=said, stderr=said
        )
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(log.read_text())
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, log.read_text())
