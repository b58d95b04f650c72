"""Rebidding deals under variants of a policy, and counting how they end.

An experiment is one policy or several, played on the same deals. Its counts serve every scoring scheme.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from oddtrick.bridge.auctions import NO_BID
from oddtrick.bridge.bidding import Aggression, Bidding
from oddtrick.bridge.hcp_bidder import bid_deals, choose_bids
from oddtrick.bridge.results import RESULTS
from oddtrick.bridge.scoring import add_details
from oddtrick.cards.deck import DUMMY
from oddtrick.cards.features import count_hcp
from oddtrick.stats.counts import merge_counts

STYLES = ("conservative", "aggressive")
GAME_CELLS = tuple(product(STYLES, STYLES))
"""These pairs of the bidder's and the defence's style are in the order of the game experiment's policies."""
FIRST_SPEAKERS = {"rotating": "dealer", "fixed": "N"}
SHIFTS = (-4, -2, -1, 0, 1, 2, 4)


class Cells(NamedTuple):
    """Each cell of a contingency table has a row of results, one for each policy, and a count of deals."""

    detailed: NDArray[np.int64]
    """These are detailed results if a scheme needs that, and otherwise plain ones."""
    counts: NDArray[np.int64]

    @property
    def results(self) -> NDArray[np.int64]:
        return self.detailed % RESULTS


def design_experiments(bidding: Bidding, aggressive: Aggression) -> dict[str, list[Bidding]]:
    def variant(**changes: object) -> Bidding:
        return bidding.model_copy(update=changes)

    levels = dict(zip(STYLES, (0, aggressive.extra_levels), strict=True))
    doubles = dict(zip(STYLES, (bidding.double_hcp, aggressive.double_hcp), strict=True))
    game = [
        variant(extra_levels=bidding.extra_levels + levels[bidder], double_hcp=doubles[defence])
        for bidder, defence in GAME_CELLS
    ]
    return (
        {"main": [bidding], "game": game}
        | {dealer: [variant(first_speaker=seat)] for dealer, seat in FIRST_SPEAKERS.items()}
        | {f"shift {by}": [variant(level_hcp=tuple(hcp + by for hcp in bidding.level_hcp))] for by in SHIFTS}
    )


def count_results(
    engine: str,
    deals: NDArray[np.int64],
    dealers: NDArray[np.int64],
    tricks: NDArray[np.int8],
    bidding: Bidding,
    aggressive: Aggression,
    is_detailed: bool = False,
) -> pl.DataFrame:
    @cache
    def play(policy: Bidding) -> NDArray[np.int64]:
        auctions = bid_deals(deals, dealers, policy)
        results = auctions.find_results(tricks)
        return add_details(results, auctions.first_speakers, deals) if is_detailed else results

    experiments = design_experiments(bidding, aggressive)
    cells = {name: np.column_stack([play(policy) for policy in group]) for name, group in experiments.items()}
    cells["ties"] = _find_ties(deals[:, :DUMMY], bidding)
    return merge_counts(
        pl.DataFrame({"cell": found}).select(
            engine=pl.lit(engine),
            experiment=pl.lit(name),
            cell=pl.col("cell").cast(pl.List(pl.Int64)),
            deals=pl.lit(1, pl.Int64),
        )
        for name, found in cells.items()
    )


def split_counts(counts: pl.DataFrame) -> dict[str, Cells]:
    """Splits one engine's counts by experiment."""
    return {
        str(name): Cells(np.array(rows["cell"].to_list()), rows["deals"].to_numpy())
        for (name,), rows in counts.group_by("experiment", maintain_order=True)
    }


def _find_ties(hands: NDArray[np.int64], bidding: Bidding) -> NDArray[np.int64]:
    """Returns whether two players tie for the most HCP, and whether two want the same winning bid."""
    hcp, bids = np.sort(count_hcp(hands, dict(bidding.hcp))), np.sort(choose_bids(hands, bidding))
    same_bid = (bids[:, -1] == bids[:, -2]) & (bids[:, -1] != NO_BID)
    return np.column_stack([hcp[:, -1] == hcp[:, -2], same_bid]).astype(np.int64)
