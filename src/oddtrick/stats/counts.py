"""Adding up tables of counts."""

from collections.abc import Iterable

import polars as pl


def merge_counts(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The last column is the count. Parts are added one at a time, so that memory stays small."""
    total: list[pl.DataFrame] = []
    for part in parts:
        *keys, count = part.columns
        total = [pl.concat([*total, part]).group_by(keys).agg(pl.col(count).sum())]
    return total[0].sort(total[0].columns)
