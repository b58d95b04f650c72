"""How long a designer waits for `compare`, `sweep` and `tune`, with no earlier run and nothing shipped."""

import resource
import shlex
import subprocess
import tempfile
import time

from timing import ODDTRICK

COMMANDS = (
    "compare",
    "sweep modified penalty 10..100 --values 50",
    "sweep traditional penalty 2..20:2 --bidders adapting",
    "tune traditional penalty 4..8:1 --aims 'thrown in under 10%, made 55 to 75%'",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for words in COMMANDS:
            start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run([*ODDTRICK, *shlex.split(words)], cwd=folder, capture_output=True, check=True)
            cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
            print(f"{time.perf_counter() - start:6.1f} s {cpu:6.1f} s of CPU  oddtrick {words}", flush=True)


if __name__ == "__main__":
    main()
