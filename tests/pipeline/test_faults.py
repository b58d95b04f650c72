"""Runs that are really stopped, killed or starved of disk, and then started again."""

import os
import re
import signal
import time
from contextlib import suppress

import polars as pl
import psutil
import pytest
from runs import ON_ONE_CORE, PRIVATE_MOUNTS, Study, can_mount

pytestmark = pytest.mark.slow
FIRST_SHARD = "(?<!double-dummy)[-/]00000"


def wait_for(process, condition):
    while not condition():
        assert process.poll() is None, process.communicate()[1]
        time.sleep(0.01)


def read_as_it_runs(study, dataset):
    """Whether the dataset has begun. Every file that a reader can see must be whole."""
    for file in study.out.glob("data/*/*"):
        with suppress(FileNotFoundError):  # a job that starts again first removes its old output
            pl.read_parquet(file.read_bytes())
    return any(study.out.glob(f"data/{dataset}/*"))


def test_a_run_stopped_again_and_again_gives_the_bytes_of_an_unbroken_one(tiny, tmp_path):
    study = Study(tmp_path)
    for stop, dataset in (signal.SIGKILL, "deals"), (signal.SIGINT, "tricks"), (signal.SIGKILL, "contracts"):
        process = study.start("data")
        wait_for(process, lambda dataset=dataset: read_as_it_runs(study, dataset))
        os.killpg(process.pid, stop)
        said = process.communicate()[1]
        if stop == signal.SIGINT:
            assert process.returncode == 130
            assert said.splitlines()[-1] == "Stopped. The same command goes on from here."
            assert "Error" not in said
    study.wrapper = ON_ONE_CORE
    study.run("data")
    assert study.read_bytes("data") == tiny.read_bytes("data")


def start_solving(study):
    """Returns a run and its jobs, once it is busy with deals that no corpus has."""
    process = study.start("data", deals={"count": 200, "double_dummy": 200, "conditions": "north spades 7+"})
    wait_for(process, lambda: any(study.out.glob(".oddtrick/solved/*/*")))
    return process, [job for server in psutil.Process(process.pid).children() for job in server.children()]


def test_a_run_that_is_told_to_end_blames_no_job(tmp_path):
    process, _ = start_solving(Study(tmp_path))
    os.killpg(process.pid, signal.SIGTERM)
    assert process.communicate()[1].splitlines()[-1] == "Stopped. The same command goes on from here."
    assert process.returncode == 143


def test_a_job_that_is_killed_is_reported_with_the_signal(tmp_path):
    process, jobs = start_solving(Study(tmp_path))
    for job in jobs:
        with suppress(psutil.NoSuchProcess):
            job.kill()
    assert "failed: it was killed by signal 9, perhaps for lack of memory" in process.communicate()[1]
    assert process.returncode == 1


def test_a_second_run_is_refused_and_then_waits_for_the_jobs_of_a_killed_one(tmp_path, oddtrick):
    """The deals are constrained, so no corpus has them, and solving them keeps the first run busy."""
    deals = {"count": 20, "double_dummy": 4, "cards": {"dummy": "CA"}, "conditions": "north spades 7+"}
    study, changes = Study(tmp_path), {"deals": deals}

    def list_solved():
        return {
            file: time for file, time in study.list_times(".oddtrick/solved").items() if "." not in file[1:]
        }

    first = study.start("data", **changes)
    wait_for(first, list_solved)
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        assert "another run is using" in study.run("data", status=2, **changes).stderr
        assert "a run is using" in oddtrick("verify", study.out).err
        before = list_solved()
        first.kill()
        first.wait()
        second = study.start("data", **changes)
        assert second.stderr.readline() == "Waiting for the last jobs of a run that was killed\n"
    finally:
        os.killpg(first.pid, signal.SIGKILL)
    assert "double dummy will take about" in second.communicate()[1]
    assert second.returncode == 0
    assert before.items() < list_solved().items()
    assert set(study.read("tricks").filter(engine="double-dummy")["deal_id"]) == {0, 1, 2, 3}
    assert oddtrick("verify", study.out, "--json").json["ok"]
    for north, dummy in study.read("deals").select("north", "dummy").rows():
        assert north.index(".") >= 7
        assert "A" in dummy.split(".")[3]


@pytest.mark.skipif(not can_mount(), reason="needs to mount a small disk of its own")
def test_a_run_that_fills_the_disk_says_so_and_goes_on_once_there_is_room(tiny, tmp_path):
    study, kept = Study(tmp_path), tmp_path / "kept"
    study.out.mkdir()
    # The disk lasts as long as this script, whose arguments are the results folder and the command.
    script = """
        mount -t tmpfs -o size=16k small "$0"
        "$@" && exit 9
        mount -o remount,size=120k "$0"
        "$@" && exit 9
        echo ROOM >&2
        mount -o remount,size=100m "$0" && "$@" && cp -r "$0" kept
    """
    study.wrapper = (*PRIVATE_MOUNTS, "bash", "-c", script, study.out.name)
    full, _ = study.run("data", deals={"count": 200, "double_dummy": 0}).stderr.split("ROOM")
    assert full.count("oddtrick: the disk is full") == 2
    assert "Traceback" not in full
    kept.replace(study.out)
    first_shards = {file: it for file, it in tiny.read_bytes("data").items() if re.search(FIRST_SHARD, file)}
    assert study.read_bytes("data") == first_shards
