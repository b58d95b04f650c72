"""The settings of a bidding policy. `hcp_bidder.py` bids by them."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from oddtrick.bridge.calls import LEVELS
from oddtrick.cards.deck import Seat
from oddtrick.config.fields import Settings, one_of, whole

MAX_HCP = 200
Threshold = Annotated[int | Literal["never"], whole(0, MAX_HCP, "never")]


def _check_table(table: tuple[int, ...]) -> tuple[int, ...]:
    if not 1 <= len(table) <= len(LEVELS) or list(table) != sorted(table):
        raise ValueError(f"must list 1 to {len(LEVELS)} counts, from level 1 up, that never fall")
    return table


class HonourPoints(Settings):
    A: Annotated[int, whole(0, 10)] = 4
    """Points for an ace."""
    K: Annotated[int, whole(0, 10)] = 3
    """Points for a king."""
    Q: Annotated[int, whole(0, 10)] = 2
    """Points for a queen."""
    J: Annotated[int, whole(0, 10)] = 1
    """Points for a jack."""
    T: Annotated[int, whole(0, 10)] = 0
    """Points for a ten."""


class NoTrumpShape(Settings):
    shortest: Annotated[int, whole(0, 13)] = 2
    """No suit is shorter than this."""
    longest: Annotated[int, whole(0, 13)] = 4
    """No suit is longer than this."""

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.shortest > self.longest:
            raise ValueError(f"shortest ({self.shortest}) is more than longest ({self.longest})")
        return self


class Bidding(Settings):
    level_hcp: Annotated[tuple[Annotated[int, whole(0, MAX_HCP)], ...], AfterValidator(_check_table)] = (
        10, 13, 16, 19, 22, 25, 28,
    )  # fmt: skip
    """The high-card points (HCP) that levels 1 to 7 need. A shorter list leaves out the top levels."""
    extra_levels: Annotated[int, whole(0, 6)] = 0
    """How many levels the winning bid is raised by, up to level 7."""
    double_hcp: Threshold = 23
    """The defenders double with this many HCP between them, or `never`."""
    redouble_hcp: Threshold = "never"
    """A doubled bidder redoubles with this many HCP, or `never`."""
    first_speaker: Annotated[str, one_of("dealer", *Seat.__members__)] = "dealer"
    """Who speaks first: the `dealer`, who rotates, or always `N`, `E` or `W`."""
    dealer_must_bid: bool = False
    """Whether whoever speaks first is barred from passing, so that no deal is thrown in. It binds every kind
    of bidder."""
    no_trump: NoTrumpShape = Field(default_factory=NoTrumpShape)
    """The shapes that bid no trump. Any other bids its longest suit, the higher on a tie."""
    hcp: HonourPoints = Field(default_factory=HonourPoints)
    """How high-card points are counted."""


class Aggression(Settings):
    extra_levels: Annotated[int, whole(0, 6)] = 1
    """How many levels higher than `bidding` the aggressive bidder goes."""
    double_hcp: Threshold = 17
    """The aggressive defenders double with this many HCP between them."""
