"""Starting Snakemake on a results folder."""

import json
import logging
import shutil
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

import snakemake.cli
from filelock import FileLock, Timeout

from oddtrick.errors import InputError, RunError
from oddtrick.pipeline.bundle import SNAKEFILE
from oddtrick.pipeline.folder import SCRATCH, WORK
from oddtrick.pipeline.progress import Progress


@contextmanager
def occupy(out: Path) -> Iterator[None]:
    """Works inside the folder, alone. The lock dies with the process, so a killed run leaves none."""
    try:
        (out / WORK).mkdir(parents=True, exist_ok=True)
        lock = FileLock(out.absolute() / WORK / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"another run is using {out}. Wait for it, or choose another --out.") from None
    except OSError as error:
        raise InputError(f"--out {out}: cannot write there: {error.strerror}") from None
    with lock, chdir(out):
        shutil.rmtree(SCRATCH, ignore_errors=True)
        yield


def run_quietly(settings: dict[str, Any], targets: Sequence[str], cores: int) -> bool:
    """Shows progress, and says whether there was anything to do."""
    progress, logger = Progress(), logging.getLogger("snakemake.logging")
    logger.addFilter(progress)
    usual = signal.signal(signal.SIGINT, progress.interrupt)
    try:
        status = run_snakemake(settings, targets, cores)
    finally:
        logger.removeFilter(progress)
        signal.signal(signal.SIGINT, usual)
        progress.close()
    if progress.is_interrupted:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise KeyboardInterrupt
    if status == 2:
        raise SystemExit(status)  # the Snakefile has said why
    if status:
        raise RunError(next(iter(progress.failures.values()), "the run stopped. Run it again to go on."))
    return bool(progress.jobs)


def run_snakemake(
    settings: dict[str, Any], targets: Sequence[str], cores: int, extra: Sequence[str] = ()
) -> int:
    # Jobs on a cluster read the config again, and must not see an edit made meanwhile.
    snapshot = (WORK / "config.json").absolute()
    snapshot.write_text(json.dumps(settings), encoding="utf-8")
    arguments = [*targets, "--snakefile", str(SNAKEFILE), "--directory", str(Path.cwd())]
    arguments += ["--configfile", str(snapshot), "--cores", str(cores)]
    arguments += ["--nolock", "--rerun-incomplete", "--scheduler", "greedy"]
    if not Path(".snakemake", "metadata").exists():
        # Without its records, Snakemake would take results of other settings to be up to date.
        arguments.append("--forceall")
    try:
        snakemake.cli.main([*arguments, *extra])
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    return 0
