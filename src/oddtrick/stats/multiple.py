"""Correcting p-values for many tests."""

import polars as pl
from statsmodels.stats.multitest import multipletests


def correct_for_many(tests: pl.DataFrame, family: list[str]) -> pl.DataFrame:
    """Adds Holm's p-value, for asking the same question several times within a `family`."""
    corrected: list[float | None] = [None] * len(tests)
    for _, rows in tests.with_row_index().drop_nulls("p").group_by(family or pl.lit(0)):
        for index, p in zip(
            rows["index"], multipletests(rows["p"].to_numpy(), method="holm")[1], strict=True
        ):
            corrected[index] = float(p)
    return tests.with_columns(p_holm=pl.Series(corrected, dtype=pl.Float64))
