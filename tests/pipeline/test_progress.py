"""What a failed job is reported as. `scripts/check-slurm` has a real Slurm refuse one."""

import logging

import pytest

from oddtrick.pipeline.progress import LogEvent, Progress

REFUSED = "SLURM sbatch failed. The error message was 'QOSMaxSubmitJobPerUserLimit'."
TIMED_OUT = "SLURM-job '7' failed, SLURM status is: 'TIMEOUT'."


@pytest.mark.parametrize(
    ("report", "logged", "said"),
    [
        (f"{REFUSED}\n    sbatch call:\n        sbatch --wrap=...\n", None, f"failed: {REFUSED}"),
        (TIMED_OUT, "", f"failed: {TIMED_OUT}"),
        (TIMED_OUT, "MemoryError\n", f"failed: MemoryError\n{TIMED_OUT}\nIts log is LOG"),
        (None, "Traceback\n  here\nKeyError: 3\n", "failed: KeyError: 3\nIts log is LOG"),
        (None, "", "failed: it was killed\nIts log is LOG"),
        (None, None, "failed, and left no log"),
    ],
)
def test_a_failure_gives_the_executors_reason_and_the_last_line_of_its_log(tmp_path, report, logged, said):
    log, progress = tmp_path / "job.log", Progress()
    if logged is not None:
        log.write_text(logged)
    error = {"event": LogEvent.JOB_ERROR, "jobid": 1, "rule_name": "deal_cards", "rule_msg": report}
    progress.filter(logging.makeLogRecord(error | {"log": [str(log)]}))
    assert progress.failures[1] == f"the job deal_cards {said.replace('LOG', str(log))}"
