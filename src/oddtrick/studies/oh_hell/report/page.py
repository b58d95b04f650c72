"""This module puts the page together, with the answer first."""

from collections.abc import Mapping

import plotnine as p9

from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.site.theme import COLOURS
from oddtrick.stats.frames import Tables, pick
from oddtrick.studies.oh_hell.report.rounds import describe_hook, describe_skill, draw_hook, draw_skill
from oddtrick.studies.oh_hell.report.scorings import describe_scorings, draw_scorings
from oddtrick.studies.oh_hell.report.sizes import make_size_axis, pick_overall, select_sizes
from oddtrick.studies.oh_hell.report.thumb import describe_loss, draw_thumb
from oddtrick.studies.oh_hell.report.worth import draw_worth
from oddtrick.studies.oh_hell.scorings import rewards_exact_bids
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.utils.words import count, join


def draw_oh_hell(page: Page, tables: Tables, rules: Rules, scorings: Mapping[str, str], games: int) -> None:
    chosen = rules.choose_scoring(scorings)
    page.values(
        games=count(games, "game"), rules=_describe_rules(rules, chosen), caveat=_warn(rules, scorings)
    )
    _write_answer(page, tables, rules, chosen)
    draw_worth(page, tables["oh_hell_worth"], rules)
    draw_hook(page, tables["oh_hell_hook"], rules)
    draw_skill(page, tables["oh_hell_skill"], rules)
    draw_scorings(page, tables, rules, scorings)
    draw_thumb(page, tables, rules)


def _write_answer(page: Page, tables: Tables, rules: Rules, chosen: str) -> None:
    skill = tables["oh_hell_skill"]
    made = text.percent(pick_overall(skill, "strong_made")["estimate"], 0)
    wins = text.percent(
        pick(tables["oh_hell_scorings"], scoring=chosen, measure="strong_wins")["estimate"], 0
    )
    casual = rules.players - 1
    lead = f"a strong player among {casual} casual ones makes {made} of bids and wins {wins} of games."
    findings = [
        describe_skill(skill),
        describe_hook(tables["oh_hell_hook"], rules),
        describe_scorings(tables),
        describe_loss(tables["oh_hell_thumb"]),
    ]
    rest = " ".join(f"{finding}." for finding in findings if finding)
    page.block("summary", "::: answer", f"**{lead.capitalize()}** {rest}", ":::")
    margins = select_sizes(skill, "margin")
    page.card(
        f"In Oh Hell, {lead}",
        p9.ggplot(margins, p9.aes("cards", "estimate"))
        + p9.geom_col(fill=COLOURS[0], width=0.7)
        + make_size_axis(margins)
        + p9.labs(y="Points gained by skill"),
        "The points a round that a strong player gains on casual ones, for each size of hand",
    )


def _describe_rules(rules: Rules, chosen: str) -> str:
    rounds, top = rules.rounds, max(rules.rounds)
    is_usual = top > 1 and rounds == (*range(1, top), *range(top, 0, -1))
    sizes = f"from 1 card each up to {top} and down again" if is_usual else f"with hands of {join(rounds)}"
    return (
        f"Here {rules.players} play {count(len(rounds), 'round')}, {sizes}, "
        f"{'with' if rules.trumps else 'without'} trumps and {'with' if rules.hook else 'without'} the hook. "
        f"The scoring is {text.name(chosen)}."
    )


def _warn(rules: Rules, scorings: Mapping[str, str]) -> str:
    odd = [
        text.name(name)
        for name, formula in scorings.items()
        if not all(rewards_exact_bids(formula, cards) for cards in set(rules.rounds))
    ]
    return (
        f"Under {join(odd)}, a miss can pay as well as making the bid. The strong player did not train for "
        "that, and may play it badly."
    ) * bool(odd)
