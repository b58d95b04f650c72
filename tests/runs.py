"""Real runs of the pipeline, as a user would start them."""

import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import yaml
from support import ROOT

from oddtrick.config.fields import merge_settings

# A scheme's name is a user's text, and this one means something to every layer that it passes through.
ODD_NAME = "<b>*Zoë's* $x$ | {{< meta page >}} @a"
_TUNED = {"scheme": "modified", "parameters": {"book": "0, 6"}, "bidders": "fixed"}
TINY = merge_settings(
    yaml.safe_load((ROOT / "examples" / "tiny.yaml").read_text(encoding="utf-8")),
    {
        "auction": {"schemes": {ODD_NAME: {"extends": "modified", "down": {"declarer": {"loss": "-10"}}}}},
        "tuning": {"sweeps": {ODD_NAME: _TUNED}, "searches": {ODD_NAME: _TUNED | {"aims": "made over 50%"}}},
    },
)
# Libraries then see a machine with one core, which `--cores 1` alone does not do.
ON_ONE_CORE = ("taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))) if shutil.which("taskset") else ()
PRIVATE_MOUNTS = ("unshare", "--map-root-user", "--mount")


def can_mount():
    return shutil.which("unshare") and not subprocess.call(
        [*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "x", "/mnt"]
    )


@dataclass
class Study:
    """This is a folder with a config and its results."""

    folder: Path
    source: Path = ROOT / "src"
    wrapper: tuple[str, ...] = ()
    """This is a command that runs the command which follows it."""

    @property
    def out(self):
        return self.folder / "my {results} [1]"

    def start(self, *words, **changes):
        """Starts `oddtrick run` on the tiny config with some changes."""
        self.folder.mkdir(exist_ok=True)
        config = yaml.safe_dump(merge_settings(TINY, changes), sort_keys=False)
        (self.folder / "config.yaml").write_text(config, encoding="utf-8")
        return subprocess.Popen(
            [*self.wrapper, sys.executable, "-m", "oddtrick", "run", "--out", self.out.name, *words],
            cwd=self.folder,
            # With no bytecode cache, each job would compile every edited module again.
            env=os.environ | {"PYTHONPATH": str(self.source), "PYTHONDONTWRITEBYTECODE": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # Tests that run in the background would pass on their deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *words, status=0, **changes):
        process = self.start(*words, **changes)
        out, err = process.communicate()
        assert process.returncode == status, err
        return subprocess.CompletedProcess(words, status, out, err)

    def list_reruns(self, *words, **changes):
        done = self.run("--", "--dry-run", *words, **changes)
        return set(re.findall(r"^(\w+) +\d+$", done.stdout + done.stderr, re.MULTILINE)) - {"total"}

    def copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Study(folder)

    def read(self, dataset):
        files = sorted((self.out / "data" / dataset).iterdir())
        return pl.concat(pl.read_parquet(file.read_bytes()) for file in files)

    def table(self, name):
        return pl.read_parquet((self.out / "tables" / f"{name}.parquet").read_bytes())

    def page(self, name):
        return (self.out / "site" / f"{name}.html").read_text(encoding="utf-8")

    def read_bytes(self, folder):
        return {file: (self.out / file).read_bytes() for file in self.list_times(folder)}

    def list_times(self, *folders):
        """Returns when each result was written."""
        return {
            file.relative_to(self.out).as_posix(): file.stat().st_mtime_ns
            for folder in folders or ("data", "tables", "site")
            for file in (self.out / folder).rglob("*")
            if file.is_file()
        }
