"""The rows of the scorecard, and the kinds of bidders. It avoids numpy, since the config imports it."""

import math
from typing import NamedTuple

FIXED, SMALL_GAME, TRAINED = BIDDERS = ("table", "adapting", "self-play")
_ANY = (-math.inf, math.inf)


class Measure(NamedTuple):
    title: str
    is_share: bool
    limits: tuple[float, float]
    comparisons: int = 1
    """It is the largest of this many differences, and its interval has Bonferroni's correction for that."""


DEAL_MEASURES = {
    "thrown_in": Measure("Deals thrown in", True, (0, 1)),
    "made": Measure("Contracts made", True, (0, 1)),
    "doubled": Measure("Contracts doubled", True, (0, 1)),
    "swing": Measure("Swing of one deal", False, (0, math.inf)),
    "declarer_margin": Measure("Declarer’s margin", False, _ANY),
    "declarer_margin_share": Measure("Declarer’s margin", True, (-1, 1)),
    "seat_gap": Measure("Gap between seats", False, (0, math.inf), 3),
    "seat_gap_share": Measure("Gap between seats", True, (0, 1), 3),
}
EVENING_MEASURES = {
    "lead_changes": Measure("Lead changes in an evening", False, (0, math.inf)),
    "comebacks": Measure("Last at halfway wins", True, (0, 1)),
    "biggest_deal": Measure("Biggest deal decides", True, (0, 1)),
    "skill_wins": Measure("Better bidder wins", True, (0, 1)),
    "skill_deals": Measure("Deals for skill to show", False, (0, math.inf)),
}
MEASURES = DEAL_MEASURES | EVENING_MEASURES
OF_BIDDING = ("thrown_in", "made", "doubled")
"""With fixed bidders, no scoring can change these."""
OF_SKILL = ("skill_wins", "skill_deals")
"""Only trained bidders have these, which seat one of them against two fixed bidders."""
FIXED_LIMIT = "With fixed bidders, no scoring can change how many deals are thrown in, made or doubled."
