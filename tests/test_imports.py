"""The direction of imports between packages, lazy imports included."""

import ast
import re
import sys
import tomllib
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from oddtrick.engines.registry import OPEN_ENGINES
from oddtrick.studies import STUDIES
from oddtrick.utils import digest

PACKAGE = Path(__file__).parents[1] / "src" / "oddtrick"
SOURCES = sorted(PACKAGE.rglob("*.py"))
LIBRARIES = {"cards", "formats", "bridge", "engines", "solvers", "stats", "config", "statements", "utils"}
PLUMBING = {"pipeline", "site", "snakemake", "plotnine"}


def list_imports(source):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{source} has a relative import, which the code digests would miss"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def name_part(path):
    """The study, or else the top-level package, that a module is in."""
    return path[1] if path[0] == "studies" and path[1] in STUDIES else path[0].removesuffix(".py")


def list_parts(source):
    """The parts of the package, and the libraries, that a module imports."""
    paths = [name.split(".") for name in list_imports(source)]
    return {name_part(path[1:]) if path[0] == PACKAGE.name else path[0] for path in paths}


@cache
def map_imports():
    imports = defaultdict(set)
    for source in SOURCES:
        part = name_part(source.relative_to(PACKAGE).parts)
        imports[part] |= list_parts(source) - {part}
    return dict(imports)


def find_reached(part):
    """All that it imports, directly or through other parts."""
    reached, waiting = set(), [part]
    while waiting:
        found = map_imports().get(waiting.pop(), set()) - reached
        reached |= found
        waiting += found
    return reached


def test_the_digests_see_every_import_that_the_parser_does():
    for source in SOURCES:
        assert set(list_imports(source)) <= set(digest._list_imports(source)), source


def test_lazy_and_indirect_imports_are_seen():
    assert {"odds", "lark"} <= find_reached("api")


@pytest.mark.parametrize("part", sorted(LIBRARIES | {"pipeline", "site"}))
def test_a_shared_package_knows_of_no_study_and_no_command(part):
    assert part in map_imports()
    assert not find_reached(part) & {
        "api",
        "cli",
        "studies",
        *STUDIES,
        *(PLUMBING if part in LIBRARIES else ()),
    }


@pytest.mark.parametrize("part", ["cards", "stats", "solvers", "utils"])
def test_cards_statistics_and_solvers_know_of_no_game(part):
    assert not find_reached(part) & {"bridge", "engines"}


@pytest.mark.parametrize("study", STUDIES)
def test_a_study_imports_no_other(study):
    assert not find_reached(study) & {"api", "cli", *STUDIES}


@pytest.mark.parametrize("study", sorted(set(STUDIES) - {"deals", "publishing"}))
def test_the_analysis_of_a_study_knows_nothing_of_paths_or_plots(study):
    for source in (PACKAGE / "studies" / study).rglob("*.py"):
        inner = source.relative_to(PACKAGE / "studies" / study).parts[0].removesuffix(".py")
        if inner not in {"steps", "report", "schemas", "datasets", "verify"}:
            assert not list_parts(source) & PLUMBING, source


def test_every_library_that_is_imported_is_a_dependency():
    project = tomllib.loads((PACKAGE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {re.split("[<>=]", it)[0] for it in project["dependencies"]}
    imported = {name.partition(".")[0] for source in SOURCES for name in list_imports(source)}
    owners = packages_distributions()
    # pydantic pins its core to one release, and its docs send users there.
    for library in imported - sys.stdlib_module_names - {PACKAGE.name, "pydantic_core"}:
        assert declared & {owner.lower().replace("_", "-") for owner in owners[library]}, library


def test_the_api_needs_no_command():
    assert "cli" not in find_reached("api")


def test_there_is_no_cycle():
    TopologicalSorter(map_imports()).prepare()


def test_only_the_api_and_the_errors_lie_loose():
    assert {file.stem for file in PACKAGE.glob("[!_]*.py")} == {"api", "errors"}


def test_only_an_engine_spells_its_own_name():
    spelt = {
        source.relative_to(PACKAGE).parts[0]
        for source in SOURCES
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Constant) and node.value in OPEN_ENGINES  # `table` has other meanings
    }
    assert spelt == {"engines", "api.py"}  # the default in a public signature
