"""How good the bidders are: what a challenger gains against them, and their matches."""

import polars as pl

from oddtrick.bridge.calls import TURNS
from oddtrick.site import text
from oddtrick.site.dots import show
from oddtrick.site.page import Page
from oddtrick.stats.frames import Row, find_side
from oddtrick.studies.self_play.measures import LIMIT, ROUGH, UNDECIDED, WITHIN
from oddtrick.studies.self_play.report.findings import MAX_NAMED, Findings, name_schemes
from oddtrick.studies.self_play.settings import SHIPPED, THOROUGH, TRIAL
from oddtrick.utils.words import count, join

_OPPONENTS = {"table": "Fixed bidders", "small game": "Small-game bidders"}
_SEATS = [f"Speaking {turn}" for turn in TURNS]


def list_schemes(findings: Findings, verdict: str) -> list[str]:
    """Returns the schemes that have this verdict in any seat."""
    return findings.rows("challenges", verdict=verdict)["scheme"].unique(maintain_order=True).to_list()


def write_warning(findings: Findings) -> str:
    if not (rough := list_schemes(findings, ROUGH)):
        return ""
    effort = findings.rows("challenges")["effort"][0]
    cause = (
        "This run’s effort is only a `trial`."
        if effort == TRIAL
        else f"A challenger gains more than {LIMIT:.0%} of the average win or loss against them."
    )
    remedy = " Set `self_play.effort` to `thorough` to train them for longer." * (effort != THOROUGH)
    return f"**The bidders for {name_schemes(rough)} are too rough to trust.** {cause}{remedy}"


def draw_challenges(page: Page, findings: Findings) -> str:
    """Returns the finding too, without a full stop."""
    rows = findings.rows("challenges")
    effort, scale = rows["effort"][0], pl.col("mean_absolute_margin")
    shares = rows.with_columns(
        pl.col("estimate", "low", "high") / pl.when(scale > 0).then(scale).otherwise(1)
    )
    most = shares.sort("estimate").row(-1, named=True)
    if rough := list_schemes(findings, ROUGH):
        finding = f"The bidders for {name_schemes(rough)} are too rough to trust"
    elif list_schemes(findings, UNDECIDED):
        finding = f"It is too close to call whether a {effort} challenger gains under {LIMIT:.0%}"
    else:
        finding = f"A {effort} challenger gains under {LIMIT:.0%} against them in every seat"
        finding += ", but finds only gross faults" * (effort != THOROUGH)
    page.heading("challenges", finding, "challenger")
    page.block(
        "challenges",
        "A *challenger* is a second program, trained by another method only to beat these bidders. It takes "
        f"each seat in turn. We ask that it gain at most {LIMIT:.0%} of the average win or loss on a deal. "
        f"Its best seat gains {show(most, as_percent=True)}, under {text.name(most['scheme'])}.",
        "This is a lower bound on what the bidders can lose, and no guarantee. "
        + (
            "A stronger challenger may find more."
            if effort == THOROUGH
            else f"A {effort} challenger finds only gross faults, and passes bidders whom a longer search "
            "can beat by bluffs and traps. Set `self_play.effort` to `thorough` for that search."
        ),
    )
    table = []
    for (scheme,), seats in shares.group_by("scheme", maintain_order=True):
        first, verdicts = seats.row(0, named=True), set(seats["verdict"])
        verdict = next(it for it in (ROUGH, UNDECIDED, WITHIN) if it in verdicts)
        training = "Shipped" if first["training"] == SHIPPED else f"Adapted ({first['training']})"
        about = f"{training}. Average win or loss: {text.number(first['mean_absolute_margin'], 1)} points."
        gains = (show(row, as_percent=True) for row in seats.to_dicts())
        passed = "within the limit" if effort == THOROUGH else "no gross fault"
        table.append([f"{text.name(scheme)} {text.why(about)}", *gains, verdict.replace(WITHIN, passed)])
    caption = (
        f"What the challenger gains in a bidder’s place, as a share of the average win or loss, on "
        f"{count(rows['deals'][0], 'deal')} that neither has seen, with 95% intervals."
    )
    page.table("challenges", caption, ["Scheme", *_SEATS, "Verdict"], table, align="lrrrl")
    return finding


def draw_matches(page: Page, findings: Findings) -> None:
    gains = findings.rows("matches", player="self-play", measure="gain").filter(pl.col("seat").is_in(TURNS))
    margins = findings.rows("matches", player="self-play", measure="margin").filter(
        pl.col("seat").is_in(TURNS)
    )
    wins = sum(find_side(row) > 0 for row in margins.to_dicts())
    rivals = join(_OPPONENTS[it].lower() for it in margins["opponents"].unique(maintain_order=True))
    tally = "every seat" if wins == len(margins) else f"{wins} of {len(margins)} seats tried"
    page.heading("matches", f"A trained bidder clearly wins in {tally} against {rivals}", "matches")
    unclear = [row for row in gains.to_dicts() if find_side(row) <= 0]
    exceptions = "; ".join(
        f"speaking {it['seat']} among {_OPPONENTS[it['opponents']].lower()} under {text.name(it['scheme'])}"
        for it in unclear
    )
    page.block(
        "matches",
        "One trained bidder sits down with two of another kind. A margin above zero wins. Some seats are "
        "worse than others, so we also put one of the other kind in the same seat. The trained bidder "
        f"clearly does better than that in {len(gains) - len(unclear)} of the {len(gains)}."
        + f" It does not when {exceptions}."
        * (0 < len(unclear) <= MAX_NAMED),
    )

    def write(margin: Row, gain: Row) -> str:
        return f"{show(margin)} {text.detail('gains ' + text.summary(gain))}"

    rows = []
    for scheme in findings.schemes:
        for index, opponents in enumerate(margins["opponents"].unique(maintain_order=True)):
            pairs = (
                it.filter(scheme=pl.lit(scheme), opponents=pl.lit(opponents)).to_dicts()
                for it in (margins, gains)
            )
            rows.append(["" if index else text.name(scheme), _OPPONENTS[opponents], *map(write, *pairs)])
    caption = (
        f"The trained bidder’s margin in points a deal, on {count(margins['deals'][0], 'deal')}, with 95% "
        "intervals, and its gain over one of the opponents’ kind in that seat."
    )
    if "small game" in margins["opponents"]:
        caption += " Small-game bidders pass once an auction goes beyond their game."
    page.table("matches", caption, ["Scheme", "Against two", *_SEATS], rows, align="ll")
