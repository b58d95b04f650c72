"""The paper's traditional scheme beside the scoring that people really used."""

from oddtrick.bridge.honours import parse_honours
from oddtrick.bridge.outcomes import OUTCOMES, parse_outcome
from oddtrick.bridge.schemes import Scheme, SchemeRules, tabulate_schemes
from oddtrick.bridge.terms import Role
from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.studies.auction.audit import explain_bid_invariance
from oddtrick.studies.auction.historical import HISTORICAL
from oddtrick.studies.auction.settings import PAPER_SCHEMES

_CASES: dict[str, tuple[str, str, str, Role]] = {
    "1♠, just made": ("1S", "=", "", "declarer"),
    "1♠, with three overtricks": ("1S", "+3", "", "declarer"),
    "1♠, taking twelve tricks": ("1S", "12", "", "declarer"),
    "6♠, taking twelve tricks": ("6S", "12", "", "declarer"),
    "1♠, just made, with four honours in one hand": ("1S", "=", "4 in one hand", "declarer"),
    "1♠ doubled, with an overtrick": ("1Sx", "+1", "", "declarer"),
    "One down, to each defender": ("1S", "-1", "", "defender"),
}


def draw_history(page: Page) -> None:
    """It speaks of the paper's own scheme, whatever the config has."""
    written = {"Traditional": PAPER_SCHEMES["traditional"], "Historical": HISTORICAL}
    schemes = tabulate_schemes({name: SchemeRules.model_validate(it) for name, it in written.items()})
    paper, real = schemes.values()
    assert real.rubber
    differing = sum(
        (paper.declarer[at], paper.defender[at]) != (real.declarer[at], real.defender[at])
        for at in range(len(OUTCOMES))
    )
    page.heading(
        "history", f"The paper’s “traditional” scheme is {'not ' * bool(differing)}the historical one"
    )
    ignores_bid = [
        any(explain_bid_invariance(it) for it in one.terms if it.name == "slam") for one in (paper, real)
    ]
    page.block(
        "history",
        "We compared it with the scoring in M. C. Work’s *Auction of To-day* (1913) and *Foster’s Complete "
        f"Hoyle* (1914). Even without honours, the two differ on {differing:,} of the {len(OUTCOMES):,} "
        f"ways that a contract can end. People also played for games of {real.rubber.game} trick points, "
        f"and a rubber worth {real.rubber.rubber_bonus}, which the paper leaves out."
        + " The slam bonus that the paper calls flawed, paid for twelve tricks whatever was bid, is the "
        "historical "
        "kind. Its “traditional” one, which must be bid for, is not." * (ignores_bid == [False, True]),
    )
    rows = [[case, *(_pay(scheme, *asked) for scheme in schemes.values())] for case, asked in _CASES.items()]
    caption = "Points under the two scorings, to declarer unless it says otherwise, before any rubber."
    page.table("history", caption, ["Result", *schemes], rows)
    page.block("history", "To study the historical game itself, run the config `examples/historical.yaml`.")


def _pay(scheme: Scheme, contract: str, result: str, honours: str, role: Role) -> str:
    outcome = parse_outcome(contract, result)
    return text.plain(float(scheme.pay(role, parse_honours(honours, outcome.strain)[0])[outcome.place]))
