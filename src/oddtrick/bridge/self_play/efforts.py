"""How much work goes into learning and challenging. It is counted in steps, never by the clock."""

from typing import NamedTuple


class Training(NamedTuple):
    steps: int
    auctions: int
    """Each step learns from this many random deals."""
    rate: float
    """This is the highest learning rate."""
    freaks: float = 0.1
    """The learner adds this many deals with a freak hand for each random deal."""

    def find_rate(self, step: int) -> float:
        """The rate rises over the first twentieth of the steps, and falls to a tenth by the last."""
        return self.rate * min(20 * (step + 1) / self.steps, 1 - 0.9 * step / self.steps)


class Effort(NamedTuple):
    learning: Training
    challenging: Training
    test_auctions: int
    """The challenger's gain is measured on up to this many auctions in each seat."""
    exploring: Training | None = None
    """This is a second challenger's search for traps, which takes hundreds of steps to find any."""


EFFORTS = {
    "trial": Effort(Training(3, 128, 1e-4), Training(2, 128, 1e-3), 600),
    "quick": Effort(Training(50, 1024, 1.5e-3), Training(14, 1536, 3e-3), 20_000),
    "thorough": Effort(
        Training(600, 1024, 2e-3), Training(600, 1536, 3e-3), 300_000, Training(600, 512, 3e-3)
    ),
}
SHIPPED = Effort(Training(1000, 1024, 3e-3), Training(1100, 3072, 3e-3), 300_000, Training(1000, 512, 3e-3))
"""This trains the shipped bidders from nothing, and gives their challenger more work than that."""
