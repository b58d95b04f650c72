"""These sections show what each card is worth in tricks."""

import plotnine as p9
import polars as pl

from oddtrick.cards.notation import name_rank
from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.site.theme import colour_by, in_order, percent_labels
from oddtrick.stats.frames import Row, pick
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.utils.words import count

_RANKS = {rank + 2: name_rank(rank) for rank in range(13)}
_KINDS = {True: "Trumps", False: "Plain suits"}
_EXAMPLES = {(True, 11): "Trump jack", (True, 7): "Trump 7", (True, 2): "Trump 2"} | {
    (False, 14): "Plain ace",
    (False, 13): "Plain king",
    (False, 12): "Plain queen",
}
_COMMON_SIZE = 7
"""This is the largest hand that every table can be dealt."""


def draw_worth(page: Page, worth: pl.DataFrame, rules: Rules) -> None:
    own = worth.filter(players=rules.players)
    labels = [count(cards, "card") for cards in own["cards"].unique().sort()]
    lines = (
        own.drop_nulls("estimate")
        .with_columns(
            hand=pl.col("cards").map_elements(lambda cards: count(cards, "card"), pl.String),
            kind=pl.col("is_trump").replace_strict(_KINDS),
        )
        .with_columns(in_order("hand", labels), in_order("kind", list(_KINDS.values())))
    )
    plot = (
        p9.ggplot(lines, p9.aes("rank", "estimate", color="hand"))
        + p9.scale_x_continuous(breaks=list(_RANKS), labels=list(_RANKS.values()), expand=(0, 0.4))
        + p9.scale_y_continuous(labels=percent_labels, limits=(0, 1))
        + colour_by(labels, "Hands of", ("color", "fill"))
        + p9.labs(x="The card's rank", y="How often it takes a trick")
        + p9.theme(panel_grid_major_x=p9.element_blank())
    )
    band = p9.geom_ribbon(
        p9.aes(ymin="low", ymax="high", fill="hand"), color=None, alpha=0.15, show_legend=False
    )
    page.figure(
        "worth",
        f"What each card is worth among {rules.players} strong players. A card that takes a trick half the "
        "time is worth half a trick. Bands are 95% intervals.",
        plot + band + p9.geom_path(size=0.9) + p9.facet_wrap("kind", ncol=2),
        alt="How often a card takes a trick, by rank and hand size, for trumps and for plain suits",
        height=3.2,
        narrow=p9.theme(axis_text_x=p9.element_text(size=7)),
        block="summary",
    )
    _compare_tables(page, worth, rules)
    for players, rows in worth.group_by("players", maintain_order=True):
        _tabulate_cards(page, rows, *players)


def _describe(row: Row) -> str:
    return text.summary(row, 2)


def _compare_tables(page: Page, worth: pl.DataFrame, rules: Rules) -> None:
    aces = worth.filter(is_trump=False, rank=14)
    own, common = aces.filter(players=rules.players), aces.filter(cards=_COMMON_SIZE)
    small, large, few, many = (rows.row(at, named=True) for rows in (own, common) for at in (0, -1))
    page.heading(
        "worth",
        f"A plain ace is worth {text.number(small['estimate'], 1)} of a trick in a hand of {small['cards']}, "
        f"and {text.number(large['estimate'], 1)} in a hand of {large['cards']}",
    )
    page.block(
        "worth",
        f"A *plain* card is one that is not a trump. With {rules.players} players the ace takes "
        f"{_describe(small)} tricks when it is your only card, and {_describe(large)} from a hand of "
        f"{large['cards']}. In a hand of {_COMMON_SIZE} it takes {_describe(few)} among {few['players']} "
        f"players, and {_describe(many)} among {many['players']}. These are the tricks that cards really "
        "take, in the hands of players who throw a winner away when they do not want it.",
    )
    examples = {card: name for card, name in _EXAMPLES.items() if rules.trumps or not card[0]}
    rows = [
        [
            players,
            *(
                _describe(pick(worth, players=players, cards=_COMMON_SIZE, is_trump=is_trump, rank=rank))
                for is_trump, rank in examples
            ),
        ]
        for players in common["players"]
    ]
    caption = f"The tricks that a card takes from a hand of {_COMMON_SIZE}, with 95% intervals."
    page.table("table-sizes", caption, ["Players", *examples.values()], rows, block="worth")


def _tabulate_cards(page: Page, worth: pl.DataFrame, players: object) -> None:
    cells: dict[str, list[str]] = {}
    for row in worth.sort("is_trump", "rank", "cards", descending=[True, True, False]).to_dicts():
        name = f"{'Trump' if row['is_trump'] else 'Plain'} {_RANKS[row['rank']]}"
        cells.setdefault(name, []).append(_describe(row))
    page.table(
        f"worth-{players}",
        f"The tricks that each card takes among {players} players, with 95% intervals.",
        ["Card", *(f"Hand of {cards}" for cards in worth["cards"].unique().sort())],
        [[name, *row] for name, row in cells.items()],
        block="cards",
    )
