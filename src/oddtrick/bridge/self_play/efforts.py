"""How much work goes into learning and challenging. It is counted in steps, never by the clock."""

from typing import NamedTuple


class Learning(NamedTuple):
    """This is a bidder's self-play."""

    steps: int
    auctions: int
    """Each step learns from this many random deals."""
    rate: float
    last_rate: float
    """Unless this is low, the bidder learns to answer its own noise, and a challenger can beat it."""
    freaks: float = 0.1
    """It adds this many deals with a freak hand for each random deal."""

    def find_rate(self, step: int) -> float:
        """The rate rises over the first twentieth of the steps, and then falls geometrically."""
        fall = (self.last_rate / self.rate) ** (step / self.steps)
        return self.rate * min(20 * (step + 1) / self.steps, fall)


class Training(NamedTuple):
    """This is a challenger's work against a bidder who stays fixed."""

    steps: int
    auctions: int
    rate: float
    """This is the highest learning rate."""

    def find_rate(self, step: int) -> float:
        """The rate rises over the first twentieth of the steps, and falls to a tenth by the last."""
        return self.rate * min(20 * (step + 1) / self.steps, 1 - 0.9 * step / self.steps)


class Effort(NamedTuple):
    learning: Learning
    challenging: Training
    test_auctions: int
    """The challenger's gain is measured on up to this many auctions in each seat."""
    exploring: Training | None = None
    """This is a second challenger's search for traps, which takes hundreds of steps to find any."""


EFFORTS = {
    "trial": Effort(Learning(3, 128, 1e-4, 1e-5), Training(2, 128, 1e-3), 600),
    "quick": Effort(Learning(60, 1024, 1e-3, 1e-4), Training(80, 1536, 3e-3), 20_000),
    "thorough": Effort(
        Learning(1400, 1024, 2e-3, 6e-5), Training(800, 2048, 3e-3), 300_000, Training(700, 512, 3e-3)
    ),
}
SHIPPED = Effort(
    Learning(2200, 1024, 4e-3, 6e-5), Training(1100, 3072, 3e-3), 300_000, Training(1000, 512, 3e-3)
)
"""This trains the shipped bidders from nothing, and gives their challenger more work than that."""
SPOT_CHECK = EFFORTS["quick"]._replace(challenging=Training(14, 1536, 3e-3))
"""The shipped bidders have met that long challenger, so a quick run trains only this one against them."""
