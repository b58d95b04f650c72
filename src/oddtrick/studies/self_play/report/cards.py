"""The bidding cards, each of which prints on one page."""

import polars as pl

from oddtrick.site import raw, text
from oddtrick.site.page import Page
from oddtrick.stats.frames import find_side
from oddtrick.studies.self_play import card
from oddtrick.studies.self_play.measures import ROUGH
from oddtrick.studies.self_play.report.findings import Findings
from oddtrick.studies.self_play.report.strength import list_schemes

_RULES = {
    card.OPEN: ("Opening, first or second to speak", "Make the highest bid that you have the points for."),
    card.OPEN_THIRD: (
        "Opening, after two passes",
        "Make the highest bid that you have the points for. The points that the others lack are in dummy.",
    ),
    card.OVERCALL: (
        "Overcalling, and bidding again",
        "Bid as cheaply as is legal, if you have the points for that level. Skip their suit. No trump comes "
        "first. Going down can cost less than letting them play.",
    ),
    card.DOUBLING: ("Doubling", "Go by their level. If you can both double and overcall, double."),
}
_KEY = (
    "Count 4 points for an ace, 3 for a king, 2 for a queen and 1 for a jack. Each cell has the fewest "
    "points that you need, and a dash means never. *Your suit* is your longest, or the higher of two. A "
    "*balanced* hand has no void or singleton, and at most one doubleton. If you are doubled, or "
    "nothing applies, pass."
)


def draw_cards(page: Page, findings: Findings, dealer_must_bid: bool) -> None:
    for scheme in findings.schemes:
        tables = findings.rows("cards", scheme=scheme).group_by("situation", maintain_order=True)
        warning = " **The bidder behind this card is too rough to trust.**" * (
            scheme in list_schemes(findings, ROUGH)
        )
        page.block(
            "cards",
            "::: bid-card",
            f"## Bidding card for {text.name(scheme)} {{#card-{findings.schemes.index(scheme)}}}",
            _KEY + " The dealer may not, and then bids one of that suit." * dealer_must_bid,
            raw.fence(
                f'<div class="rules">{"".join(_write_table(name, rows) for (name,), rows in tables)}</div>'
            ),
            "Against two trained bidders, a player who follows this card "
            f"{state_loss(findings, scheme)}.{warning}",
            ":::",
        )


def state_loss(findings: Findings, scheme: str) -> str:
    """Returns a clause that says what following the card costs."""
    gain = findings.row("matches", scheme=scheme, player="card", seat="any", measure="gain")
    low, high = (None if gain[end] is None else -gain[end] for end in ("high", "low"))
    loss = gain | {"estimate": -gain["estimate"], "low": low, "high": high}
    scale = findings.rows("challenges", scheme=scheme)["mean_absolute_margin"][0]
    if find_side(loss) <= 0:
        return f"shows no clear loss beside the bidder itself, at {text.summary(loss)} points a deal"
    share = f", or {text.percent(loss['estimate'] / scale, 0)} of the average win or loss" if scale else ""
    return f"loses {text.summary(loss)} points a deal beside the bidder itself{share}"


def _write_table(situation: str, rows: pl.DataFrame) -> str:
    title, rule = _RULES[situation]
    is_double = situation == card.DOUBLING
    if rows["hcp"].is_null().all():
        return f"<div><h3>{title}</h3><p>Never.</p></div>"
    lines = [
        [
            _name_holding(length, is_double),
            *("–" if hcp is None else str(hcp or "any") for hcp in cells["hcp"]),
        ]
        for (length,), cells in rows.sort(pl.col("length") == card.NO_TRUMP, maintain_order=True).group_by(
            "length", maintain_order=True
        )
        if cells["hcp"].is_not_null().any()
    ]
    levels = [str(level) for level in range(1, card.TOP_LEVEL + 1)]
    levels[-1] += "+" * is_double
    return f"<div><h3>{title}</h3>{raw.make_table('points', rule, ['Level', *levels], lines)}</div>"


def _name_holding(length: str, is_double: bool) -> str:
    if length == card.NO_TRUMP:
        return "In no trump" if is_double else "No trump, if balanced"
    return f"With {length.replace('-', '–')} trumps" if is_double else f"Your suit, {length} cards"
