"""The scorecard's blocks: the answer, the figure, the schemes, the aims and the table."""

from collections.abc import Mapping, Sequence

import polars as pl

from oddtrick.bridge.schemes import Scheme
from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.studies.scorecard.aims import AIMS, Standings
from oddtrick.studies.scorecard.report import pay, verdict
from oddtrick.studies.scorecard.report.caveats import list_caveats
from oddtrick.studies.scorecard.report.evenings import draw_evenings
from oddtrick.studies.scorecard.report.figure import draw_figure
from oddtrick.studies.scorecard.report.wording import (
    BIDDER_TITLES,
    TITLES,
    describe_aim,
    name_aims,
    state_fact,
)
from oddtrick.studies.scorecard.rows import FIXED, MEASURES, SMALL_GAME, TRAINED
from oddtrick.utils.words import count, join

MEANINGS = {
    "thrown_in": ("All three pass, and nothing is played.", "since people sit down to play"),
    "made": ("Declarer takes the tricks that they bid.", "so that declarer is the favourite but never safe"),
    "doubled": ("A defender raises the stakes.", "so that a double is a real threat but not a habit"),
    "swing": (
        "How far apart declarer and a defender finish on the average deal, whoever wins. It has no aim, "
        "since ten times the points would be the same game, but it is the yardstick for the next two.",
        "",
    ),
    "declarer_margin_share": (
        "How far ahead of a defender declarer finishes on average. At +100% of the swing declarer always "
        "wins, and at −100% always loses.",
        "so that defending is as worthwhile as declaring",
    ),
    "seat_gap_share": (
        "What the best turn to speak (first, second or third) scores over the worst. Counted in margin it is "
        "half as large again, since one seat’s points also count against the others.",
        "so that the cards matter more than the seat",
    ),
}
"""What each row means, and the reason for its aim."""
_BIDDERS = {
    FIXED: "*Fixed bidders* bid by a table of high-card points, so no scoring can change how many deals they "
    "throw in, make or double.",
    SMALL_GAME: "*Small-game bidders* adapt to each scheme, but know only what type of hand they hold.",
    TRAINED: "*Trained bidders* see their own 13 cards and have learnt each scheme by playing it, each "
    "trying to finish ahead of the other two. They are tested on deals that they never saw.",
}


def draw_scorecard(
    page: Page,
    scorecard: pl.DataFrame,
    schemes: Mapping[str, Scheme],
    baseline: str,
    doubts: verdict.Doubts,
    evening: int = 24,
) -> None:
    columns = [Standings(scorecard, bidders) for bidders in scorecard["bidders"].unique(maintain_order=True)]
    page.block("headline", verdict.write_headline(columns, schemes, baseline, doubts))
    page.block("answer", verdict.write_answer(columns, doubts))
    # The small game is shown only where there are no trained bidders, but for the table.
    fixed, *others = (column for column in columns if column.deals)
    draw_figure(page, [*others[-1:], fixed])
    _describe_schemes(page, [fixed, *others[-1:]], schemes, baseline)
    _describe_aims(page, columns, doubts.seeds)
    draw_evenings(page, columns, evening)
    page.block("caveats", *list_caveats(schemes))
    _tabulate(page, columns[::-1])


def _describe_schemes(
    page: Page, columns: Sequence[Standings], schemes: Mapping[str, Scheme], baseline: str
) -> None:
    judge = verdict.choose_judge(columns)
    challenger = verdict.choose_challenger(schemes, baseline)
    if challenger == baseline:
        finding = f"{text.name(baseline)} scheme {pay.state_pay(schemes[baseline])}"
    else:
        contrast = pay.contrast_pay(schemes[challenger], schemes[baseline], baseline)
        finding = f"{text.name(challenger)} scheme {contrast}"
    page.heading("schemes", f"The {finding}", "scorecard-schemes")
    for name, scheme in schemes.items():
        sentences = [f"**{text.name(name)}** {pay.describe_pay(scheme)}"]
        if name != baseline:
            sentences.append(pay.describe_difference(scheme, schemes[baseline], baseline))
        rows = [judge.rows[name, measure] for measure in ("thrown_in", "made", "doubled")]
        facts = join(state_fact(row) for row in rows if row["value"] is not None)
        facts = facts.replace("of contracts are doubled", "are doubled")
        sentences.append(f"{verdict.WHEN[judge.bidders].capitalize()}, {facts}.")
        if name != baseline and judge.is_decisive:
            sentences.append(_describe_trade(columns, judge, name, baseline))
        elif missed := judge.list_aims(name, "missed"):
            sentences.append(
                f"It misses our {'aim' if len(missed) == 1 else 'aims'} for {name_aims(missed)}."
            )
        page.block("schemes", " ".join(sentences))


def _describe_trade(columns: Sequence[Standings], judge: Standings, name: str, baseline: str) -> str:
    """The price is each aim that is lost with either kind of bidders, and a gap between seats that grows."""
    gains, prices = judge.list_advantages(name, baseline), []
    for column in sorted(columns, key=lambda it: it is not judge):
        lost = column.list_advantages(baseline, name)
        ours, theirs = (column.rows[it, "seat_gap_share"] for it in (name, baseline))
        if column is judge and ours["low"] and theirs["high"] and ours["low"] > theirs["high"]:
            lost = list(dict.fromkeys([*lost, "seat_gap_share"]))
        facts = [state_fact(column.rows[name, aim], column.rows[baseline, aim]) for aim in lost]
        if facts:
            prices.append(("" if column is judge else f"{verdict.WHEN[column.bidders]}, ") + "; ".join(facts))
    beside, price = f"Beside {text.name(baseline)} it", "; and ".join(prices)
    if not gains:
        return f"{beside} gains no aim, and " + (f"does worse: {price}." if prices else "clearly loses none.")
    gain = f"{beside} gains the {'aim' if len(gains) == 1 else 'aims'} for {name_aims(gains)}"
    return f"{gain}. The price: {price}." if prices else f"{gain}, and clearly loses none."


def _describe_aims(page: Page, columns: Sequence[Standings], seeds: Sequence[Standings]) -> None:
    judge = verdict.choose_judge(columns)
    best = judge.rank()[0]
    finding = verdict.state_result(judge)
    if judge.is_decisive and len(judge.schemes) > 1 and judge.find_leaders() == [best]:
        finding += f", meeting {judge.count_met(best)} of our {len(AIMS)} aims"
    page.heading("schemes", finding, "scorecard-aims")
    bidders = " ".join(_BIDDERS[column.bidders] for column in columns)
    if columns[-1].bidders != TRAINED:
        bidders += " Set `self_play.effort` to `quick` to see bidders who are trained for each scheme."
    page.block(
        "schemes",
        f"{bidders} We judge by the {BIDDER_TITLES[judge.bidders].lower()}. The aims are our own taste, and "
        "other aims could pick another scheme.",
    )
    items = []
    for measure, (meaning, reason) in MEANINGS.items():
        item = f"**{MEASURES[measure].title}.** {meaning}"
        if measure in AIMS:
            item += f" Aim: {describe_aim(measure)}, {reason}. {_name_passes(judge, measure)}"
            if judge.bidders == TRAINED and (disputed := verdict.list_disputed(judge, seeds, measure)):
                item += f" Separate trainings disagree on this for {verdict.name_schemes(disputed)}."
        items.append(item)
    page.bullets("schemes", items)


def _name_passes(judge: Standings, measure: str) -> str:
    met, close = (
        [it for it in judge.schemes if measure in judge.list_aims(it, kind)] for kind in ("met", "undecided")
    )
    said = [f"Met by {verdict.name_schemes(met)}."] * bool(met)
    said += [f"Too close to call for {verdict.name_schemes(close)}."] * bool(close)
    return " ".join(said or ["No scheme meets it."]) if judge.is_decisive else ""


def _tabulate(page: Page, columns: Sequence[Standings]) -> None:
    rows = []
    for name, measure in MEASURES.items():
        for index, scheme in enumerate(columns[0].schemes):
            found = [it.rows.get((scheme, name)) for it in columns]
            if not any(found):
                continue
            cells = [
                text.summary(it | {"estimate": it["value"]}, as_percent=measure.is_share) if it else ""
                for it in found
            ]
            rows.append(["" if index else TITLES[name], text.name(scheme), *cells])
    header = ["Measure", "Scheme", *(BIDDER_TITLES[it.bidders] for it in columns)]
    samples = join(f"{BIDDER_TITLES[it.bidders].lower()} on {count(it.deals, 'deal')}" for it in columns)
    caption = f"The scorecard, with 95% intervals: {samples}. Points are per deal, with 0 for one thrown in."
    page.table("scorecard", caption, header, rows, "ll", "table")
