import doctest
import inspect
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import comb
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from support import ROOT, read_reference

from oddtrick import api

PAGE = ROOT / "docs" / "api.md"
SIGNATURES = {
    "choose_calls": "(hands, auctions, *, scheme, config=None)",
    "score_contract": "(contract, result, *, config=None, honours='')",
    "compare_schemes": "(*, bidders=None, config=None, out=None)",
    "sweep_parameters": "(scheme, ranges, *, bidders='fixed', config=None, out=None)",
    "tune_parameters": "(scheme=None, ranges=None, *, aims=(), bidders=None, trials=None, config=None, "
    "out=None)",
    "deal_cards": "(count, *, seed=1, where=(), cards=None)",
    "read_deals": "(files, *, skip_bad_boards=False)",
    "play_deals": "(deals, *, engine='fast')",
    "play_boards": "(files, *, engine=None, contract=None, declarer=None, keep_lead=False, mark=False, "
    "three_handed=False, seed=1, skip_bad_boards=False)",
    "find_contract_odds": "(contract, north, south, *, lead=None, where=(), layouts=None, "
    "three_handed=False, seed=1)",
    "rank_leads": "(hand, contract, *, where=(), engine='fast', layouts=None, three_handed=False, seed=1)",
    "find_splits": "(missing, *, vacant=(13, 13))",
    "find_chance": "(statement, *, missing=None, vacant=(13, 13), cards=None)",
    "find_best_play": "(north, south, *, vacant=(13, 13), entries=('any', 'any'), lead=None, west=None, "
    "east=None, played='')",
    "find_one_card_chances": "(players, *, turned=None)",
    "rank_bids": "(hand, *, turned, players=None, bids=(), hook=None, scoring=None, others='best', "
    "config=None)",
}
# Each hand holds one whole suit.
PURE = pl.DataFrame(
    [(7, "AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432")],
    ["deal_id", "north", "east", "west", "dummy"],
    orient="row",
)
GOOD_CALLS = {
    "choose_calls": {"hands": ["AKQ52.J4.T98.763"], "auctions": ["1H"], "scheme": "modified"},
    "score_contract": {"contract": "3H", "result": 9},
    "compare_schemes": {},
    "sweep_parameters": {"scheme": "modified", "ranges": {"penalty": [25]}},
    # A search is long, so this has two faults that are found only after the types are checked.
    "tune_parameters": {"scheme": "none", "ranges": {"penalty": [25]}, "aims": "fun over 5"},
    "deal_cards": {"count": 1},
    "read_deals": {"files": "set.pbn"},
    "play_deals": {"deals": PURE},
    "play_boards": {
        "files": ROOT / "tests/formats/samples/four-hands.lin",
        "contract": "1C",
        "declarer": "S",
    },
    "find_contract_odds": {"contract": "4H", "north": "AK32.543.AQ2.A32", "south": "654.AKQ62.543.54"},
    "rank_leads": {"hand": "KQJ4.T73.A82.965", "contract": "3NT"},
    "find_splits": {"missing": 6},
    "find_chance": {"statement": "hearts 3-2"},
    "find_best_play": {"north": "AQ", "south": "32"},
    "find_one_card_chances": {"players": 5},
    "rank_bids": {"hand": "SA S9 HK", "turned": "S4"},
}


def describe_deals(deals):
    return [
        {"deal": f"N:{deal['north']} {deal['east']} {deal['dummy']} {deal['west']}", "dealer": deal["dealer"]}
        for deal in deals.to_dicts()
    ]


def drop_labels(boards):
    return [{"deal": board["deal"], "dealer": board["dealer"]} for board in boards]


def test_the_public_names_are_fixed():
    assert sorted(api.__all__) == sorted([*SIGNATURES, "BestPlay", "InputError", "Score"])
    assert api.Score._fields == ("declarer", "defender")
    assert api.BestPlay._fields == ("chance", "steps", "is_proved")
    assert issubclass(api.InputError, ValueError)


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_signatures_are_fixed_and_on_the_page(name):
    parameters = inspect.signature(getattr(api, name)).parameters.values()
    bare = inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters])
    assert str(bare) == SIGNATURES[name]
    assert f"`{name}{bare}`".replace("'", '"') in PAGE.read_text(encoding="utf-8")


def test_the_examples_on_the_page():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("module", ["oddtrick.api", "oddtrick.cli"])
def test_importing_loads_nothing_slow(module):
    code = f"import sys, {module}; print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).split()
    assert not {"numpy", "numba", "polars", "pydantic", "lark", "endplay"} & set(loaded)


def test_scores_are_those_that_the_paper_records():
    hands = [hand for hand in read_reference("recorded-hands") if hand["inferred_contract"]]
    assert hands
    for hand in hands:
        scores = api.score_contract(hand["inferred_contract"], int(hand["inferred_tricks"]))
        for scheme, (declarer, defender) in scores.items():
            recorded = [float(hand[f"{scheme}_{player}"]) for player in "abc"]
            assert sorted(recorded) == sorted([declarer, defender, defender])


def test_only_a_named_config_is_read(oddtrick):
    Path("config.yaml").write_text("auction: {schemes: {traditional: {down: {declarer: {fine: -1 / 4}}}}}")
    scores = api.score_contract("4♠x", "-2", config="config.yaml")
    assert scores["traditional"] == (-0.25, 100)
    assert {name: score._asdict() for name, score in scores.items()} == oddtrick(
        "score", "4Sx", 8, "--json"
    ).json
    assert api.score_contract("4Sx", np.int8(8))["traditional"] == (0, 100)


def test_deals_are_the_commands(oddtrick):
    assert describe_deals(api.deal_cards(4)) == drop_labels(oddtrick("deals", "--count", 4, "--json").json)
    ordered = api.deal_cards(4, seed=9, where=["north hcp 15-17", "north balanced"], cards={"south": "SA"})
    words = "--count", 4, "--seed", 9, "--where", "north hcp 15-17", "--where", "north balanced"
    assert describe_deals(ordered) == drop_labels(oddtrick("deals", *words, "--south", "SA", "--json").json)
    assert ordered["dummy"].str.starts_with("A").all()


def test_frames_have_the_columns_of_the_datasets():
    texts = dict.fromkeys(["dealer", "north", "east", "west", "dummy", "board"], pl.String)
    assert api.deal_cards(1).schema == pl.Schema({"deal_id": pl.Int64} | texts)
    texts = dict.fromkeys(["engine", "declarer", "strain"], pl.String)
    for deals in (PURE, PURE.clear()):
        assert api.play_deals(deals).schema == pl.Schema({"deal_id": pl.Int64, **texts, "tricks": pl.Int32})


def test_files_are_read_and_played_as_the_commands_do(oddtrick):
    oddtrick("deals", "--count", 2, "-o", "two.pbn")
    boards = oddtrick("deals", "--count", 4, "--dealers", "NESW", "-o", "four.lin", "--json").json
    deals = api.read_deals(["four.lin", Path("two.pbn")])
    assert describe_deals(deals) == drop_labels(boards)
    assert deals.select("deal_id", "board").rows() == [(0, "1"), (1, "2"), (2, "3"), (3, "4")]
    for engine in ("fast", "double-dummy"):
        assert api.play_deals(deals, engine=engine).rows() == [
            (deal_id, engine, declarer, strain, tricks)
            for deal_id, board in enumerate(oddtrick("tricks", "four.lin", "--engine", engine, "--json").json)
            for declarer, by_strain in board["tricks"].items()
            for strain, tricks in by_strain.items()
        ]


def test_a_bad_board_stops_the_reading_or_is_warned_of():
    files = [ROOT / "tests" / "formats" / "samples" / name for name in ("twelve-cards.pbn", "four-hands.lin")]
    with pytest.raises(api.InputError, match=r"twelve-cards.pbn, line \d+: .* skip_bad_boards=True"):
        api.read_deals(files)
    with pytest.warns(UserWarning, match="1 skipped"):
        assert len(api.read_deals(files, skip_bad_boards=True)) == 1


@pytest.mark.parametrize("engine", ["fast", "double-dummy"])
def test_the_side_with_all_the_trumps_takes_all_the_tricks(engine):
    tricks = api.play_deals(pl.concat([PURE, PURE.with_columns(deal_id=pl.lit(3, pl.Int64))]), engine=engine)
    own_suits = {"N": "S", "E": "H", "W": "D"}
    assert tricks.select("deal_id", "declarer", "strain", "tricks").rows() == [
        (deal_id, declarer, strain, 13 * (strain in (own, "C")))
        for deal_id in (7, 3)
        for declarer, own in own_suits.items()
        for strain in ("C", "D", "H", "S", "NT")
    ]


def test_splits_are_hypergeometric_and_the_commands(oddtrick):
    splits = api.find_splits("QJxx", vacant=(9, 5))
    assert splits == {(n, 4 - n): Fraction(comb(9, n) * comb(5, 4 - n), comb(14, 4)) for n in range(5)}
    printed = oddtrick("odds", "split", 4, "--vacant", 9, 5, "--json").json
    assert list(splits.items()) == [((row["west"], row["east"]), Fraction(row["exact"])) for row in printed]


def test_a_chance_is_exact_and_the_commands(oddtrick):
    assert api.find_chance("west has DK and west has SK") == Fraction(13 * 12, 26 * 25)
    words = "west has 3+ hearts", "--missing", "hearts=5", "--vacant", 9, 5, "--json"
    chance = api.find_chance(words[0], missing={"hearts": 5}, vacant=(9, 5))
    assert str(chance) == oddtrick("odds", "chance", *words).json["exact"]


def test_best_play_is_the_books_and_the_commands(oddtrick):
    book = [
        row for row in read_reference("suit-combinations") if (row["north"], row["south"]) == ("AKQ10xx", "x")
    ]
    best = api.find_best_play("AKQ10xx", "x")
    assert [str(best[int(row["tricks"])].chance) for row in book] == [row["exact"] for row in book] != []
    printed = oddtrick("odds", "suit", "KJ2", "543", "--vacant", 9, 5, "--json").json["targets"]
    assert api.find_best_play("KJ2", "543", vacant=(9, 5)) == {
        row["tricks"]: (Fraction(row["exact"]), tuple(row["steps"]), True) for row in printed
    }
    assert api.find_best_play("32", "-")[2] == (0, (), True)


def test_one_card_chances_are_the_closed_form_and_the_commands(oddtrick):
    assert api.find_one_card_chances(5) == {
        (int(row["seat"]), row["is_trump"] == "1", int(row["rank"])): Fraction(row["exact"])
        for row in read_reference("one-card-five-players")
    }
    assert api.find_one_card_chances(3, turned="10♦") == {
        (card["seat"], card["is_trump"], card["rank"]): Fraction(card["exact"])
        for card in oddtrick("one-card", "--players", 3, "--turned", "DT", "--json").json["cards"]
    }


@pytest.mark.parametrize(
    ("name", "changes", "command"),
    [
        ("score_contract", {"contract": "8H"}, "score 8H 9"),
        ("score_contract", {"result": "+5"}, "score 3H +5"),
        ("score_contract", {"config": "none.yaml"}, "score 3H 9 --config none.yaml"),
        ("deal_cards", {"count": 250_001}, "deals --count 250001"),
        ("deal_cards", {"seed": -1}, "deals --seed -1"),
        ("deal_cards", {"where": "up"}, "deals --where up"),
        ("deal_cards", {"cards": {"north": "SA", "east": "SA"}}, "deals --north SA --east SA"),
        ("read_deals", {"files": "none.pbn"}, "deals none.pbn"),
        ("find_splits", {"vacant": (2, 3)}, "odds split 6 --vacant 2 3"),
        ("find_splits", {"vacant": (14, 3)}, "odds split 6 --vacant 14 3"),
        ("find_chance", {"statement": "squeeze"}, "odds chance squeeze"),
        ("find_best_play", {"south": "A2"}, "odds suit AQ A2"),
        ("find_one_card_chances", {"players": 9}, "one-card --players 9"),
        ("find_one_card_chances", {"turned": "S1"}, "one-card --turned S1"),
    ],
)
def test_bad_input_gets_the_commands_message(oddtrick, name, changes, command):
    with pytest.raises(api.InputError) as refusal:
        getattr(api, name)(**GOOD_CALLS[name] | changes)
    assert (
        oddtrick(*command.split()).err.removeprefix("oddtrick: ").removeprefix("--") == f"{refusal.value}\n"
    )


@pytest.mark.parametrize(
    ("name", "changes", "named"),
    [
        ("score_contract", {"result": -2}, "text like '-2'"),
        ("deal_cards", {"count": True}, "count must be a whole number, not bool"),
        ("deal_cards", {"cards": {"up": "SA"}}, "'up' is not a seat"),
        ("read_deals", {"files": []}, "files is empty"),
        ("read_deals", {"files": "a\0"}, "not the name of a file"),
        ("play_deals", {"engine": "double dummy"}, "Did you mean 'double-dummy'"),
        ("play_deals", {"deals": PURE.lazy()}, "not LazyFrame"),
        ("play_deals", {"deals": PURE.drop("deal_id")}, "'deal_id'"),
        ("play_deals", {"deals": PURE.with_columns(deal_id=pl.lit(None, pl.Int64))}, "'deal_id'"),
        ("play_deals", {"deals": PURE.drop("west")}, "'west'"),
        ("play_deals", {"deals": PURE.with_columns(west=3)}, "'west'"),
        ("play_deals", {"deals": PURE.with_columns(west="east")}, "deal 7: .* both East and West"),
        ("play_deals", {"deals": PURE.gather(np.zeros(250_001, int))}, "limit of 250,000"),
        ("find_splits", {"vacant": (9,)}, "West's and East's"),
    ],
)
def test_bad_input_that_only_python_can_give(name, changes, named):
    with pytest.raises(api.InputError, match=named):
        getattr(api, name)(**GOOD_CALLS[name] | changes)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_wrong_value_in_any_place_is_refused_briefly(name):
    function = getattr(api, name)
    for parameter in inspect.signature(function).parameters.values():
        wrong = [
            2.5,
            b"SA",
            object(),
            [None, None],
            {1: 2},
            {"S": None},
            np.ones(2),
            10**5000,
            "?" * 200 + "!",
        ]
        for value in wrong + [None] * (parameter.default is not None):
            with pytest.raises(api.InputError) as refusal:
                function(**GOOD_CALLS[name] | {parameter.name: value})
            assert len(str(refusal.value)) < 300
            assert "set.pbn" not in str(refusal.value)


@pytest.mark.slow
def test_threads_may_solve_double_dummy_at_once():
    reference = read_reference("double-dummy-three-player")[:4]
    deals = [
        pl.DataFrame(
            [[0, *row["deal"][2:].split()]], ["deal_id", "north", "east", "dummy", "west"], orient="row"
        )
        for row in reference
    ]
    with ThreadPoolExecutor(4) as threads:
        solved = list(threads.map(lambda deal: api.play_deals(deal, engine="double-dummy"), deals))
    for row, tricks in zip(reference, solved, strict=True):
        assert tricks["tricks"].to_list() == [
            int(row[f"{d}_{s}"]) for d, s in tricks["declarer", "strain"].rows()
        ]
