"""The scorecards of a folder's earlier runs. They lie outside every rule's outputs, which a rerun deletes.

Each is replaced only once a run has finished, so a dry, failed or stopped run leaves them alone.
"""

from pathlib import Path

from oddtrick.pipeline.folder import SITE, WORK, publish_copy

FOLDER = WORK / "scorecard"
COUNTS, SNAPSHOT = FOLDER / "counts.parquet", FOLDER / "snapshot.json"
SAMPLE = FOLDER / "first-contracts.parquet"
LAST_RUN, LAST_SITE = FOLDER / "last-run.json", FOLDER / "last-site.json"
SITE_CONFIG = SITE / "config.yaml"
"""All that is known of a site that was built before there were scorecards."""


def read_earlier(*, for_site: bool) -> bytes | None:
    """Returns the record to compare this run with. A site is compared with the site that it replaces."""
    order = (LAST_SITE, SITE_CONFIG, LAST_RUN) if for_site else (LAST_RUN, SITE_CONFIG)
    return next((path.read_bytes() for path in order if path.is_file()), None)


def remember_run() -> None:
    if not LAST_RUN.is_file() or LAST_RUN.read_bytes() != SNAPSHOT.read_bytes():
        publish_copy(SNAPSHOT, LAST_RUN)


def remember_site(snapshot: Path, site: Path, marker: Path) -> None:
    """`site` is the marker of the published site."""
    publish_copy(snapshot, LAST_SITE)
    remember_run()
    marker.touch()
