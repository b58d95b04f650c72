"""What a scheme does to the bidding, and whether separately trained bidders agree."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtrick.site import text
from oddtrick.site.dots import show, show_briefly
from oddtrick.site.page import Page
from oddtrick.stats.agreement import AGREE, DISAGREE, UNCHECKED, UNCLEAR, judge_agreement
from oddtrick.stats.frames import Row, find_side
from oddtrick.studies.self_play.report.findings import MAX_NAMED, Findings, name_schemes
from oddtrick.utils.words import count, join


class Measure(NamedTuple):
    title: str
    is_share: bool = False
    verbs: tuple[str, str] = ("", "")
    """This is what the bidders do if it rises, and if it falls."""


BIDDING = {
    "thrown_in": Measure("Deals thrown in", True, ("throw in more deals", "throw in fewer deals")),
    "level": Measure("Level of the contract", False, ("bid higher", "bid lower")),
    "contested": Measure("Deals with rival bids", True, ("compete more often", "compete less often")),
    "made": Measure(
        "Contracts made", True, ("make more of their contracts", "make fewer of their contracts")
    ),
    "doubled": Measure("Contracts doubled", True, ("double more often", "double less often")),
}
INFORMATION = {
    "level_information": Measure("What the level tells of strength"),
    "strength_information": Measure("What the call tells of strength"),
    "suit_information": Measure("What the call tells of the longest suit"),
    "hand_information": Measure("What the call tells of all 13 cards"),
}
MARGINS = {"first_margin": "First", "second_margin": "Second", "third_margin": "Third"}
_EFFECT, _MARGIN = "scoring effect", "seat advantage"


class _Conclusion(NamedTuple):
    label: str
    is_share: bool
    rows: list[Row]
    """There is one for each seed."""
    kind: str


def state_change(findings: Findings, scheme: str, most: int = len(BIDDING)) -> str:
    """Returns a sentence without its full stop, of at most so many changes."""
    sides = {it: find_side(findings.row("changes", scheme=scheme, measure=it)) for it in BIDDING}
    verbs = [BIDDING[measure].verbs[side < 0] for measure, side in sides.items() if side][:most]
    ours, theirs = text.name(scheme), text.name(findings.baseline)
    if not verbs:
        return f"These deals show no clear difference between the bidding under {ours} and {theirs}"
    return f"Under {ours} the bidders {join(verbs)} than under {theirs}"


def state_lead(findings: Findings) -> str:
    """Returns the page's main finding, without a full stop."""
    if findings.others:
        return state_change(findings, findings.others[-1], 2)
    thrown_in = findings.row("measures", scheme=findings.baseline, measure="thrown_in")
    share = show_briefly(thrown_in, as_percent=True)
    return f"Under {text.name(findings.baseline)} the bidders throw in {share} of deals"


def draw_bidding(page: Page, findings: Findings) -> None:
    page.heading("bidding", state_lead(findings), "how-they-bid")
    page.block("bidding", " ".join(f"{state_change(findings, it)}." for it in findings.others[-MAX_NAMED:]))
    rows = [
        [text.name(scheme)]
        + [
            show(findings.row("measures", scheme=scheme, measure=name), as_percent=it.is_share)
            for name, it in BIDDING.items()
        ]
        for scheme in findings.schemes
    ]
    deals = count(findings.row("measures", scheme=findings.baseline, measure="calls")["deals"], "deal")
    caption = f"How the trained bidders bid the same {deals} under each scheme, with 95% intervals."
    page.table("bidding", caption, ["Scheme", *(it.title for it in BIDDING.values())], rows)
    page.table(
        "turns",
        "What each turn to speak is worth: the average margin, in points a deal.",
        ["Scheme", *MARGINS.values()],
        (
            [
                text.name(scheme),
                *(show(findings.row("measures", scheme=scheme, measure=it)) for it in MARGINS),
            ]
            for scheme in findings.schemes
        ),
        block="bidding",
    )


def draw_seeds(page: Page, findings: Findings) -> str:
    """Returns the finding too."""
    conclusions = list(_list_conclusions(findings))
    seeds = max(len(it.rows) for it in conclusions)
    single = [
        it for it in findings.schemes if findings.rows("measures", scheme=it)["training_seed"].max() == 0
    ]
    remedy = (
        f"Only one bidder was trained for {name_schemes(single)}. Set `self_play.seeds` to 3 to check it."
    )
    if seeds == 1:
        page.heading("seeds", "These findings rest on one training", "seeds")
        page.block("seeds", remedy)
        return "Each finding rests on one training of the bidders."
    judged = [(it, verdict) for it in conclusions if (verdict := judge_agreement(it.rows)) != UNCHECKED]
    tallies = [
        f"{'all' if set(verdicts) == {AGREE} else f'{verdicts.count(AGREE)} of'} {count(len(verdicts), kind)}"
        for kind in (_EFFECT, _MARGIN)
        if (verdicts := [verdict for it, verdict in judged if it.kind == kind])
    ]
    finding = f"{('Two', 'Three')[seeds - 2]} separate trainings agree on {', and on '.join(tallies)}"
    page.heading("seeds", finding, "seeds")
    page.block(
        "seeds",
        "A game may have several good ways to bid, and training may settle on any of them. So the bidders "
        "are trained again from other random starts, called *seeds*. They *agree* if each interval lies on "
        "the same side of zero, or each takes it in. The later seeds bid fewer deals, so their intervals are "
        "wider.",
        *[remedy] * bool(single),
    )
    problems = {DISAGREE: "They contradict each other on", UNCLEAR: "Only some of them find a clear sign for"}
    for problem, words in problems.items():
        if labels := [label[0].lower() + label[1:] for (label, *_), verdict in judged if verdict == problem]:
            page.block("seeds", f"**{words}:** {'; '.join(labels)}.")
    page.block("seeds", "::: fold", "### Each finding, by seed {#by-seed}")
    page.table(
        "seeds",
        "Each finding by training seed, with 95% intervals. A change is from "
        f"{text.name(findings.baseline)}.",
        ["Finding", *(f"Seed {seed}" for seed in range(seeds)), "Verdict"],
        (
            [label, *(show(row, as_percent=is_share) for row in rows), *[""] * (seeds - len(rows)), verdict]
            for (label, is_share, rows, _), verdict in judged
        ),
        align="l" + "r" * seeds + "l",
    )
    page.block("seeds", ":::")
    return f"{finding} ([which](#seeds))." + f" Those for {name_schemes(single)} rest on one." * bool(single)


def _list_conclusions(findings: Findings) -> Iterator[_Conclusion]:
    for scheme in findings.others:
        for name, measure in (BIDDING | INFORMATION).items():
            label = f"Change in {measure.title.lower()} under {text.name(scheme)}"
            rows = findings.rows("changes", scheme=scheme, measure=name).to_dicts()
            yield _Conclusion(label, measure.is_share, rows, _EFFECT)
    for scheme in findings.schemes:
        for name, turn in MARGINS.items():
            label = f"The {turn.lower()} speaker’s margin under {text.name(scheme)}"
            rows = findings.rows("measures", scheme=scheme, measure=name).to_dicts()
            yield _Conclusion(label, False, rows, _MARGIN)
