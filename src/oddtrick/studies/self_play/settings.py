"""The `self_play` section of the config."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from oddtrick.bridge.self_play.efforts import EFFORTS
from oddtrick.config.fields import Settings, one_of, whole

OFF, TRIAL, QUICK, THOROUGH = "off", "trial", "quick", "thorough"
SHIPPED = "shipped"
MAX_SEEDS = 3
CHECKED_DEALS = {TRIAL: 500, QUICK: 5000, THOROUGH: 100_000}
"""The matches and the later seeds use at most this many of the run's deals."""


class Seconds(NamedTuple):
    """These forecast a run's time, for one scheme."""

    adapting: float
    challenging: float


SECONDS = {TRIAL: Seconds(1, 0.5), QUICK: Seconds(12, 6), THOROUGH: Seconds(360, 370)}


def _spell_off(given: object) -> object:
    """YAML 1.1, which Snakemake reads, takes a bare `off` for false."""
    return OFF if str(given).lower() == "false" else given


class SelfPlaySettings(Settings):
    """Trained bidders, who see their own 13 cards, may bid as often as is legal, and play for margin."""

    effort: Annotated[str, one_of("auto", OFF, *EFFORTS), BeforeValidator(_spell_off)] = "auto"
    """How long a bidder adapts to a changed scheme, and a challenger trains against it: `quick` (about 15
    seconds a scheme), `thorough` (about 10 minutes), or `trial` (a few steps, too rough to trust). `off`
    leaves them out of the run. `auto` is `quick`, or `off` if `equilibrium.enabled` is false."""
    seeds: Annotated[int | Literal["auto"], whole(1, MAX_SEEDS, "auto")] = "auto"
    """How many separately trained bidders each scheme gets, to see whether they agree. `auto` takes all three
    where they are shipped, and adapts one for any other scheme."""
    deals: Annotated[int, whole(1, 10**6)] = 20_000
    """They bid at most this many of the first deals, up to a million."""

    @property
    def training(self) -> str:
        """Returns the effort that a bidder is adapted with, which a query needs even if the run has none."""
        return self.effort if self.effort in EFFORTS else QUICK

    def is_run(self, solves_equilibria: bool) -> bool:
        return solves_equilibria if self.effort == "auto" else self.effort != OFF

    def count_seeds(self, is_shipped: bool) -> int:
        return (MAX_SEEDS if is_shipped else 1) if self.seeds == "auto" else self.seeds


SECTIONS = {"self_play": SelfPlaySettings}
