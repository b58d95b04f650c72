"""Writing into the results folder, which is the working directory of every job.

Each file that a job writes gets a receipt. Only a file with a receipt is ever replaced or deleted.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from oddtrick.errors import InputError

WORK = Path(".oddtrick")
RECEIPTS = WORK / "receipts"
LOGS = WORK / "logs"
SCRATCH = WORK / "scratch"
SITE = Path("site")


@contextmanager
def publish(path: Path) -> Iterator[Path]:
    """Yields a file to write, which then takes the place of `path` whole."""
    refuse_foreign_files([path])
    SCRATCH.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        draft, receipt = Path(scratch, path.name), RECEIPTS / path
        yield draft
        for folder in (receipt.parent, path.parent):
            folder.mkdir(parents=True, exist_ok=True)
        receipt.write_text(_checksum(draft))
        shutil.move(draft, path)


def refuse_foreign_files(paths: Iterable[str | Path]) -> None:
    for path in map(Path, paths):
        if path.exists() and not (RECEIPTS / path).exists():
            raise InputError(
                f"{path.absolute()} is in the way, and no run in this folder wrote it. "
                "Move it, or choose another folder with --out."
            )


def refuse_own_files(paths: Iterable[Path]) -> None:
    """A run would delete such an input before reading it."""
    for path in paths:
        place = path.resolve()
        if place.is_relative_to(Path.cwd()) and (RECEIPTS / place.relative_to(Path.cwd())).exists():
            raise InputError(
                f"deals.files: {path} is one of this folder's results. Copy it somewhere else first."
            )


def list_written(under: Path = Path()) -> list[Path]:
    return sorted(
        receipt.relative_to(RECEIPTS) for receipt in (RECEIPTS / under).rglob("*") if receipt.is_file()
    )


def remove_written(paths: Iterable[Path]) -> None:
    """For files that no job will write again. One that somebody has changed since is left to them."""
    for path in paths:
        if path.is_file() and _checksum(path) == (RECEIPTS / path).read_text():
            path.unlink()
        (RECEIPTS / path).unlink()


def remove_empty_logs() -> None:
    for log in LOGS.glob("*.log"):
        if not log.stat().st_size:
            log.unlink()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
