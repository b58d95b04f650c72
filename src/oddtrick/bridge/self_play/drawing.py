"""Bidding deals with a bidder who mixes calls, so that a deal's auction depends only on it and the seed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.auctions import Auctions, Integers
from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.calls import CALL_NAMES


@dataclass(frozen=True)
class Drawing:
    """It makes one of another bidder's calls, drawn by a hash of the seed, the cards and the turn."""

    bidder: Bidder
    seed: int

    def choose_calls(self, deals: Integers, auctions: Auctions) -> NDArray[np.floating]:
        state = np.full(len(deals), self.seed, np.uint64)
        for word in (*deals.T, np.full(len(deals), auctions.calls.shape[1])):
            state = _mix(state + word.astype(np.uint64))
        below = self.bidder.choose_calls(deals, auctions).cumsum(axis=1)
        drawn = (state >> 11) * 2.0**-53 * below[:, -1]
        return np.eye(len(CALL_NAMES), dtype=np.float32)[(below > drawn[:, None]).argmax(axis=1)]


def _mix(state: NDArray[Any]) -> NDArray[Any]:
    """Takes one step of SplitMix64 (Steele, Lea and Flood, 2014)."""
    state = state + np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ state >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ state >> 27) * np.uint64(0x94D049BB133111EB)
    return state ^ state >> 31
