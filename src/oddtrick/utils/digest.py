"""Digests of a module with all that it imports from this package.

Neither Snakemake nor numba notices an edit to an imported module, so both are keyed on these.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# Named, since editors leave backups such as fast.py~ and fast.py.orig beside a module.
_SUFFIXES = (".py", ".lark", ".npz", ".parquet")
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)
_NAME = re.compile(r"[\w.]+")


def digest_code(*modules: str) -> str:
    """Returns a digest that changes whenever a module, an import of it, or a data file of either does."""
    return digest_files(set().union(*map(files_used_by, modules)))


def digest_files(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(path.name.encode() + _digest_file(path))
    return digest.hexdigest()[:16]


def files_used_by(module: str) -> set[Path]:
    """A data file belongs to the module that shares its stem, as corpus.parquet does to corpus.py."""
    found: set[Path] = set()
    waiting = [_find_source(module)]
    while waiting:
        if (source := waiting.pop()) is not None and source not in found:
            found.update(_list_own_files(source))
            waiting.extend(_find_imported(source))
    return found


@cache
def list_imports_used_by(module: str) -> set[str]:
    """Returns the name of everything that it imports, itself or through other modules of this package."""
    return {name for file in files_used_by(module) if file.suffix == ".py" for name in _list_imports(file)}


@cache
def _find_source(module: str) -> Path | None:
    top, *inner = module.split(".")
    if top != PACKAGE.name:
        return None
    path = PACKAGE.joinpath(*inner)
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


@cache
def _list_own_files(source: Path) -> list[Path]:
    return list(filter(Path.is_file, map(source.with_suffix, _SUFFIXES)))


@cache
def _find_imported(source: Path) -> set[Path | None]:
    return set(map(_find_source, _list_imports(source)))


@cache
def _list_imports(source: Path) -> list[str]:
    """Parsing every module would take a fifth of a run that has nothing to do. A test compares the two."""
    names: list[str] = []
    for module, imported in _IMPORT.findall(source.read_text(encoding="utf-8")):
        listed = _NAME.findall(re.sub(r"#.*|\bas \w+", "", imported))
        names += [module, *(f"{module}.{name}" for name in listed)] if module else listed
    return names


@cache
def _digest_file(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
