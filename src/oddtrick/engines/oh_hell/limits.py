"""The sizes of table and hand that the game allows. The config imports this, so it needs no numpy."""

from oddtrick.cards.deck import DECK
from oddtrick.errors import InputError

PLAYER_COUNTS = range(3, 8)
MAX_CARDS = len(DECK) // PLAYER_COUNTS[0]


def check_pack(players: int, cards: int) -> None:
    if players * cards > len(DECK):
        raise InputError(
            f"too many cards for the pack: {players} players can have at most {len(DECK) // players} each, "
            f"not {cards}"
        )


def leaves_a_card(players: int, cards: int) -> bool:
    """With no card left to turn up, there are no trumps."""
    return players * cards < len(DECK)
