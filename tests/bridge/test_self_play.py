from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddtrick.bridge.auctions import Auctions
from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.calls import CALL_NAMES, DOUBLE, PASS, make_bid
from oddtrick.bridge.hcp_bidder import HcpBidder
from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.challenges import challenge_with, train_challenger
from oddtrick.bridge.self_play.efforts import EFFORTS, SHIPPED, Effort, Learning, Training
from oddtrick.bridge.self_play.learning import learn
from oddtrick.bridge.self_play.matches import compare_bidders, play_match, seat_bidders
from oddtrick.bridge.self_play.payoffs import Payoffs, pay_margins
from oddtrick.bridge.self_play.shipped import SEEDS, find_shipped, name_nearest
from oddtrick.bridge.self_play.store import find_bidder
from oddtrick.bridge.self_play.training_deals import SYMMETRIES, PlayedDeals, load_training_deals
from oddtrick.cards.deck import Strain, format_hand
from oddtrick.cards.notation import parse_hand
from oddtrick.cards.shuffle import deal_hands
from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES
from oddtrick.studies.config import Config

PAYOFFS = {name: pay_margins(scheme) for name, scheme in tabulate_schemes(Config().auction.schemes).items()}
TRADITIONAL = PAYOFFS["traditional"]
TABLE = HcpBidder(Bidding())


@pytest.fixture(scope="module")
def unseen():
    deals = deal_hands(5, 0, 1000)
    return PlayedDeals(deals, ENGINES[DEFAULT_ENGINE].count_tricks(deals))


def is_clearly_positive(values):
    return (values.mean(axis=0) > 2 * values.std(axis=0) / len(values) ** 0.5).all()


def hold_random_auctions(count, turns, random):
    """Returns those that are still open after some turns of random, mostly low, calls."""
    auctions = Auctions.open(random.integers(3, size=count))
    for _ in range(turns):
        is_legal = np.column_stack([auctions.allows(call) for call in range(len(CALL_NAMES))])
        tastes = random.gumbel(size=is_legal.shape) - np.arange(len(CALL_NAMES)) % PASS / 3
        auctions = auctions.after(np.where(is_legal, tastes, -np.inf).argmax(axis=1))
        auctions = auctions[auctions.standing.is_over == 0]
    return auctions


@pytest.mark.slow
@given(seed=st.integers(0, 1000), turns=st.integers(0, 10))
def test_a_bidder_calls_legally_and_sees_only_its_own_hand(seed, turns):
    auctions, bidder = hold_random_auctions(40, turns, np.random.default_rng(seed)), find_shipped(TRADITIONAL)
    count, turn = len(auctions.states), auctions.standing.turn
    deals = deal_hands(seed, 0, 40)[:count]
    chances = bidder.choose_calls(deals, auctions)
    assert np.allclose(chances.sum(axis=1), 1)
    assert all(auctions.allows(call)[chances[:, call] > 0].all() for call in range(len(CALL_NAMES)))
    hidden = np.where(np.arange(4) == turn[:, None], deals, 0)
    assert np.array_equal(bidder.choose_calls(hidden, auctions), chances)


def test_a_symmetry_moves_the_tricks_with_the_cards():
    def count_trumps(deals):
        suits = [[format_hand(hand).split(".")[::-1] for hand in deal[:3]] for deal in deals.tolist()]
        return np.array([[[*map(len, hand), "".join(hand).count("A")] for hand in deal] for deal in suits])

    deals = deal_hands(1, 0, 1)
    varied = PlayedDeals(deals, count_trumps(deals)).vary(np.zeros(SYMMETRIES, int), np.arange(SYMMETRIES))
    assert len(np.unique(varied.deals, axis=0)) == 72
    assert np.array_equal(varied.tricks, count_trumps(varied.deals))


@pytest.mark.slow
def test_the_shipped_training_tricks_are_the_engines():
    deals, tricks = load_training_deals()
    assert np.array_equal(tricks[::4000], ENGINES[DEFAULT_ENGINE].count_tricks(deals[::4000].copy()))


@pytest.mark.slow
def test_bidding_again_from_the_first_difference_equals_bidding_whole_auctions(unseen):
    player, bidder = find_shipped(TRADITIONAL, 0), find_shipped(TRADITIONAL, 1)
    usual, gains = compare_bidders(player, bidder, TRADITIONAL, unseen, 3)
    assert np.array_equal(usual, TRADITIONAL.pay(seat_bidders([bidder] * 3, unseen.deals, 3), unseen.tricks))
    assert np.allclose(usual + gains, play_match(player, bidder, TRADITIONAL, *unseen, 3))
    assert gains.any()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("scheme", PAYOFFS)
def test_each_shipped_bidder_beats_the_fixed_bidders_in_every_seat(unseen, scheme, seed):
    _, gains = compare_bidders(find_shipped(PAYOFFS[scheme], seed), TABLE, PAYOFFS[scheme], unseen, 0)
    assert is_clearly_positive(gains)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("scheme", PAYOFFS)
@pytest.mark.parametrize(
    ("hand", "calls", "sensible"),
    [
        ("5432.432.432.432", "1H 2S", {"Pass"}),
        ("A32.A32.A32.A432", "7NT", {"X"}),
        ("AKQJT9.32.432.32", "6S", {"X"}),
        ("AKQJT987.A2.A2.2", "1H", {f"{level}S" for level in range(1, 8)}),
    ],
)
def test_obvious_calls(scheme, seed, hand, calls, sensible):
    made = np.array([list(map(CALL_NAMES.index, calls.split()))], int)
    auctions, bidder = Auctions.replay(np.zeros(1, int), made), find_shipped(PAYOFFS[scheme], seed)
    chances = bidder.choose_calls(np.full((1, 4), parse_hand(hand)), auctions)[0]
    assert {CALL_NAMES[call] for call in np.flatnonzero(chances)} <= sensible


class Opener(NamedTuple):
    call: str
    bidder: LearnedBidder

    def choose_calls(self, deals, auctions):
        if auctions.calls.size:
            return self.bidder.choose_calls(deals, auctions)
        return np.tile(np.equal(CALL_NAMES, self.call), (len(deals), 1)).astype(float)


@pytest.mark.slow
def test_a_bidder_opens_with_nothing_only_where_that_costs_nothing():
    hand = parse_hand("5432.432.432.432")
    pack = int(deal_hands(0, 0, 1).sum())
    others = np.tile([1 << card for card in range(63) if (pack - hand) >> card & 1], (10_000, 1))
    others = np.random.default_rng(0).permuted(others, axis=1).reshape(-1, 3, 13).sum(axis=2)
    deals = np.insert(others, 0, hand, axis=1)
    tricks = ENGINES[DEFAULT_ENGINE].count_tricks(deals)
    for (scheme, payoffs), seed in product(PAYOFFS.items(), range(SEEDS)):
        bidder = find_shipped(payoffs, seed)
        chances = bidder.choose_calls(deals[:1], Auctions.open(np.zeros(1, int)))[0]
        bids = [CALL_NAMES[call] for call in np.flatnonzero(chances[:PASS])]
        paid = {
            call: payoffs.pay(seat_bidders([Opener(call, bidder), bidder, bidder], deals, 0), tricks)[:, 0]
            for call in {"Pass", "1C", *bids}
        }
        if scheme == "traditional":
            assert is_clearly_positive(paid["Pass"] - paid["1C"])
            assert chances[PASS] == 1
        else:
            for bid in {"1C", *bids}:
                assert abs((paid["Pass"] - paid[bid]).mean()) < 0.05 * abs(paid["Pass"].mean())


class ThirdHandDoubler(NamedTuple):
    bidder: LearnedBidder

    def choose_calls(self, deals, auctions):
        chances = self.bidder.choose_calls(deals, auctions)
        if auctions.calls.shape[1] == 2:
            chances[auctions.allows(DOUBLE)] = np.equal(CALL_NAMES, "X")
        return chances


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_double_is_worth_what_the_bidder_says_in_the_commonest_auctions(seed):
    bidder = find_shipped(PAYOFFS["modified"], seed)
    deals, tricks = load_training_deals().draw(6000, np.random.default_rng(0))
    auctions = seat_bidders([bidder, bidder, ThirdHandDoubler(bidder)], deals, 0)
    paid, is_doubled = bidder.payoffs.pay(auctions, tricks)[:, 2], auctions.calls[:, 2] == DOUBLE
    starts, counts = np.unique(auctions.calls[is_doubled, :2], axis=0, return_counts=True)
    for start in starts[np.argsort(-counts)[:4]]:
        rows = np.flatnonzero((auctions.calls[:, :2] == start).all(axis=1))
        said = bidder.value_calls(deals[rows], Auctions.replay(0 * rows, auctions.calls[rows, :2]))[:, DOUBLE]
        assert abs((said - paid[rows]).mean()) < bidder.payoffs.unit / 6


@pytest.mark.slow
def test_learning_is_repeatable_and_a_challenger_finds_what_is_left(unseen):
    def train(steps):
        random = np.random.default_rng(0)
        start = LearnedBidder.draw(PAYOFFS["modified"], random)
        return learn(start, Learning(steps, 256, 3e-3, 1e-3, 0.5), load_training_deals(), random)

    assert train(2).to_bytes() == train(2).to_bytes()
    rough = train(12)
    assert is_clearly_positive(compare_bidders(rough, train(1), rough.payoffs, unseen, 0)[1])
    effort = Effort(Learning(0, 0, 0, 0, 1), Training(25, 768, 6e-3), 6000)
    assert all(gain.low > 0 for gain in challenge_with(rough, effort, 0, unseen).gains)


@pytest.mark.parametrize("name", PAYOFFS)
@pytest.mark.parametrize(
    ("hand", "call"), [("AKQJT98765432...", "7S"), ("AKQJT9876543.2..", "6S"), ("AKQJ.AKQ.AKQ.AKQ", "7NT")]
)
def test_a_hand_with_a_slam_of_its_own_bids_it(name, hand, call):
    for seed in range(SEEDS):
        bidder, deals = find_shipped(PAYOFFS[name], seed), np.full((1, 4), parse_hand(hand))
        assert CALL_NAMES[bidder.choose_calls(deals, Auctions.open(np.zeros(1, np.int64))).argmax()] == call


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_first_step_of_adapting_does_not_wreck_a_bidder(unseen, seed):
    bidder, learning = find_shipped(PAYOFFS["modified"], seed), EFFORTS["quick"].learning._replace(steps=1)
    moved = learn(bidder, learning, load_training_deals(), np.random.default_rng([1, 2]))
    usual, gains = compare_bidders(moved, bidder, bidder.payoffs, unseen, 0)
    assert gains.mean() > -0.05 * abs(usual).mean()


def test_a_sure_grand_slam_is_worth_what_it_pays():
    payoffs, bid = PAYOFFS["modified"], make_bid(7, Strain.NT)
    sure, one_suit = (np.full((1, 4), parse_hand(it)) for it in ("AKQJ.AKQ.AKQ.AKQ", "AKQJT98765432..."))
    value = partial(find_shipped(payoffs).value_calls, auctions=Auctions.open(np.zeros(1, np.int64)))
    assert value(sure)[0, bid] == pytest.approx(payoffs.contracts[bid, 0, 13, 0])
    assert value(one_suit)[0, bid] < 0
    spades = make_bid(7, Strain.S)
    assert value(one_suit)[0, spades] == pytest.approx(payoffs.contracts[spades, 0, 13, 0])


def test_each_bidder_meets_a_challenger_who_has_as_many_deals():
    for effort in (EFFORTS["quick"], EFFORTS["thorough"], SHIPPED):
        learned = sum(it.steps * it.auctions for it in (effort.learning, effort.settling) if it)
        assert effort.challenging.steps * effort.challenging.auctions >= learned


class Doubler:
    """It doubles every bid of two or more, and otherwise passes."""

    def choose_calls(self, deals, auctions):
        is_tempted = (auctions.standing.bid >= make_bid(2, Strain.C)) & auctions.allows(DOUBLE)
        return np.eye(len(CALL_NAMES), dtype=np.float32)[np.where(is_tempted, DOUBLE, PASS)]


@pytest.mark.slow
def test_exploring_finds_a_trap_that_the_policy_gradient_misses(unseen):
    def gain(exploring):
        effort = Effort(Learning(0, 0, 0, 0, 1), Training(5, 256, 1.5e-3), 1000, exploring)
        guide, random = find_shipped(TRADITIONAL), np.random.default_rng(0)
        challenger = train_challenger(Doubler(), guide, effort, load_training_deals(), random)
        return compare_bidders(challenger, Doubler(), TRADITIONAL, unseen, 0)[1]

    assert is_clearly_positive(gain(Training(60, 256, 6e-3)) - gain(None))


def test_a_shipped_bidder_is_found_by_what_the_scheme_pays():
    doubled = Payoffs(2 * TRADITIONAL.contracts, TRADITIONAL.thrown_in)
    assert find_shipped(doubled).to_bytes() == find_shipped(TRADITIONAL).to_bytes()
    changed = Payoffs(TRADITIONAL.contracts, np.array([-2.0, 1, 1]))
    assert (find_shipped(changed), name_nearest(changed)) == (None, "traditional")


@pytest.mark.slow
def test_an_adapted_bidder_is_kept_and_a_damaged_copy_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr("oddtrick.bridge.self_play.store.user_cache_path", lambda name: tmp_path)
    changed, waits = Payoffs(TRADITIONAL.contracts, np.array([-2.0, 1, 1])), []

    def find():
        return find_bidder(changed, "trial", announce=lambda: waits.append(1)).to_bytes()

    first = find()
    assert (find(), len(waits)) == (first, 1)
    (kept,) = tmp_path.glob("bidders/*/*")
    kept.write_bytes(first[:1000])
    assert (find(), len(waits)) == (first, 2)
