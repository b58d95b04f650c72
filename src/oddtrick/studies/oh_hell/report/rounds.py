"""These sections go round by round: what the hook costs, and where skill shows."""

from collections.abc import Collection

import plotnine as p9
import polars as pl

from oddtrick.site import text
from oddtrick.site.page import Page
from oddtrick.site.panels import make_point_axis
from oddtrick.site.theme import COLOURS, FAINT, colour_by, percent_labels
from oddtrick.stats.frames import find_side
from oddtrick.studies.oh_hell.report.sizes import make_size_axis, pick_overall, select_sizes, tabulate_sizes
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.utils.words import count, join

_PLAYERS = {"strong_made": "Strong player", "casual_made": "Casual players"}


def describe_hook(hook: pl.DataFrame, rules: Rules) -> str:
    loss = pick_overall(hook, "dealer_loss")
    amount = text.rounded(loss).removeprefix(text.MINUS)
    return {
        1: f"The hook {'costs' if rules.hook else 'would cost'} the dealer {amount} points a round",
        0: "The hook makes no clear difference to the dealer in these games",
        -1: f"The hook {'gains' if rules.hook else 'would gain'} the dealer {amount} points a round",
    }[find_side(loss)]


def draw_hook(page: Page, hook: pl.DataFrame, rules: Rules) -> None:
    page.heading("hook", describe_hook(hook, rules), "the-hook")
    loss, others, points, adds_up = (
        pick_overall(hook, measure)
        for measure in ("dealer_loss", "others_loss", "dealer_points", "bids_add_up")
    )
    losses = select_sizes(hook, "dealer_loss")
    page.block(
        "hook",
        "Under the **hook**, the dealer may not make the bids add up to the tricks, so somebody must miss. "
        f"Without it, the bids add up in {text.summary(adds_up, as_percent=True)} of rounds, and the dealer "
        f"scores {text.summary(points)} points a round. On the same deals, the hook takes "
        f"{text.summary(loss)} from the dealer, and {text.summary(others)} from each other player.",
    )
    if len(losses) > 1 and find_side(worst := losses.sort("estimate", "cards").row(-1, named=True)) > 0:
        hand = count(worst["cards"], "card")
        page.block("hook", f"It hurts most in a hand of {hand}, where it costs {text.summary(worst)}.")
    page.figure(
        "hook",
        "The points that the dealer loses to the hook in one round. Bars are 95% intervals.",
        p9.ggplot(losses, p9.aes("cards", "estimate", ymin="low", ymax="high"))
        + p9.geom_hline(yintercept=0, color=FAINT, size=0.5)
        + p9.geom_pointrange(color=COLOURS[5], size=0.7)
        + make_size_axis(losses)
        + make_point_axis("y")
        + p9.labs(y="Points lost by the dealer"),
        alt="The dealer's loss to the hook, for each size of hand",
        height=2.6,
    )
    columns = {
        "dealer_points": "Dealer's points, no hook",
        "bids_add_up": "Bids add up",
        "dealer_loss": "Dealer loses",
        "others_loss": "Each other loses",
    }
    tabulate_sizes(page, "hook", "What the hook costs in a round.", hook, columns)


def describe_skill(skill: pl.DataFrame) -> str:
    """Sizes are ranked by the strong player's gain over the luck. Those near an end are named with it."""
    ratios = skill.filter(measure="margin_to_luck").drop_nulls(["cards", "low"]).sort("estimate", "cards")
    if len(ratios) < 2 or ratios["high"][0] >= ratios["low"][-1]:
        return "No round is clearly more a matter of skill than another"
    luck = set(ratios.filter(pl.col("low") <= ratios["high"][0])["cards"])
    skilful = set(ratios.filter(pl.col("high") >= ratios["low"][-1])["cards"])
    return (
        f"Luck counts most in hands of {_name_sizes(luck - skilful)}, "
        f"and skill in hands of {_name_sizes(skilful - luck)}"
    )


def _name_sizes(sizes: Collection[int]) -> str:
    fewest, most = min(sizes), max(sizes)
    is_run = len(sizes) == most - fewest + 1 > 2
    listed = f"{fewest} to {most}" if is_run else join(sorted(sizes), "or")
    return f"{listed} card{'s' * (most > 1)}"


def draw_skill(page: Page, skill: pl.DataFrame, rules: Rules) -> None:
    page.heading("skill", describe_skill(skill), "luck-and-skill")
    margin, luck = (text.summary(pick_overall(skill, measure)) for measure in ("margin", "luck"))
    margins = skill.filter(measure="margin").drop_nulls("cards").to_dicts()
    unclear = [row["cards"] for row in margins if find_side(row) <= 0]
    page.block(
        "skill",
        f"We seated one strong player with {rules.players - 1} casual ones, who bid and play by the "
        f"[rule of thumb](#rule-of-thumb). The strong player scores {margin} points a round more than they "
        f"do, while luck typically moves that gap by {luck}."
        + f" In hands of {join(unclear, 'or')}, the strong player gains nothing that we can measure."
        * bool(unclear),
    )
    made = select_sizes(skill, *_PLAYERS).with_columns(pl.col("measure").replace(_PLAYERS))
    page.figure(
        "skill",
        "The share of bids that are made. The wider the gap, the more the round rewards skill. Bars are 95% "
        "intervals, and the axis does not start at zero.",
        p9.ggplot(made, p9.aes("cards", "estimate", ymin="low", ymax="high", color="measure"))
        + ([p9.geom_line(size=0.7)] if len(margins) > 1 else [])
        + p9.geom_pointrange(size=0.5)
        + colour_by(list(_PLAYERS.values()))
        + make_size_axis(made)
        + p9.scale_y_continuous(labels=percent_labels)
        + p9.theme(legend_position="top")
        + p9.labs(y="Bids made"),
        alt="The share of bids made by a strong player and by casual players, for each size of hand",
        height=3.0,
    )
    columns = {
        "strong_made": "Strong makes",
        "casual_made": "Casual makes",
        "margin": "Points gained",
        "luck": "Luck",
        "margin_to_luck": "Gain ÷ luck",
    }
    caption = "One strong player among casual ones. Luck is the standard deviation of the gain in a round."
    tabulate_sizes(page, "skill", caption, skill, columns)
