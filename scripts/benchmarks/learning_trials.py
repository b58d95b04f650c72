"""What the benchmarks of the learned bidders share: test deals, timing, and the scorecard's conclusions."""

import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import numpy as np

from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.results import THROWN_IN
from oddtrick.bridge.schemes import Scheme, tabulate_schemes
from oddtrick.bridge.self_play.challenges import Challenge
from oddtrick.bridge.self_play.matches import seat_bidders
from oddtrick.bridge.self_play.training_deals import PlayedDeals
from oddtrick.cards.shuffle import deal_hands
from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES
from oddtrick.stats.estimates import Summary
from oddtrick.studies.config import Config
from oddtrick.studies.scorecard.measures import BATCHES, Replicates, measure_schemes
from oddtrick.studies.scorecard.rows import DEAL_MEASURES

CONFIG = Config()
SCHEMES = tabulate_schemes(CONFIG.auction.schemes)
TEST_DEALS = 60_000
Result = TypeVar("Result")


@cache
def play_test_deals() -> PlayedDeals:
    """Returns the first deals of the default run, which no training sees."""
    deals = deal_hands(CONFIG.seed, 0, TEST_DEALS)
    return PlayedDeals(deals, ENGINES[DEFAULT_ENGINE].count_tricks(deals))


def time_cpu(work: Callable[..., Result], *arguments: object) -> tuple[Result, str]:
    started = time.process_time()
    return work(*arguments), f"{time.process_time() - started:.1f} s"


def show(summary: Summary, scale: float = 1, sign: str = "+") -> str:
    """Writes an estimate with the half-width of its 95% interval."""
    half_width = 0 if summary.high is None else summary.high - summary.estimate
    return f"{scale * summary.estimate:{sign}.2f} ± {scale * half_width:.2f}"


def show_shares(challenge: Challenge) -> list[str]:
    """Writes the gains as percentages of the mean absolute margin."""
    return [show(gain, 100 / challenge.mean_absolute_margin) for gain in challenge.gains]


def print_row(*cells: object) -> None:
    print("", *cells, "", sep=" | ", flush=True)


def measure_scorecard(bidder: Bidder, scheme: Scheme) -> dict[str, Replicates]:
    test = play_test_deals()
    results = seat_bidders([bidder] * 3, test.deals, 0).find_results(test.tricks)
    counts = np.zeros((BATCHES, THROWN_IN + 1))
    np.add.at(counts, (np.arange(len(results)) % BATCHES, results), 1)
    return {row.measure: row for row in measure_schemes({"": counts}, {"": scheme}, "")}


def compare_conclusions(pairs: list[tuple[dict[str, Replicates], dict[str, Replicates]]]) -> None:
    """Prints each measure's change within each pair, and whether all find the same direction, or none."""
    for name, measure in DEAL_MEASURES.items():
        changes = [new[name].subtract_paired(old[name]) for new, old in pairs]
        directions = {(change.low > 0) - (change.high < 0) for change in changes}
        shown = [show(change, 100 if measure.is_share else 1) for change in changes]
        print_row(name, *shown, "agree" if len(directions) == 1 else "DIFFER")
