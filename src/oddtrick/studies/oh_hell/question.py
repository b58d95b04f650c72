"""This module reads and checks a question about a bid, for the command and the API alike."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from oddtrick.cards.deck import format_card, holds_card
from oddtrick.cards.notation import describe_card, parse_card, parse_hand
from oddtrick.config.fields import read_whole
from oddtrick.engines.oh_hell.limits import PLAYER_COUNTS, check_pack, leaves_a_card
from oddtrick.errors import InputError, quote, suggest
from oddtrick.studies.oh_hell.scorings import VARIABLES, check_scoring
from oddtrick.studies.oh_hell.settings import OhHellSettings
from oddtrick.utils.words import count

OTHERS = ("best", "thumb")


class Question(NamedTuple):
    hand: int
    turned: int | None
    players: int
    bids: tuple[int, ...]
    hook: bool
    formula: str
    others_by_thumb: bool


def read_question(
    settings: OhHellSettings,
    hand: str,
    turned: str | None,
    *,
    players: int | None,
    bids: Sequence[int | str],
    hook: bool | None,
    scoring: str | None,
    others: str,
) -> Question:
    """With no `turned` card there are no trumps. Any other None is taken from the `settings`."""
    rules, held = settings.rules, _read_hand(hand)
    given = rules.players if players is None else players
    players, cards = read_whole("players", given, PLAYER_COUNTS[0], PLAYER_COUNTS[-1]), held.bit_count()
    check_pack(players, cards)
    card = None if turned is None else parse_card(turned)
    if card is not None and not leaves_a_card(players, cards):
        raise InputError(f"{players} hands of {cards} use the whole pack, so no card is left to turn up")
    if card is not None and holds_card(held, card):
        raise InputError(f"{format_card(card)} cannot be both in your hand and the turned card")
    if len(bids) >= players:
        raise InputError(
            f"too many earlier bids: with {players} players, at most {players - 1} come before yours"
        )
    if others not in OTHERS:
        raise InputError(f"others cannot be {quote(others)}. {suggest(others, OTHERS)}")
    heard = tuple(read_whole(f"with {count(cards, 'card')}, a bid", bid, 0, cards) for bid in bids)
    formula = _read_scoring(settings, rules.choose_scoring(settings.scorings) if scoring is None else scoring)
    return Question(
        held, card, players, heard, rules.hook if hook is None else hook, formula, others == "thumb"
    )


def _read_hand(text: str) -> int:
    """Reads cards one by one, as in `SA 9s K♥`, or else suit by suit."""
    words = re.findall(r"[^\s,;]+", text)
    try:
        cards = [parse_card(word) for word in words]
    except InputError:
        if "." not in text and words[0][0].upper() not in "SHDC♠♥♦♣" and len(words) != 4:
            raise
        cards = []
    if twice := [card for card in cards if cards.count(card) > 1]:
        raise InputError(f"in {quote(text)}, {describe_card(twice[0])} comes twice")
    hand = sum(1 << card for card in cards) if cards or not words else parse_hand(text)
    if not hand:
        raise InputError("the hand has no cards. Give them as in 'SA S9 HK'")
    return hand


def _read_scoring(settings: OhHellSettings, scoring: str) -> str:
    by_lower = {name.lower(): formula for name, formula in settings.scorings.items()}
    if formula := settings.scorings.get(scoring) or by_lower.get(scoring.lower()):
        return formula
    if re.fullmatch(r"[\w\s-]*", scoring) and not any(name in scoring for name in VARIABLES[1:]):
        raise InputError(f"there is no scoring {quote(scoring)}. {suggest(scoring, settings.scorings)}")
    try:
        check_scoring(scoring)
    except InputError as error:
        raise InputError(f"scoring: {error}") from None
    return scoring
