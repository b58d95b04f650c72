"""How an evening of deals goes: who wins it, how the lead moves, and how far skill shows through the luck.

`points` is always by evening, deal and player, and each measure has a value for each evening.
"""

from statistics import NormalDist

import numpy as np

from oddtrick.stats.estimates import Floats

SURE = 0.95
"""Skill has shown once the better player is ahead with this chance."""
_PLACES = 9
"""Totals are rounded, so that a tie is one whatever order they were added in."""


def share_wins(points: Floats) -> Floats:
    """Returns each player's share of each evening's win. Those who tie for it share it equally."""
    return _share_top(points.sum(axis=1))


def count_lead_changes(points: Floats) -> Floats:
    """Counts the times that a player leads alone, where another was the last to. A tie changes nothing."""
    leading = _share_top(points.cumsum(axis=1))
    is_alone, deals = leading.max(axis=2) == 1, np.arange(points.shape[1])
    latest = np.maximum.accumulate(np.where(is_alone, deals, -1), axis=1)
    leaders = np.take_along_axis(leading.argmax(axis=2), latest, axis=1)
    return ((latest[:, :-1] >= 0) & (leaders[:, 1:] != leaders[:, :-1])).sum(axis=1).astype(float)


def find_comebacks(points: Floats) -> Floats:
    """Returns the share of the win that goes to the player who was last at halfway.

    Where several were last, it is the mean of their shares.
    """
    trailing = _share_top(-points[:, : points.shape[1] // 2].sum(axis=1))
    return (trailing * share_wins(points)).sum(axis=1)


def find_decisive_deals(points: Floats) -> Floats:
    """Returns the share of the win that would go to somebody else without the biggest deal.

    That is the deal with the widest gap between two players, or the first of several such.
    """
    biggest = points[np.arange(len(points)), np.ptp(points, axis=2).round(_PLACES).argmax(axis=1)]
    without = _share_top(points.sum(axis=1) - biggest)
    return (without - share_wins(points)).clip(min=0).sum(axis=1)


def find_margins(points: Floats) -> Floats:
    """Returns each player's total for each evening, less the mean of the others'."""
    totals = points.sum(axis=1)
    return totals - (totals.sum(axis=1, keepdims=True) - totals) / (totals.shape[1] - 1)


def count_evenings_for_skill(mean: Floats, mean_square: Floats) -> Floats:
    """Returns how many evenings a player needs for their margin to be positive with the chance SURE.

    The arguments are the moments of one evening's margin. By the central limit theorem the answer is
    (z sd / mean) squared. It is NaN for a player who does not gain.
    """
    variance = (mean_square - mean**2).clip(min=0)
    return NormalDist().inv_cdf(SURE) ** 2 * variance / np.where(mean > 0, mean, np.nan) ** 2


def _share_top(totals: Floats) -> Floats:
    rounded = totals.round(_PLACES)
    is_top = rounded == rounded.max(axis=-1, keepdims=True)
    return is_top / is_top.sum(axis=-1, keepdims=True)
