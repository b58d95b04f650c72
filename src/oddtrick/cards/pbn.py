"""Portable Bridge Notation 2.1: its import format in, and its export format out."""

import re
from collections.abc import Iterable, Iterator

from oddtrick.cards.boards import (
    CLOCKWISE,
    Board,
    Entry,
    attempt,
    complete_deal,
    find_dealer,
    parse_seat,
    parse_vulnerability,
    split_records,
)
from oddtrick.cards.deck import SEATS, format_hand
from oddtrick.errors import InputError, quote

Game = dict[str, tuple[str, int]]
"""Each tag's value and line, by its name in lower case."""

# `result` is never used, but shows that a game with no deal is another table.
_WANTED = "event|board|dealer|vulnerable|deal|result"
_STRING = r'"((?:[^"\\\n]++|\\.)*+)"'
_TOKEN = re.compile(
    rf"""(?=[\[{{;"\n])(?:
      \[\s*+({_WANTED})\b\s*+(?:{_STRING}(?=\s*+\])|([^\]\n]*+))
    | (\n[ \t]*+(?=\n))
    | \{{([^}}]*+)(\}})?
    | (?:"|\n[ \t]*+)([NESW]:[^\s.]*+\.[^\s.]*+\.[^\s.]*+\.[^"\n]*+)"?
    | (?:\[(?!(?:{_WANTED})\b)\w++[ ]"[^"\\\n:]*+"\](?:\n(?=\[))?)++  # a run of other tags
    | ;.* | \n%.* | "(?:[^"\\\n]++|\\.)*+"
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTED = 2
"""The group of a well-formed tag's value, which nearly every token is."""
_ESCAPED = re.compile(r'\\(["\\])')
_LONGEST_LINE = 255
_DEAL_TAG = re.compile(r"\[\s*+deal\b", re.IGNORECASE)
_HAND = r"[AKQJT0-9-]*+\.[AKQJT0-9-]*+\.[AKQJT0-9-]*+\.[AKQJT0-9-]*+"
_TWO_HANDS = re.compile(rf"(?<![^\s:\"]){_HAND}\s.*?(?<!\S){_HAND}", re.IGNORECASE)
_SEATED = re.compile(r"([A-Za-z]+)(?:\s*:|\s)(.*)", re.DOTALL)
_BARE_DEAL = re.compile(r'\b[NESW][: ] *(?:[^\s."]*\.){2}[^"]*', re.IGNORECASE)


def is_pbn(text: str) -> bool:
    return bool(_DEAL_TAG.search(text))


def load(text: str) -> Iterator[Entry]:
    """Text with no tags may list deals one to a line."""
    if not is_pbn(text):
        for line, words in enumerate(text.split("\n"), 1):
            if _TWO_HANDS.search(words := words[:_LONGEST_LINE]):
                found = _BARE_DEAL.search(words)
                yield attempt(line, _read_board, {"deal": found[0] if found else words})
        return

    problems: list[Entry] = []
    last: dict[str, str] = {}
    carried: dict[str, str] = {}
    for game in _list_games(text, problems):
        tags = dict(carried)
        for name, (value, _) in game.items():
            if value[:2] == "##":  # this game and the following ones that lack the tag
                value = carried[name] = value[2:]
            elif value == "#":
                value = last.get(name, "")
            elif carried:
                carried.pop(name, None)
            tags[name] = "" if value == "?" else value
        line = game.get("deal", next(iter(game.values())))[1]
        if tags.get("deal"):
            yield attempt(line, _read_board, tags)
        elif "deal" in last and tags.get("board", "") in ("", last.get("board")) and "result" in game:
            yield Entry(line)
            continue
        elif "deal" in game or "board" in game:
            yield Entry(line, problem="no cards are given", is_blank=True)
        last |= tags
    yield from problems


def dump(boards: Iterable[Board]) -> Iterator[str]:
    yield "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
    for board in boards:
        seats = (CLOCKWISE * 2)[CLOCKWISE.index(board.dealer) :][:4]
        deal = " ".join(format_hand(board.hands[SEATS.index(seat)]) for seat in seats)
        tags = {"Event": _escape(board.title), "Site": "", "Date": "", "Board": _escape(board.label)}
        tags |= dict.fromkeys(["West", "North", "East", "South"], "")
        tags |= {
            "Dealer": board.dealer,
            "Vulnerable": board.vulnerable or "None",
            "Deal": f"{board.dealer}:{deal}",
        }
        tags |= dict.fromkeys(["Scoring", "Declarer", "Contract", "Result"], "")
        yield "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n"


def _escape(text: str) -> str:
    return " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"')


def _list_games(text: str, problems: list[Entry]) -> Iterator[Game]:
    """Empty lines part games, but people also leave them out, and put them in between one game's tags."""
    game: Game = {}
    for paragraph in _list_paragraphs(text, problems):
        # The standard ignores a tag that a game has had already.
        parts = [{name: (value, line) for name, value, line in reversed(paragraph)}]
        if len(parts[0]) < len(paragraph) and sum(name == "deal" for name, _, _ in paragraph) > 1:
            parts = list(split_records(paragraph))
        for part in parts:
            is_another_table = "deal" in game and len(game) > 1 and "result" in part and len(part) > 1
            if game and (is_another_table or not game.keys().isdisjoint(part)):
                yield game
                game = {}
            game |= part
    if game:
        yield game


def _list_paragraphs(text: str, problems: list[Entry]) -> Iterator[list[tuple[str, str, int]]]:
    text, paragraph, line, counted = "\n" + text, [], 0, 0
    for token in _TOKEN.finditer(text):
        if (kind := token.lastindex) is None:
            continue
        start = token.start()
        line, counted = line + text.count("\n", counted, start), start
        if kind == _QUOTED:
            value = token[kind].strip()
            paragraph.append((token[1].lower(), _ESCAPED.sub(r"\1", value) if "\\" in value else value, line))
            continue
        name, _, loose, empty_line, comment, closing, stray = token.groups()
        if name:
            paragraph.append((name.lower(), loose.strip(" \t\"'“”"), line))
        elif empty_line:
            if paragraph:
                yield paragraph
            paragraph = []
        elif stray:
            problems.append(Entry(line + token[0].count("\n"), problem="this deal is not in a [Deal] tag"))
        elif _DEAL_TAG.search(comment):
            problem = (
                "a deal stands inside this { comment }" if closing else "a { is never closed, and hides deals"
            )
            problems.append(Entry(line, problem=problem, is_blank=bool(closing)))
    if paragraph:
        yield paragraph


def _read_board(tags: dict[str, str]) -> Board:
    first, hands = split_deal(tags["deal"])
    label = tags.get("board", "")
    dealer = find_dealer(tags.get("dealer", ""), label, first)
    vulnerable = parse_vulnerability(tags.get("vulnerable", ""))
    return Board(complete_deal(first, hands), dealer, label, tags.get("event", ""), vulnerable)


def split_deal(deal: str) -> tuple[str, list[str]]:
    """`N:<hand> <hand> <hand> <hand>` as its first seat and its hands."""
    found = _SEATED.fullmatch(deal.strip())
    if not found:
        raise InputError(f"the deal {quote(deal, 30)} must start with its first hand's seat, as in N:")
    return parse_seat(found[1], "first hand's seat"), found[2].split()
