"""CSV as spreadsheets save it, and CSV that is safe to open in one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from oddtrick.errors import InputError, quote

_DELIMITERS = ",;\t|"
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def read_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with its number as a spreadsheet shows it."""
    if named := re.match(r'"?sep=(.)"?.*\n', text, re.IGNORECASE):
        delimiter, text = named[1], text[named.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda mark: _count_split_rows(text[:20_000], mark))
    number = 0
    try:
        for number, row in enumerate(_split(text, delimiter), 1):
            if any(cells := list(map(_clean, row))):
                yield number, cells
    except csv.Error as error:
        raise InputError(f"row {number + 1} is not CSV: {error}") from None


def name_columns(row: Sequence[str], names: dict[str, str]) -> dict[str, int]:
    """Where each known heading stands. `names` gives their meanings, by their letters in lower case."""
    columns: dict[str, int] = {}
    for place, cell in enumerate(row):
        if meaning := names.get(re.sub(r"\(.*\)|[^a-z0-9+/-]", "", cell.lower())):
            if meaning in columns:
                raise InputError(f"both {quote(row[columns[meaning]])} and {quote(cell)} give the {meaning}")
            columns[meaning] = place
    return columns


def take_cells(row: Sequence[str], columns: dict[str, int]) -> dict[str, str]:
    return {name: row[place] if place < len(row) else "" for name, place in columns.items()}


def write_rows(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which `read_rows` takes off."""
    for row in rows:
        line = io.StringIO()
        cells = [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        csv.writer(line, lineterminator="\n").writerow(cells)
        yield line.getvalue()


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _count_split_rows(sample: str, delimiter: str) -> tuple[int, int]:
    try:
        widths = [len(row) for row in _split(sample, delimiter)]
    except csv.Error:
        return 0, 0
    return sum(width > 1 for width in widths), sum(widths)


def _clean(cell: str) -> str:
    cell = " ".join(cell.replace("\u200b", "").split())
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    kept_as_text = re.fullmatch(r'="(.*)"', cell)
    return kept_as_text[1] if kept_as_text else cell
