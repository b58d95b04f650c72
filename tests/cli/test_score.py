import subprocess
import sys
from pathlib import Path

import pytest

from oddtrick.studies.config import Config, load_config


def test_score_prints_json(oddtrick):
    assert oddtrick("score", "3H", 11, "--json").json == {
        "traditional": {"declarer": 24, "defender": 0},
        "modified": {"declarer": 80, "defender": 0},
    }


@pytest.mark.parametrize(("contract", "result"), [("4Sx", "8"), ("4sX", "-2"), ("4♠\ufe0f x", "08")])
def test_contracts_as_players_write_them(oddtrick, contract, result):
    assert oddtrick("score", contract, result, "--json").json["modified"] == {"declarer": 0, "defender": 100}


def test_the_result_may_follow_the_contract(oddtrick):
    assert oddtrick("score", "3NTxx+1", "--json").json == oddtrick("score", "3NTxx", 10, "--json").json
    assert "give the tricks" in oddtrick("score", "3NT").err
    assert "No such file" in oddtrick("score", "g.csv").err


def test_score_shows_its_working(oddtrick):
    out = oddtrick("score", "2S", "+1").out
    assert "2S with 9 tricks: made with 1 over" in out
    assert "contract 72, overtricks 4.5" in out


def test_score_reads_the_config_in_this_folder(oddtrick):
    Path("config.yaml").write_text("auction: {schemes: {flat: {made: {declarer: {all: 5}}}}}")
    assert oddtrick("score", "1C", "=", "--json").json["flat"] == {"declarer": 5, "defender": 0}


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("8H 9", "'8H'"),
        ("3Hxxx 9", "'3Hxxx'"),
        ("3H 14", "'14'"),
        ("7H +1", "'+1'"),
        ("3H 9 --config no", "no:"),
    ],
)
def test_bad_input_exits_with_2(oddtrick, words, named):
    status, out, err = oddtrick("score", *words.split())
    assert (status, out) == (2, "")
    assert named in err


def test_init_writes_the_defaults_and_never_overwrites(oddtrick):
    assert oddtrick("init").status == 0
    assert load_config(Path("config.yaml")) == Config()
    Path("config.yaml").write_text("seed: 7")
    assert oddtrick("init").status == 2
    assert Path("config.yaml").read_text() == "seed: 7"


def test_score_loads_no_heavy_library(tmp_path):
    script = "import sys, oddtrick.cli as cli; cli.main(['score', '3H', '9']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert "oddtrick.bridge.schemes" in loaded
    assert not {"numpy", "polars", "numba", "snakemake"} & set(loaded)


HISTORICAL = Path(__file__).parents[2] / "examples" / "historical.yaml"
RUBBER = """declarer,contract,result,honours
Ann,1NT,+1,3
Bob,2H,=,4 in one hand
Cy,3Sx,-2,defenders 3
,thrown in,,
Ann,1H,+1,
Bob,1S,+3,5
Ann,2NT,+4,4
Cy,1D,=,
"""


def test_a_sheet_keeps_honours_and_the_rubber(oddtrick):
    Path("games.csv").write_text(RUBBER)
    totals = oddtrick("score", "games.csv", "--config", HISTORICAL, "--json").json["historical"]
    assert totals == {
        "Ann": (20 + 30) + (200 + 18) + 16 + (60 + 40 + 20 + 250),
        "Bob": (16 + 64) + (200 + 18) + (36 + 45),
        "Cy": 7,
    }
    standing = oddtrick("score", "games.csv", "--config", HISTORICAL).out.split("Part score")[1].split()
    assert standing == ["Ann", "1", "2", "0", "0", "Bob", "0", "1", "0", "0", "Cy", "0", "0", "0", "7"]


def test_a_column_of_honours_is_read_only_for_a_scheme_that_counts_them(oddtrick):
    Path("games.csv").write_text(RUBBER.replace("4 in one hand", "64"))
    assert "Columns not read: 'honours'" in oddtrick("score", "games.csv").err
    assert "row 3: '64' is not a holding" in oddtrick("score", "games.csv", "--config", HISTORICAL).err


def test_a_score_for_a_deal_thrown_in_needs_its_dealer(oddtrick):
    Path("config.yaml").write_text("auction: {schemes: {modified: {thrown_in: {dealer: {forfeit: -30}}}}}")
    Path("games.csv").write_text(
        "dealer,declarer,contract,result\nAnn,Bob,1C,=\nBob,Ann,1C,=\ncy,,passed out,\n"
    )
    assert oddtrick("score", "games.csv", "--json").json["modified"] == {"Bob": 42, "Ann": 42, "cy": -30}
    Path("games.csv").write_text(RUBBER)
    assert "row 5: a scheme scores the dealer" in oddtrick("score", "games.csv").err


def test_one_contract_takes_its_honours(oddtrick):
    found = oddtrick("score", "2H", "=", "--honours", "defenders 3", "--config", HISTORICAL, "--json").json
    assert found["historical"] == {"declarer": 16, "defender": 16}
