import shlex
from pathlib import Path

import pytest

from oddtrick import api

EXAMPLE = '"SA S9 HK D4 C2" --turned S4 --players 5 --seat 3 --bids 1 0'


@pytest.fixture
def bid(oddtrick):
    return lambda words: oddtrick("oh-hell", "bid", *shlex.split(words))


def test_the_best_bid_has_the_highest_score_and_is_what_the_api_gives(bid):
    found = bid(f"{EXAMPLE} --json").json
    assert [row["bid"] for row in found["bids"]] == [0, 1, 2, 3, 4, 5]
    assert found["best"] == max(found["bids"], key=lambda row: row["score"])["bid"]
    assert [row["score"] for row in found["bids"]] == pytest.approx(
        [row["chance"] * (10 + row["bid"]) for row in found["bids"]]
    )
    assert found["bids"][0]["chance"] == 0  # the ace of trumps must win
    assert found == api.rank_bids("A9.K.4.2", turned="4♠", bids=[1, 0])
    assert bid(EXAMPLE).out.startswith(f"Bid {found['best']}.")


@pytest.mark.parametrize("hand", ["AS 9s K♥ 4d 2c", "'sa,s9, hk;d4 c2'", "'♠A9 ♥K ♦4 ♣2'", "'A9 K 4 2'"])
def test_a_hand_is_read_as_people_write_it(bid, hand):
    assert bid(f"{hand} --turned S4 --bids 1,0 --json").json == bid(f"{EXAMPLE} --json").json


@pytest.mark.parametrize(
    "words", ["SJ --turned S4 --bids 0 1", "HA --turned S4", "S3 --turned S4 --bids 0 0 0 0"]
)
def test_one_card_gets_the_answer_of_the_one_card_command(oddtrick, bid, words):
    exact, found = oddtrick("one-card", "--card", *words.split(), "--json").json, bid(f"{words} --json").json
    assert (found["best"], found["is_exact"]) == (exact["bid"], True)
    assert found["bids"][1]["chance"] == exact["probability"]
    assert [row["score"] for row in found["bids"]] == pytest.approx(exact["expected_points_by_bid"])


def test_sure_winners_and_the_hook(bid):
    words = "SA SK SQ --turned S4 --players 3 --bids 0 0 --json"
    free, hooked = bid(words).json, bid(f"{words} --hook").json
    assert (free["best"], free["barred"], free["thumb"]) == (3, None, 3)
    assert free["bids"][3]["chance"] == 1
    assert (hooked["barred"], [row["bid"] for row in hooked["bids"]]) == (3, [0, 1, 2])


def test_the_king_and_queen_of_trumps_cannot_both_lose(bid):
    chances = [row["chance"] for row in bid("SK SQ --turned S4 --json").json["bids"]]
    assert chances[0] == 0 < chances[1] < chances[2] < 1


def test_the_others_may_bid_by_the_rule_of_thumb(bid):
    usual, thumb = bid(f"{EXAMPLE} --json").json, bid(f"{EXAMPLE} --others thumb --json").json
    assert usual["bids"] != thumb["bids"]
    assert "The others are taken to bid by the rule of thumb." in thumb["assumptions"]


def test_the_config_and_the_options_set_the_rules(bid):
    Path("config.yaml").write_text(
        "oh_hell: {rules: {players: 3, trumps: no, hook: yes, scoring: nil}, "
        "scorings: {nil: '(100 * cards if bid == 0 else 1) * (bid == tricks)'}}"
    )
    found = bid("SK H8 D7 --bids 1 1 --json").json
    assert (found["best"], found["barred"]) == (0, 1)
    assert found["bids"][0]["score"] == pytest.approx(300 * found["bids"][0]["chance"])
    assert found == api.rank_bids("SK H8 D7", turned="NT", bids=[1, 1], config="config.yaml")
    assert "20 + 10 * bid" in bid("SK H8 D7 --scoring Wizard").out
    assert "a miss can pay as well" in bid("SK H8 D7 --scoring tricks").out


def test_the_whole_pack_needs_no_turned_card(bid):
    assert bid("AKQJT98765432... --players 4 --json").json["seat"] == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("AKQJ.AKQJ.AKQ. --turned S2", "too many cards for the pack: 5 players can have at most 10 each"),
        ("SA --turned S4 --seat 2 --bids 1 0", "too many earlier bids: seat 2 hears 1"),
        ("SA --turned S4 --seat 3", "too few earlier bids"),
        ("SA --turned S4 --players 3 --bids 0 0 0", "too many earlier bids: with 3 players"),
        ("SA HK --turned S4 --bids 3", "with 2 cards, a bid must be a whole number from 0 to 2, not '3'"),
        ("SA --turned S4 --seat 6", "there is no seat 6"),
        ("SA --turned S4 --players 2", "players must be a whole number from 3 to 7"),
        ("SA --turned SA", "both in your hand and the turned card"),
        ("SA as --turned S4", "comes twice"),
        ("AS 1H --turned S4", "'1H' is not a card"),
        ("'' --turned S4", "the hand has no cards"),
        ("SA", "give the --turned card"),
        ("AKQJT98765432... --players 4 --turned H2", "no card is left to turn up"),
        ("SA --turned S4 --scoring wizzard", "Did you mean 'wizard'?"),
        ("SA --turned S4 --scoring 1/bid", "scoring: divides by zero"),
        ("SA --turned S4 --others thumbs", "Did you mean 'thumb'?"),
    ],
)
def test_bad_input_gets_a_short_error(bid, words, message):
    status, out, err = bid(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
