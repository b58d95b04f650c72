"""Boards as the rows of a table, for CSV and Parquet. The pipeline's `deals` dataset reads as one too."""

from collections.abc import Iterable, Iterator, Sequence

from oddtrick.cards.boards import Board, Entry, attempt, complete_deal, find_dealer, parse_vulnerability
from oddtrick.cards.deck import HAND_NAMES, format_hand
from oddtrick.cards.pbn import split_deal
from oddtrick.files.sheets import name_columns, take_cells

HEADER = ("board", "dealer", "vulnerable", *HAND_NAMES, "title")
CLOCKWISE_HANDS = ("north", "east", "dummy", "west")
_NAMES = {name: name for name in (*HEADER, "deal")} | {"south": "dummy", "event": "title"}
_NAMES |= dict(zip("nesw", CLOCKWISE_HANDS, strict=True))


def load(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Entry]:
    """Whatever stands above the headings is passed over."""
    columns: dict[str, int] = {}
    header: Sequence[str] = ()
    for number, row in rows:
        if not columns:
            found, header = name_columns(row, _NAMES), row
            columns = found if "deal" in found or len(found.keys() & HAND_NAMES) >= 3 else {}
        elif row != header:
            cells = take_cells(row, columns)
            if any(cells.get(name) for name in ("deal", *HAND_NAMES)):
                yield attempt(number, _read_board, cells)
            else:
                yield Entry(number, problem="no cards are given", is_blank=True)


def dump(boards: Iterable[Board]) -> Iterator[tuple[str, ...]]:
    for board in boards:
        yield board.label, board.dealer, board.vulnerable, *map(format_hand, board.hands), board.title


def _read_board(cells: dict[str, str]) -> Board:
    first, hands = "N", [cells.get(name, "") for name in CLOCKWISE_HANDS]
    if "." in cells.get("deal", ""):  # the seats' columns may then hold names
        first, hands = split_deal(cells["deal"])
    label = cells.get("board", "")
    dealer = find_dealer(cells.get("dealer", ""), label, first)
    vulnerable = parse_vulnerability(cells.get("vulnerable", ""))
    return Board(complete_deal(first, hands), dealer, label, cells.get("title", ""), vulnerable)
