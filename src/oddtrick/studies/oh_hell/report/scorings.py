"""This section compares the scorings: which rewards skill most, and which keeps the game closest."""

from collections.abc import Mapping

import polars as pl

from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.stats.frames import Tables, find_side, pick
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.utils.words import join

_COLUMNS = {
    "strong_wins": ("Strong player wins", True),
    "games_for_skill": ("Games for skill to show", False),
    "lead_changes": ("Lead changes", False),
    "comebacks": ("Last at halfway wins", True),
    "decisive_round": ("One round decides", True),
}
"""Each measure has a heading, and whether it is a share."""


def find_leaders(tables: Tables, measure: str) -> list[str]:
    """Returns the scoring with the highest value, and those that are not clearly below it."""
    values = tables["oh_hell_scorings"].filter(measure=measure)
    top, *rest = values.sort("estimate", descending=True, maintain_order=True)["scoring"]
    gaps = tables["oh_hell_scoring_gaps"].filter(measure=measure, scoring=top)
    return [top, *(other for other in rest if find_side(pick(gaps, baseline=other)) <= 0)]


def describe_scorings(tables: Tables) -> str:
    total = tables["oh_hell_scorings"]["scoring"].n_unique()
    if total == 1:
        return ""
    findings = []
    for measure, rest, nobody in [
        ("strong_wins", "reward{} skill most", "none clearly rewards skill most"),
        ("lead_changes", "keep{} the game closest", "none clearly keeps the game closest"),
    ]:
        leaders = find_leaders(tables, measure)
        named = f"{join(map(text.name, leaders))} {rest.format('s' * (len(leaders) == 1))}"
        findings.append(nobody if len(leaders) == total else named)
    return f"Of the scorings, {findings[0]}, and {findings[1]}"


def draw_scorings(page: Page, tables: Tables, rules: Rules, scorings: Mapping[str, str]) -> None:
    values = tables["oh_hell_scorings"]
    page.heading("scorings", describe_scorings(tables) or "How a whole game goes", "scorings")
    page.block(
        "scorings",
        "A scoring rewards skill if one strong player often beats a table of casual ones. By luck alone they "
        f"would win {text.percent(1 / rules.players, 0)} of games. It keeps the game close if the lead often "
        "changes hands among equals. Each scoring was played on the same deals, and the strong players bid "
        "and played to suit it.",
    )
    page.bullets("scorings", _list_ranges(tables) if len(scorings) > 1 else [])
    rows = [
        [
            text.name(scoring),
            *(
                text.summary(pick(values, scoring=scoring, measure=measure), as_percent=is_share)
                for measure, (_, is_share) in _COLUMNS.items()
            ),
        ]
        for scoring in scorings
    ]
    caption = (
        "Whole games, with 95% intervals. The first two measures are of one strong player among casual ones, "
        "and skill has shown once that player is 95% sure to be ahead of their average. The last three are "
        "of strong players all round. One round decides if somebody else would win without the most uneven "
        "round."
    )
    page.table("scorings", caption, ["Scoring", *(heading for heading, _ in _COLUMNS.values())], rows)
    formulas = [[text.name(scoring), text.escape(formula)] for scoring, formula in scorings.items()]
    page.table(
        "formulas", "A player's points for a round.", ["Scoring", "Formula"], formulas, "ll", "scorings"
    )


def _list_ranges(tables: Tables) -> list[str]:
    sentences = []
    for measure, opening, unit, scale in [
        ("strong_wins", "The strong player wins", "more games in a hundred", 100),
        ("lead_changes", "The lead changes", "more times a game", 1),
    ]:
        ranked = tables["oh_hell_scorings"].filter(measure=measure).sort("estimate", maintain_order=True)
        bottom, top = ranked["scoring"][0], ranked["scoring"][-1]
        gaps = tables["oh_hell_scoring_gaps"].with_columns(pl.col("estimate", "low", "high") * scale)
        gap = text.summary(pick(gaps, scoring=top, baseline=bottom, measure=measure))
        sentences.append(f"{opening} {gap} {unit} under {text.name(top)} than under {text.name(bottom)}.")
    return sentences
