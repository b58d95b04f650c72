"""What several test modules share."""

import csv
from pathlib import Path

from oddtrick.auction.schemes import tabulate_schemes
from oddtrick.cards.deck import RANKS
from oddtrick.config.model import Config

ROOT = Path(__file__).parents[1]


def read_reference(name):
    with (ROOT / "tests" / "reference" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def make_schemes(**schemes):
    """The default schemes with these laid over them."""
    return tabulate_schemes(Config.model_validate({"auction": {"schemes": schemes}}).auction.schemes)


def make_hand(text):
    holdings = enumerate(reversed(text.split(".")))
    return sum(1 << 16 * suit + RANKS.index(rank) for suit, holding in holdings for rank in holding)
