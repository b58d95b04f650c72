"""Which conclusions of the fixed-table study hold when the players adapt."""

from collections.abc import Iterator

import polars as pl

from oddtrick.auction.payoffs import OBJECTIVES
from oddtrick.equilibrium.conclusions import LOST, REVERSED, SURVIVES
from oddtrick.report import text
from oddtrick.report.equilibrium.games import Games, show
from oddtrick.report.page import Page
from oddtrick.stats.claims import NOT_REPRODUCED, REPRODUCED
from oddtrick.stats.frames import Row
from oddtrick.stats.reasons import NOT_DEFINED
from oddtrick.words import count, join

# Words for an estimate that is on no clear side of its mark, above it, and below it.
_AMOUNTS = ("as much as", "more than", "less than")
_SHARES = ("about half of the", "most", "a minority of")
_EFFECTS = ("makes no clear difference", "helps", "hurts")
_CHANGE = "Difference in points per deal"
# Each conclusion, the words that fill it in, and what is measured.
_WORDS = {
    "total_points": ("the three players together get {} under {baseline}", _AMOUNTS, _CHANGE),
    "declarer_points": ("declarer gets {} under {baseline}", _AMOUNTS, _CHANGE),
    "defender_points": ("a defender gets {} under {baseline}", _AMOUNTS, _CHANGE),
    "skewness": ("the skewness of a player's points is {} under {baseline}", _AMOUNTS, "Difference"),
    "excess_kurtosis": ("the kurtosis of a player's points is {} under {baseline}", _AMOUNTS, "Difference"),
    "declarer_lead": ("declarer gets {} a defender", _AMOUNTS, _CHANGE),
    "seat_edge": ("speaking first {}", _EFFECTS, "Points per deal above the mean of the seats"),
    "thrown_in": ("{} deals are thrown in", _SHARES, "Share of deals"),
    "doubled": ("{} contracts are doubled", _SHARES, "Share of contracts"),
    "made": ("{} contracts are made", _SHARES, "Share of contracts"),
}
_MOST_NAMED = 3
_STYLES = {SURVIVES: REPRODUCED, REVERSED: NOT_REPRODUCED, LOST: NOT_REPRODUCED}


def draw_survival(page: Page, games: Games) -> None:
    rows = []
    for _, found in games.tables["equilibrium_survival"].group_by("measure", "scheme", maintain_order=True):
        first = found.row(0, named=True)
        fixed = {field: first[f"fixed_{field}"] for field in ("estimate", "low", "high", "reason")}
        rows.append(
            [
                f"U{_state(first, first['fixed_side'])[1:]}. {text.why(_WORDS[first['measure']][2] + '.')}",
                _show(fixed, first),
                *(_judge(found.filter(objective=objective)) for objective in OBJECTIVES),
            ]
        )
    page.table(
        "survival",
        "Each conclusion of the fixed-table study, beside the same measure when the players adapt. It "
        "survives if the interval falls on the same side of zero, or of one half for a share.",
        ["Conclusion from the fixed table", "Fixed table", *(f"Playing for {name}" for name in OBJECTIVES)],
        rows,
        align="llll",
    )


def summarise_survival(games: Games) -> Iterator[str]:
    """A sentence for each objective, which says what holds instead of the first few that are reversed."""
    for objective in OBJECTIVES:
        judged = games.tables["equilibrium_survival"].filter(
            pl.col("verdict").is_in(list(_STYLES)), objective=objective, start=0
        )
        if len(judged):
            turned = [_state(row, -row["fixed_side"]) for row in judged.filter(verdict=REVERSED).to_dicts()]
            sentence = (
                f"Playing for {objective}, {len(judged.filter(verdict=SURVIVES))} of the fixed table's "
                f"{len(judged)} conclusions survive and {len(turned)} {'is' if len(turned) == 1 else 'are'} "
                "reversed"
            )
            lead_in = (
                ". Instead" + (", for example, " if len(turned) > _MOST_NAMED else ", ") if turned else ""
            )
            yield f"{sentence}{lead_in}{'; '.join(turned[:_MOST_NAMED])}."


def _state(row: Row, side: int | None) -> str:
    sentence, sides, _ = _WORDS[row["measure"]]
    words = join(sides[1:], "or") if side is None else sides[side]
    finding = sentence.format(words, baseline=text.name(row["baseline"] or ""))
    return f"under {text.name(row['scheme'])}, {'it is undecided whether ' * (side is None)}{finding}"


def _show(summary: Row, question: Row) -> str:
    is_share = question["mark"] > 0
    return show(summary, 1 if is_share else 2, as_percent=is_share)


def _judge(starts: pl.DataFrame) -> str:
    first = starts.row(0, named=True)
    others = starts.filter(pl.col("verdict").is_in(list(_STYLES)), pl.col("verdict") != first["verdict"])
    verdict = text.verdict(first["verdict"], like=_STYLES.get(first["verdict"], NOT_DEFINED))
    doubt = " " + text.why(f"Not so from {count(len(others), 'other start')}.") if len(others) else ""
    return f"{verdict} {_show(first, first)}{doubt}"
