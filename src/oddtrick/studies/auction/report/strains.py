"""The results by strain, which also make the study's card on the front page."""

from typing import Any

import plotnine as p9
import polars as pl

from oddtrick.bridge.calls import BOOK
from oddtrick.cards.deck import STRAIN_NAMES, Strain
from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.site.theme import COLOURS, INK, in_order, percent_labels
from oddtrick.stats.estimates import MIN_SAMPLE_SIZE, estimate_share
from oddtrick.stats.frames import Row, pick
from oddtrick.studies.auction.report.findings import Findings

_NAMES = {strain.name: STRAIN_NAMES[strain] for strain in Strain}
_SHARES = {"failures": COLOURS[5], "contracts": COLOURS[7]}
_ALT = "Bars of each strain's share of the contracts, and of those that fail"


def draw_strains(page: Page, findings: Findings) -> None:
    shares = findings.rows("strains", scheme=findings.baseline)
    worst = _find_worst(findings, shares)
    finding = _state_finding(shares, worst)
    if findings.deals < MIN_SAMPLE_SIZE:
        finding = "There are too few deals to compare the strains"
    page.heading("strains", finding, "strains")
    if shares.filter(measure="contracts")["estimate"].is_null().all():
        page.block("strains", "Every deal was thrown in.")
        page.card("Every deal of this run was thrown in, so no contract was played.")
    else:
        plot = _plot_shares(shares, worst)
        page.card(f"{finding}, when players bid by a fixed table of high cards and shape.", plot, _ALT)
        caption = "Each strain's share of all contracts, and of those that go down, with 95% intervals."
        page.figure("strains", caption, plot, _ALT, height=2.9)
    if worst:
        own, rest = pick(shares, strain=worst, measure="made"), _estimate_rest_made(findings, worst)
        page.block(
            "strains",
            f"Declarer makes {text.summary(own, as_percent=True)} of contracts in {_NAMES[worst]}, and "
            f"{text.summary(rest, as_percent=True)} of the rest. That says as much about the fixed bidders "
            "as about the game: they pick the strain by the shape of the hand alone, and need no more "
            "strength for one strain than for another.",
        )
    _tabulate(page, findings)


def _state_finding(shares: pl.DataFrame, worst: str | None) -> str:
    if worst is None:
        return "No strain clearly fails more often than the rest"
    contracts, failures = (
        pick(shares, strain=worst, measure=measure)["estimate"] for measure in ("contracts", "failures")
    )
    places = int(text.percent(contracts, 0) == text.percent(failures, 0))
    return (
        f"{_NAMES[worst].capitalize()} {'is' if worst == Strain.NT.name else 'are'} "
        f"{text.percent(contracts, places)} of the contracts but {text.percent(failures, places)} of the "
        "failures"
    )


def _find_worst(findings: Findings, shares: pl.DataFrame) -> str | None:
    """Returns the strain that is made least often, of those whose interval lies wholly below the rest's."""
    if findings.deals < MIN_SAMPLE_SIZE:
        return None
    for row in shares.filter(measure="made").drop_nulls("estimate").sort("estimate", "strain").to_dicts():
        if row["high"] < (_estimate_rest_made(findings, row["strain"])["low"] or 0):
            return str(row["strain"])
    return None


def _estimate_rest_made(findings: Findings, strain: str) -> Row:
    rest = findings.rows("results").filter(pl.col("strain") != strain)
    made = rest.filter(pl.col("tricks") >= BOOK + pl.col("level"))
    return estimate_share(int(made["deals"].sum()), int(rest["deals"].sum()))._asdict()


def _plot_shares(shares: pl.DataFrame, worst: str | None) -> Any:
    """The bars of one strain are labelled in words, in place of a legend."""
    names = {strain: name.capitalize() for strain, name in _NAMES.items()}
    bars = shares.filter(pl.col("measure").is_in(_SHARES)).drop_nulls("estimate")
    labels = [
        text.percent(row["estimate"], 0)
        + f" of {row['measure']}" * (row["strain"] == (worst or Strain.NT.name))
        for row in bars.to_dicts()
    ]
    bars = bars.with_columns(pl.col("strain").replace(names), label=pl.Series(labels))
    dodge = p9.position_dodge(0.84)
    return (
        p9.ggplot(
            bars.with_columns(in_order("strain", list(names.values())), in_order("measure", list(_SHARES))),
            p9.aes("strain", "estimate", ymin="low", ymax="high", group="measure"),
        )
        + p9.geom_col(p9.aes(fill="measure"), position=dodge, width=0.78, show_legend=False)
        + p9.geom_linerange(position=dodge, color=INK)
        + p9.geom_text(p9.aes(y="high + 0.01", label="label"), position=dodge, ha="left", size=9, color=INK)
        + p9.scale_fill_manual(values=_SHARES)
        + p9.scale_y_continuous(labels=percent_labels, breaks=[0, 0.25, 0.5, 0.75, 1], expand=(0, 0, 0.55, 0))
        + p9.coord_flip()
        + p9.labs(x="", y="Share")
        + p9.theme(panel_grid_major=p9.element_blank(), axis_text_y=p9.element_text(color=INK, size=10))
    )


def _tabulate(page: Page, findings: Findings) -> None:
    measures = {"contracts": "Share of contracts", "failures": "Share of failures", "made": "Made"}

    def show(scheme: str, strain: str, measure: str) -> str:
        row = findings.row("strains", scheme=scheme, strain=strain, measure=measure)
        return text.summary(row, as_percent=measure in measures)

    page.table(
        "strain-shares",
        "How often each strain is bid and made, which no scheme affects, with 95% intervals.",
        ["Strain", *measures.values()],
        [
            [name.capitalize(), *(show(findings.baseline, strain, measure) for measure in measures)]
            for strain, name in _NAMES.items()
        ],
        block="strain-tables",
    )
    page.table(
        "strain-margins",
        "Declarer's average margin on a contract in each strain, with 95% intervals.",
        ["Scheme", *(name.capitalize() for name in _NAMES.values())],
        [
            [text.name(scheme), *(show(scheme, strain, "margin") for strain in _NAMES)]
            for scheme in findings.schemes
        ],
        block="strain-tables",
    )
