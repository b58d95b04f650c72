"""A scoring is a formula of `bid`, `tricks` and `cards`. The players read only its table."""

from functools import lru_cache
from itertools import product

from oddtrick.config.formula import Formula, Rows
from oddtrick.config.formula_hints import find_ambiguity
from oddtrick.config.fraction_column import FractionColumn
from oddtrick.engines.oh_hell.limits import MAX_CARDS
from oddtrick.errors import InputError

VARIABLES = ("bid", "tricks", "cards")
MAX_POINTS = 10**6
USUAL_SCORINGS = {
    "ten plus bid": "10 + bid if tricks == bid else 0",
    "point a trick": "tricks + (10 if tricks == bid else 0)",
    "squares": "10 + bid ** 2 if tricks == bid else -(tricks - bid) ** 2",
    "wizard": "20 + 10 * bid if tricks == bid else -10 * abs(tricks - bid)",
}


def check_scoring(formula: str) -> None:
    """Refuses a formula that fails in a round of any size."""
    if formula not in USUAL_SCORINGS.values():
        if problem := find_ambiguity(formula):
            raise InputError(problem)
        for cards in range(1, MAX_CARDS + 1):
            tabulate_scoring(formula, cards)


@lru_cache(maxsize=256)
def tabulate_scoring(formula: str, cards: int) -> tuple[tuple[float, ...], ...]:
    """Returns the points by bid and tricks."""
    counts = range(cards + 1)
    cases = list(product(counts, counts, [cards]))
    columns = dict(zip(VARIABLES, map(FractionColumn.of, zip(*cases, strict=True)), strict=True))
    points = Formula(formula, VARIABLES).evaluate_rows(Rows(columns, range(len(cases))))
    if points.exceeds(MAX_POINTS):
        raise InputError(f"pays or costs more than {MAX_POINTS:,} points in a round")
    return tuple(tuple(float(points.read(bid * len(counts) + tricks)) for tricks in counts) for bid in counts)


def rewards_exact_bids(formula: str, cards: int) -> bool:
    """Tells whether making a bid always pays more than missing it by one, as the strong player expects."""
    table = tabulate_scoring(formula, cards)
    return all(
        table[bid][bid + 1] < table[bid][bid] and table[bid + 1][bid] < table[bid + 1][bid + 1]
        for bid in range(cards)
    )
