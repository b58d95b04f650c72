"""The auction as a game: the rules give its tree, the deals its chances, and a scheme its payoffs."""

import numpy as np

from oddtrick.bridge.calls import CALL_NAMES, PASS, Auction
from oddtrick.bridge.outcomes import DOUBLINGS, OUTCOMES
from oddtrick.cards.deck import Seat, Strain
from oddtrick.solvers.game import BayesianGame, Floats
from oddtrick.solvers.tree import Tree, grow_tree
from oddtrick.studies.equilibrium.chances import Counts, count_types
from oddtrick.studies.equilibrium.rules import Position, list_choices, open_auction

AuctionTree = Tree[Position]


def grow_auction(turns: int, top_level: int, dealer_must_bid: bool = False) -> AuctionTree:
    root = open_auction(turns, top_level, dealer_must_bid)
    return grow_tree(root, list_choices, lambda position: position.auction.turn)


def build_game(tree: AuctionTree, counts: Counts, payoffs: Floats) -> BayesianGame:
    """`payoffs` is as `pay_outcomes` gives it. `counts` must hold a deal."""
    bids, types = tree.states[0].bids, len(counts)
    dealt = count_types(counts)
    by_role = OUTCOMES.by_contract(payoffs)
    # The last three tables are for a deal that is thrown in.
    tables = np.zeros(((bids * len(DOUBLINGS) + 1) * len(Seat), types, types, types))
    by_contract = tables[: -len(Seat)].reshape(bids, len(DOUBLINGS), len(Seat), types, types, types)
    tables[-len(Seat) :] = np.multiply.outer(payoffs[-1, [0, 1, 1]], dealt / dealt.sum())
    for strain in Strain:
        taken = counts[:, :, :, strain].astype(float)
        for bid in range(strain, bids, len(Strain)):
            paid = np.tensordot(by_role[bid], taken, axes=(1, 3)) / dealt.sum()
            for seat in Seat:
                # Seats count from declarer here, so the same three tables serve whoever declares.
                order = [1 + (seat + step) % 3 for step in (1, 2, 0)]
                by_contract[bid, :, seat] = paid[:, min(seat, 1)].transpose(0, *order)

    table = np.array([_choose_tables(position.auction) for position in tree.states], np.int32) % len(tables)
    return BayesianGame(tree, dealt / dealt.sum(), tables, table[tree.state])


def _choose_tables(auction: Auction) -> list[int]:
    if auction.bid is None or auction.declarer is None:
        return [seat - len(Seat) for seat in Seat]
    contract = auction.bid * len(DOUBLINGS) + auction.doubles
    return [contract * len(Seat) + (seat - auction.declarer) % len(Seat) for seat in Seat]


def name_auctions(tree: AuctionTree) -> list[str]:
    """Returns the calls that lead to each node, forced passes included."""
    passes = np.array([position.auction.passes for position in tree.states])[tree.state]
    forced = passes - np.where(tree.action == PASS, passes[tree.parent] + 1, 0)
    names = [""]
    for parent, call, more in np.column_stack([tree.parent, tree.action, forced])[1:].tolist():
        names.append(f"{names[parent]} {CALL_NAMES[call]}{' Pass' * more}".lstrip())
    return names
