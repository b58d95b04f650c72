"""Parameters, deals thrown in, honours and rubbers, against cases worked out from the historical rules."""

import random
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, make_schemes

from oddtrick.bridge.bidders import hold_auctions
from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.calls import PASS
from oddtrick.bridge.hcp_bidder import bid_deals
from oddtrick.bridge.honours import parse_honours
from oddtrick.bridge.outcomes import parse_outcome
from oddtrick.bridge.results import THROWN_IN
from oddtrick.bridge.rubber import RunningScore, value_game
from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.bridge.scoring import add_details, note_honours, score_contracts, score_deals
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.shipped import find_shipped, load_nearest
from oddtrick.cards.deck import format_hand
from oddtrick.engines.double_dummy.corpus import load_corpus
from oddtrick.errors import InputError
from oddtrick.studies.auction.historical import HISTORICAL
from oddtrick.studies.config import load_config

EXAMPLE = load_config(ROOT / "examples" / "historical.yaml").auction.schemes
REAL = tabulate_schemes(EXAMPLE)["historical"]
HANDS, TRICKS = (part[:1500] for part in load_corpus())
AUCTIONS = bid_deals(HANDS, np.arange(len(HANDS)) % 3, Bidding(double_hcp=19, redouble_hcp=16))
CONTRACTS = AUCTIONS.list_contracts(TRICKS).with_columns(deal_id=np.arange(len(HANDS)))


def test_the_example_is_the_scheme_that_the_report_shows():
    assert EXAMPLE["historical"] == SchemeRules.model_validate(HISTORICAL)


@pytest.mark.parametrize(
    ("contract", "result", "honours", "declarer", "defender"),
    [
        ("1S", "+3", "", 36, 0),
        ("1NT", "+2", "3", 30 + 30, 0),
        ("3NT", "=", "aces easy", 30, 0),
        ("3NT", "=", "4", 30 + 40, 0),
        ("3NT", "=", "4 aces in one hand", 30 + 100, 0),
        ("2H", "=", "3", 16 + 16, 0),
        ("2H", "=", "3+1", 16 + 32, 0),
        ("2H", "=", "5", 16 + 40, 0),
        ("2H", "=", "4 in one hand", 16 + 64, 0),
        ("2H", "=", "5 with 4 in one hand", 16 + 72, 0),
        ("2H", "=", "5 in one", 16 + 80, 0),
        ("2H", "=", "2", 16, 16),
        ("2Hx", "+1", "Defenders 4+0", 48 + 50 + 50, 64),
        ("2Cxx", "+2", "", 96 + 100 + 200, 0),
        ("4Dx", "-2", "3", 14, 200),
        ("1Cx", "12", "", 72 + 50 + 250 + 20, 0),
        ("1C", "13", "", 42 + 40, 0),
        ("7C", "12", "", 20, 50),
    ],
)
def test_a_historical_deal(contract, result, honours, declarer, defender):
    outcome = parse_outcome(contract, result)
    ours, theirs = parse_honours(honours, outcome.strain)
    assert REAL.pay("declarer", ours)[outcome.place] == declarer
    assert REAL.pay("defender", theirs)[outcome.place] == defender


@pytest.mark.parametrize("honours", ["6", "3+3", "4-1", "100", "3 with 1 in one hand", "lots"])
def test_honours_that_cannot_be_held_are_refused(honours):
    with pytest.raises(InputError, match="is not a holding of the 5 honours"):
        parse_honours(honours, 0)


def keep_score_by_the_book(contracts, sitting):
    """Reads the cards as text, and the rules as Work gives them."""
    for row in contracts.to_dicts():
        if row["deal_id"] % sitting == 0:
            parts, games = dict.fromkeys("NEW", 0), dict.fromkeys("NEW", 0)
        points, by, strain = dict.fromkeys("NEW", 0), row["declarer"], row["strain"]
        if by:
            value, times = 6 + ["C", "D", "H", "S", "NT"].index(strain), row["multiplier"]
            hands = dict(zip("NEWS", map(format_hand, HANDS[row["deal_id"]].tolist()), strict=True))
            held = {
                seat: hand.count("A")
                if strain == "NT"
                else len(set(hand.split(".")["SHDC".index(strain)]) & set("AKQJT"))
                for seat, hand in hands.items()
            }
            for side in ({by, "S"}, set("NEW") - {by}):
                shape = tuple(sorted((held[seat] for seat in side), reverse=True))
                aces = 100 if shape == (4, 0) else {3: 30, 4: 40}.get(sum(shape), 0)
                worth = {(4, 0): 8, (4, 1): 9, (5, 0): 10}.get(shape, {3: 2, 4: 4, 5: 5}.get(sum(shape), 0))
                for seat in side - {"S"}:
                    points[seat] += aces if strain == "NT" else worth * value
            points[by] += {12: 20, 13: 40}.get(row["tricks"], 0)
            if (over := row["tricks"] - 6 - row["level"]) < 0:
                points |= {seat: points[seat] - 50 * times * over for seat in set("NEW") - {by}}
            else:
                below = (row["tricks"] - 6) * value * times
                points[by] += below + times // 2 * 50 * (1 + over)
                parts[by] += below
                if parts[by] >= 30:
                    parts, games[by] = dict.fromkeys("NEW", 0), games[by] + 1
                if games[by] == 2:
                    points[by], games = points[by] + 250, dict.fromkeys("NEW", 0)
        yield list(points.values())


@pytest.mark.parametrize("sitting", [24, 1000])
def test_dealt_cards_score_as_the_book_says(sitting):
    detailed = add_details(AUCTIONS.find_results(TRICKS), AUCTIONS.first_speakers, HANDS)
    assert score_deals(REAL, detailed, sitting=sitting).tolist() == list(
        keep_score_by_the_book(CONTRACTS, sitting)
    )


@given(st.integers(1, len(HANDS) - 1))
def test_a_rubber_runs_on_across_any_cut_into_shards(cut):
    noted = note_honours(CONTRACTS, HANDS)
    assert np.array_equal(
        score_contracts(REAL, noted[cut:], CONTRACTS[:cut]), score_contracts(REAL, noted)[cut:]
    )


def test_a_game_wipes_out_every_part_score():
    score = RunningScore(REAL.rubber)
    deals = [("Ann", "3S"), ("Bob", "3H"), ("Bob", "1C"), ("Ann", "1S"), ("Ann", "3NT"), ("Bob", "4H")]
    won = [score.enter(by, parse_outcome(contract, "=").place) for by, contract in deals]
    assert won == [(False, False)] * 2 + [(True, False), (False, False), (True, False), (True, True)]
    assert score.games == score.part_scores == {}


def test_a_game_is_worth_what_it_gains_in_simulated_rubbers():
    """A player's chances are 17/27 with the only game, 4/9 with one of two, and 1/3 when all are level."""
    chance = {(0, 0): 1 / 3, (1, 1): 17 / 27, (0, 1): 5 / 27, (1, 2): 4 / 9, (0, 2): 1 / 9, (1, 3): 1 / 3}
    dice, gains, games = random.Random(1), [], [0, 0, 0]
    for winner in dice.choices(range(3), k=60_000):
        before = chance[games[winner], sum(games)]
        games[winner] += 1
        gains.append(1.5 * ((1 if 2 in games else chance[1, sum(games)]) - before))
        games = [0, 0, 0] if 2 in games else games
    assert float(value_game(2)) == pytest.approx(np.mean(gains), abs=0.005)
    assert value_game(1) == 1


def test_bidders_value_a_part_score_as_its_share_of_a_game():
    part, game, down = (parse_outcome(*it).place for it in [("1NT", "="), ("4NT", "="), ("1NT", "-1")])
    extra = [REAL.for_bidders.declarer[it] - REAL.declarer[it] for it in (part, game, down)]
    assert extra == [250 * value_game(2) / 3, 250 * value_game(2), 0]


def test_a_deal_thrown_in_pays_whoever_dealt_it():
    thrown_in = {"dealer": {"forfeit": "-2 * penalty"}, "others": {"share": 5}}
    scheme = make_schemes(modified={"thrown_in": thrown_in})["modified"]
    points, passed = score_contracts(scheme, CONTRACTS), CONTRACTS.filter(pl.col("level").is_null())
    assert passed["first_speaker"].n_unique() == 3
    for deal, dealer in passed.select("deal_id", "first_speaker").rows():
        assert points[deal].tolist() == [-50 if seat == dealer else 5 for seat in "NEW"]
    assert pay_margins(scheme).thrown_in.tolist() == [-55, 27.5, 27.5]


@pytest.mark.parametrize("extra_levels", [0, 1])
def test_a_fixed_dealer_who_must_bid_opens_and_otherwise_bids_as_before(extra_levels):
    free, forced = (
        bid_deals(HANDS, np.arange(len(HANDS)) % 3, Bidding(dealer_must_bid=it, extra_levels=extra_levels))
        for it in (False, True)
    )
    opens = free.calls[:, 0] != PASS
    assert (forced.calls[~opens, 0] < 5 * (1 + extra_levels)).all()
    assert forced[opens].format().equals(free[opens].format())


def test_a_trained_dealer_who_must_bid_never_passes():
    payoffs = pay_margins(make_schemes()["traditional"], dealer_must_bid=True)
    assert find_shipped(payoffs) is None
    auctions = hold_auctions(load_nearest(payoffs), HANDS, np.arange(len(HANDS)) % 3)
    assert (auctions.calls[:, 0] != PASS).all()
    assert THROWN_IN not in auctions.find_results(TRICKS)


def test_a_parameter_is_inherited_and_overridden():
    schemes = make_schemes(
        traditional={"parameters": {"penalty": "12.1"}},
        house={"extends": "modified", "parameters": {"penalty": 40, "cap": 3}},
        capped={"extends": "house", "down": {"defender": {"penalty": "penalty * min(undertricks, cap)"}}},
    )
    five_down = parse_outcome("4S", "-5").place
    assert [it.defender[five_down] for it in schemes.values()] == [Fraction(121, 2)] * 2 + [200, 120]


def test_a_config_that_writes_the_numbers_into_its_formulas_pays_the_same():
    literal = {"made": {"declarer": {"contract": "(6 + level) * trick_value * multiplier"}}}
    assert make_schemes(modified=literal)["modified"].declarer == make_schemes()["modified"].declarer


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ({"parameters": {"penalti": 50}}, "parameters.penalti: no formula uses it. Did you mean 'penalty'"),
        ({"parameters": {"level": 2}}, "'level' already has a meaning"),
        ({"parameters": {"small slam": 2}}, "letters, digits and _"),
        ({"parameters": {"penalty": "lots"}}, "must be a number"),
        ({"down": {"defender": {"penalty": "1 / (penalty - 25)"}}}, "divides by zero on .* and penalty 25"),
        ({"thrown_in": {"dealer": {"loss": "-level"}}}, "thrown_in.dealer.loss: unknown name 'level'"),
        ({"thrown_in": {"dealer": {"loss": "strain == 'S'"}}}, "cannot use strain"),
        ({"thrown_in": {"declarer": {"loss": -1}}}, "unknown key. Did you mean 'dealer'"),
        ({"rubber": {"game": 30}}, "needs below_the_line"),
        ({"rubber": {"below_the_line": "contracts"}}, "Did you mean 'contract'"),
        ({"rubber": {"below_the_line": "contract", "game": 0}}, "rubber.game: must be above 0"),
        ({"rubber": {"below_the_line": "contract", "games": 2.5}}, "must be a whole number from 1 to 10"),
    ],
)
def test_a_bad_rule_is_named(rules, problem):
    with pytest.raises(ValueError, match=problem):
        make_schemes(modified=rules)
