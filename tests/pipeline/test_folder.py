import os
import signal
import time
from pathlib import Path

import pytest
from runs import Study

from oddtrick.pipeline.folder import list_written, publish, remove_written
from oddtrick.pipeline.launch import occupy


def test_a_file_in_the_way_stops_the_run_before_it_starts(tmp_path):
    study = Study(tmp_path)
    mine = study.out / "site" / "index.html"
    mine.parent.mkdir(parents=True)
    mine.write_text("my home page")
    assert f"{mine} is in the way" in study.run(status=2).stderr
    assert mine.read_text() == "my home page"
    assert not (study.out / "data").exists()


def test_a_stale_file_that_was_edited_stays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("kept", "gone"):
        with publish(Path("tables", name)) as draft:
            draft.write_text("ours")
    Path("tables", "kept").write_text("theirs")
    remove_written(list_written())
    assert [file.name for file in Path("tables").iterdir()] == ["kept"]


def test_half_a_file_is_never_published(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(OSError, match="full"), publish(Path("table")) as draft:
        draft.write_text("half")
        raise OSError("full")
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


def test_a_folder_in_use_is_refused(tmp_path):
    study = Study(tmp_path)
    with occupy(study.out):
        assert "another run is using" in study.run(status=2).stderr


@pytest.mark.parametrize("words", ["dta", "--cores 0", "--cores two", "--dry-run", "--out config.yaml"])
def test_bad_arguments_are_named(oddtrick, words):
    Path("config.yaml").touch()
    status, _, err = oddtrick("run", *words.split())
    assert status == 2
    assert words.split()[-1] in err


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_goes_on_and_solves_no_deal_twice(tmp_path, stop):
    study, changes = Study(tmp_path), {"seed": 2, "deals": {"count": 8, "double_dummy": 6}}

    def list_solved():
        return {file: time for file, time in study.stamp(".oddtrick/solved").items() if "." not in file[1:]}

    process = study.start("data", **changes)
    while process.poll() is None and len(list(study.out.glob(".oddtrick/solved/*/*"))) < 2:
        time.sleep(0.02)
    os.killpg(process.pid, stop)
    said = process.communicate()[1]
    assert "Solving 6 deals double dummy will take about" in said
    if stop == signal.SIGINT:
        assert (process.returncode, said.splitlines()[-1]) == (
            130,
            "Stopped. The same command goes on from here.",
        )
        assert "Error" not in said
    before = list_solved()
    assert before

    study.run("data", **changes)
    assert before.items() <= list_solved().items()
    assert len(list_solved()) == 6
    assert study.read("tricks").filter(engine="double-dummy")["deal_id"].unique().sort().to_list() == [
        *range(6)
    ]
