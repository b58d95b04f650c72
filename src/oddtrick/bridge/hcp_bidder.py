"""The paper's bidder, who bids once, to the level that a table of high-card points (HCP) gives."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oddtrick.bridge.auctions import NO_BID, Auctions, Integers
from oddtrick.bridge.bidders import choose_first_speakers, hold_auctions
from oddtrick.bridge.bidding import Bidding, Threshold
from oddtrick.bridge.calls import CALL_NAMES, DOUBLE, LEVELS, PASS, REDOUBLE
from oddtrick.cards.deck import DUMMY, Seat, Strain
from oddtrick.cards.features import count_hcp, count_suit_lengths


@dataclass(frozen=True)
class HcpBidder:
    """As in the paper, it does not play fair: defenders double on their combined HCP, and a bidder knows
    when their bid will win, and is to be raised by `extra_levels`.
    """

    bidding: Bidding

    def choose_calls(self, deals: Integers, auctions: Auctions) -> NDArray[np.floating]:
        standing, rows = auctions.standing, np.arange(len(deals))
        calls = np.full(len(deals), PASS)
        if auctions.calls.shape[1] >= len(Seat) - 1:  # the earliest turn at which a pass can end a contract
            hcp = count_hcp(deals[:, :DUMMY], dict(self.bidding.hcp))
            declarer_hcp = hcp[rows, standing.declarer]
            doubles = (standing.passes == 1) & _reaches(
                hcp.sum(axis=1) - declarer_hcp, self.bidding.double_hcp
            )
            calls[doubles & auctions.allows(DOUBLE)] = DOUBLE
            calls[_reaches(declarer_hcp, self.bidding.redouble_hcp) & auctions.allows(REDOUBLE)] = REDOUBLE
        if auctions.calls.shape[1] < len(Seat):  # nobody bids twice
            bids = self._choose_bids(deals, auctions)
            calls = np.where(bids > standing.bid, bids, calls)
        return np.eye(len(CALL_NAMES), dtype=np.float32)[calls]

    def _choose_bids(self, deals: Integers, auctions: Auctions) -> Integers:
        turn, rows = auctions.calls.shape[1], np.arange(len(deals))
        if not self.bidding.extra_levels:
            return choose_bids(deals[rows, auctions.standing.turn], self.bidding, is_first=turn == 0)
        speakers = (auctions.first_speakers[:, None] + np.arange(len(Seat))) % len(Seat)
        bids = choose_bids(deals[rows[:, None], speakers], self.bidding, is_first=np.arange(len(Seat)) == 0)
        own = bids[:, turn]
        # The highest bid wins, and of two alike the one made first.
        wins = (bids.argmax(axis=1) == turn) & (own != NO_BID)
        room = len(LEVELS) - 1 - own // len(Strain)
        return own + wins * np.minimum(self.bidding.extra_levels, room) * len(Strain)


def choose_strains(hands: NDArray[np.int64], bidding: Bidding) -> NDArray[np.int64]:
    lengths = count_suit_lengths(hands)
    shape = bidding.no_trump
    is_balanced = (lengths.min(axis=-1) >= shape.shortest) & (lengths.max(axis=-1) <= shape.longest)
    return np.where(is_balanced, Strain.NT, Strain.S - lengths[..., ::-1].argmax(axis=-1))


def choose_bids(hands: Integers, bidding: Bidding, is_first: NDArray[np.bool_] | bool = False) -> Integers:
    """Returns the contract that each hand would bid, or NO_BID. A dealer who must bid goes to level 1."""
    strains = choose_strains(hands, bidding)
    bids = look_up_bids(count_hcp(hands, dict(bidding.hcp)), strains, bidding)
    return np.where((bids == NO_BID) & is_first & bidding.dealer_must_bid, strains, bids)


def look_up_bids(hcp: NDArray[np.integer], strains: Integers, bidding: Bidding) -> Integers:
    levels = np.searchsorted(bidding.level_hcp, hcp, side="right")
    return np.where(levels > 0, (levels - 1) * len(Strain) + strains, NO_BID)


def bid_deals(deals: Integers, dealers: Integers, bidding: Bidding) -> Auctions:
    return hold_auctions(HcpBidder(bidding), deals, choose_first_speakers(dealers, bidding.first_speaker))


def _reaches(hcp: NDArray[np.int16], threshold: Threshold) -> NDArray[np.bool_]:
    return np.zeros(len(hcp), bool) if threshold == "never" else hcp >= threshold
