"""The studies. Each is a package here, with a rule file in `workflow/rules/` and pages in `reports/`.

A study's modules are found by their names, and each is optional. See docs/architecture.md.
"""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

STUDIES = (
    "deals",
    "auction",
    "equilibrium",
    "self_play",
    "scorecard",
    "table_play",
    "odds",
    "one_card",
    "oh_hell",
    "methods",
    "publishing",  # last, since it gathers the files and pages of the others
)


def import_parts(part: str) -> Iterator[ModuleType]:
    """Imports the module of this name, such as `settings`, from each study that has one."""
    for study in STUDIES:
        if find_spec(name := f"{__name__}.{study}.{part}"):
            yield import_module(name)
