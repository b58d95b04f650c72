"""The default run and its reruns, on two cores."""

import random
import tempfile
from pathlib import Path

import yaml
from timing import time_run

TINY = Path(__file__).parents[2] / "examples" / "tiny.yaml"
# Drawn afresh, since the user's cache keeps the bidder for a scheme that it has seen.
BONUS = {
    "auction": {
        "schemes": {"modified": {"made": {"declarer": {"bonus": random.randrange(1000, 1100) / 100}}}}
    }
}
RUNS = {"the default run": {}, "nothing to do": {}, "one scheme's formula changed": BONUS}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(f"{time_run(Path(folder), yaml.safe_load(TINY.read_text()))}  examples/tiny.yaml")
    for equilibria in (False, True):
        print("With the equilibria" if equilibria else "Without the equilibria")
        with tempfile.TemporaryDirectory() as folder:
            for label, config in RUNS.items():
                run = time_run(Path(folder), config | {"equilibrium": {"enabled": equilibria}})
                print(f"{run}  {label}", flush=True)


if __name__ == "__main__":
    main()
