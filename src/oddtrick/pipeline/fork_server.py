"""Each job is a process of its own, forked from a server that has imported the heavy libraries once.

Importing them would otherwise take most jobs longer than their work.
"""

import json
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterable
from multiprocessing import connection, forkserver
from pathlib import Path
from typing import Any

from oddtrick.errors import RunError
from oddtrick.pipeline.run_job import run_job
from oddtrick.utils.digest import list_imports_used_by

# Importing these starts no pool of threads, which a fork would lose. macOS's own libraries may start one.
_SAFE_TO_FORK = ("numpy", "polars", "numba", "scipy", "plotnine") if sys.platform == "linux" else ()
_ENVIRONMENT = {
    # A job has one core, and a sum split among threads would differ in its last digits between machines.
    "POLARS_MAX_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # glibc would hand each large array's memory back to the system, and fault it in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    # A user's random.py in the results folder is not the library.
    "PYTHONSAFEPATH": "1",
}
# Starting a process polls the others, and two threads that both read an exit status would lose it.
_POLLING = threading.Lock()


def start_server(recipes: Iterable[str], config_module: str) -> None:
    """Starts the server with the config's models, and each library that several of these jobs need."""
    modules = (json.loads(recipe)["step"].rpartition(".")[0] for recipe in recipes)
    uses = Counter(name for module in modules for name in list_imports_used_by(module))
    preloaded = [config_module, *(library for library in _SAFE_TO_FORK if uses[library] > 1)]
    os.environ.update(_ENVIRONMENT, ODDTRICK_PRELOAD=" ".join(preloaded))
    forkserver.set_forkserver_preload(["oddtrick.pipeline.preload"])
    forkserver.ensure_running()
    del os.environ["ODDTRICK_PRELOAD"]


def run_step(params: Any, input: Any, output: Any, log: Any) -> None:
    """Runs a rule's step, and waits for it. Snakemake calls this in a thread."""
    # As plain text, since Snakemake's own kinds of list and string would import it into the job.
    files = json.dumps(dict(input.items()) | dict(output.items()))
    context = multiprocessing.get_context("forkserver")
    job = context.Process(target=run_job, args=(params.recipe, files, str(log)))
    with _POLLING:
        os.environ.update(_ENVIRONMENT)  # on a cluster's node, this job starts the server
        job.start()
    connection.wait([job.sentinel])
    with _POLLING:
        job.join()
    if job.exitcode:
        if job.exitcode < 0:
            _log_signal(-job.exitcode, Path(str(log)))
        raise RunError(f"the step ended with status {job.exitcode}. See {log}")


def _log_signal(number: int, log: Path) -> None:
    """A killed job cannot say so itself, and the last line of its log would pass for the cause."""
    why = ", perhaps for lack of memory" if number == signal.SIGKILL else f" ({signal.strsignal(number)})"
    with log.open("a", encoding="utf-8") as file:
        print(f"\nit was killed by signal {number}{why}", file=file)
