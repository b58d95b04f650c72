"""What a schema is made of."""

from typing import NamedTuple

import polars as pl


class Column(NamedTuple):
    """Whole numbers are Int32 or Int64: Parquet packs them anyway, and narrower types overflow in use."""

    type: type[pl.DataType] | pl.List
    meaning: str


class Schema(NamedTuple):
    """In `about` and in each column's meaning, backticks set off a name or a value."""

    about: str
    columns: dict[str, Column]

    @property
    def types(self) -> pl.Schema:
        return pl.Schema({name: column.type for name, column in self.columns.items()})

    def fit(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Its own columns, in order and with their types."""
        return rows.select(pl.col(name).cast(column.type) for name, column in self.columns.items())
