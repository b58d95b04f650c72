"""Times the suit solver on the holdings with up to 8 cards missing, in CPU seconds of one core.

Holdings count as one if they differ only by swaps of declarer's equals, or by turning the table round.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator

import scipy.optimize  # noqa: F401  (so that no one holding pays for the import)

from oddtrick.cards.holdings import Holding
from oddtrick.cards.splits import SUIT_LENGTH
from oddtrick.studies.odds.suit.combination import Combination
from oddtrick.studies.odds.suit.marked import count_losers
from oddtrick.studies.odds.suit.solver import Solver
from oddtrick.utils.garbage import collect_seldom

MOST_MISSING = 8


def list_suits(suit: str = "") -> Iterator[str]:
    """Yields who has each card from the 2 up: North, South or a defender."""
    if len(suit) < SUIT_LENGTH:
        for holder in "NSD":
            if not (suit + holder).endswith("SN") and (suit + holder).count("D") <= MOST_MISSING:
                yield from list_suits(suit + holder)
    elif suit <= "D".join("N" * run.count("S") + "S" * run.count("N") for run in suit.split("D")):
        yield suit


def time_holding(suit: str) -> tuple[float, float, str]:
    """Returns the time for every chance and the average, the time with the lines too, and the holding."""
    north, south = (frozenset(n for n, holder in enumerate(suit) if holder == hand) for hand in "NS")
    count_losers.cache_clear()  # so that no holding gains from those before it
    start = time.process_time()
    solver = Solver(Combination(Holding(north), Holding(south)))
    solver.find_losses()
    values = time.process_time() - start
    solver.solve()
    return values, time.process_time() - start, str(solver.combination)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--most", type=int, default=500, help="holdings for each number of groups; 70000 runs all"
    )
    most = parser.parse_args().most
    collect_seldom()
    by_groups = defaultdict(list)
    for suit in list_suits():
        by_groups[len(suit.replace("N", " ").replace("S", " ").split())].append(suit)
    everything = []
    print("Groups  Holdings  Run  Median ms: chances, with lines  Slowest s: chances, with lines")
    for groups, suits in sorted(by_groups.items()):
        timed = [time_holding(suit) for suit in random.Random(1).sample(suits, min(most, len(suits)))]
        values, lines, _ = zip(*timed, strict=True)
        medians = (f"{1000 * statistics.median(times):.1f}" for times in (values, lines))
        slowest = max(timed, key=lambda it: it[1])[2]
        print(
            groups,
            len(suits),
            len(timed),
            *medians,
            f"{max(values):.2f} {max(lines):.2f}",
            slowest,
            flush=True,
        )
        everything += random.Random(1).choices(timed, k=len(suits))
    values, lines, _ = zip(*everything, strict=True)
    print(f"Median of all {len(values):,}, each row weighted by its holdings:", end=" ")
    print(f"{1000 * statistics.median(values):.1f} ms, with lines {1000 * statistics.median(lines):.1f} ms")


if __name__ == "__main__":
    main()
