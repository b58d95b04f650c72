"""Checking each file of a results folder, a copy of its site, or an unpacked archive."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import polars as pl

from oddtrick.errors import InputError
from oddtrick.pipeline.datapackage import read_entries
from oddtrick.pipeline.folder import DATA, DESCRIPTOR, RECEIPTS, WORK, read_receipts
from oddtrick.pipeline.receipts import Receipt
from oddtrick.schemas.catalogue import find_schema
from oddtrick.stamp import FORMAT_KEY, FORMAT_VERSION

NOT_LISTED, WRONG_SCHEMA, UNREADABLE = "not listed", "wrong schema", "unreadable"


class Fault(NamedTuple):
    path: Path
    kind: str
    detail: str = ""


def list_expected() -> dict[Path, Receipt]:
    """A folder's receipts hold even for a run that was stopped. A copy has only its descriptor."""
    if not RECEIPTS.is_dir():
        return {entry.path: entry.receipt for entry in read_entries(DESCRIPTOR.absolute())}
    return {path: receipt for path, receipt in read_receipts().items() if not path.is_relative_to(WORK)}


def check_files(expected: dict[Path, Receipt]) -> Iterator[Fault]:
    for path, receipt in expected.items():
        try:
            if kind := receipt.find_fault(path):
                yield Fault(path, kind)
            elif detail := _compare_schema(path):
                yield Fault(path, WRONG_SCHEMA, detail)
        except OSError as error:
            yield Fault(path, UNREADABLE, error.strerror or "")
    for path in sorted(set(DATA.glob("*/*.parquet")) - expected.keys()):
        yield Fault(path, NOT_LISTED, "no run wrote it, but it would be read as part of the dataset")


def _compare_schema(path: Path) -> str:
    if (schema := find_schema(path)) is None:
        return ""
    with suppress(pl.exceptions.PolarsError), path.open("rb") as file:
        version = pl.read_parquet_metadata(file).get(FORMAT_KEY, "")
        if version.isdecimal() and int(version) > FORMAT_VERSION:
            raise InputError(f"{path} has format version {version}, so it needs a newer oddtrick")
        found = pl.scan_parquet(path, glob=False).collect_schema()
        if version != str(FORMAT_VERSION):
            return "it has no format version"
        odd = [name for name in {**schema.types, **found} if found.get(name) != schema.types.get(name)]
        return f"in the column {odd[0]!r}" if odd else ""
    return "it is not Parquet"
