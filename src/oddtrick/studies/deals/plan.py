"""Which shards a config asks for, and the names of their files."""

import sys
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from oddtrick.engines.freaks import find_freaks
from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES, EXACT_ENGINE, OPEN_ENGINES
from oddtrick.pipeline.naming import split_shards
from oddtrick.studies.deals.settings import DealSettings
from oddtrick.studies.deals.solved import look_up_deal
from oddtrick.studies.deals.source import FileSource, RandomSource
from oddtrick.utils import words

BATCH_SIZE = 18
"""This many deals go into one double-dummy job, which is about eight seconds' work."""
AUTO_DEALS = 36
_SAMPLE_DEALS = 200


class Plan:
    def __init__(self, deals: DealSettings, seed: int) -> None:
        self.source = FileSource(deals) if deals.files else RandomSource(deals, seed)
        count, in_corpus = self.source.count, self.source.in_corpus
        solved = min(
            max(in_corpus, AUTO_DEALS) if deals.double_dummy == "auto" else deals.double_dummy, count
        )
        self.beyond_corpus = range(min(in_corpus, solved), solved)
        sizes = dict.fromkeys(OPEN_ENGINES, count) | {EXACT_ENGINE: solved}
        self.shards = {engine: split_shards(0, size, deals.shard_size) for engine, size in sizes.items()}

    @cached_property
    def batches(self) -> dict[str, dict[str, range]]:
        """Returns the deals that the corpus lacks, for each double-dummy shard and each of its jobs."""
        return {
            shard: split_shards(max(deals.start, self.beyond_corpus.start), deals.stop, BATCH_SIZE)
            for shard, deals in self.shards[EXACT_ENGINE].items()
        }

    def count_deals(self, job: Any) -> int:
        """Counts the deals of a job's shard and engine. A job that names no shard reads them all."""
        shards = self.shards[job.get("engine", DEFAULT_ENGINE)]
        return len(shards[job.shard]) if job.get("shard") else sum(map(len, shards.values()))

    def name_files(self, pattern: str, engines: Iterable[str] = OPEN_ENGINES) -> list[str]:
        """Fills in `{engine}` and `{shard}` for every shard of some engines."""
        return [
            pattern.format(engine=engine, shard=shard) for engine in engines for shard in self.shards[engine]
        ]

    def name_earlier(self, pattern: str, job: Any, period: int) -> list[str]:
        """Names the shards before a job's that hold deals since the last multiple of `period`."""
        start = self.shards[job.engine][job.shard].start
        return [
            pattern.format(engine=job.engine, shard=shard)
            for shard, deals in self.shards[job.engine].items()
            if start - start % period < deals.stop <= start
        ]

    def name_batches(self, pattern: str, *shards: str) -> list[str]:
        return [pattern.format(shard=shard, batch=batch) for shard in shards for batch in self.batches[shard]]

    def count_unsolved(self, job: Any) -> int:
        """Returns how many deals of a job's batch no earlier run in this folder has solved."""
        return len(self._unsolved.intersection(self.batches[job.shard][job.batch]))

    def announce(self, cores: int) -> None:
        if self.source.notice:
            print(self.source.notice, file=sys.stderr)
        if unsolved := len(self._unsolved):
            cores = min(cores, -(-unsolved // BATCH_SIZE))
            wait = words.describe_time(unsolved * ENGINES[EXACT_ENGINE].seconds_per_deal / cores)
            print(
                f"Solving {words.count(unsolved, 'deal')} double dummy will take about {wait} on "
                f"{words.count(cores, 'core')}. A stopped run keeps those that it has solved.",
                file=sys.stderr,
            )

    def warn_of_freaks(self) -> None:
        """Looks among the first deals that only the fast engine will play."""
        unsolved = range(self.beyond_corpus.stop, self.source.count)[:_SAMPLE_DEALS]
        if self.source.is_random or not unsolved:
            return
        if freaks := find_freaks(np.array(self.source.list_hands(unsolved))).mean():
            print(
                f"About {freaks:.1%} of these deals are freaks, on which the fast engine can be many tricks "
                f"out. Set deals.double_dummy to {self.source.count} to have exact counts beside its own.",
                file=sys.stderr,
            )

    @cached_property
    def _unsolved(self) -> set[int]:
        deals = self.source.list_hands(self.beyond_corpus) if self.beyond_corpus else []
        return {
            deal for deal, hands in zip(self.beyond_corpus, deals, strict=True) if look_up_deal(hands) is None
        }
