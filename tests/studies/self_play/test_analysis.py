from itertools import combinations_with_replacement

import numpy as np
import polars as pl
import pytest
from scipy import stats

from oddtrick.bridge.auctions import Auctions
from oddtrick.bridge.bidders import hold_auctions
from oddtrick.bridge.calls import CALL_NAMES, PASS
from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.self_play.drawing import Drawing
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.cards.deck import DECK
from oddtrick.cards.features import count_hcp, count_suit_lengths
from oddtrick.stats.agreement import judge_agreement
from oddtrick.stats.estimates import Summary
from oddtrick.studies.auction.settings import AuctionSettings
from oddtrick.studies.self_play import card
from oddtrick.studies.self_play.layouts import fit_layouts
from oddtrick.studies.self_play.measures import judge_gain
from oddtrick.studies.self_play.openings import POINTS, deal_at_random, find_information

NORTH = np.zeros(3000, np.int64)


@pytest.fixture(scope="module")
def bidder():
    return find_shipped(pay_margins(tabulate_schemes(AuctionSettings().schemes)["traditional"]))


def test_calls_are_drawn_by_their_chances_whatever_the_batch():
    class Mixer:
        def choose_calls(self, deals, auctions):
            return np.tile(np.bincount([0, PASS, PASS, PASS], minlength=len(CALL_NAMES)) / 4, (len(deals), 1))

    deals, drawing = deal_at_random(3000, 0), Drawing(Mixer(), 1)
    calls = drawing.choose_calls(deals, Auctions.open(NORTH)).argmax(axis=1)
    assert set(calls) == {0, PASS} and stats.binomtest(int((calls == 0).sum()), 3000, 0.25).pvalue > 0.01
    assert (drawing.choose_calls(deals[::-7], Auctions.open(NORTH[::-7])).argmax(axis=1) == calls[::-7]).all()


def test_information_is_that_of_the_joint_distribution():
    random = np.random.default_rng(0)
    chances, types = random.dirichlet([0.3] * 4, 200).round(1), random.integers(3, size=200)
    chances /= chances.sum(axis=1, keepdims=True)
    joint = np.array([chances[types == it].sum(axis=0) for it in range(3)])
    expected = sum(stats.entropy(joint.sum(axis=it), base=2) for it in (0, 1)) - stats.entropy(
        joint.ravel(), base=2
    )
    assert find_information(chances, types).mean() == pytest.approx(expected)


@pytest.mark.slow
def test_fitted_layouts_match_rejection_sampling(bidder):
    random, north, call = np.random.default_rng(0), deal_at_random(1, 3)[0, 0], CALL_NAMES.index("1H")
    rest = [1 << it for it in DECK if not north >> it & 1]
    others = random.permuted(np.tile(rest, (20_000, 1)), axis=1).reshape(-1, 3, 13).sum(axis=2)
    deals = np.column_stack([np.full(len(others), north), others])
    opened = bidder.choose_calls(deals, Auctions.open(np.full(len(deals), 2)))[:, call]
    expected = deals[random.random(len(deals)) < opened]
    layouts, fit = fit_layouts(bidder, deals[:300], [call], 1)
    assert (layouts[:, 0] == north).all() and (np.bitwise_count(layouts) == 13).all()
    assert (np.bitwise_or.reduce(layouts, axis=1) == deals[0].sum()).all() and fit > 0.9
    for feature in (lambda hands: count_hcp(hands, POINTS), lambda hands: count_suit_lengths(hands)[:, 2]):
        for seat in (1, 2, 3):
            assert stats.ttest_ind(feature(layouts[:, seat]), feature(expected[:, seat])).pvalue > 1e-4


def test_falling_thresholds_are_the_best_of_all():
    totals = np.random.default_rng(0).normal(size=(3, 2, card.NEVER + 1))
    falling = np.array(list(combinations_with_replacement(range(card.NEVER, -1, -1), 3)))
    for level, found in enumerate(card._fit_falling(totals).T):
        assert list(found) == list(falling[totals[range(3), level, falling].sum(axis=1).argmax()])


@pytest.mark.slow
def test_a_card_bids_legally_and_opens_as_its_printed_table_says(bidder):
    deals = deal_at_random(3000, 0)
    fitted = card.distil_card(bidder, deals)
    assert fitted.thresholds[card.DOUBLING][0].max() < 19  # of no trump, which the bidder seldom opens
    table = fitted.tabulate().filter(situation="open").drop_nulls().rows()
    opened = hold_auctions(fitted, deals, NORTH).format().str.split(" ").list.first()
    for hcp, lengths, call in zip(
        count_hcp(deals[:, 0], POINTS), count_suit_lengths(deals[:, 0]), opened, strict=True
    ):
        length, suit = max(zip(lengths.tolist(), range(4), strict=True))
        is_balanced = sorted(lengths) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
        strains = {str(length) if length < 7 else "7+": suit} | ({"no trump": 4} if is_balanced else {})
        bids = [
            5 * (level - 1) + strains[row]
            for _, row, level, fewest in table
            if row in strains and hcp >= fewest
        ]
        assert call == CALL_NAMES[max(bids, default=PASS)]
    likeliest = pl.Series(CALL_NAMES).gather(bidder.choose_calls(deals, Auctions.open(NORTH)).argmax(axis=1))
    assert (opened == likeliest).mean() > (likeliest == "Pass").mean()


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(-1, 1.9, "within"), (0.5, 2.5, "undecided"), (-1, 9, "undecided"), (1, 4, "too rough")],
)
def test_a_gain_is_judged_against_two_percent(low, high, verdict):
    assert judge_gain(Summary((low + high) / 2, 1, low, high), 100) == verdict


@pytest.mark.parametrize(
    ("lows", "verdict"),
    [
        ([1], "not checked"),
        ([1, 2], "agree"),
        ([-1, -1], "agree"),
        ([1, -1], "not all clear"),
        ([1, -1, -5], "disagree"),
    ],
)
def test_seeds_agree_only_on_the_same_side(lows, verdict):
    assert judge_agreement({"low": low, "high": low + 2} for low in lows) == verdict
