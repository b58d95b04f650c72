"""A whole rerun, with what the tiny run lacks: a file of deals, no equilibria, an edit, an archive."""

import html
import re
import zipfile
from urllib.parse import unquote

import duckdb
import pytest

from oddtrick.cards.boards import Board
from oddtrick.cards.deck import format_hand
from oddtrick.cards.shuffle import deal_hands
from oddtrick.formats import pbn
from oddtrick.studies.scorecard.steps import history

TITLE = "<i>Cup</i> {{< include x >}} *1*"
ADDRESS = 'https://example.org/records/1?a="b"&c=`{{<meta>}}'
FILE, ARCHIVE = "club {night}.pbn", "oddtrick-results.zip"
OLD, NEW = "penalty * undertricks * multiplier", "50 * undertricks * multiplier"
CHANGES = {
    "auction": {"schemes": {"modified": {"down": {"defender": {"penalty": NEW}}}}},
    "deals": {"files": FILE, "shard_size": 6},
    "equilibrium": {"enabled": False},
    "site": {"downloads_mb": 0, "archive_url": ADDRESS},
}


def write_boards(path, dealers):
    hands = deal_hands(1, 0, len(dealers)).tolist()
    boards = [Board(tuple(hands[row]), dealer, str(row + 1), TITLE) for row, dealer in enumerate(dealers)]
    path.write_text("".join(pbn.dump(boards)), encoding="utf-8")
    return boards


@pytest.fixture(scope="module")
def original(tiny, tmp_path_factory):
    return tiny.copy(tmp_path_factory.mktemp("own") / "original")


@pytest.fixture(scope="module")
def finished(original):
    """Returns a copy, since one test edits the original. A copy's file of deals would have another path."""
    boards = write_boards(original.folder / FILE, "NESW" * 2 + "NE")
    done = original.run("archive", **CHANGES)
    assert done.stdout.strip() == str(original.out / ARCHIVE)
    return original.copy(original.folder.with_name("copy")), boards, done


def test_a_study_of_a_file(finished, oddtrick):
    study, boards, done = finished
    assert "Read 10 boards" in done.stderr
    assert "left out the small game" in study.page("equilibrium")
    assert "certificate" not in study.page("equilibrium")
    assert not list((study.out / "tables").glob("equilibri*"))
    assert study.read("deals")["dummy"].to_list() == [format_hand(board.hands[3]) for board in boards]
    assert study.read("contracts")["first_speaker"].to_list() == list("NEWWNEWWNE") * 3  # engines
    assert "too few deals to tell" in study.page("methods")
    assert "<i>Cup" not in study.page("auction")
    assert TITLE in html.unescape(study.page("auction"))
    assert "no test of the paper" in study.page("auction")
    assert oddtrick("verify", study.out, "--json").json["rows_made_again"] > 10 * 15
    assert str(study.folder.parent) not in (study.out / "site" / "config.yaml").read_text(encoding="utf-8")


def test_a_rerun_shows_the_edit_in_the_terminal_and_on_the_site(tiny, finished):
    study, _, done = finished
    assert "last edit" not in tiny.page("index")
    assert f"was  {OLD}\n    now  {NEW}" in done.stderr
    assert "modified, fixed bidders" in done.stderr
    for page in ("index", "auction"):
        words = " ".join(html.unescape(study.page(page)).split())
        assert f"{OLD}</span> and is now" in words and "The deals differ too" in words
    assert (study.out / history.LAST_SITE).read_bytes() == (study.out / history.SNAPSHOT).read_bytes()


def test_an_edited_board_redoes_only_its_own_shard(original, finished, oddtrick):
    study = original
    (study.out / ARCHIVE).unlink()  # it is made to be taken away
    assert oddtrick("verify", study.out, "--sample", 0, "--json").json["ok"]
    before = study.list_times("data")
    write_boards(study.folder / FILE, "NESW" * 2 + "NW")
    study.run("data", **CHANGES)
    changed = {file for file, _ in study.list_times("data").items() - before.items()}
    assert "data/deals/part-00001.parquet" in changed
    assert all("00001" in file for file in changed)


def test_large_datasets_stay_out_of_the_site_but_go_into_the_archive(
    finished, tmp_path, oddtrick, monkeypatch
):
    study = finished[0]
    page = study.page("data")
    assert "limit of 0 MB" in re.sub(r"\s+", " ", page)
    assert unquote(html.unescape(re.search(r'href="(https://example[^"]*)"', page)[1])) == ADDRESS
    assert not (study.out / "site" / "data").exists() and not list((study.out / "site").glob("*.parquet"))
    assert {path.partition("/")[0] for path in re.findall(r'href="([^"]*)" download', page)} == {"tables"}

    with zipfile.ZipFile(study.out / ARCHIVE) as archive:
        archive.extractall(tmp_path)
    unpacked = tmp_path / "oddtrick-results"
    names = {path.name for path in unpacked.iterdir()}
    assert names == {"config.yaml", "data", "datapackage.json", "site", "tables"}
    assert (unpacked / "site" / "data.html").read_text(encoding="utf-8") == page
    for folder, has_rows in (unpacked, True), (unpacked / "site", False):
        checked = oddtrick("verify", folder, "--sample", 5, "--json").json
        assert (checked["ok"], checked["rows_made_again"] > 0) == (True, has_rows)
    (unpacked / "config.yaml").write_text("seed: 2")
    assert "config.yaml: cut short" in oddtrick("verify", unpacked, "--sample", 0).out
    assert f"Did you mean {unpacked}?" in oddtrick("verify", unpacked / "data").err

    monkeypatch.chdir(unpacked)
    query = html.unescape(re.search('data-tool="DuckDB" data-result="deals">(.*?)</pre>', page)[1])
    assert duckdb.sql(query).fetchall() == study.read("deals").rows()
