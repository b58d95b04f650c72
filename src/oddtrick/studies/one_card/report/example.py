"""This module shows one round of the run, card by card."""

import polars as pl

from oddtrick.cards.deck import SUIT_SYMBOLS, SUIT_WIDTH
from oddtrick.cards.notation import parse_card
from oddtrick.engines.oh_hell.one_card import Card
from oddtrick.site import raw, text
from oddtrick.site.page import Page
from oddtrick.stats.frames import Row, Tables, pick
from oddtrick.studies.one_card.chances import RANK_NAMES, find_rank
from oddtrick.studies.one_card.settings import Rules


def draw_example(page: Page, rounds: pl.DataFrame, tables: Tables, rules: Rules) -> None:
    """Takes the first round in which a player gained by heeding the earlier bids, or else the first."""
    players = rounds["players"][0]
    changed = tables["one_card_bids"].filter(pl.col("bid") != pl.col("bid_on_own_card"), players=players)
    if rules.hook:
        changed = changed.filter(pl.col("seat") < players)
    keys = set(changed.select("earlier_bids", "is_trump", "higher").rows())
    played = [seats.to_dicts() for seats in rounds.partition_by("round_id")]

    def gained(seat: Row) -> bool:
        otherwise = rules.miss if seat["bid"] == seat["won"] else rules.bonus + rules.trick * seat["won"]
        return bool(seat["score"] > otherwise)

    listeners = (
        (seats, it) for seats in played for it in seats if gained(it) and _identify(seats, it) in keys
    )
    seats, listener = next(listeners, (played[0], None))

    turned, winner = seats[0]["turned"], next(seat for seat in seats if seat["won"])
    items = [f'<li class="turned">Turned up{_draw_card(turned)}names trumps</li>'] + [
        f"<li{' class=won' * seat['won']}>Seat {seat['seat']}{_draw_card(seat['card'])}bids {seat['bid']}<br>"
        f"{text.plain(seat['score'])} pts</li>"
        for seat in seats
    ]
    reason = (
        "the highest trump" if winner["is_trump"] else "the highest card of the suit led, with no trump out"
    )
    story = f"Seat {winner['seat']} wins with {_name_card(winner['card'])}, {reason}."
    if listener:
        earlier_bids, is_trump, higher = _identify(seats, listener)
        advice = tables["one_card_advice"].filter(players=players)
        row = pick(advice, earlier_bids=earlier_bids, is_trump=is_trump, higher=higher)
        who = "They" if listener is winner else f"Seat {listener['seat']}"
        story += (
            f" {who} did well to listen. On its own, {_name_card(listener['card'])} wins "
            f"{text.percent(row['prior'], 0)} of the time, which calls for a bid of {1 - row['bid']}. But "
            f"after the earlier bids its chance is {text.percent(row['probability'], 0)}, so they bid "
            f"{row['bid']}."
        )
    page.block(
        "example",
        "Here is a round from our simulation, where everyone makes the best bid.",
        raw.fence(f'<ol class="round">{"".join(items)}</ol>'),
        text.suits(story),
    )


def _identify(seats: list[Row], seat: Row) -> tuple[str, bool, int]:
    """Returns the seat's information set, as the tables name it."""
    card = Card.from_ranks(seat["is_trump"], seat["rank"], find_rank(parse_card(seat["turned"])))
    return "".join(str(other["bid"]) for other in seats[: seat["seat"] - 1]), card.is_trump, card.higher


def _name_card(name: str) -> str:
    card = parse_card(name)
    return SUIT_SYMBOLS[card // SUIT_WIDTH] + RANK_NAMES[find_rank(card)]


def _draw_card(name: str) -> str:
    return f'<span class="face{" red" * (name[0] in "HD")}">{_name_card(name)}</span>'
