"""Bridge Base Online's LIN: `key|value|` pairs, of which `md` holds the deal."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qs

from oddtrick.cards.boards import Board, Entry, attempt, complete_deal, find_dealer, split_records
from oddtrick.cards.deck import SEATS, format_hand

_SEATS = "SWNE"
"""The order of the hands, and of the dealer's digit."""
_VULNERABILITIES = {"o": "None", "n": "NS", "e": "EW", "b": "All", "0": "None"}
_CODES = {name: code for code, name in reversed(_VULNERABILITIES.items())}
# A value runs to the next bar. One that lacks its bar stops at an empty line, or where a line has a new key.
_FIELD = re.compile(
    r"(?:^|\|)[ \t]*+(qx|md|sv|ah|vg)[ \t]*+\|((?:[^|\n]++|\n(?!\n|[ \t]*+[a-z]{2}\|))*+)",
    re.IGNORECASE | re.MULTILINE,
)
_LINK = re.compile(r"\?((?:\w++=[^&\s]*+&)*+(?:lin|[nesw])=.*+)", re.IGNORECASE)


def load(text: str) -> Iterator[Entry]:
    title = ""
    for record in split_records(_list_fields(text)):
        values = {name: value.strip() for name, (value, _) in record.items()}
        title = values["vg"].partition(",")[0] if "vg" in values else title
        if values.get("md", "").strip("01234,"):
            yield attempt(record["md"][1], _read_board, values, title)
        elif "md" in record or "qx" in record:
            yield Entry(
                record.get("md", record.get("qx", ("", 1)))[1], problem="no cards are given", is_blank=True
            )


def dump(boards: Iterable[Board]) -> Iterator[str]:
    for number, board in enumerate(boards, 1):
        holdings = [format_hand(board.hands[SEATS.index(seat)]).split(".") for seat in _SEATS]
        hands = ",".join("".join(map(str.__add__, "SHDC", hand)) for hand in holdings)
        label = " ".join(board.label.replace("|", " ").split())
        yield (
            f"qx|o{number}|md|{_SEATS.index(board.dealer) + 1}{hands}|rh||ah|Board {label or number}|"
            f"sv|{_CODES[board.vulnerable or 'None']}|pg||\n"
        )


def _list_fields(text: str) -> Iterator[tuple[str, str, int]]:
    text = _LINK.sub(_decode_link, text)
    line, counted = 1, 0
    for field in _FIELD.finditer(text):
        line, counted = line + text.count("\n", counted, field.start()), field.start()
        yield field[1].lower(), field[2], line


def _decode_link(link: re.Match[str]) -> str:
    """A link to BBO's hand viewer holds either LIN, or a field for each hand."""
    fields = {name.lower(): values[0] for name, values in parse_qs(link[1]).items()}
    if "lin" in fields:
        return "|" + " ".join(fields["lin"].split())
    if not fields.keys() & set(_SEATS.lower()):
        return link[0]
    digit = _SEATS.find(fields.get("d", "?")[0].upper()) + 1
    hands = ",".join(fields.get(seat.lower(), "") for seat in _SEATS)
    return " ".join(f"|md|{digit}{hands}|ah|{fields.get('b', '')}|sv|{fields.get('v', '')}|".split())


def _read_board(values: dict[str, str], title: str) -> Board:
    deal = values["md"]
    digit, hands = (deal[0], deal[1:]) if deal[0] in "01234" else ("0", deal)
    label = re.sub(r"(?i)^board\s*", "", values.get("ah", "")) or re.sub(
        r"\D", "", values.get("qx", "").partition(",")[0]
    )
    dealer = find_dealer("" if digit == "0" else _SEATS[int(digit) - 1], label, _SEATS[0])
    vulnerable = _VULNERABILITIES.get(values.get("sv", "").lower(), "")
    return Board(complete_deal(_SEATS[0], hands.rstrip(", ").split(",")), dealer, label, title, vulnerable)
