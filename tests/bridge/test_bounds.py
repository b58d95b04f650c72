"""What sure tricks say of a call's worth, where the networks have seen too little to know."""

from itertools import product

import numpy as np
import pytest

from oddtrick.bridge.calls import CALL_NAMES, DOUBLE, PASS
from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.shipped import SEEDS, find_shipped
from oddtrick.bridge.self_play.winners import count_sure_tricks
from oddtrick.cards.deck import Seat, Strain, format_hand
from oddtrick.cards.notation import parse_hand
from oddtrick.cards.shuffle import deal_hands
from oddtrick.engines.double_dummy.corpus import load_corpus
from oddtrick.studies.config import Config
from oddtrick.studies.self_play.queries import seat_hands

PAYOFFS = {name: pay_margins(scheme) for name, scheme in tabulate_schemes(Config().auction.schemes).items()}


def ask(hands, calls):
    return seat_hands(hands, [list(map(CALL_NAMES.index, calls.split()))] * len(hands))


@pytest.mark.parametrize(
    ("strain", "has_lead", "tricks"),
    [
        (Strain.S, False, 2),
        (Strain.H, False, 2),
        (Strain.D, False, 1),
        (Strain.C, True, 0),
        (Strain.NT, True, 2),
        (Strain.NT, False, 0),
    ],
)
def test_sure_tricks_by_hand(strain, has_lead, tricks):
    hands = np.array([parse_hand("KQJ.AK2.QJT.K432")])
    assert count_sure_tricks(hands, np.array([strain]), np.array([has_lead])) == tricks


def test_no_deal_that_dds_solved_gives_a_hand_fewer_than_its_sure_tricks():
    deals, tricks = load_corpus()
    for declarer, seat, strain in product(Seat, Seat, Strain):
        has_lead = np.bool_(seat == (declarer + 1) % len(Seat))
        sure = count_sure_tricks(deals[:, seat], np.full(len(deals), strain), has_lead)
        taken = tricks[:, declarer, strain]
        assert (sure <= (taken if seat == declarer else 13 - taken)).all()


@pytest.mark.parametrize(("scheme", "seed"), list(product(PAYOFFS, range(SEEDS))))
def test_a_slam_that_must_fail_is_doubled(scheme, seed):
    bidder, hands = find_shipped(PAYOFFS[scheme], seed), deal_hands(1, 0, 400)[:, 0].tolist()
    for calls, top in ("7S", "A"), ("7S Pass", "A"), ("7S Pass", "KQ"), ("6S Pass", "AK"), ("7NT", "A"):
        holders = [hand for hand in hands if format_hand(hand).startswith(top)]
        assert holders and (bidder.choose_calls(*ask(holders, calls))[:, DOUBLE] == 1).all()


@pytest.mark.parametrize(
    ("scheme", "paid"), [("traditional", 9 * 2 + 25), ("modified", 7 * 9 * 2 + 6 * 9 + 25)]
)
def test_a_last_pass_with_every_trump_is_worth_what_thirteen_tricks_pay(scheme, paid):
    values = find_shipped(PAYOFFS[scheme]).value_calls(*ask([parse_hand("AKQJT98765432...")], "1S X Pass"))
    assert values[0, PASS] == pytest.approx(paid)
