"""A board: a deal with its dealer and its labels, whichever kind of file it came from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from oddtrick.cards.deck import DECK, DUMMY, SEATS
from oddtrick.cards.notation import describe_card, list_cards, parse_hand
from oddtrick.errors import InputError, quote

SEAT_NAMES = ("North", "East", "West", "South")
CLOCKWISE = "NESW"
_CLOCKWISE_FROM = {CLOCKWISE[at]: list(map(SEATS.index, CLOCKWISE[at:] + CLOCKWISE[:at])) for at in range(4)}
_WHOLE_DECK = sum(1 << card for card in DECK)
_SEAT_WORDS = {word.upper(): name[0] for name in SEAT_NAMES for word in (name, name[0])} | {
    "DUMMY": SEATS[DUMMY]
}
_VULNERABILITIES = {"NS": "NS", "EW": "EW", "N-S": "NS", "E-W": "EW", "ALL": "All", "BOTH": "All"}
_VULNERABILITIES |= dict.fromkeys(["NONE", "LOVE", "-"], "None")


class Board(NamedTuple):
    hands: tuple[int, ...]
    dealer: str
    label: str = ""
    title: str = ""
    vulnerable: str = ""
    """`None`, `NS`, `EW` or `All`, or empty if unknown. It is only passed on."""


class Entry(NamedTuple):
    """What a reader found at one place in a file. With neither a board nor a problem, it repeats a board."""

    line: int
    board: Board | None = None
    problem: str | None = None
    is_blank: bool = False
    """The problem is only that no cards are given, which the formats allow."""


def attempt(line: int, read: Callable[..., Board], *fields: object) -> Entry:
    try:
        return Entry(line, read(*fields))
    except InputError as error:
        return Entry(line, problem=str(error))


def split_records(fields: Iterable[tuple[str, str, int]]) -> Iterator[dict[str, tuple[str, int]]]:
    """Groups (name, value, line) into records. A name that comes again starts the next one."""
    record: dict[str, tuple[str, int]] = {}
    for name, value, line in fields:
        if name in record:
            yield record
            record = {}
        record[name] = value, line
    if record:
        yield record


def parse_seat(text: str, role: str = "dealer") -> str:
    if seat := _SEAT_WORDS.get(text.strip().upper()):
        return seat
    raise InputError(f"the {role} {quote(text)} is not a seat. Accepted: N, E, S, W.")


def parse_vulnerability(text: str) -> str:
    return _VULNERABILITIES.get(text.strip().upper(), "")


def find_dealer(given: str, label: str, otherwise: str) -> str:
    """With none given, a numbered board has its usual one."""
    if given:
        return parse_seat(given)
    return CLOCKWISE[(int(label) - 1) % 4] if label.isdecimal() and len(label) < 10 else otherwise


def complete_deal(first: str, written: Sequence[str]) -> tuple[int, ...]:
    """Hands clockwise from a seat. One that is left out, empty or `-` gets the other 13 cards."""
    if len(written) > len(SEATS):
        raise InputError(f"the deal has {len(written)} hands, not 4")
    hands = [0] * len(SEATS)
    for seat, text in zip(_CLOCKWISE_FROM[first], written, strict=False):
        hands[seat] = parse_hand(text) if text.strip(" -?") else 0
    held = hands[0] | hands[1] | hands[2] | hands[3]
    if held.bit_count() == 39 and hands.count(0) == 1:
        hands[hands.index(0)], held = _WHOLE_DECK & ~held, _WHOLE_DECK
    if held != _WHOLE_DECK or set(map(int.bit_count, hands)) != {13}:
        raise InputError(_explain_misdeal(hands, _WHOLE_DECK & ~held))
    return tuple(hands)


def check_no_card_twice(hands: Sequence[int]) -> None:
    for seat, hand in enumerate(hands):
        for other in range(seat):
            if shared := list_cards(hand & hands[other]):
                card = describe_card(shared[0])
                raise InputError(f"{card} is held by both {SEAT_NAMES[other]} and {SEAT_NAMES[seat]}")


def _explain_misdeal(hands: list[int], missing: int) -> str:
    check_no_card_twice(hands)
    if hands.count(0) > 1:
        return "the deal gives fewer than three hands"
    seat = next(seat for seat, hand in enumerate(hands) if hand.bit_count() not in (0, 13))
    lost = list(map(describe_card, list_cards(missing)))
    hint = f"; nobody holds {' or '.join(lost)}" if 0 < len(lost) < 4 else ""
    return f"{SEAT_NAMES[seat]} has {hands[seat].bit_count()} cards, not 13{hint}"
