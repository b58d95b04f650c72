"""The default run and its reruns, on two cores: wall time, and the most memory that any process held."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml
from timing import ODDTRICK


def time_run(label: str, folder: Path, equilibria: bool, bonus: int = 0) -> None:
    schemes = {"modified": {"made": {"declarer": {"bonus": bonus}}}} if bonus else {}
    config = {"auction": {"schemes": schemes}, "equilibrium": {"enabled": equilibria}}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    run = subprocess.Popen([*ODDTRICK, "run", "--cores", "2"], cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"{label} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(f"{time.perf_counter() - start:6.1f} s {megabytes:6.0f} MB  {label}", flush=True)


def main() -> None:
    for equilibria in (False, True):
        print("With the equilibria" if equilibria else "Without the equilibria")
        with tempfile.TemporaryDirectory() as name:
            time_run("the default run", Path(name), equilibria)
            time_run("nothing to do", Path(name), equilibria)
            time_run("one scheme's formula changed", Path(name), equilibria, bonus=10)


if __name__ == "__main__":
    main()
