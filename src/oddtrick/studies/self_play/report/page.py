"""Puts the page together."""

from oddtrick.site import text
from oddtrick.site.dots import draw_card, make_lines, show_briefly
from oddtrick.site.page import Page
from oddtrick.stats.frames import Tables
from oddtrick.studies.self_play.report import bidding, cards, openings, strength
from oddtrick.studies.self_play.report.findings import Findings
from oddtrick.utils.words import join

_BLOCKS = (
    "openings",
    "example",
    "oddities",
    "bidding",
    "pooling",
    "meanings",
    "challenges",
    "matches",
    "seeds",
    "losses",
)


def draw_bidders(page: Page, tables: Tables, dealer_must_bid: bool = False) -> None:
    findings = Findings(tables)
    openings.draw_figure(page, findings)
    openings.explain_oddities(page, findings)
    bidding.draw_bidding(page, findings)
    openings.draw_pooling(page, findings)
    challenged = strength.draw_challenges(page, findings)
    strength.draw_matches(page, findings)
    agreed = bidding.draw_seeds(page, findings)
    cards.draw_cards(page, findings, dealer_must_bid)
    page.bullets(
        "losses",
        (f"Under {text.name(it)}, its follower {cards.state_loss(findings, it)}." for it in findings.schemes),
    )

    lead, warning = bidding.state_lead(findings), strength.write_warning(findings)
    pooling = "".join(f" {openings.state_pooling(findings, it)}." for it in findings.others[-1:])
    page.block("answer", f"**{lead}.**{pooling}")
    tested = f"{challenged} ([how we test them](#challenger)). {agreed}"
    page.block("answer", *["::: note", warning, ":::"] if warning else [tested])
    _draw_card(page, findings)
    page.switch(trained=True)


def _draw_card(page: Page, findings: Findings) -> None:
    rows = {it: findings.row("measures", scheme=it, measure="contested") for it in findings.schemes}
    shares = [
        f"{show_briefly(rows[it], as_percent=True)} under {text.name(it)}"
        for it in [findings.baseline, *findings.others[-1:]]
    ]
    lines = make_lines(findings.schemes, ({bidding.BIDDING["contested"].title: it} for it in rows.values()))
    draw_card(page, f"The share of deals on which players bid against each other is {join(shares)}.", lines)


def explain_absence(page: Page) -> None:
    absence = "This run left out the trained bidders. Set `self_play.effort` to `quick` to see them."
    page.card(absence)
    for block in ("answer", "cards"):
        page.block(block, absence)
    for block in _BLOCKS:
        page.block(block)
    page.switch(trained=False)
