"""datapackage.json: a Frictionless Data Package that lists each Parquet file with its checksum and schema."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from oddtrick import __version__
from oddtrick.errors import InputError
from oddtrick.pipeline.folder import DATA, publish
from oddtrick.pipeline.receipts import Receipt
from oddtrick.schemas.catalogue import find_schema
from oddtrick.stamp import FORMAT_VERSION
from oddtrick.text import read_text

MOST_BYTES = 500_000_000
_TYPES = {
    pl.String: "string",
    pl.Boolean: "boolean",
    pl.Int32: "integer",
    pl.Int64: "integer",
    pl.Float64: "number",
    pl.List: "any",
}


class Entry(NamedTuple):
    path: Path
    receipt: Receipt
    rows: int

    @property
    def is_data(self) -> bool:
        return self.path.is_relative_to(DATA)

    @property
    def name(self) -> str:
        """Of its dataset or table."""
        return self.path.parent.name if self.is_data else self.path.stem


def choose_downloads(entries: Sequence[Entry], most_mb: int) -> list[Entry]:
    """What goes into the site: the tables, and the datasets too unless they are over the limit."""
    fits = sum(entry.receipt.size for entry in entries if entry.is_data) <= most_mb * 10**6
    return [entry for entry in entries if fits or not entry.is_data]


def write_descriptor(entries: Sequence[Entry], path: Path) -> None:
    descriptor = {
        "name": "oddtrick-results",
        "title": "The rules and odds of trick-taking card games",
        "description": "Each Parquet file holds the seed and the rules that made it in its metadata.",
        "oddtrick": {"format_version": FORMAT_VERSION, "version": __version__},
        "resources": list(map(_describe, entries)),
    }
    with publish(path) as draft, draft.open("w", encoding="utf-8") as file:
        json.dump(descriptor, file, indent=1, ensure_ascii=False)


def read_entries(path: Path) -> list[Entry]:
    try:
        entries = [
            Entry(
                Path(resource["path"]),
                Receipt(resource["hash"].removeprefix("sha256:").lower(), int(resource["size"])),
                int(resource["rows"]),
            )
            for resource in json.loads(read_text(path, MOST_BYTES))["resources"]
        ]
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        raise InputError(f"{path} is damaged, or oddtrick did not write it") from None
    if not entries or any(entry.path.is_absolute() or ".." in entry.path.parts for entry in entries):
        raise InputError(f"{path} must list files, and only those inside its own folder")
    return entries


def _describe(entry: Entry) -> dict[str, Any]:
    """A resource for each file: one with several paths would be read as their bytes joined.

    frictionless-py reads Parquet through pandas. It would fail a file for its `bytes`, which it cannot count,
    for a list of type `array`, and for a null whole number unless `nan` is a missing value.
    """
    schema = find_schema(entry.path)
    assert schema is not None
    return {
        "name": f"{entry.name}-{entry.path.stem}" if entry.is_data else entry.name,
        "description": schema.about,
        "path": entry.path.as_posix(),
        "format": "parquet",
        "mediatype": "application/vnd.apache.parquet",
        "size": entry.receipt.size,
        "hash": f"sha256:{entry.receipt.sha256}",
        "rows": entry.rows,
        "schema": {
            "fields": [
                {"name": name, "type": _TYPES[column.type.base_type()], "description": column.meaning}
                for name, column in schema.columns.items()
            ],
            "missingValues": ["nan"],
        },
    }
