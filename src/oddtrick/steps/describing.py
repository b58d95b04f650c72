"""The files that say what a folder holds and how it was made."""

from pathlib import Path
from typing import Any

import polars as pl
import yaml

from oddtrick import __version__
from oddtrick.pipeline.datapackage import Entry, write_descriptor
from oddtrick.pipeline.folder import DATA, DESCRIPTOR, TABLES, publish, read_receipts


def describe_results(results: list[Path], tidied: Path, marker: Path) -> None:
    """Lists all that the folder holds, so that a run of the datasets alone does not drop the tables."""
    entries = [
        Entry(path, receipt, pl.scan_parquet(path, glob=False).select(pl.len()).collect().item())
        for path, receipt in (read_receipts(DATA) | read_receipts(TABLES)).items()
        if path.exists()
    ]
    write_descriptor(entries, DESCRIPTOR)
    marker.touch()


def record_config(config: Path, settings: dict[str, Any]) -> None:
    heading = f"# Every setting of this run. oddtrick {__version__} makes the same data and tables from it.\n"
    with publish(config) as draft:
        draft.write_text(heading + yaml.safe_dump(settings, sort_keys=False, allow_unicode=True), "utf-8")
