"""The default run and its reruns, on two cores."""

import tempfile
from pathlib import Path

from timing import time_run

BONUS = {"auction": {"schemes": {"modified": {"made": {"declarer": {"bonus": 10}}}}}}
RUNS = {"the default run": {}, "nothing to do": {}, "one scheme's formula changed": BONUS}


def main() -> None:
    for equilibria in (False, True):
        print("With the equilibria" if equilibria else "Without the equilibria")
        with tempfile.TemporaryDirectory() as folder:
            for label, config in RUNS.items():
                run = time_run(Path(folder), config | {"equilibrium": {"enabled": equilibria}})
                print(f"{run}  {label}", flush=True)


if __name__ == "__main__":
    main()
