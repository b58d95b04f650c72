"""Comparing the folder's scorecard with an earlier run's record."""

import yaml

from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.errors import InputError
from oddtrick.studies.scorecard.changes import Changes, Snapshot, compare_runs
from oddtrick.studies.scorecard.measures import measure_schemes
from oddtrick.studies.scorecard.rows import FIXED
from oddtrick.studies.scorecard.steps.history import COUNTS, SNAPSHOT
from oddtrick.studies.scorecard.steps.tables import read_counts


def find_changes(earlier: bytes | None) -> Changes | None:
    """A record that is damaged, or that this version cannot read, counts as none: no result rests on it."""
    if earlier is None:
        return None
    after = Snapshot.model_validate_json(SNAPSHOT.read_bytes())
    try:
        is_snapshot = earlier.startswith(b"{")
        before = Snapshot.model_validate_json(earlier) if is_snapshot else _rescore(earlier, after)
        return compare_runs(before, after)
    except (InputError, KeyError, OSError, ValueError, yaml.YAMLError):
        return None


def _rescore(config: bytes, after: Snapshot) -> Snapshot:
    """Recovers the fixed bidders' rows from a config alone, if they reached the same contracts as now."""
    before = Snapshot(settings=yaml.safe_load(config))
    if (before.deals, before.bidding) == (after.deals, after.bidding):
        counts = dict.fromkeys(before.rules, read_counts(COUNTS))
        before.rows = measure_schemes(counts, tabulate_schemes(before.rules), FIXED)
    return before
