"""Puts the page together, and states the rules in force."""

import math
from collections.abc import Sequence

import polars as pl

from oddtrick.bridge.bidding import Aggression, Bidding, Threshold
from oddtrick.site import text
from oddtrick.site.origin import Origin
from oddtrick.site.page import Page
from oddtrick.stats.frames import Tables
from oddtrick.stats.moments import MIN_SAMPLE_SIZES
from oddtrick.studies.auction.report.audit import draw_audit
from oddtrick.studies.auction.report.balance import draw_balance
from oddtrick.studies.auction.report.fairness import draw_fairness
from oddtrick.studies.auction.report.findings import Findings
from oddtrick.studies.auction.report.game import draw_game
from oddtrick.studies.auction.report.history import draw_history
from oddtrick.studies.auction.report.incentives import draw_levels, draw_loopholes, draw_own_points
from oddtrick.studies.auction.report.robustness import draw_robustness
from oddtrick.studies.auction.report.scores import draw_scores
from oddtrick.studies.auction.report.self_play import draw_self_play
from oddtrick.studies.auction.report.shape import draw_fits, draw_moments
from oddtrick.studies.auction.report.strains import draw_strains
from oddtrick.studies.auction.report.verdicts import draw_claims
from oddtrick.utils.words import count, join

_SECTIONS = (
    draw_self_play,
    draw_balance,
    draw_strains,
    draw_loopholes,
    draw_levels,
    draw_robustness,
    draw_own_points,
    draw_audit,
    draw_scores,
    draw_moments,
    draw_fits,
    draw_fairness,
    draw_game,
)
_PAID_TO = {
    "declarer": "declarer",
    "defender": "each defender",
    "dealer": "the dealer",
    "others": "the others",
}


def draw_auction(
    page: Page,
    tables: Tables,
    bidding: Bidding,
    aggressive: Aggression,
    score_bands: Sequence[float],
    has_papers_rules: bool,
    origin: Origin,
) -> None:
    findings = Findings(tables)
    for draw in _SECTIONS:
        draw(page, findings)
    draw_history(page)
    draw_claims(page, tables["claims"], has_papers_rules, origin)
    _describe_rules(page, findings, bidding)

    page.block("origin", f"These results come from {origin.describe()}. Each is played out card by card.")
    page.values(
        subtitle="Which scoring makes the better game?"
        if findings.others
        else "What kind of game does this scoring make?",
        band_edges=join(map(text.plain, score_bands)),
        min_deals=MIN_SAMPLE_SIZES["mean"],
        min_deals_for_shape=f"{MIN_SAMPLE_SIZES['skewness']:,}",
        aggressive_levels=count(aggressive.extra_levels, "level"),
        conservative_double=_describe_double(bidding.double_hcp),
        aggressive_double=_describe_double(aggressive.double_hcp)
        + ", which in this config is no more often"
        * (_rank(aggressive.double_hcp) >= _rank(bidding.double_hcp)),
    )


def _rank(threshold: Threshold) -> float:
    return math.inf if threshold == "never" else threshold


def _describe_double(threshold: Threshold) -> str:
    return "never doubles" if threshold == "never" else f"doubles with {threshold} HCP between the two hands"


def _describe_rules(page: Page, findings: Findings, bidding: Bidding) -> None:
    terms = findings.rows("scheme_terms").with_columns(is_first=pl.col("scheme").is_first_distinct())
    rows = [
        [
            text.name(row["scheme"]) if row["is_first"] else "",
            row["ending"].replace("_", " ") + (f", to {_PAID_TO[row['role']]}" if row["role"] else ""),
            text.escape(row["term"]) if row["ending"] else "trick values, ♣ to NT",
            f"[{text.escape(row['formula'])}]{{.formula}}",
        ]
        for row in terms.to_dicts()
    ]
    caption = f"The scoring in force. The baseline is {text.name(findings.baseline)}."
    page.table(
        "terms", caption, ["Scheme", "Paid when", "Term", "Formula"], rows, align="llll", block="rules"
    )

    honours = ", ".join(f"{rank} = {worth}" for rank, worth in bidding.hcp if worth) or "nothing"
    speaker = "The dealer" if bidding.first_speaker == "dealer" else f"Seat {bidding.first_speaker}"
    redouble = bidding.redouble_hcp
    page.block(
        "bidding",
        f"High-card points (HCP) count {honours}. From level 1 up, a bid needs "
        f"{join(map(str, bidding.level_hcp))} HCP. A hand bids no trump if every suit has "
        f"{bidding.no_trump.shortest} to {bidding.no_trump.longest} cards, and otherwise its longest suit. "
        f"{speaker} speaks first, and each player bids if that beats the last bid. "
        + "The first to speak must bid, at level 1 with too few points. " * bidding.dealer_must_bid
        + f"The winning bid is raised by {count(bidding.extra_levels, 'level')}. "
        * bool(bidding.extra_levels)
        + f"The defence {_describe_double(bidding.double_hcp)}"
        + ", which no real defender could know" * (bidding.double_hcp != "never")
        + (". Nobody redoubles." if redouble == "never" else f". Declarer redoubles with {redouble} HCP."),
    )
