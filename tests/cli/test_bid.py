from pathlib import Path

import polars as pl
import pytest

from oddtrick import api

HAND = "AKQ52.J4.T98.763"


def test_bid_values_every_legal_call_and_the_api_agrees(oddtrick):
    found = oddtrick("bid", HAND, "--auction", "6NT P", "--json").json
    assert list(found) == ["traditional", "modified"]
    for scheme, calls in found.items():
        assert {it["call"] for it in calls} == {"7C", "7D", "7H", "7S", "7NT", "Pass", "X"}
        assert calls[0]["value"] == max(it["value"] for it in calls)
        made = {it["call"]: it["probability"] for it in calls if it["probability"]}
        rows = api.choose_calls(["AKQJT98765432...", HAND], ["", "6NT P"], scheme=scheme).filter(row=1)
        assert dict(rows["call", "probability"].rows()) == pytest.approx(made)
        assert sum(made.values()) == pytest.approx(1)
    assert "traditional: X\n" in oddtrick("bid", HAND, "--auction", "6NT P").out


def test_a_bluff_is_called_one(oddtrick):
    traditional, modified = oddtrick("bid", "KQJT987.4.32.765", "--auction", "P P").out.split("modified: ")
    assert "traditional: 2S" in traditional and "bluff" not in traditional
    assert modified.startswith("1NT") and "1NT is a bluff" in modified and "in spades" in modified


@pytest.mark.parametrize("command", ["bid", "advise"])
def test_calls_after_the_hand_get_a_hint(oddtrick, command):
    assert "Calls go after --auction" in oddtrick(command, HAND, "1H", "P").err
    assert "--auction" not in oddtrick(command, HAND[1:]).err


def test_the_api_takes_columns_and_nothing():
    hands, auctions = pl.Series([HAND] * 3), pl.Series(["", "1H", "P P"])
    found = api.choose_calls(hands, auctions, scheme="modified")
    assert found.group_by("row").agg(pl.col("probability").sum())["probability"].to_list() == pytest.approx(
        [1] * 3
    )
    assert api.choose_calls([], [], scheme="modified").schema == found.schema


@pytest.mark.parametrize(
    ("hands", "auctions", "scheme", "named"),
    [
        ([HAND], [], "modified", "one length"),
        (HAND, "", "modified", "hands must be a list"),
        ([HAND, HAND[1:]], ["", ""], "modified", "row 1 of hands: .* 12 cards"),
        ([HAND], [None], "modified", "row 0 of auctions"),
        ([HAND], ["2H 1S"], "modified", "row 0 of auctions: call 2"),
        ([HAND], [""], "modern", "Accepted: 'traditional', 'modified'"),
    ],
)
def test_the_api_names_bad_input(hands, auctions, scheme, named):
    with pytest.raises(api.InputError, match=named):
        api.choose_calls(hands, auctions, scheme=scheme)


@pytest.mark.parametrize(
    ("command", "auction", "named"),
    [("bid", "2H 1S", "call 2"), ("advise", "X", "call 1"), ("advise", "7NT", "no bid")],
)
def test_the_commands_name_a_bad_auction(oddtrick, command, auction, named):
    status, _, err = oddtrick(command, HAND, "--auction", auction)
    assert status == 2 and named in err


@pytest.mark.slow
def test_a_new_scheme_is_adapted_to_once_and_a_damaged_cache_is_made_again(oddtrick, tmp_path, monkeypatch):
    monkeypatch.setattr("oddtrick.bridge.self_play.store.user_cache_path", lambda name: tmp_path / "cache")
    Path("config.yaml").write_text(
        "self_play: {effort: trial}\n"
        "auction: {schemes: {modified: {down: {defender: {penalty: 50 * undertricks * multiplier}}}}}"
    )
    first, second = oddtrick("bid", HAND, "--json"), oddtrick("bid", HAND, "--json")
    assert "'modified'" in first.err and "'traditional'" not in first.err
    assert (second.out, second.err) == (first.out, "")
    [file] = (tmp_path / "cache").glob("*/*/*")
    file.write_bytes(file.read_bytes()[:1000])
    assert oddtrick("bid", HAND, "--json") == first


@pytest.mark.slow
def test_advice_after_an_auction_offers_only_what_is_left(oddtrick):
    found = oddtrick("advise", HAND, "--auction", "2S X P", "--deals", 30, "--json").json
    contracts = {row["contract"] for row in found["schemes"]["modified"]}
    assert {"2Sx", "2NT", "3S"} <= contracts and not contracts & {"2S", "2H"}
    assert (found["auction"], list(found["fit"])) == ("2S X Pass", ["traditional", "modified"])
