"""Puts the page together, with the paper's claims and the limits of the model."""

from collections.abc import Mapping

import polars as pl

from oddtrick.bridge.bidding import Bidding
from oddtrick.engines.registry import DEFAULT_ENGINE, EXACT_ENGINE
from oddtrick.site import text
from oddtrick.site.claims import draw_verdicts, tabulate_claims
from oddtrick.site.page import Page
from oddtrick.solvers.game import Floats
from oddtrick.solvers.names import OPTIMISTIC
from oddtrick.stats.claims import REPRODUCED, UNDECIDED
from oddtrick.stats.frames import Tables
from oddtrick.stats.reasons import NOT_DEFINED
from oddtrick.studies.equilibrium.claims import ANALYSIS
from oddtrick.studies.equilibrium.example import Example
from oddtrick.studies.equilibrium.hand_types import name_bands
from oddtrick.studies.equilibrium.report import chart, findings
from oddtrick.studies.equilibrium.report.example import draw_example
from oddtrick.studies.equilibrium.report.exploitability import LIMIT, draw_exploitability
from oddtrick.studies.equilibrium.report.games import Games
from oddtrick.studies.equilibrium.report.information import draw_information
from oddtrick.studies.equilibrium.report.outcomes import draw_outcomes
from oddtrick.studies.equilibrium.report.shapes import describe_shapes, name_shapes
from oddtrick.studies.equilibrium.report.survival import draw_survival, summarise_survival
from oddtrick.studies.equilibrium.report.tool import tabulate_openings
from oddtrick.studies.equilibrium.rules import count_nodes, open_auction
from oddtrick.studies.equilibrium.samples import BATCHES, HALVES, HELD_OUT, SOLVED
from oddtrick.studies.equilibrium.settings import EquilibriumSettings
from oddtrick.utils.words import count, join

_BLOCKS = (
    "endings", "example", "openings", "roles", "seats", "points", "verdicts",
    "contracts", "payoffs", "survival", "claims", "information", "chart",
    "exploitability", "convergence", "paper-solver", "held-out", "exact-play", "starts",
)  # fmt: skip
_AIMS = {
    "margin": "*margin*: their own points less the mean of the other two players'",
    "points": "their own points, whatever the others score",
}
_ENGINES = {DEFAULT_ENGINE: "Fresh deals", EXACT_ENGINE: "Double dummy"}


def draw_equilibria(
    page: Page,
    tables: Tables,
    settings: EquilibriumSettings,
    bidding: Bidding,
    points: Mapping[str, Floats],
    example: Example,
) -> None:
    games, game = Games(tables, settings), settings.game
    shapes = name_shapes(game.types, bidding)
    findings.write_answer(page, games)
    draw_example(page, games, example, points, bidding)
    chart.draw_openings(page, games, shapes)
    findings.draw_roles(page, games)
    page.block("roles", summarise_survival(games, settings.lead, link=True))
    findings.draw_seats(page, games)
    if "points" in settings.objectives:
        findings.draw_points(page, games, [scheme for scheme, paid in points.items() if paid.min() >= 0])
        _draw_claims(page, tables["claims"].filter(analysis=ANALYSIS))
    else:
        remedy = "To judge the paper's claims, add `points` to `equilibrium.objectives`."
        page.block("points")
        page.heading("verdicts", "This run leaves out the paper's objective", "the-published-claims")
        page.block("verdicts", remedy)
        page.block("claims", remedy)
    for draw in (draw_outcomes, draw_survival, draw_information, draw_exploitability):
        draw(page, games)
    chart.draw_charts(page, games, shapes)
    page.data("openings", tabulate_openings(games, game.types, bidding))

    page.values(
        solved_deals=count(games.count_deals(SOLVED), "deal"),
        held_out_deals=count(games.count_deals(HELD_OUT), "fresh deal"),
        objective=_AIMS[settings.lead],
        batches=BATCHES,
        claim_starts=settings.starts + len(HALVES),
        halves=len(HALVES),
        limit=LIMIT,
        min_chance=text.percent(chart.MIN_CHANCE, 0),
        min_chance_in_full=text.percent(chart.MIN_CHANCE_IN_FULL, 0),
        types=count(game.types.count, "type"),
        bands=join(name_bands(game.types), "or").replace("-", "–"),
        honours=", ".join(
            f"{rank.replace('T', '10')}\u00a0=\u00a0{worth}" for rank, worth in bidding.hcp if worth
        )
        or "none in this run",
        shape=describe_shapes(game.types, bidding),
        turns="one turn" if game.turns == 1 else f"{game.turns} turns",
        top_bid=f"{game.top_level}NT",
        nodes=f"{count_nodes(open_auction(game.turns, game.top_level, bidding.dealer_must_bid)):,}",
        solver="an optimistic form of discounted counterfactual regret minimisation (CFR)"
        if settings.solver == OPTIMISTIC
        else "the paper's solver",
    )
    page.switch(solved=True)


def explain_absence(page: Page, settings: EquilibriumSettings, bidding: Bidding) -> None:
    absence = "This run left out the small game. Set `equilibrium.enabled` to `true` to solve it."
    page.block("summary", absence)
    page.card(absence)
    for block in _BLOCKS:
        page.block(block)
    page.data("openings", tabulate_openings(None, settings.game.types, bidding))
    page.switch(solved=False)


def _draw_claims(page: Page, claims: pl.DataFrame) -> None:
    judged = claims.filter(engine=DEFAULT_ENGINE)
    reproduced = len(judged.filter(verdict=REPRODUCED)) or "none"
    is_open = set(judged["verdict"]) <= {UNDECIDED, NOT_DEFINED}
    verb = "This run cannot settle" if is_open else f"We reproduce {reproduced} of"
    finding = f"{verb} {len(judged)} published claims about equilibrium"
    page.heading("verdicts", finding, "the-published-claims")
    draw_verdicts(page, judged)
    page.bullets(
        "verdicts",
        (f"“{text.escape(claim)}” is **{verdict}**." for claim, verdict in judged["claim", "verdict"].rows()),
    )
    by_engine = {name: rows for engine, name in _ENGINES.items() if len(rows := claims.filter(engine=engine))}
    tabulate_claims(page, "The paper's claims about equilibrium, on its own two schemes.", by_engine)
