"""Making a sample of each dataset's rows again, from nothing but the stamps of its files."""

import json
import random
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from oddtrick import __version__
from oddtrick.config.reading import ConfigFile
from oddtrick.pipeline.folder import DATA
from oddtrick.pipeline.parquet import read_metadata, read_table
from oddtrick.pipeline.schema import Schema
from oddtrick.pipeline.stamp import FORMAT_KEY, RULES_KEY, VERSION_KEY
from oddtrick.pipeline.verify.files import UNREADABLE, Fault

WRONG_ROWS = "wrong rows"
MAX_FILES = 10
"""At most this many files of each dataset are sampled."""


class CannotRebuildError(Exception):
    """No seed gives these rows, or what they follow from is damaged."""


@dataclass(frozen=True)
class Sample:
    """This is a range of rows in one stored file, to be made again."""

    path: Path
    stored: pl.DataFrame
    config: Any
    span: tuple[int, int]
    """This is the first id, and the one after the last."""
    intact: Collection[Path]
    """These files passed their checksums."""
    builders: Mapping[str, Callable[["Sample"], pl.DataFrame]]

    def rebuild(self, dataset: str) -> pl.DataFrame:
        """Makes the rows that any dataset has for this range, such as the deals that scores follow from."""
        return self.builders[dataset](self)

    def read_earlier(self, dataset: str, period: int) -> pl.DataFrame:
        """Returns this engine's stored rows from the last multiple of `period` up to the range."""
        files = sorted(path for path in self.intact if path.parent == DATA / dataset)
        if not files:
            raise CannotRebuildError
        first = self.span[0]
        wanted = pl.col("deal_id").is_between(first - first % period, first - 1)
        rows = pl.scan_parquet(files, glob=False).filter(wanted, engine=self.stored["engine"][0]).collect()
        if rows["deal_id"].n_unique() < first % period:
            raise CannotRebuildError
        return rows


class Checked(NamedTuple):
    rows: int
    fault: Fault | None = None


@dataclass(frozen=True)
class RowChecker:
    schemas: Mapping[str, Schema]
    builders: Mapping[str, Callable[[Sample], pl.DataFrame]]
    """A dataset with no builder is checked only by its checksums and its schema."""
    check_config: Callable[[ConfigFile], Any]

    def check(self, intact: Collection[Path], size: int) -> Iterator[Checked]:
        """Checks `size` deals or rounds of each dataset, in ranges spread over its `intact` files."""
        for dataset in self.builders:
            files = sorted(path for path in intact if path.parent == DATA / dataset)
            # The ends are the first double-dummy shard and the last, short one.
            indices = np.linspace(0, len(files) - 1, min(len(files), MAX_FILES), dtype=int)
            for path in (files[index] for index in indices):
                try:
                    yield self._check_file(path, -(-size // len(indices)), intact)
                except CannotRebuildError:
                    continue
                except (pl.exceptions.PolarsError, ValueError, LookupError, TypeError) as error:
                    yield Checked(0, Fault(path, UNREADABLE, str(error).partition("\n")[0]))

    def _check_file(self, path: Path, size: int, intact: Collection[Path]) -> Checked:
        dataset, stored, about = path.parent.name, read_table(path), read_metadata(path)
        config = self.check_config(ConfigFile(RULES_KEY, dict(json.loads(about[RULES_KEY])), {}))
        key = stored.columns[0]
        ids = stored[key].unique().sort()
        first = ids[random.Random(path.stem).randrange(max(len(ids) - size, 0) + 1)]
        sample = Sample(path, stored, config, (first, min(first + size, ids[-1] + 1)), intact, self.builders)
        made = self.schemas[dataset].as_of(int(about[FORMAT_KEY])).fit(sample.rebuild(dataset))
        first, last = made[key][0], made[key][-1]
        if stored.filter(pl.col(key).is_between(first, last)).equals(made):
            return Checked(len(made))
        detail = f"those with {key} {first} to {last} are not what its seed and rules give"
        if (writer := about.get(VERSION_KEY)) != __version__:
            detail += f" in oddtrick {__version__}. Check it with version {writer!r}, which wrote it"
        return Checked(len(made), Fault(path, WRONG_ROWS, detail))
