"""Whole runs of ever more deals on two cores, each extending the last. Arguments replace the counts."""

import re
import sys
import tempfile
from pathlib import Path

from timing import ODDTRICK, time_command, time_run

COUNTS = (100_000, 1_000_000, 10_000_000)


def measure(folder: Path, count: int, added: int) -> None:
    config, out = {"deals": {"count": count}}, folder / "results"
    run = time_run(folder, config)
    data, whole = (sum(file.stat().st_size for file in part.rglob("*")) / 1e6 for part in (out / "data", out))
    print(f"{count:,} deals: {run}; {1000 * run.cpu_seconds / added:.2f} ms of CPU for each new deal")
    print(
        f"  {data:,.0f} MB of datasets, {whole:,.0f} MB in all.",
        *re.findall("This will take.*", run.said),
        flush=True,
    )
    again, verifying = (
        time_run(folder, config).seconds,
        time_command(*ODDTRICK, "verify", str(out), repeats=1),
    )
    print(f"  Nothing to do: {again:.1f} s. oddtrick verify: {verifying:.1f} s", flush=True)


def main() -> None:
    counts = sorted(map(int, sys.argv[1:] or COUNTS))
    with tempfile.TemporaryDirectory() as folder:
        for before, count in zip([0, *counts], counts, strict=False):
            measure(Path(folder), count, count - before)


if __name__ == "__main__":
    main()
