"""The scorecard's measures of a whole evening, from consecutive deals. A rubber ends with the evening."""

import numpy as np

from oddtrick.bridge.auctions import Integers
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.scoring import score_deals
from oddtrick.cards.deck import Seat
from oddtrick.stats import evenings
from oddtrick.stats.estimates import Floats
from oddtrick.studies.scorecard.measures import BATCHES, divide, leave_out

MAX_DEALS = 48_000
"""At most this many of the first deals are played as evenings."""


def seat_better_bidder(deals: int, length: int) -> Integers:
    """Returns the better bidder's seat at each deal. It moves on with each evening."""
    return np.arange(deals) // length % len(Seat)


def measure_evenings(scheme: Scheme, detailed: Integers, length: int) -> tuple[int, dict[str, Floats]]:
    """Returns how many deals make whole evenings, and each measure as `measure_scheme` gives it."""
    points = _score_evenings(scheme, detailed, length)
    found = {
        "lead_changes": evenings.count_lead_changes(points),
        "comebacks": evenings.find_comebacks(points),
        "biggest_deal": evenings.find_decisive_deals(points),
    }
    return len(points) * length, {name: _average(values) for name, values in found.items()}


def measure_skill(scheme: Scheme, detailed: Integers, length: int) -> tuple[int, dict[str, Floats]]:
    """Does the same for deals with a better bidder, who sits as `seat_better_bidder` says."""
    points = _score_evenings(scheme, detailed, length)
    better = np.arange(len(points)), seat_better_bidder(len(points), 1)
    margins = evenings.find_margins(points)[better]
    return len(points) * length, {
        "skill_wins": _average(evenings.share_wins(points)[better]),
        "skill_deals": length * evenings.count_evenings_for_skill(_average(margins), _average(margins**2)),
    }


def _score_evenings(scheme: Scheme, detailed: Integers, length: int) -> Floats:
    played = detailed[: min(len(detailed), MAX_DEALS) // length * length]
    return score_deals(scheme, played, sitting=length).reshape(-1, length, len(Seat))


def _average(values: Floats) -> Floats:
    batches = np.arange(len(values)) % BATCHES
    return divide(leave_out(np.bincount(batches, values)), leave_out(np.bincount(batches)))
