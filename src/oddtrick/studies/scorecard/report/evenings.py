"""The section on a whole evening: skill against luck, and how long the result stays open."""

from collections.abc import Sequence

from oddtrick.site import text
from oddtrick.site.dots import draw_lines, make_lines
from oddtrick.site.page import Page
from oddtrick.stats.frames import Row
from oddtrick.studies.scorecard.aims import Standings
from oddtrick.studies.scorecard.report.verdict import WHEN
from oddtrick.studies.scorecard.report.wording import show_value
from oddtrick.studies.scorecard.rows import EVENING_MEASURES, SMALL_GAME
from oddtrick.utils.words import count

_DRAWN = ("skill_wins", "comebacks", "biggest_deal")
_MEANINGS = {
    "skill_wins": "One trained bidder sits down with two fixed bidders. With no skill they would win a "
    "third of the evenings.",
    "skill_deals": "How many deals that bidder needs to be ahead of the other two’s average 19 times in 20.",
    "lead_changes": "How often a new player takes the lead.",
    "comebacks": "How often the player who is last at halfway still wins, among equal players.",
    "biggest_deal": "How often somebody else would have won without the evening’s biggest deal.",
}


def draw_evenings(page: Page, columns: Sequence[Standings], length: int) -> None:
    judge = [column for column in columns if column.bidders != SMALL_GAME][-1]
    rows = {key: row | {"estimate": row["value"]} for key, row in judge.rows.items()}
    measures = [it for it in _MEANINGS if (judge.schemes[0], it) in rows]
    evenings = rows[judge.schemes[0], "comebacks"]["deals"] // length
    if not evenings:
        page.block("evenings", f"This run has too few deals for an evening of {length}.")
        return

    lead = next(it for it in _DRAWN if it in measures)
    page.heading("evenings", _state_finding([rows[name, lead] for name in judge.schemes], length))
    page.block(
        "evenings",
        f"People play an evening, and see who won. We cut the deals into {count(evenings, 'evening')} of "
        f"{length}, {WHEN[judge.bidders]}.",
    )
    drawn = {EVENING_MEASURES[it].title: it for it in _DRAWN if it in measures}
    panels = ({title: rows[name, it] for title, it in drawn.items()} for name in judge.schemes)
    caption = "How an evening goes under each scheme. Black lines are 95% intervals."
    draw_lines(
        page, "evenings", caption, make_lines(judge.schemes, panels), "Share of evenings", as_percent=True
    )
    page.bullets(
        "evenings",
        (
            f"**{EVENING_MEASURES[it].title}.** {_MEANINGS[it]}"
            + "".join(f" {text.name(name)}: {text.summary(rows[name, it])}." for name in judge.schemes)
            * (it not in _DRAWN)
            for it in measures
        ),
    )


def _state_finding(rows: Sequence[Row], length: int) -> str:
    low, high = (pick(rows, key=lambda row: row["value"]) for pick in (min, max))
    who = "a better bidder wins" if low["measure"] == "skill_wins" else "the player last at halfway wins"
    opening = f"Over {count(length, 'deal')}, {who}"
    if low["high"] is not None and high["low"] is not None and low["high"] < high["low"]:
        return (
            f"{opening} {show_value(high)} of the time under {text.name(high['scheme'])}, and "
            f"{show_value(low)} under {text.name(low['scheme'])}"
        )
    shown = dict.fromkeys(map(show_value, (low, high)))
    return f"{opening} {' to '.join(shown)} of the time"
