"""This module draws the rule of thumb, on the study's page and as a card for each size of table."""

import polars as pl

from oddtrick.engines.oh_hell.casual import PLAY_RULES
from oddtrick.engines.oh_hell.limits import PLAYER_COUNTS
from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.stats.frames import Tables, find_side
from oddtrick.studies.oh_hell.report.sizes import pick_overall, tabulate_sizes
from oddtrick.studies.oh_hell.settings import Rules

_HOW = (
    "Take the column for the number of cards in your hand, and add it up. **Bid one trick for every full "
    "ten.** If the hook bars that bid, go up when 5 or more are left over, and otherwise down."
)


def describe_loss(thumb: pl.DataFrame) -> str:
    loss = pick_overall(thumb, "bidding_loss")
    if find_side(loss) <= 0:
        return "Bidding by a rule of thumb loses nothing that these games can measure"
    return f"Bidding by a rule of thumb loses {text.rounded(loss)} points a round"


def draw_thumb(page: Page, tables: Tables, rules: Rules) -> None:
    thumb = tables["oh_hell_thumb"]
    page.heading("thumb", describe_loss(thumb), "rule-of-thumb")
    page.block("thumb", _HOW)
    _tabulate_rule(page, tables["oh_hell_rule"], rules.players, rules.trumps, "thumb")
    agrees = text.summary(pick_overall(thumb, "same_bid"), as_percent=True)
    page.block(
        "thumb", f"The rule gives the strong player's bid {agrees} of the time. {_state_losses(thumb)}"
    )
    page.bullets("thumb", PLAY_RULES)
    columns = {
        "strong_points": "Strong player's points",
        "same_bid": "Same bid",
        "bidding_loss": "Lost by bidding by rule",
        "casual_loss": "Lost by playing by rule too",
    }
    tabulate_sizes(
        page, "thumb", "What the rule of thumb loses in a round, among strong players.", thumb, columns
    )


def draw_cards(page: Page, tables: Tables, rules: Rules, scoring: str) -> None:
    page.values(
        losses=f"We tried it with {rules.players} players and the scoring {text.name(scoring)}. "
        + _state_losses(tables["oh_hell_thumb"]).removesuffix(":")
        + "."
    )
    for players in PLAYER_COUNTS:
        page.block("cards", "::: bid-card", f"## Oh Hell for {players} players", _HOW)
        for has_trumps in (True, False):
            _tabulate_rule(page, tables["oh_hell_rule"], players, has_trumps, "cards")
        page.bullets("cards", PLAY_RULES)
        page.block("cards", ":::")


def _state_losses(thumb: pl.DataFrame) -> str:
    points, bidding, casual = (
        text.summary(pick_overall(thumb, measure))
        for measure in ("strong_points", "bidding_loss", "casual_loss")
    )
    return (
        f"Among strong players, who score {points} a round, one who bids by it but plays as well as they do "
        f"loses {bidding}. The loss is {casual} for one who also plays the cards by rule:"
    )


def _tabulate_rule(page: Page, rule: pl.DataFrame, players: int, has_trumps: bool, block: str) -> None:
    own = rule.filter(players=players, trumps=has_trumps)
    sizes = own.select("fewest", "most").unique(maintain_order=True).rows()
    terms = own.group_by("term", maintain_order=True).agg("points").rows()
    page.table(
        f"rule-{players}{'' if has_trumps else '-no-trumps'}",
        f"Tenths of a trick, for {players} players {'with' if has_trumps else 'with no'} trumps, by the "
        "cards in your hand. Any other card counts nothing.",
        ["Cards in hand", *(str(most) if fewest == most else f"{fewest}–{most}" for fewest, most in sizes)],
        [[term, *map(text.plain, points)] for term, points in terms],
        block=block,
    )
