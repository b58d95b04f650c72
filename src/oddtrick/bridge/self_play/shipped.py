"""The shipped bidders. Each is stored with the payoffs that it was trained for, and found by them."""

from functools import cache
from pathlib import Path

import numpy as np

from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.payoffs import Payoffs

BIDDERS = Path(__file__).with_suffix(".npz")
SEEDS = 3
"""Each scheme has this many bidders, trained apart from nothing."""


def find_shipped(payoffs: Payoffs, seed: int = 0) -> LearnedBidder | None:
    """Returns the bidder of a scheme that pays the same, or the same times a positive factor."""
    return load_nearest(payoffs, seed) if measure_nearest(payoffs) < 1e-14 else None


def measure_nearest(payoffs: Payoffs) -> float:
    return min(map(payoffs.measure_distance, _list_payoffs().values()))


def name_nearest(payoffs: Payoffs) -> str:
    return min(_list_payoffs(), key=lambda name: payoffs.measure_distance(_list_payoffs()[name]))


def load_nearest(payoffs: Payoffs, seed: int = 0) -> LearnedBidder:
    """Returns the nearest scheme's networks, which value the calls by these payoffs."""
    with np.load(BIDDERS) as stored:
        return LearnedBidder.from_bytes(stored[f"{name_nearest(payoffs)}/{seed}"].tobytes(), payoffs)


def save_shipped(bidders: dict[str, list[LearnedBidder]]) -> None:
    """`bidders` is by the name of a scheme, and by seed."""
    arrays = {}
    for name, seeds in bidders.items():
        arrays[f"{name}/contracts"], arrays[f"{name}/thrown_in"] = (
            seeds[0].payoffs.contracts,
            seeds[0].payoffs.thrown_in,
        )
        arrays |= {
            f"{name}/{seed}": np.frombuffer(bidder.to_bytes(), np.uint8) for seed, bidder in enumerate(seeds)
        }
    np.savez_compressed(BIDDERS, allow_pickle=False, **arrays)


@cache
def _list_payoffs() -> dict[str, Payoffs]:
    with np.load(BIDDERS) as stored:
        names = dict.fromkeys(key.split("/")[0] for key in stored)
        return {name: Payoffs(stored[f"{name}/contracts"], stored[f"{name}/thrown_in"]) for name in names}
