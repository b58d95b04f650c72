"""Clearing away what an earlier config left."""

from pathlib import Path

from oddtrick.pipeline.folder import SITE, list_written, publish, remove_written


def remove_stale_files(receipt: Path, planned: set[Path]) -> None:
    # The site's own jobs know its files.
    remove_written(path for path in list_written() if path not in planned and not path.is_relative_to(SITE))
    with publish(receipt) as draft:
        draft.touch()
