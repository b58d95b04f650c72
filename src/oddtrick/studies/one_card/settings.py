"""These models read the `one_card` section of the config."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from oddtrick.config.fields import Settings, list_one, number, whole

PLAYER_COUNTS = range(2, 9)
MAX_ROUNDS = 10**8
Points = Annotated[float, number(-(10**6), 10**6)]


def _check_counts(counts: tuple[int, ...]) -> tuple[int, ...]:
    if not counts or len(set(counts)) < len(counts):
        raise ValueError("must list at least one count, and none twice")
    return counts


class Rules(Settings):
    bonus: Points = 10
    """Points for an exact bid."""
    trick: Points = 1
    """Points more for the trick, when it was bid and won."""
    miss: Points = 0
    """Points for a bid that was wrong."""
    hook: bool = False
    """Whether the last bidder is barred from making the bids add up to the one trick."""

    @property
    def scores(self) -> list[list[Fraction]]:
        """Returns the points by bid and tricks."""
        bonus, trick, miss = (Fraction(repr(points)) for points in (self.bonus, self.trick, self.miss))
        return [[bonus, miss], [miss, bonus + trick]]


class OneCardSettings(Settings):
    """The one-card round of Oh Hell, also called To Hell and Back."""

    players: Annotated[
        tuple[Annotated[int, whole(PLAYER_COUNTS[0], PLAYER_COUNTS[-1])], ...],
        BeforeValidator(list_one),
        AfterValidator(_check_counts),
    ] = (5,)
    """The table sizes to simulate, from 2 to 8. The report works through the first."""
    rounds: Annotated[int, whole(1, MAX_ROUNDS)] = 100_000
    """How many rounds to simulate at each table size, up to 100 million."""
    rules: Rules = Field(default_factory=Rules)
    """How a round is bid and scored."""


SECTIONS = {"one_card": OneCardSettings}
