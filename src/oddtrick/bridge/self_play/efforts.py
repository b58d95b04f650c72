"""How much work goes into learning and challenging. It is counted in steps, never by the clock."""

from typing import NamedTuple


class Learning(NamedTuple):
    """This is a bidder's self-play."""

    steps: int
    auctions: int
    """Each step learns from this many random deals."""
    rate: float
    last_rate: float
    last_step_size: float
    """A value is fitted to this share of the way from the magnet's to what was won."""
    step_size: float = 1
    averaged: float = 0.2
    """The finished bidder has the mean weights of this last share of the steps."""
    freaks: float = 0.15
    """It adds this many deals with a freak hand for each random deal."""

    def find_rate(self, step: int) -> float:
        """The rate rises over the first twentieth of the steps, and then falls geometrically.

        Even a short training starts slowly, since a new optimiser's first moves can wreck a good bidder.
        """
        rise = min(20 * (step + 1) / self.steps, ((step + 1) / 6) ** 2)
        return self.rate * min(rise, (self.last_rate / self.rate) ** (step / self.steps))

    def find_step_size(self, step: int) -> float:
        return self.step_size * (self.last_step_size / self.step_size) ** (step / self.steps)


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
    settling: Learning | None = None
    """After learning, the bidder goes on in small steps, so that its mean is over many."""


_SETTLING = Learning(900, 1024, 4e-4, 1e-4, 0.07, step_size=0.12, averaged=0.5)
EFFORTS = {
    "trial": Effort(Learning(3, 128, 1e-4, 1e-5, 1), Training(2, 128, 1e-3), 600),
    "quick": Effort(Learning(60, 1024, 2e-3, 1e-3, 0.2, averaged=0.5), Training(160, 768, 1e-2), 20_000),
    "thorough": Effort(
        Learning(900, 1024, 1.5e-3, 2e-4, 0.1),
        Training(900, 2048, 3e-3),
        300_000,
        Training(700, 512, 3e-3),
        _SETTLING,
    ),
}
SHIPPED = Effort(
    Learning(1500, 1024, 2e-3, 2e-4, 0.1),
    Training(1100, 3072, 3e-3),
    300_000,
    Training(1000, 512, 3e-3),
    _SETTLING,
)
"""This trains the shipped bidders from nothing, and gives their challenger more work than that."""
SPOT_CHECK = EFFORTS["quick"]._replace(challenging=Training(14, 1536, 3e-4))
"""The shipped bidders have met that long challenger, so a quick run trains only this one against them."""
