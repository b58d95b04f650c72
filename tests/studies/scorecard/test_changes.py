import html
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import yaml
from scipy import stats
from scorecards import draw_contracts, set_penalty, take_snapshot

from oddtrick.cli.changes import printing_changes
from oddtrick.pipeline.parquet import write_work
from oddtrick.site.page import Page
from oddtrick.studies.scorecard.changes import Edit, compare_runs
from oddtrick.studies.scorecard.measures import count_contracts
from oddtrick.studies.scorecard.report.changes import draw_changes
from oddtrick.studies.scorecard.steps import history

OLD, NEW = "penalty * undertricks * multiplier", "50 * undertricks * multiplier"
PENALTY = Edit("down.defender.penalty", OLD, NEW)


def test_the_change_is_a_paired_t_test_on_the_deals():
    changes = compare_runs(take_snapshot(90), take_snapshot(90, schemes={"modified": set_penalty(50)}))
    assert (changes.edits, list(changes.shifts)) == ({PENALTY: ["modified"]}, ["modified"])
    short = (6 + pl.col("level") - pl.col("tricks")).clip(0)
    differences = (
        draw_contracts(90).select((-25 * short * pl.col("multiplier")).fill_null(0)).to_numpy()[:, 0]
    )
    expected = stats.ttest_1samp(differences, 0).confidence_interval()
    shifts = changes.shifts["modified"]["table"]
    assert (shifts["declarer_margin"].change.low, shifts["declarer_margin"].change.high) == pytest.approx(
        expected
    )
    assert shifts["made"].change.estimate == 0


def test_other_deals_are_not_paired():
    changes = compare_runs(take_snapshot(), take_snapshot(seed=1, schemes={"modified": set_penalty(50)}))
    before, after, change = changes.shifts["modified"]["table"]["made"]
    assert not changes.is_paired
    assert change.se == pytest.approx(np.hypot(before.se, after.se))


def test_other_deals_or_spacing_alone_are_no_edit():
    spaced = {"modified": {"down": {"defender": {"penalty": OLD.replace(" ", "  ")}}}}
    assert compare_runs(take_snapshot(), take_snapshot(200, seed=1, schemes=spaced)) is None


def test_an_edit_reaches_the_heirs_and_the_bidding_reaches_all():
    inherited = compare_runs(take_snapshot(), take_snapshot(schemes={"traditional": set_penalty(50)}))
    assert inherited.edits == {PENALTY: ["traditional", "modified"]}
    bidding = compare_runs(take_snapshot(), take_snapshot(bidding={"double_hcp": "never"}))
    assert bidding.edits == {Edit("auction.bidding.double_hcp", "23", "never"): []}
    assert list(bidding.shifts) == ["traditional", "modified"]


def test_a_new_scheme_is_set_beside_the_one_that_it_extends(tmp_path):
    before = take_snapshot(schemes={"gone": {}})
    changes = compare_runs(before, take_snapshot(schemes={"<b>": set_penalty(50, extends="modified")}))
    assert (changes.added, changes.removed, changes.edits) == (
        {"<b>": "modified"},
        ["gone"],
        {PENALTY: ["<b>"]},
    )
    draw_changes(Page(tmp_path), changes)
    block = (tmp_path / "_changes.md").read_text(encoding="utf-8")
    assert "<b>" not in block
    assert all(words in html.unescape(block) for words in ("Added [<b>]", "Removed [gone]", OLD, NEW))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Stands in for the pipeline with some penalty, and returns what the terminal then shows."""
    monkeypatch.chdir(tmp_path)
    write_work(pl.DataFrame({"count": count_contracts(draw_contracts(40)).ravel()}), history.COUNTS)

    def run(target, penalty, *, is_stopped=False):
        with suppress(KeyboardInterrupt), printing_changes(target):
            if target != "data":
                snapshot = take_snapshot(40, schemes={"modified": set_penalty(penalty)})
                history.SNAPSHOT.write_text(snapshot.model_dump_json(), "utf-8")
            if is_stopped:
                raise KeyboardInterrupt
            if target == "site":
                history.remember_site(history.SNAPSHOT, Path("published"), Path("marker"))
        printed = capsys.readouterr()
        assert not printed.out
        return printed.err

    return run


def test_before_is_the_last_run_that_finished(run):
    assert run("site", 25) == run("site", 30, is_stopped=True) == run("data", 35) == ""
    assert "was  25 *" in run("tables", 40)
    assert run("tables", 40) == ""
    assert "was  40 *" in run("tables", 45)
    assert f"was  25 * undertricks * multiplier\n    now  {NEW}" in run("site", 50)
    assert run("site", 50) == run("tables", 50) == ""


def test_a_site_from_before_scorecards_is_compared_through_its_config(run):
    before = take_snapshot(40, schemes={"modified": set_penalty(25)})
    history.SITE_CONFIG.parent.mkdir()
    history.SITE_CONFIG.write_text(yaml.safe_dump(before.settings, sort_keys=False))
    recovered = run("site", 50)
    run("site", 25)
    assert "was  25 *" in recovered
    assert recovered == run("site", 50)


@pytest.mark.parametrize("damage", [b"", b'{"settings": ', b'{"settings": {}}', b"\xff\x00"])
def test_a_damaged_record_counts_as_none(run, damage):
    run("site", 25)
    history.LAST_SITE.write_bytes(damage)
    assert run("site", 50) == ""
