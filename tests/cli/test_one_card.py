from pathlib import Path

import pytest


def ask(oddtrick, words):
    return oddtrick("one-card", *words.split(), "--json").json


def test_an_earlier_bid_changes_the_advice(oddtrick):
    quiet, warned = (
        ask(oddtrick, f"--players 5 --card 8♠ --turned s4 --bids {bids}") for bids in ("0,0", "0 1")
    )
    assert (quiet["seat"], quiet["bid"], warned["bid"]) == (3, 1, 0)
    assert quiet["expected_points"] == pytest.approx(11 * quiet["probability"])
    assert oddtrick("one-card", "--card", "SA", "--turned", "S2").out.startswith("Bid 1.")


def test_the_hook_forces_the_last_bid(oddtrick):
    Path("config.yaml").write_text("one_card: {players: 3, rules: {hook: yes}}")
    forced, free = (ask(oddtrick, f"--card SA --turned S2 --bids 00 {flag}") for flag in ("", "--no-hook"))
    assert (forced["bid"], forced["forced"], forced["expected_points"], free["bid"]) == (0, True, 0, 1)


def test_a_bid_that_no_best_bidder_makes_is_set_aside(oddtrick):
    answer = ask(oddtrick, "--players 2 --card S9 --turned S2 --bids 0")
    assert answer["exact"] == "9/10"
    assert "No best bidder in seat 1 would bid 0" in answer["assumptions"][-1]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("--card SA --turned as", "SA cannot be both"),
        ("--players 5 --seat 6", "no seat 6 with 5 players"),
        ("--players 9", "from 2 to 8"),
        ("--seat 2 --card SA --turned S2 --bids 0 1", "too many earlier bids"),
        ("--players 3 --card SA --turned S2 --bids 0 1 0", "too many earlier bids"),
        ("--seat 3 --card SA --turned S2", "too few earlier bids"),
        ("--card SA --turned S2 --bids 2", "must be 0 or 1"),
        ("--card S1 --turned S2", "'S1' is not a card"),
        ("--card SA", "--turned"),
    ],
)
def test_impossible_queries(oddtrick, words, named):
    status, _, err = oddtrick("one-card", *words.split())
    assert status == 2
    assert named in err
