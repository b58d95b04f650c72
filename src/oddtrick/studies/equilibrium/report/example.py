"""The example deal: its hands, and its auction and score under each scheme."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.outcomes import OUTCOMES
from oddtrick.bridge.results import THROWN_IN
from oddtrick.cards.deck import PLAYER_NAMES, format_hand
from oddtrick.site import text
from oddtrick.site.hands import draw_deal, show_contracts
from oddtrick.site.page import Page
from oddtrick.solvers.game import Floats
from oddtrick.studies.equilibrium.example import BidDeal, Example
from oddtrick.studies.equilibrium.hand_types import find_bands, find_shapes, name_bands
from oddtrick.studies.equilibrium.report.games import Games
from oddtrick.studies.equilibrium.report.shapes import name_shapes

_DOUBLES = {"X": "Double", "XX": "Redouble"}


def draw_example(
    page: Page, games: Games, example: Example, points: Mapping[str, Floats], bidding: Bidding
) -> None:
    """`points` gives each scheme's scores by outcome, for declarer and for each defender."""
    north, east, west, dummy = map(format_hand, example.hands)
    fixed = example.fixed
    page.block(
        "example",
        f"Here is deal {example.deal_id:,} of this run, as the fixed table bids it. {_describe(fixed)}",
        draw_deal(
            {"North": north, "West": west, "East": east, "Dummy": dummy},
            [name.capitalize() for name in PLAYER_NAMES],
            fixed.calls.split(),
        ),
    )
    types, hands = games.settings.game.types, np.array(example.hands[: len(PLAYER_NAMES)])
    bands, shapes = name_bands(types), name_shapes(types, bidding)
    known = [
        f"{bands[band].replace('-', '–')} points, {text.suits(shapes[shape])}"
        for band, shape in zip(
            find_bands(hands, types, bidding), find_shapes(hands, types, bidding), strict=True
        )
    ]
    rows = []
    for game in games.leading:
        deal = example.by_scheme[game.scheme]
        paid = points[game.scheme][-1 if deal.result == THROWN_IN else deal.result % len(OUTCOMES)]
        auction = f"**{text.name(game.scheme)}**{game.warning}: {_show_calls(deal.calls)}"
        bids = "".join(
            f"{name.capitalize()} bids {_show_calls(call)} on “{hand}”. "
            for call, name, hand in zip(deal.calls.split(), cycle(PLAYER_NAMES), cycle(known))
            if call[0].isdigit()
        )
        rows.append([f"{auction} {text.why(bids + _describe(deal))}", *map(text.plain, paid)])
    page.table(
        "example",
        "The same deal when the players adapt, and the points that it scores. North speaks first, and each "
        "player makes their likeliest call for their type of hand. A weak hand may bid because declarer gets "
        "the dummy, which holds every high card that the players lack.",
        ["Scheme and auction", "Declarer", "Each defender"],
        rows,
    )


def _show_calls(calls: str) -> str:
    return text.suits(show_contracts(", ".join(_DOUBLES.get(call, call) for call in calls.split())))


def _describe(deal: BidDeal) -> str:
    if deal.result == THROWN_IN:
        return "The deal is thrown in."
    declarer, index = divmod(deal.result, len(OUTCOMES))
    outcome = OUTCOMES[index]
    contract = show_contracts(f"{outcome.level}{outcome.strain.name}")
    contract = text.suits(contract) + ("", " doubled", " redoubled")[outcome.doubles]
    verb = "makes" if outcome.is_made else f"goes {outcome.undertricks} down in"
    tricks = f"{outcome.tricks} trick{'s' * (outcome.tricks != 1)}"
    return f"{PLAYER_NAMES[declarer].capitalize()} {verb} {contract}, with {tricks}."
