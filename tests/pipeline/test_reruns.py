import json
import os
import re
import shutil
import subprocess
import sys
import zlib

import pytest
from runs import ODD_NAME
from support import ROOT, make_schemes

from oddtrick import __version__
from oddtrick.bridge.scoring import note_honours, score_contracts
from oddtrick.cards.columns import parse_hands
from oddtrick.studies.auction.historical import HISTORICAL

CARD_PLAY = {"deal_cards", "play_cards", "solve_deals", "gather_solved_deals"}


@pytest.fixture
def checkout(study, tmp_path):
    """A copy of the source, which `study` then runs."""
    for name in ("src", "workflow", "reports"):
        shutil.copytree(ROOT / name, tmp_path / "checkout" / name)
    shutil.copy(ROOT / "Snakefile", tmp_path / "checkout")
    study.source = tmp_path / "checkout" / "src"
    return tmp_path / "checkout"


def test_a_second_run_does_nothing(study):
    before = study.list_times()
    done = study.run()
    assert "Nothing to do" in done.stderr
    assert done.stdout.strip() == str(study.out / "site" / "index.html")
    assert study.list_times() == before


def test_plain_snakemake_takes_up_the_same_results(study, checkout):
    shutil.copy(study.folder / "config.yaml", checkout)
    study.out.rename(checkout / "results")
    command = [sys.executable, "-m", "snakemake", "--cores", "all"]
    environment = os.environ | {"PYTHONPATH": str(study.source)}
    done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True, check=True)
    assert "Nothing to be done" in done.stderr


def set_penalty(points):
    return {"schemes": {"traditional": {"down": {"defender": {"penalty": str(points)}}}}}


def test_a_changed_formula_redoes_the_scores_and_what_follows_whatever_the_profile(
    study, oddtrick, tmp_path, monkeypatch
):
    profile, change = tmp_path / "profile", set_penalty(1000)
    profile.mkdir()
    (profile / "config.yaml").write_text("rerun-triggers: mtime\ndry-run: true\n")
    monkeypatch.setenv("SNAKEMAKE_PROFILE", str(profile))
    before = study.list_times("data")
    study.run("data", auction=change)
    assert {file.split("/")[1] for file, _ in study.list_times("data").items() - before.items()} == {
        "scores",
        "self_play_contracts",
        "self_play_scores",
    }
    assert study.read("scores")["north"].max() == 1000
    faults = json.loads(oddtrick("verify", study.out, "--json", "--sample", 0).out)["faults"]
    old = {fault["path"] for fault in faults if fault["fault"] == "out of date"}
    assert len(old) == len(faults)
    assert "tables/payoffs.parquet" in old and "tables/splits.parquet" not in old
    assert "tables/payoffs.parquet" not in (study.out / "datapackage.json").read_text(encoding="utf-8")
    assert not study.list_reruns(auction=change) & (CARD_PLAY | {"bid_contracts", "count_results"})

    (profile / "config.yaml").write_text("rerun-triggers: mtime\n")
    assert "score_contracts" in study.list_reruns("--profile", str(profile), auction=set_penalty(2000))


def test_honours_and_rubbers_are_scored_as_if_there_were_one_shard(study, oddtrick):
    study.run("data", auction={"schemes": {"historical": HISTORICAL}})
    scheme, hands = make_schemes(historical=HISTORICAL)["historical"], parse_hands(study.read("deals"))
    trained = study.read("self_play_contracts").filter(scheme="historical")
    for name, contracts in {"scores": study.read("contracts"), "self_play_scores": trained}.items():
        expected = score_contracts(scheme, note_honours(contracts.filter(engine="fast"), hands))
        stored = study.read(name).filter(engine="fast", scheme="historical")
        assert stored.select("north", "east", "west").to_numpy().tolist() == expected.tolist()
    faults = json.loads(oddtrick("verify", study.out, "--json", "--sample", 120).out)["faults"]
    assert {fault["fault"] for fault in faults} == {"out of date"}


def test_a_larger_count_computes_only_the_new_shards(study):
    before = study.list_times("data")
    study.run("data", deals={"count": 450, "double_dummy": 300})
    written = {file for file, _ in study.list_times("data").items() - before.items()}
    assert {file for file in written if "00000" in file} == set()
    assert {"data/deals/part-00001.parquet", "data/scores/fast-00002.parquet"} <= written
    assert study.read("deals")["deal_id"].to_list() == list(range(450))


def test_a_changed_bidding_table_plays_no_card(study):
    reruns = study.list_reruns(auction={"bidding": {"level_hcp": [12, 15]}})
    assert {"bid_contracts", "score_contracts"} <= reruns
    assert not reruns & CARD_PLAY


def test_a_changed_one_card_rule_leaves_bridge_alone(study):
    reruns = study.list_reruns(one_card={"rules": {"hook": True}})
    assert reruns == {
        "play_rounds",
        "tabulate_one_card",
        "draw_one_card_pages",
        "render_pages",
        "render_pdf",
        "describe_results",
        "record_config",
        "merge_datasets",
        "draw_data_page",
        "publish_site",
        "remember_scorecard",
        "site",
    }


@pytest.mark.parametrize(
    ("file", "rerun", "spared"),
    [
        ("src/oddtrick/cards/shuffle.py", "deal_cards", {"tabulate_odds"}),
        (
            "src/oddtrick/engines/fast/play.py",
            "play_cards",
            {"deal_cards", "gather_solved_deals", "solve_deals"},
        ),
        ("src/oddtrick/config/formula.py", "score_contracts", CARD_PLAY | {"bid_contracts"}),
        ("src/oddtrick/site/theme.py", "draw_odds_page", CARD_PLAY | {"score_contracts", "tabulate_odds"}),
    ],
)
def test_edited_source_reruns_the_rules_that_use_it(study, checkout, file, rerun, spared):
    with (checkout / file).open("a") as source:
        source.write("\n# edited\n")
    reruns = study.list_reruns()
    assert rerun in reruns
    assert not reruns & spared


def test_new_wording_backups_and_a_new_release_deal_and_play_nothing(study, checkout):
    for file in ("src/oddtrick/engines/fast/play.py", "src/oddtrick/cards/shuffle.py", "reports/index.qmd"):
        for ending in ("~", ".orig", ".bak"):
            (checkout / f"{file}{ending}").write_text("a backup")
    assert study.list_reruns() == set()
    for file in (checkout / "src").rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        edited = text.replace("The deal's number", "The number of the deal")
        if (edited := edited.replace(f'"{__version__}"', '"9.9.9"')) != text:
            file.write_text(edited, encoding="utf-8")
    reruns = study.list_reruns()
    assert "describe_results" in reruns
    assert not reruns & CARD_PLAY


def test_shrinking_leaves_nothing_stale_and_takes_nothing_foreign(study):
    mine = [study.out / "data" / "scores" / "fast-00009.parquet", study.out / "site" / "notes.html"]
    for file in mine:
        file.write_text("mine")
    study.run("data", deals={"count": 200, "double_dummy": 0}, auction={"schemes": {ODD_NAME: None}})
    for file in mine:
        assert file.read_text() == "mine"
        file.unlink()
    # The site was not asked for, so it stands as it was, with its downloads.
    left = [file for file in study.list_times("data", ".oddtrick") if "receipts/site/" not in file]
    assert not [file for file in left if "00001" in file or "double-dummy-" in file]
    scores = study.read("scores")
    assert set(scores["scheme"]) == {"traditional", "modified"}
    assert dict(scores["engine"].value_counts().rows()) == {"fast": 2 * 200, "table": 2 * 120}


def test_lost_records_never_pass_old_results_for_new(study):
    shutil.rmtree(study.out / ".snakemake")
    assert "deal_cards" in study.list_reruns(seed=2)
    study.run("--", "--until", "start_records", seed=2)
    assert {"deal_cards", "play_rounds", "tabulate_odds", "record_config"} <= study.list_reruns(seed=2)


def test_a_bad_config_leaves_the_results_alone(study):
    before = study.list_times("data", "tables", "site", ".oddtrick")
    assert "deals.cuont" in study.run(status=2, deals={"cuont": 5}).stderr
    assert study.list_times("data", "tables", "site", ".oddtrick") == before


def test_an_edited_page_is_only_rendered_and_if_that_fails_the_old_site_stays_up(study, checkout):
    for page in (checkout / "reports").glob("*.qmd"):  # so that the first job fails
        with page.open("a") as source:
            source.write("\n{{< include nowhere.md >}}\n")
    before = study.list_times("site", "data", "tables", ".oddtrick/pages")
    assert study.list_reruns() == {"render_pages", "render_pdf", "publish_site", "remember_scorecard", "site"}
    assert re.search("render_(pages|pdf) failed: Quarto failed", study.run(status=1).stderr)
    assert study.list_times("site", "data", "tables", ".oddtrick/pages") == before


def test_a_run_never_reads_deals_that_it_would_overwrite(study):
    before = study.list_times()
    said = study.run(status=2, deals={"files": f"{study.out.name}/data/deals/part-00000.parquet"}).stderr
    assert "Copy it somewhere else" in said
    assert study.list_times() == before


def test_a_failed_job_shows_its_cause_and_its_log(study, checkout):
    with (checkout / "src/oddtrick/studies/auction/steps/scoring.py").open("a") as source:
        source.write("\nraise ValueError('out of matchsticks')\n")
    said = study.run("data", status=1).stderr.splitlines()
    assert said[-2] == "oddtrick: the job score_contracts failed: ValueError: out of matchsticks"
    assert "Traceback" in (study.out / said[-1].removeprefix("Its log is ")).read_text()
    assert len(said) < 6


def test_a_folder_whose_times_were_lost_in_copying_is_not_built_again(study):
    before = study.list_times()
    for file in study.out.rglob("*"):
        when = 1e9 + zlib.crc32(bytes(file)) % 10**6
        os.utime(file, (when, when))
    assert "Nothing to do" in study.run().stderr
    assert study.list_times() == before
