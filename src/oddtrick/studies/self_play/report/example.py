"""One deal, as each scheme's bidders bid it."""

from collections.abc import Mapping
from itertools import cycle

import polars as pl

from oddtrick.bridge.calls import BOOK
from oddtrick.bridge.payoffs import pay_roles
from oddtrick.bridge.results import read_results
from oddtrick.bridge.schemes import Scheme
from oddtrick.cards.deck import PLAYER_NAMES, Seat
from oddtrick.site import text
from oddtrick.site.hands import draw_deal, show_contracts
from oddtrick.site.page import Page
from oddtrick.stats.frames import Row
from oddtrick.utils.words import count

_NAMES = {seat.name: name.capitalize() for seat, name in zip(Seat, PLAYER_NAMES, strict=True)}
_DOUBLES = {"X": "Double", "XX": "Redouble"}
_CANDIDATES = 100


def draw_example(
    page: Page, deals: pl.DataFrame, contracts: pl.DataFrame, schemes: Mapping[str, Scheme]
) -> None:
    """Takes the first deal on which the schemes' auctions differ, none is thrown in, and one has two bids."""
    merits = (
        contracts.filter(pl.col("deal_id") < _CANDIDATES)
        .group_by("deal_id", maintain_order=True)
        .agg(
            (pl.col("auction").n_unique() > 1).cast(int)
            + pl.col("level").is_not_null().all()
            + (pl.col("auction").str.count_matches(r"\d") > 1).any()
        )
    )
    deal_id = merits["deal_id"][merits["auction"].arg_max() or 0]
    hands, bid = deals.filter(deal_id=deal_id).row(0, named=True), contracts.filter(deal_id=deal_id)
    last = bid.row(-1, named=True)
    order = [_NAMES[Seat((Seat[last["first_speaker"]] + turn) % len(Seat)).name] for turn in range(len(Seat))]
    page.block(
        "example",
        f"Here is deal {deal_id:,} of this run, as it is bid under {text.name(last['scheme'])}.",
        draw_deal(
            {name.capitalize(): hands[name] for name in ("north", "west", "east", "dummy")},
            order,
            last["auction"].split(),
        ),
        _explain_bluff(hands, order, last["auction"].split()),
    )
    rows = []
    for row, result in zip(bid.to_dicts(), read_results(bid), strict=True):
        calls = text.suits(show_contracts(", ".join(_DOUBLES.get(it, it) for it in row["auction"].split())))
        paid = pay_roles(schemes[row["scheme"]])[result]
        rows.append(
            [f"**{text.name(row['scheme'])}**: {calls} {text.why(_describe(row))}", *map(text.plain, paid)]
        )
    caption = f"The same deal under each scheme, and the points that it scores. {order[0]} speaks first."
    page.table("example", caption, ["Scheme and auction", "Declarer", "Each defender"], rows)


def _explain_bluff(hands: Row, order: list[str], calls: list[str]) -> str:
    for player, call in zip(cycle(order), calls):
        held = dict(zip("SHDC", hands[player.lower()].split("."), strict=True)).get(call[1:])
        if held is not None and len(held) < 3:
            return (
                f"{player} bids {text.suits(show_contracts(call))} with only {count(len(held), 'card')} in "
                "the suit. That is a bluff, which pays if somebody bids higher or the dummy has the suit."
            )
    return ""


def _describe(row: Row) -> str:
    if row["level"] is None:
        return "The deal is thrown in."
    needed = BOOK + row["level"]
    return f"{_NAMES[row['declarer']]} needs {needed} and takes {count(row['tricks'], 'trick')}."
