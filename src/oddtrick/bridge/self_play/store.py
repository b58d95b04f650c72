"""Finding a scheme's bidder: shipped, kept in the user's cache, or adapted now and then kept.

Adapting gives the same bidder every time, so the cache is safe to delete, and runs and queries share it.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.payoffs import Payoffs
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.utils.digest import digest_code

ADAPTED = Path(__file__).with_name("adapted")
"""This has the bidder of the default search's winner, as it would be in the cache."""


def name_adapted(payoffs: Payoffs, effort: str, seed: int = 0) -> str:
    return f"{payoffs.key}-{effort}-{seed}"


def find_bidder(
    payoffs: Payoffs, effort: str, seed: int = 0, announce: Callable[[], None] = lambda: None
) -> LearnedBidder:
    """`announce` is called only if there is a wait."""
    if shipped := find_shipped(payoffs, seed):
        return shipped
    code = digest_code("oddtrick.bridge.self_play.learning")
    path = user_cache_path("oddtrick") / "bidders" / code / name_adapted(payoffs, effort, seed)
    for kept in (ADAPTED / path.name, path):
        with suppress(OSError, ValueError, EOFError):
            return LearnedBidder.from_bytes(kept.read_bytes(), payoffs)

    announce()
    from oddtrick.bridge.self_play.learning import adapt

    raw = adapt(payoffs, effort, seed).to_bytes()
    with suppress(OSError):  # with nowhere to write, it is adapted again next time
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(raw)
        draft.replace(path)
    return LearnedBidder.from_bytes(raw, payoffs)


def load_bidder(payoffs: Payoffs, adapted: Iterable[Path], seed: int = 0) -> LearnedBidder:
    """`adapted` has a run's files of the bidders that are not shipped, each named `KEY-SEED`."""
    files = {path.name: path for path in adapted}
    return find_shipped(payoffs, seed) or LearnedBidder.from_bytes(
        files[f"{payoffs.key}-{seed}"].read_bytes(), payoffs
    )
