"""The direction of imports between the top-level packages and modules, lazy imports included."""

import ast
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src" / "oddtrick"
PARTS = {path.stem for path in PACKAGE.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()}
GAMES = {"cards", "play", "auction", "equilibrium", "odds", "one_card"}
CALLERS = {"api", "cli", "steps", "report", "pipeline", "schemas", "snakemake", "plotnine"}


def list_imports(source):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{source} has a relative import, which the code digests would miss"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@cache
def map_imports():
    """For each part of the package, the other parts and the libraries that it imports."""
    imports = defaultdict(set)
    for source in PACKAGE.rglob("*.py"):
        part = source.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in list_imports(source):
            top, *inner = name.split(".")
            if top != PACKAGE.name:
                imports[part].add(top)
            elif inner and inner[0] in PARTS - {part}:
                imports[part].add(inner[0])
    return dict(imports)


def find_reached(part):
    """All that it imports, directly or through other parts."""
    reached, waiting = set(), [part]
    while waiting:
        found = map_imports().get(waiting.pop(), set()) - reached
        reached |= found
        waiting += found
    return reached


def test_lazy_and_indirect_imports_are_seen():
    assert {"odds", "lark"} <= find_reached("api")


@pytest.mark.parametrize("part", sorted(GAMES | {"stats", "files"}))
def test_the_games_and_statistics_know_nothing_of_their_callers(part):
    assert part in PARTS
    assert not find_reached(part) & CALLERS


@pytest.mark.parametrize("part", ["cards", "stats"])
def test_cards_and_statistics_import_no_game(part):
    assert not find_reached(part) & GAMES


def test_the_api_needs_no_command_and_no_page():
    assert not find_reached("api") & {"cli", "report", "plotnine"}


def test_there_is_no_cycle():
    TopologicalSorter(map_imports()).prepare()
