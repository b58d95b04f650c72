"""The table that sets published claims beside our findings."""

from collections import Counter
from collections.abc import Iterable, Mapping

import polars as pl

from oddtrick.report import text
from oddtrick.report.page import Page
from oddtrick.stats.claims import SAME_DIRECTION, VERDICTS
from oddtrick.words import join


def tabulate_claims(page: Page, caption: str, columns: Mapping[str, pl.DataFrame]) -> None:
    """Each frame judges the same claims, in the same order, under its heading."""
    rows = []
    for found in zip(*(claims.to_dicts() for claims in columns.values()), strict=True):
        first = found[0]
        reasons = [first["reason"]] + [
            f"{heading}: {other['reason']}"
            for heading, other in zip(columns, found, strict=True)
            if other["verdict"] != first["verdict"]
        ]
        claim = f"{text.escape(first['claim'])} {text.why(text.escape(' '.join(reasons)))}"
        ours = [f"{text.verdict(row['verdict'])} {_show_value(row['ours'])}" for row in found]
        rows.append([claim, text.escape(first["published"]), *ours])
    header = ["Claim, and the reason for the verdict", "Published", *columns]
    page.table("claims", caption, header, rows, align="l" * len(header))


def _show_value(ours: str) -> str:
    value, bracket, interval = ours.partition(" (")
    return text.escape(value) + (f" {text.detail('(' + text.escape(interval))}" if bracket else "")


def count_verdicts(verdicts: Iterable[str]) -> str:
    """`3 reproduced and 1 not reproduced`."""
    counts = Counter(verdicts)
    words = {SAME_DIRECTION: "in the same direction with other numbers"}
    return join(f"{counts[kind]} {words.get(kind, kind)}" for kind in VERDICTS if counts[kind])
