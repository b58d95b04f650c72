"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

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
