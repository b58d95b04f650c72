"""Starting Snakemake on the results folder, which is the working directory."""

import json
import logging
import os
import shutil
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import snakemake.cli

from oddtrick.errors import RunError
from oddtrick.pipeline.bundle import SNAKEFILE
from oddtrick.pipeline.folder import WORK
from oddtrick.pipeline.progress import Progress
from oddtrick.utils.words import describe_size

_FULL_BYTES = 20_000_000
"""This is more than any shard takes, since a failed job frees the space of its draft."""


def run_quietly(settings: dict[str, Any], arguments: Sequence[str]) -> bool:
    """Shows progress, and says whether there was anything to do."""
    progress, logger = Progress(), logging.getLogger("snakemake.logging")
    logger.addFilter(progress)
    usual = signal.signal(signal.SIGINT, progress.interrupt)
    try:
        status = run_snakemake(settings, arguments)
    finally:
        logger.removeFilter(progress)
        signal.signal(signal.SIGINT, usual)
        progress.close()
    if progress.stopped_by:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise SystemExit(128 + progress.stopped_by)
    if status == 2:
        raise SystemExit(status)  # the Snakefile has said why
    if status:
        _check_disk_space()
        raise RunError(next(iter(progress.failures.values()), "the run stopped. Run it again to go on."))
    return bool(progress.jobs)


def run_snakemake(settings: dict[str, Any], arguments: Sequence[str]) -> int:
    # Jobs on a cluster read the config again, and must not see an edit made meanwhile.
    snapshot = (WORK / "config.json").absolute()
    try:
        snapshot.write_text(json.dumps(settings), encoding="utf-8")
    except OSError as error:
        _check_disk_space()
        raise RunError(f"cannot write in {Path.cwd()}: {error.strerror}") from None
    # A profile meant for the user's other workflows could leave old results standing, or send jobs elsewhere.
    os.environ.pop("SNAKEMAKE_PROFILE", None)
    ours = ["--configfile", str(snapshot), "--rerun-triggers", "code", "input", "mtime", "params"]
    ours += ["--workflow-profile", "none"]
    ours += ["--nolock", "--rerun-incomplete", "--scheduler", "greedy", "--force-use-threads"]
    logging.raiseExceptions = False  # on a full disk, each line of its log would print a traceback
    try:
        snakemake.cli.main([*ours, "--snakefile", str(SNAKEFILE), "--directory", str(Path.cwd()), *arguments])
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    return 0


def _check_disk_space() -> None:
    """There may have been no room even for the failed job's log."""
    if (free := shutil.disk_usage(".").free) < _FULL_BYTES:
        raise RunError(
            f"the disk is full: {Path.cwd()} has {describe_size(free)} free. "
            "Make room, and the same command goes on from here."
        )
