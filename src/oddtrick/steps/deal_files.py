"""Taking the deals from the user's files."""

from pathlib import Path

import numpy as np
import polars as pl

from oddtrick.cards.columns import format_hands
from oddtrick.errors import InputError
from oddtrick.files.deals import digest_boards, read_boards
from oddtrick.pipeline.parquet import write_dataset
from oddtrick.stamp import Stamp


def copy_boards(deals: Path, span: tuple[int, int], files: list[Path], digest: str, stamp: Stamp) -> None:
    """The run has already refused or reported any bad board."""
    boards = read_boards(files, skip_bad=True).boards[slice(*span)]
    if digest_boards(boards) != digest:
        raise InputError("a file of deals changed while the run was reading it. Run again.")
    rows = format_hands(np.array([board.hands for board in boards])).with_columns(
        deal_id=pl.Series(range(*span)),
        dealer=pl.Series([board.dealer for board in boards]),
        board=pl.Series([board.label or None for board in boards], dtype=pl.String),
    )
    write_dataset(rows, deals, stamp)
