"""The fork server imports this module, and so the libraries that its environment names."""

import gc
import inspect
import os
from importlib import import_module

from oddtrick.utils.garbage import collect_seldom


def _preload(libraries: list[str]) -> None:
    collect_seldom()
    for name in ("oddtrick.pipeline.run_job", *libraries):
        import_module(name)
    # These put off most of their loading until their first use.
    if "numba" in libraries:
        import_module("numba.core.registry").cpu_target.target_context.refresh()
    if "scipy" in libraries:
        import_module("scipy.stats")
    if "plotnine" in libraries:
        import_module("matplotlib.pyplot")
    inspect.getmodule(inspect.currentframe())  # fills the table of files that pydantic looks models up in
    gc.freeze()  # a collection in a job would copy every page that it walked


if (_libraries := os.environ.pop("ODDTRICK_PRELOAD", None)) is not None:
    try:
        _preload(_libraries.split())
    except KeyboardInterrupt:
        raise SystemExit(130) from None  # the run says that it was stopped
