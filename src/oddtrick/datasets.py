"""The datasets' columns, and the writing of every Parquet file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import polars as pl

from oddtrick import __version__
from oddtrick.pipeline.folder import publish

FORMAT_VERSION = 1
METADATA = {"oddtrick.format_version": str(FORMAT_VERSION), "oddtrick.version": __version__}


class Column(NamedTuple):
    type: type[pl.DataType]
    meaning: str


_DEAL_ID = Column(pl.Int64, "The deal's number, from 0.")
_ENGINE = Column(pl.String, "Who played the cards: `fast` or `double-dummy`.")

# Small numbers are Int32: Parquet packs them anyway, and narrower types overflow in an analyst's hands.
DATASETS: dict[str, dict[str, Column]] = {
    "deals": {
        "deal_id": _DEAL_ID,
        "dealer": Column(
            pl.String, "`N`, `E` or `W`, in rotation. A file may also give `S`; then West speaks first."
        ),
        "north": Column(pl.String, "North's hand as PBN text, spades first: `AKQ52.J4.T98.763`."),
        "east": Column(pl.String, "East's hand."),
        "west": Column(pl.String, "West's hand."),
        "dummy": Column(pl.String, "The fourth hand, which is South in a PBN file."),
        "board": Column(pl.String, "The board's number in the file that it came from, or else null."),
    },
    "tricks": {
        "deal_id": _DEAL_ID,
        "engine": _ENGINE,
        "declarer": Column(pl.String, "`N`, `E` or `W`."),
        "strain": Column(pl.String, "`C`, `D`, `H`, `S` or `NT`."),
        "tricks": Column(pl.Int32, "The tricks that declarer and the dummy take, 0 to 13."),
    },
    "contracts": {
        "deal_id": _DEAL_ID,
        "engine": _ENGINE,
        "first_speaker": Column(pl.String, "Who made the first call."),
        "auction": Column(pl.String, "The calls in order: `1H 2S Pass X Pass Pass`."),
        "declarer": Column(pl.String, "Who won the auction. This and the rest are null when thrown in."),
        "level": Column(pl.Int32, "1 to 7."),
        "strain": Column(pl.String, "`C`, `D`, `H`, `S` or `NT`."),
        "multiplier": Column(pl.Int32, "1, 2 if doubled, or 4 if redoubled."),
        "tricks": Column(pl.Int32, "The tricks that declarer took."),
    },
    "scores": {
        "deal_id": _DEAL_ID,
        "engine": _ENGINE,
        "scheme": Column(pl.String, "The scheme's name in the config."),
        "north": Column(pl.Float64, "North's points. A thrown-in deal scores 0."),
        "east": Column(pl.Float64, "East's points."),
        "west": Column(pl.Float64, "West's points."),
    },
    "one_card": {
        "round_id": Column(pl.Int64, "The round's number, from 0 at each table size."),
        "players": Column(pl.Int32, "How many play."),
        "seat": Column(pl.Int32, "From 1, who bids first and leads."),
        "card": Column(pl.String, "The player's card, suit first: `SA`, `DT`, `C2`."),
        "rank": Column(pl.Int32, "Its rank, from 2 to 14 for the ace."),
        "turned": Column(pl.String, "The card turned up to name trumps."),
        "is_trump": Column(pl.Boolean, "Whether the player's card is a trump."),
        "won": Column(pl.Boolean, "Whether it won the trick."),
        "bid": Column(pl.Int32, "The player's bid, 0 or 1."),
        "score": Column(pl.Float64, "The player's points."),
    },
}


def write_dataset(rows: pl.DataFrame, dataset: str, path: Path) -> None:
    write_table(
        rows.select(pl.col(name).cast(column.type) for name, column in DATASETS[dataset].items()), path
    )


def write_table(rows: pl.DataFrame, path: Path) -> None:
    with publish(path) as draft, draft.open("wb") as file:
        rows.write_parquet(file, metadata=METADATA)


def write_tables(tables: Mapping[str, pl.DataFrame], paths: Iterable[Path]) -> None:
    """Writes to each path the table that it is named after."""
    for path in paths:
        write_table(tables[path.stem], path)


def read_table(path: Path) -> pl.DataFrame:
    return pl.read_parquet(path, glob=False)


def read_tables(paths: Iterable[Path]) -> dict[str, pl.DataFrame]:
    return {path.stem: read_table(path) for path in paths}
