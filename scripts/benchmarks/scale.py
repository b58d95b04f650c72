"""Whole runs of ever more deals, each from nothing, on two cores. Arguments replace the counts."""

import re
import sys
import tempfile
from pathlib import Path

from timing import ODDTRICK, time_command, time_run

COUNTS = (100_000, 1_000_000, 10_000_000)


def main() -> None:
    for count in map(int, sys.argv[1:] or COUNTS):
        with tempfile.TemporaryDirectory() as name:
            run, out = time_run(Path(name), {"deals": {"count": count}}), Path(name, "results")
            data, whole = (
                sum(file.stat().st_size for file in folder.rglob("*")) / 1e6 for folder in (out / "data", out)
            )
            print(f"{count:,} deals: {run}; {data:,.0f} MB of datasets, {whole:,.0f} MB in all")
            print(*re.findall("This will take.*", run.said))
            again = time_run(Path(name), {"deals": {"count": count}}).seconds
            verifying = time_command(*ODDTRICK, "verify", str(out), repeats=1)
            print(f"Nothing to do: {again:.1f} s. oddtrick verify: {verifying:.1f} s", flush=True)


if __name__ == "__main__":
    main()
