"""Which shards a config asks for, and the names of their files."""

from functools import cached_property

from oddtrick.config.model import Config
from oddtrick.play.corpus import count_corpus_deals
from oddtrick.play.tricks import DOUBLE_DUMMY, ENGINES, FAST

BATCH_SIZE = 24
"""Deals in one double-dummy job: about ten seconds' work, and all that `auto` solves afresh."""
ROUNDS_PER_SHARD = 250_000


def split(start: int, stop: int, size: int) -> dict[str, range]:
    """Consecutive ranges by name. The names sort in order, and stay the same as `stop` grows."""
    return {
        f"{first // size:05d}": range(first, min(first + size, stop)) for first in range(start, stop, size)
    }


class Plan:
    def __init__(self, config: Config) -> None:
        deals = config.deals
        in_corpus = min(count_corpus_deals(config.seed), deals.count)
        wanted = (in_corpus or BATCH_SIZE) if deals.double_dummy == "auto" else deals.double_dummy
        solved = min(wanted, deals.count)
        self.beyond_corpus = range(min(in_corpus, solved), solved)
        self.shards = {
            FAST: split(0, deals.count, deals.shard_size),
            DOUBLE_DUMMY: split(0, solved, deals.shard_size),
        }
        self.round_shards = split(0, config.one_card.rounds, ROUNDS_PER_SHARD)

    @cached_property
    def batches(self) -> dict[str, dict[str, range]]:
        """For each double-dummy shard, the deals in it that the corpus lacks, a job's worth at a time."""
        return {
            shard: split(max(deals.start, self.beyond_corpus.start), deals.stop, BATCH_SIZE)
            for shard, deals in self.shards[DOUBLE_DUMMY].items()
        }

    def name_files(self, pattern: str, engines: tuple[str, ...] = ENGINES) -> list[str]:
        """Fills in `{engine}` and `{shard}` for every shard of some engines."""
        return [
            pattern.format(engine=engine, shard=shard) for engine in engines for shard in self.shards[engine]
        ]

    def name_batches(self, pattern: str, *shards: str) -> list[str]:
        return [pattern.format(shard=shard, batch=batch) for shard in shards for batch in self.batches[shard]]
