"""The opening call: which hands make which, and so whether they pool or separate."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import plotnine as p9
import polars as pl

from oddtrick.site import text
from oddtrick.site.dots import show, show_briefly
from oddtrick.site.hands import show_contracts
from oddtrick.site.page import Page
from oddtrick.site.panels import draw_panels
from oddtrick.site.theme import in_order, percent_labels
from oddtrick.stats.agreement import AGREE, UNCHECKED, judge_agreement
from oddtrick.stats.frames import find_side
from oddtrick.studies.self_play.report.bidding import INFORMATION
from oddtrick.studies.self_play.report.findings import MAX_NAMED, Findings, name_schemes
from oddtrick.studies.self_play.settings import SHIPPED
from oddtrick.utils.words import count

FILLS = {"Pass": "#d3d9df", "Level 1": "#8fc1e3", "Level 2": "#2f7fb8", "Level 3+": "#12344d"}
HCP_SHOWN = 3, 20
MIN_SHARE = 0.02
WEAK_HCP = 6
_STRENGTH = {"level_information": "the level alone", "strength_information": "The whole call"}
_ALT = "Stacked bars of how often a hand passes or opens at each level, by its high-card points"


def plot_openings(findings: Findings) -> Any:
    level = pl.col("call").str.head(1).cast(pl.Int32, strict=False).fill_null(0).clip(0, len(FILLS) - 1)
    shares = (
        findings.rows("openings")
        .group_by(
            "scheme",
            pl.col("hcp").clip(*HCP_SHOWN),
            level.replace_strict(dict(enumerate(FILLS))),
            maintain_order=True,
        )
        .agg(hands=(pl.col("probability") * pl.col("hands")).sum())
        .with_columns(in_order("scheme", findings.schemes), in_order("call", list(FILLS)))
    )
    breaks = [5, 10, 15, HCP_SHOWN[1]]
    return (
        p9.ggplot(shares, p9.aes("hcp", "hands", fill="call"))
        + p9.geom_col(position="fill", width=0.92)
        + p9.scale_fill_manual(values=FILLS)
        + p9.scale_x_continuous(breaks=breaks, labels=[*map(str, breaks[:-1]), f"{breaks[-1]}+"])
        + p9.scale_y_continuous(breaks=[0, 0.5, 1], labels=percent_labels)
        + p9.labs(x="High-card points", y="Share of hands", fill="")
        + p9.theme(panel_grid_major_x=p9.element_blank())
    )


def draw_figure(page: Page, findings: Findings) -> None:
    hands = findings.rows("openings", scheme=findings.baseline).unique("hcp")["hands"].sum()
    caption = (
        f"The first call of the auction, on {count(int(hands), 'random hand')}. High-card points count 4 "
        f"for an ace, 3 for a king, 2 for a queen and 1 for a jack. The first bar has {HCP_SHOWN[0]} or "
        "fewer."
    )
    draw_panels(page, "openings", caption, plot_openings(findings), _ALT, findings.schemes, panel_inches=2)


def explain_oddities(page: Page, findings: Findings) -> None:
    """Explains the openings that would surprise a bridge player, where a scheme has them."""
    rows = findings.rows("openings").with_columns(made=pl.col("probability") * pl.col("hands"))
    made, notes = pl.col("made"), []
    weak = rows.filter(pl.col("hcp") <= WEAK_HCP).group_by("scheme", maintain_order=True)
    opens = weak.agg(made.filter(pl.col("call") != "Pass").sum() / made.sum()).filter(made > 0.25)
    if len(opens):
        notes.append(
            f"**Weak hands open** under {name_schemes(opens['scheme'].to_list())}: up to "
            f"{text.percent(max(opens['made']), 0)} of those with {WEAK_HCP} points or fewer. Declarer gets "
            "the dummy, which on average holds a third of the points that a hand lacks."
        )
    suits = rows.drop_nulls("length").group_by("scheme", "call", maintain_order=True)
    common = made.sum() >= MIN_SHARE * float(rows["made"].sum()) / len(findings.schemes)
    means = suits.agg(length=(pl.col("length") * made).sum() / made.sum(), is_common=common)
    if len(short := means.filter("is_common", pl.col("length") < 4)):
        first = short.sort("length").row(0, named=True)
        rivals = findings.row("measures", scheme=first["scheme"], measure="contested")
        notes.append(
            f"**Some openings name a short suit.** Under {text.name(first['scheme'])}, "
            f"{text.suits(show_contracts(first['call']))} has {first['length']:.1f} cards on average. There "
            f"is no partner to mislead, and somebody else bids on {show_briefly(rivals, as_percent=True)} "
            "of deals."
        )
    page.block("oddities", *["::: note", *notes, ":::"] * bool(notes))


def state_pooling(findings: Findings, scheme: str) -> str:
    """Returns the answer to the paper's question, without a full stop."""
    level, call = (find_side(findings.row("changes", scheme=scheme, measure=it)) for it in _STRENGTH)
    ours, amounts = text.name(scheme), ("about as much", "more", "less")
    if level == call:
        verb = ("neither pools nor separates more", "separates more", "pools more")[call]
        return f"Under {ours} the opening {verb}: it reveals {amounts[call]} about a hand’s strength"
    return (
        f"Under {ours} an opening’s level alone reveals {amounts[level]} about a hand’s strength, but its "
        f"level and suit together reveal {amounts[call]}"
    )


def draw_pooling(page: Page, findings: Findings) -> None:
    finding = state_pooling(findings, findings.others[-1]) if findings.others else "What an opening tells"
    page.heading("pooling", finding, "separating-or-pooling")
    page.block(
        "pooling",
        "Bidding *separates* if strong and weak hands make different calls, and *pools* if they make the "
        "same one, which tells the others nothing. [The paper](auction.html#the-published-claims) finds "
        "that its modified scheme moves the bidding from separating to partly pooling. We measure what a "
        "call tells in *bits*: one bit is the answer to one even question, and full pooling is 0.",
    )
    page.bullets("pooling", (_compare(findings, scheme) for scheme in findings.others[-MAX_NAMED:]))
    page.table(
        "pooling",
        "Mutual information of the first call and the hand, in bits, with 95% intervals.",
        ["Scheme", *(measure.title for measure in INFORMATION.values())],
        (
            [
                text.name(scheme),
                *(show(findings.row("measures", scheme=scheme, measure=it)) for it in INFORMATION),
            ]
            for scheme in findings.schemes
        ),
    )
    page.table(
        "meanings",
        f"The openings that at least {MIN_SHARE:.0%} of hands make. Four in five of those hands lie in the "
        "range.",
        ["Scheme", "Call", "Share of hands", "High-card points", "Mean length of suit"],
        (row for scheme in findings.schemes for row in _list_meanings(findings, scheme)),
        align="ll",
    )


def _compare(findings: Findings, scheme: str) -> str:
    said = [f"From {text.name(findings.baseline)} to {text.name(scheme)}:"]
    is_papers = (findings.baseline, scheme) == ("traditional", "modified") and all(
        findings.rows("challenges", scheme=it)["training"][0] == SHIPPED for it in (findings.baseline, scheme)
    )
    for measure, what in _STRENGTH.items():
        seeds = findings.rows("changes", scheme=scheme, measure=measure).to_dicts()
        side = find_side(seeds[0])
        verb = ("neither clearly pools nor separates more", "separates more", "pools more")[side]
        paper = ("", ", unlike the paper’s finding", ", as the paper finds")[side * is_papers]
        doubt = (
            "" if judge_agreement(seeds) in (AGREE, UNCHECKED) else " [Not every seed finds that](#seeds)."
        )
        said.append(f"{what} {verb}{paper}. The change is {show(seeds[0])} bits.{doubt}")
    return " ".join(said)


def _list_meanings(findings: Findings, scheme: str) -> Iterator[list[str]]:
    rows = findings.rows("openings", scheme=scheme).with_columns(made=pl.col("probability") * pl.col("hands"))
    label, strain = text.name(scheme), pl.col("call").str.slice(1)
    order = [pl.col("call") != "Pass", pl.col("call").str.head(1), strain == "NT", strain]
    for (call,), part in rows.sort(*order, "hcp").group_by("call", maintain_order=True):
        if (share := float(part["made"].sum()) / float(rows["made"].sum())) >= MIN_SHARE:
            low, high = np.quantile(part["hcp"], [0.1, 0.9], weights=part["made"], method="inverted_cdf")
            length = (
                ""
                if part["length"].has_nulls()
                else f"{np.average(part['length'], weights=part['made']):.1f}"
            )
            yield [
                label,
                text.suits(show_contracts(call)),
                text.percent(share, 0),
                f"{low:.0f}–{high:.0f}",
                length,
            ]
            label = ""
