"""The measures of an evening, against a score sheet kept one deal at a time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from oddtrick.stats import evenings

EVENINGS = arrays(
    float, st.tuples(st.just(2), st.integers(2, 7), st.integers(3, 4)), elements=st.integers(-2, 3)
)


def share(totals):
    return [(total == max(totals)) / list(totals).count(max(totals)) for total in totals]


@given(EVENINGS)
def test_the_measures_match_a_score_sheet(points):
    for row, deals in enumerate(points):
        standings = [share(sum(deals[: count + 1])) for count in range(len(deals))]
        leaders = [shares.index(1) for shares in standings if 1 in shares]
        biggest = max(deals, key=lambda deal: max(deal) - min(deal))
        won, without = standings[-1], share(sum(deals) - biggest)
        last = share(-sum(deals[: len(deals) // 2]))

        assert evenings.share_wins(points)[row] == pytest.approx(won)
        assert evenings.count_lead_changes(points)[row] == np.count_nonzero(np.diff(leaders))
        assert evenings.find_comebacks(points)[row] == pytest.approx(np.dot(last, won))
        assert evenings.find_decisive_deals(points)[row] == pytest.approx(1 - np.minimum(won, without).sum())


def test_a_fair_game_of_two_halves_lets_the_trailer_of_two_win_a_quarter_of_the_time():
    points = np.random.default_rng(1).normal(size=(20_000, 12, 2))
    assert evenings.find_comebacks(points).mean() == pytest.approx(1 / 4, abs=0.01)


def test_skill_shows_after_that_many_evenings():
    points = np.random.default_rng(1).normal(size=(60_000, 2, 3)) + np.array([0.3, 0, 0])
    margins = evenings.find_margins(points)[:, 0]
    needed = round(float(evenings.count_evenings_for_skill(margins.mean(), (margins**2).mean())))
    runs = margins[: len(margins) // needed * needed].reshape(-1, needed).sum(axis=1)
    assert (runs > 0).mean() == pytest.approx(evenings.SURE, abs=0.015)
    assert np.isnan(evenings.count_evenings_for_skill(np.array(-1.0), np.array(2.0)))
