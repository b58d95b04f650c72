"""The auction of `bridge.calls`, cut down to a few turns. It avoids numpy, since the config imports it.

North always speaks first here. The deals are counted in every rotation, so that loses nothing.
"""

from functools import cache
from typing import NamedTuple

from oddtrick.bridge.calls import DOUBLE, PASS, REDOUBLE, Auction
from oddtrick.cards.deck import Seat, Strain

PLAYERS = ("first", "second", "third")


class Position(NamedTuple):
    """A position is all that decides how an auction can go on. Many auctions share one."""

    auction: Auction
    """Its list of calls is kept empty."""
    bidding_turns: int
    """This many of the coming calls may still be bids."""
    bids: int
    """This many bids are allowed, from 1C up."""
    must_bid: bool = False
    """The player to call is a dealer who may not pass."""

    def list_calls(self) -> list[int]:
        others = () if self.must_bid else (PASS, DOUBLE, REDOUBLE)
        calls = [*others, *(range(self.bids) if self.bidding_turns else ())]
        return [call for call in calls if self.auction.allows(call)]

    def after(self, call: int) -> "Position":
        auction = self.auction.after(call)._replace(calls=())
        return Position(auction, max(self.bidding_turns - 1, 0), self.bids)


def open_auction(turns: int, top_level: int, dealer_must_bid: bool = False) -> Position:
    return Position(Auction(Seat.N), turns * len(Seat), top_level * len(Strain), dealer_must_bid)


@cache
def list_choices(position: Position) -> dict[int, Position]:
    """Returns each legal call, and the position that it leads to after any forced passes."""
    return {call: _skip_forced_passes(position.after(call)) for call in position.list_calls()}


@cache
def _skip_forced_passes(position: Position) -> Position:
    return _skip_forced_passes(position.after(PASS)) if position.list_calls() == [PASS] else position


@cache
def count_nodes(position: Position) -> int:
    """Returns the size of the tree from here, without building it."""
    return 1 + sum(map(count_nodes, list_choices(position).values()))
