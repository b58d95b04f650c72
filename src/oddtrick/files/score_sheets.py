"""Reading a sheet of real games: who declared, the contract, and how it ended."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from oddtrick.auction.calls import LEVELS
from oddtrick.auction.outcomes import Outcome, parse_outcome
from oddtrick.cards.boards import SEAT_NAMES
from oddtrick.cards.deck import DUMMY
from oddtrick.errors import InputError, quote
from oddtrick.files.sheets import name_columns, read_rows, take_cells
from oddtrick.settings import read_number
from oddtrick.text import read_text

MOST_BYTES = 5_000_000
_HEADINGS = {
    "declarer": ("declarer", "bidder", "player", "by"),
    "contract": ("contract", "bid"),
    "tricks": ("tricks", "trickstaken", "trickswon", "taken"),
    "result": ("result", "outcome", "+/-"),
    "double": ("double", "doubled", "dbl"),
}
_NAMES = {word: meaning for meaning, words in _HEADINGS.items() for word in words}
_DOUBLES = dict.fromkeys(["", "no", "n", "false", "0", "-"], "") | dict.fromkeys(
    ["x", "yes", "y", "true", "doubled"], "x"
)
_DOUBLES |= {"xx": "xx", "redoubled": "xx"}
_THROWN_IN = re.compile(r"(?i)p|ap|(all )?pass(ed)?([ -]?out)?|thrown[ -]in")
_WITH_RESULT = re.compile(r"(.+?)\s*(=|[+-]\s*\d+)")
_SEATS = {word.casefold(): name for name in SEAT_NAMES[:DUMMY] for word in (name, name[0])}


class Game(NamedTuple):
    """A thrown-in deal has no declarer and no outcome."""

    row: int
    declarer: str | None
    outcome: Outcome | None


class Sheet(NamedTuple):
    players: list[str]
    games: list[Game]


def read_sheet(path: Path, players: Sequence[str] = ()) -> Sheet:
    """`players` is needed only when one of the three never declared."""
    text = read_text(path, MOST_BYTES)
    try:
        rows = _list_rows(text)
        is_relative = any(re.match("[=+-]", cells["end"]) for _, cells in rows)
        is_counted = any(
            cells["end"].isdecimal() and int(cells["end"][:3]) >= len(LEVELS) for _, cells in rows
        )
        games = []
        for row, cells in rows:
            try:
                games.append(_read_game(row, cells, is_relative or not (is_counted or cells.get("tricks"))))
            except InputError as error:
                raise InputError(f"row {row}: {error}") from None
        return _seat_players(games, players)
    except InputError as error:
        raise InputError(f"{path}, {error}" if str(error).startswith("row") else f"{path}: {error}") from None


def _list_rows(text: str) -> list[tuple[int, dict[str, str]]]:
    rows = list(read_rows(unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")))
    for place, (_, header) in enumerate(rows):
        if {"declarer", "contract"} <= (columns := name_columns(header, _NAMES)).keys():
            rows = [(number, row) for number, row in rows[place + 1 :] if row != header]
            break
    else:
        # With no headings, the columns are in the usual order, below any title.
        columns = {"declarer": 0, "contract": 1, "result": 2}
        start = next((place for place, (_, row) in enumerate(rows) if any(row[1:])), len(rows))
        if not (rows := rows[start:]) or not (
            rows[0][1][1][:1].isdecimal() or _THROWN_IN.fullmatch(rows[0][1][1])
        ):
            raise InputError(
                "found no headings. It needs the columns declarer, contract, and tricks or result."
            )

    games = []
    for number, row in rows:
        cells = take_cells(row, columns)
        ends = [_clean_result(cells.get(name, "")) for name in ("tricks", "result")]
        if joined := _WITH_RESULT.fullmatch(cells["contract"]):
            cells["contract"], ends = joined[1], [*ends, joined[2].replace(" ", "")]
        first, *others = [end for end in ends if end] or [""]
        is_total = not cells["contract"] and any(
            re.match(r"(?i)(grand )?(total|sum)\b", cell) for cell in row
        )
        if any(cells.values()) and not is_total:
            games.append((number, cells | {"end": first, "other_end": others[-1] if others else ""}))
    if not games:
        raise InputError("it holds no games")
    return games


def _clean_result(cell: str) -> str:
    """A spreadsheet may write 10 as `10,00` or `1.0E+01`."""
    written = re.sub(r"\s|[.,]0+$", "", cell)
    amount = read_number(written) if "e" in written.lower() else None
    return str(int(amount)) if amount is not None and amount in range(-13, 14) else written


def _read_game(row: int, cells: dict[str, str], may_lack_plus: bool) -> Game:
    contract, end = cells["contract"], cells["end"]
    if _THROWN_IN.fullmatch(contract):
        return Game(row, None, None)
    for name, value in {"declarer": cells["declarer"], "contract": contract, "result": end}.items():
        if not value:
            raise InputError(f"the {name} is missing")
    if (double := _DOUBLES.get(cells.get("double", "").lower())) is None:
        raise InputError(f"{quote(cells['double'])} is not a double. Accepted: x, xx, or nothing.")
    outcome = parse_outcome(contract, end)
    if double and outcome.doubles not in (0, len(double)):
        raise InputError(f"{quote(contract)} and the double {quote(cells['double'])} disagree")
    if re.fullmatch(r"=|[+-]\d+", other := cells["other_end"]):
        if parse_outcome(contract, other) != outcome:
            raise InputError(f"{quote(end)} and {quote(other)} are different results of {contract}")
    elif may_lack_plus and end.isdecimal() and int(end) <= len(LEVELS) - outcome.level:
        # Spreadsheets turn +1 into 1.
        over = f"+{int(end)}" if int(end) else "="
        raise InputError(
            f"{end} could be the tricks taken, or {over} with its sign lost. "
            f"Write {over} if it was made, or -{outcome.undertricks} if it went down."
        )
    return Game(row, cells["declarer"], outcome._replace(doubles=len(double) or outcome.doubles))


def _seat_players(games: list[Game], given: Sequence[str]) -> Sheet:
    declarers = {game.declarer.casefold() for game in games if game.declarer}
    by_seat = not given and declarers <= _SEATS.keys()
    names = dict(_SEATS) if by_seat else {name.casefold(): name for name in given}
    for game in games:
        if game.declarer and game.declarer.casefold() not in names:
            if len(names) >= 3:
                players = ", ".join(map(quote, names.values()))
                raise InputError(
                    f"row {game.row}: {quote(game.declarer)} would be a fourth player, after {players}"
                )
            names[game.declarer.casefold()] = game.declarer
    if len(names) < 3:
        known = " and ".join(map(quote, names.values()))
        raise InputError(f"only {known} ever declared. Name all three players with --players.")
    seated = [game._replace(declarer=game.declarer and names[game.declarer.casefold()]) for game in games]
    return Sheet(list(dict.fromkeys(names.values())), seated)
