"""This module reads a score sheet of real games: who declared, the contract, and how it ended."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from oddtrick.bridge.calls import LEVELS
from oddtrick.bridge.honours import SPLITS, Split, parse_honours
from oddtrick.bridge.outcomes import Outcome, parse_outcome, split_result
from oddtrick.cards.boards import SEAT_NAMES
from oddtrick.cards.deck import DUMMY
from oddtrick.config.fields import read_number
from oddtrick.errors import InputError, quote
from oddtrick.formats.binary import refuse_binary, refuse_rich_text
from oddtrick.formats.sheets import name_columns, read_rows, take_cells
from oddtrick.utils.text import decode_text, read_bytes
from oddtrick.utils.words import join

MAX_BYTES = 5_000_000
_HEADINGS = {
    "declarer": ("declarer", "bidder", "player", "by"),
    "contract": ("contract", "bid"),
    "tricks": ("tricks", "trickstaken", "trickswon", "taken"),
    "result": ("result", "outcome", "+/-"),
    "double": ("double", "doubled", "dbl", "x"),
    "redouble": ("redouble", "redoubled", "rdbl", "xx"),
    "multiplier": ("multiplier",),
    "honours": ("honours", "honors", "hons"),
    "dealer": ("dealer", "dealtby"),
}
HONOURS, DEALER = _OPTIONAL = ("honours", "dealer")
_NAMES = {word: meaning for meaning, words in _HEADINGS.items() for word in words}
_NO, _YES = ("", "no", "n", "false", "0", "-"), ("yes", "y", "true", "1", "x")
_DOUBLES = {
    "double": dict.fromkeys(_NO, 0) | dict.fromkeys((*_YES, "doubled"), 1) | {"xx": 2, "redoubled": 2},
    "redouble": dict.fromkeys(_NO, 0) | dict.fromkeys((*_YES, "xx", "redoubled"), 2),
    "multiplier": {"": 0, "1": 0, "2": 1, "4": 2},
}
_MIN_LIKELY_TRICKS = 4
_THROWN_IN = re.compile(r"(?i)p|ap|(all )?pass(ed)?([ -]?out)?|thrown[ -]in")
_SEATS = {word.casefold(): name for name in SEAT_NAMES[:DUMMY] for word in (name, name[0])}


class Result(NamedTuple):
    """This is how one deal ended. A thrown-in deal has no declarer and no outcome."""

    row: int
    declarer: str | None
    outcome: Outcome | None
    honours: Split = SPLITS[0]
    dealer: str | None = None
    """This is read only for a thrown-in deal."""


class ScoreSheet(NamedTuple):
    players: list[str]
    games: list[Result]
    ignored: list[str]
    """These are the headings of the columns that were not read."""


def read_sheet(path: Path, players: Sequence[str] = (), wanted: Collection[str] = ()) -> ScoreSheet:
    """`players` is needed only when one of the three never declared.

    The columns HONOURS and DEALER are read only if they are `wanted`.
    """
    raw = read_bytes(path, MAX_BYTES)
    text = decode_text(raw)
    refuse_binary(path, raw, text, "A score sheet must be CSV.")
    refuse_rich_text(path, text, "A score sheet must be CSV.")
    try:
        rows, ignored = _list_rows(text, wanted)
        counts = [int(cells["end"][:3]) for _, cells in rows if cells["end"].isdecimal()]
        is_relative = any(re.match("[=+-]", cells["end"]) for _, cells in rows)
        # A column of nothing but counts is believed if one of them can be only that, or its heading says so.
        min_count = _MIN_LIKELY_TRICKS if any(cells.get("tricks") for _, cells in rows) else len(LEVELS) + 1
        is_counted = not is_relative and max(counts, default=0) >= min_count
        games = []
        for row, cells in rows:
            try:
                games.append(_read_game(row, cells, is_counted))
                if DEALER in wanted and not (games[-1].outcome or games[-1].dealer):
                    raise InputError(
                        "a scheme scores the dealer of a deal thrown in. Name them in a column 'dealer'."
                    )
            except InputError as error:
                raise InputError(f"row {row}: {error}") from None
        return ScoreSheet(*_seat_players(games, players), ignored)
    except InputError as error:
        raise InputError(f"{path}, {error}" if str(error).startswith("row") else f"{path}: {error}") from None


def _list_rows(text: str, wanted: Collection[str]) -> tuple[list[tuple[int, dict[str, str]]], list[str]]:
    names = {
        word: meaning for word, meaning in _NAMES.items() if meaning in wanted or meaning not in _OPTIONAL
    }
    rows = list(read_rows(unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")))
    for index, (_, header) in enumerate(rows):
        if {"declarer", "contract"} <= (columns := name_columns(header, names)).keys():
            rows = [(number, row) for number, row in rows[index + 1 :] if row != header]
            break
    else:
        # With no headings, the columns are in the usual order, below any title.
        header, columns = [], {"declarer": 0, "contract": 1, "result": 2}
        start = next((index for index, (_, row) in enumerate(rows) if any(row[1:])), len(rows))
        if not (rows := rows[start:]) or not (
            rows[0][1][1][:1].isdecimal() or _THROWN_IN.fullmatch(rows[0][1][1])
        ):
            raise InputError(
                "found no headings. It needs the columns declarer, contract, and tricks or result."
            )

    # A column of x and xx holds the doubles, whatever it is called.
    marks: dict[int, set[str]] = defaultdict(set)
    for _, row in rows:
        for index, cell in enumerate(row):
            if cell:
                marks[index].add(cell.lower())
    for index in sorted(marks.keys() - columns.values()):
        if marks[index] <= {"x", "xx"}:
            columns.setdefault("double", index)
    ignored = [name for index, name in enumerate(header) if name and index not in columns.values()]

    games = []
    for number, row in rows:
        cells = take_cells(row, columns)
        ends = [_clean_result(cells.get(name, "")) for name in ("tricks", "result")]
        cells["contract"], attached = split_result(cells["contract"])
        ends.append(attached)
        first, *others = [end for end in ends if end] or [""]
        is_total = not cells["contract"] and any(
            re.match(r"(?i)(grand )?(total|sum)\b", cell) for cell in row
        )
        if any(cells.values()) and not is_total:
            games.append((number, cells | {"end": first, "other_end": others[-1] if others else ""}))
    if not games:
        raise InputError("it holds no games")
    return games, ignored


def _clean_result(cell: str) -> str:
    """A spreadsheet may write 10 as `10,00` or `1.0E+01`."""
    written = re.sub(r"\s|[.,]0+$", "", cell)
    amount = read_number(written) if "e" in written.lower() and len(written) < 30 else None
    return str(int(amount)) if amount is not None and amount in range(-13, 14) else written


def _read_game(row: int, cells: dict[str, str], is_counted: bool) -> Result:
    contract, end = cells["contract"], cells["end"]
    if _THROWN_IN.fullmatch(contract):
        return Result(row, None, None, dealer=cells.get(DEALER))
    for name, value in {"declarer": cells["declarer"], "contract": contract, "result": end}.items():
        if not value:
            raise InputError(f"the {name} is missing")
    outcome = parse_outcome(contract, end)
    doubles = 0
    for column, words in _DOUBLES.items():
        if (word := cells.get(column, "").lower()) not in words:
            raise InputError(f"{quote(word)} is not a {column}. Accepted: {join(filter(None, words), 'or')}.")
        doubles = max(doubles, words[word])
    if doubles and outcome.doubles not in (0, doubles):
        raise InputError(f"{quote(contract)} and the column of doubles disagree")
    if re.fullmatch(r"=|[+-]\d+", other := cells["other_end"]):
        if parse_outcome(contract, other) != outcome:
            raise InputError(f"{quote(end)} and {quote(other)} are different results of {contract}")
    elif end.isdecimal():
        _check_count(outcome, is_counted, bool(cells.get("tricks")))
    honours = parse_honours(cells.get(HONOURS, ""), outcome.strain)
    return Result(row, cells["declarer"], outcome._replace(doubles=doubles or outcome.doubles), honours)


def _check_count(outcome: Outcome, is_counted: bool, is_headed_tricks: bool) -> None:
    """A small number may not be the tricks: spreadsheets turn +1 into 1, and players write "making 4"."""
    number, level = outcome.tricks, outcome.level
    if is_counted and (is_headed_tricks or number >= _MIN_LIKELY_TRICKS):
        return
    if number <= len(LEVELS) - level:
        over, meaning = number, "with its sign lost"
    elif level <= number <= len(LEVELS) and not (is_headed_tricks or outcome.is_made):
        over, meaning = number - level, f"as in 'making {number}'"
    else:
        return
    made = f"+{over}" if over else "="
    raise InputError(
        f"{number} could be the tricks taken, or {made} {meaning}. "
        f"Write {made} if it was made, or -{outcome.undertricks} if it went down."
    )


def _seat_players(games: list[Result], given: Sequence[str]) -> tuple[list[str], list[Result]]:
    named = [(game.row, name) for game in games if (name := game.declarer or game.dealer)]
    declarers = {name.casefold() for _, name in named}
    by_seat = not given and declarers <= _SEATS.keys()
    names = dict(_SEATS) if by_seat else {name.casefold(): name for name in given}
    for row, name in named:
        if name.casefold() not in names:
            if len(names) >= 3:
                players = ", ".join(map(quote, names.values()))
                raise InputError(f"row {row}: {quote(name)} would be a fourth player, after {players}")
            names[name.casefold()] = name
    if len(names) < 3:
        known = " and ".join(map(quote, names.values()))
        raise InputError(f"only {known} ever declared. Name all three players with --players.")
    seated = [
        game._replace(
            declarer=game.declarer and names[game.declarer.casefold()],
            dealer=game.dealer and names[game.dealer.casefold()],
        )
        for game in games
    ]
    return list(dict.fromkeys(names.values())), seated
