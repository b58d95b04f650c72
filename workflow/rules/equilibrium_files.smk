"""The names of the solves' files. A solve is named after its table, so only a changed one is solved again."""

import hashlib

from oddtrick.bridge.payoffs import pay_outcomes
from oddtrick.bridge.schemes import tabulate_schemes

SOLVE = ".oddtrick/equilibria/{part}/{game}-{run}.parquet"
SCHEME_BY_TABLE = {}
MUST_BID_BY_TABLE = {}


def name_payoffs(auction):
    names, must_bid = {}, auction.bidding.dealer_must_bid
    for name, scheme in tabulate_schemes(auction.schemes).items():
        names[name] = hashlib.sha256(pay_outcomes(scheme.for_bidders).tobytes() + bytes(must_bid)).hexdigest()[:16]
        SCHEME_BY_TABLE[names[name]], MUST_BID_BY_TABLE[names[name]] = scheme.for_bidders, must_bid
    return names


def name_solves(tables, objectives, runs, *parts):
    """Returns, by part, the files of some solves."""
    games = [f"{table}-{objective}" for table in dict.fromkeys(tables.values()) for objective in objectives]
    return {part: expand(SOLVE, part=part, game=games, run=runs) for part in parts}


def name_part(part):
    return SOLVE.format(part=part, game="{table}-{objective}", run="{run}")
