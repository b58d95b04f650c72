"""Results that a release stored open whole, and a run extends them."""

import json
import tarfile
from pathlib import Path

import polars as pl
import pytest
from runs import ON_ONE_CORE, Study

from oddtrick import api
from oddtrick.cards.columns import parse_hands
from oddtrick.engines.registry import DEFAULT_ENGINE, find_engine
from oddtrick.studies import catalogue
from oddtrick.studies.deals import played

pytestmark = pytest.mark.slow
DATASETS = ["deals", "tricks", "contracts", "scores", "one_card"]
RELEASES = sorted(Path(__file__).parent.glob("results-*.tar.xz"))
first_release = pytest.mark.parametrize("stored", RELEASES[:1], indirect=True, ids=["0.1.0"])


@pytest.fixture(params=RELEASES, ids=lambda file: file.name)
def stored(request, tmp_path):
    study = Study(tmp_path / "stored")
    with tarfile.open(request.param) as archive:
        archive.extractall(study.folder, filter="data")
    (study.folder / "results").rename(study.out)
    return study


@pytest.mark.parametrize("part", ["", "site"])
def test_verify_accepts_them(stored, oddtrick, part):
    found = oddtrick("verify", stored.out / part, "--json", "--sample", 40).json
    assert (found["ok"], found["faults"]) == (True, [])
    assert found["files"] > 100 and found["rows_made_again"] > 900


def test_their_deals_and_their_config_are_read(stored, oddtrick):
    boards = oddtrick("deals", stored.out / "data/deals/part-00000.parquet", "--json").json
    assert [board["deal"].split()[0] for board in boards] == [
        f"N:{hand}" for hand in stored.read("deals")["north"][:200]
    ]
    assert oddtrick("score", "3H", 11, "--config", stored.out / "site/config.yaml").status == 0


def count_replayed(old, study, monkeypatch):
    """Counts the deals that the first shard's job plays, given the tricks that the release stored."""
    name, counts = "fast-00000.parquet", []
    stamp = json.loads(
        pl.read_parquet_metadata((study.out / "data/tricks" / name).read_bytes())["oddtrick.rules"]
    )

    def play(hands):
        counts.append(len(hands))
        return find_engine(DEFAULT_ENGINE).count_tricks(hands)

    played.PLAYED.mkdir(parents=True)
    (played.PLAYED / name).write_bytes(old[f"data/tricks/{name}"])
    monkeypatch.setattr(played, "SAMPLE_DEALS", 5)  # the usual sample would be all of so small a shard
    played.extend_tricks(Path(name), parse_hands(study.read("deals").head(200)), stamp, play)
    return sum(counts) - played.SAMPLE_DEALS


@pytest.mark.parametrize("stored", RELEASES[1:], indirect=True, ids=lambda file: file.name)
def test_a_run_on_a_later_release_keeps_its_rows(stored):
    before = {dataset: stored.read(dataset) for dataset in [*DATASETS, "self_play_scores", "oh_hell"]}
    stored.run("data", deals={"count": 350})
    assert len(stored.read("deals")) == 350
    for dataset, rows in before.items():
        assert rows.join(stored.read(dataset), on=rows.columns, how="anti", nulls_equal=True).is_empty()


@first_release
def test_a_run_extends_them_and_ends_with_the_results_of_a_new_folder(stored, tiny, oddtrick, monkeypatch):
    before, old = {dataset: stored.read(dataset) for dataset in DATASETS}, stored.read_bytes("data")
    tables = stored.list_times("tables").keys()
    (stored.out / "notes.txt").write_text("mine")
    said = stored.run("data", deals={"count": 450, "double_dummy": 300}, one_card={"rounds": 600}).stderr

    assert stored.read("deals")["deal_id"].to_list() == list(range(450))
    for dataset, rows in before.items():
        kept = stored.read(dataset).join(rows, on=rows.columns, how="semi", nulls_equal=True)
        assert kept.select(rows.columns).sort(pl.all()).equals(rows.sort(pl.all())), dataset
    for file, content in stored.read_bytes("data").items():
        schema = catalogue.find_schema(Path(file))
        assert pl.read_parquet_schema(content) == schema.types
        assert pl.read_parquet_metadata(content)["oddtrick.format_version"] == str(schema.version)
    assert "north_hcp" not in before["deals"] and "made" not in before["contracts"]
    assert (count_replayed(old, stored, monkeypatch), "Solving" in said) == (0, False)

    # Neither the folder's past, nor one core, nor other shards change a row, or a byte of a table.
    stored.wrapper = ON_ONE_CORE
    stored.run("tables", "--cores", "1", deals={"shard_size": 1000})
    for dataset in catalogue.DATASETS:
        assert stored.read(dataset).equals(tiny.read(dataset))
    assert stored.read_bytes("tables") == tiny.read_bytes("tables")
    assert tables <= stored.list_times("tables").keys()
    assert (stored.out / "notes.txt").read_text() == "mine"
    assert not (stored.out / ".oddtrick" / "set-aside").exists()
    faults = json.loads(oddtrick("verify", stored.out, "--json", "--sample", 40).out)["faults"]
    assert [(it["path"], it["fault"]) for it in faults] == [("site", "out of date")]  # it was not asked for


@first_release
def test_the_api_and_the_command_keep_the_released_columns(stored, oddtrick):
    released = stored.read("deals")
    assert api.deal_cards(len(released)).equals(released)
    assert api.read_deals(stored.out / "data/deals/part-00000.parquet").schema == released.schema
    oddtrick("deals", "-o", "set.parquet")
    header = ["board", "dealer", "vulnerable", "north", "east", "west", "dummy", "title"]
    assert pl.read_parquet("set.parquet").columns == header
    assert pl.read_parquet_metadata("set.parquet")["oddtrick.format_version"] == "1"
