"""The rule audit: incentives that a scheme's author is unlikely to have meant, each with an example."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from oddtrick.bridge.calls import BIDS, BOOK, LEVELS
from oddtrick.bridge.outcomes import DOUBLINGS, OUTCOMES, TRICK_COUNTS, Outcome
from oddtrick.bridge.payoffs import OBJECTIVES, Objective, pay_exactly
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.terms import ROLES, Role, Term
from oddtrick.cards.deck import Strain
from oddtrick.config.formula import Points
from oddtrick.utils.words import join

# Examples come from the first match, and players think in spades.
_STRAINS = sorted(Strain, key=lambda strain: strain != Strain.S)
_LEVELS = sorted(LEVELS, key=lambda level: abs(level - 4))
CHECKS = {
    "bid_invariant_bonus": "A bonus paid whatever was bid",
    "dominated_level": "A level that never pays to bid",
    "losing_level": "A level that loses on the hands that bid it",
    "free_double": "A double that cannot lose",
    "free_redouble": "A redouble that cannot lose",
    "costly_trick": "An extra trick that lowers the score",
    "sum": "Zero-sum or constant-sum",
}


class Finding(NamedTuple):
    """`objective` is None where it makes no difference. `detail` is plain text."""

    check: str
    objective: Objective | None
    flagged: bool
    detail: str


@cache
def audit_table(scheme: Scheme) -> tuple[Finding, ...]:
    """Runs the checks that need no deals."""
    return tuple(_run_checks(scheme))


def _run_checks(scheme: Scheme) -> Iterator[Finding]:
    yield _make_finding(
        "bid_invariant_bonus", None, " ".join(filter(None, map(explain_bid_invariance, scheme.terms)))
    )
    for objective in OBJECTIVES:
        pay = _Payoff(scheme, objective)
        yield _make_finding("dominated_level", objective, _explain_dominated_levels(pay))
        yield _make_finding("free_double", objective, _explain_free_call(pay, "defender", 1))
        yield _make_finding("free_redouble", objective, _explain_free_call(pay, "declarer", 2))
        yield _make_finding("costly_trick", objective, _explain_costly_trick(pay))
    yield Finding("sum", None, False, classify_sum(scheme)[1])


def _format(points: Points | float) -> str:
    return f"{float(points):,.6g}".replace("-", "−")


def name_levels(levels: Sequence[int]) -> str:
    return f"level{'s' * (len(levels) > 1)} {join(levels)}"


def explain_bid_invariance(term: Term) -> str | None:
    """Finds a count of tricks that earns the same at every level made, where a lower count earns nothing."""
    for strain, doubles in product(_STRAINS, DOUBLINGS):
        lower = None
        for tricks in TRICK_COUNTS[BOOK + 1 :]:
            made = [Outcome(level, strain, doubles, tricks) for level in range(1, tricks - BOOK + 1)]
            amounts = {term.points[outcome.place] for outcome in made}
            if amounts == {0}:
                lower = tricks
            elif lower and len(amounts) == 1:
                amount = amounts.pop()
                risk = " Bidding higher can only put it at risk." * (amount > 0 and term.role == "declarer")
                return (
                    f"'{term.name}' pays {_format(amount)} for {tricks} tricks, whether the bid was "
                    f"{made[0].contract} or {made[-1].contract}, and nothing for {lower}.{risk}"
                )
    return None


def classify_sum(scheme: Scheme) -> tuple[str, str]:
    """Returns `zero-sum`, `constant-sum` or `neither`, and a sentence that shows it."""
    totals = [
        declarer + 2 * defender for declarer, defender in zip(scheme.declarer, scheme.defender, strict=True)
    ]
    lowest, highest = min(totals), max(totals)
    if lowest == highest == 0:
        return "zero-sum", "Zero-sum: the three scores add up to 0 on every outcome."
    if lowest == highest:
        return (
            "constant-sum",
            f"Constant-sum: every contract awards {_format(highest)} in all, but a thrown-in deal 0.",
        )
    return "neither", (
        f"Neither: the three scores add up to {_format(lowest)} on {OUTCOMES[totals.index(lowest)]}, "
        f"and to {_format(highest)} on {OUTCOMES[totals.index(highest)]}."
    )


def find_break_even(scheme: Scheme, objective: Objective, bid: Outcome) -> tuple[str, Fraction | None]:
    """Says when a hand that either just makes `bid` or goes one down should bid it, not a level lower.

    The answer is `always`, `never`, or `above` or `below` the break-even chance, loss / (loss + gain).
    """
    pay = _Payoff(scheme, objective)
    lower = bid._replace(level=bid.level - 1)
    gain = pay(bid) - pay(lower)
    loss = pay(lower._replace(tricks=bid.tricks - 1)) - pay(bid._replace(tricks=bid.tricks - 1))
    if gain <= 0 <= loss:
        return "never", None
    if loss <= 0 <= gain:
        return "always", None
    return "above" if gain > 0 else "below", Fraction(loss, loss + gain)


def list_break_evens(scheme: Scheme) -> Iterator[dict[str, object]]:
    for objective, doubles, strain, level in product(OBJECTIVES, DOUBLINGS, Strain, LEVELS[1:]):
        bid = Outcome(level, strain, doubles, BOOK + level)
        pays, chance = find_break_even(scheme, objective, bid)
        yield {
            "objective": objective,
            "multiplier": bid.multiplier,
            "strain": strain.name,
            "level": level,
            "pays": pays,
            "exact": None if chance is None else str(chance),
            "chance": None if chance is None else float(chance),
        }


class _Payoff:
    def __init__(self, scheme: Scheme, objective: Objective) -> None:
        self.scheme, self.objective = scheme, objective

    def __call__(self, outcome: Outcome, role: Role = "declarer") -> Points:
        return pay_exactly(self.scheme, self.objective, outcome.place)[ROLES.index(role)]


def _make_finding(check: str, objective: Objective | None, detail: str | None) -> Finding:
    return Finding(check, objective, bool(detail), detail or "None found.")


def _name_role(role: Role) -> str:
    return "declarer" if role == "declarer" else "each defender"


def _explain_dominated_levels(pay: _Payoff) -> str | None:
    """Finds undoubled bids that a lower level of the strain weakly dominates, whatever the tricks."""
    found = []
    for strain, level in product(_STRAINS, LEVELS):
        for lower in reversed(range(1, level)):
            bids = [
                (Outcome(level, strain, 0, tricks), Outcome(lower, strain, 0, tricks))
                for tricks in TRICK_COUNTS
            ]
            if all(pay(high) <= pay(low) for high, low in bids):
                found.append(bids[BOOK + level])
                break
    if not found:
        return None
    levels, (high, low) = sorted({bid.level for bid, _ in found}), found[0]
    return (
        f"A lower bid always scores as much at {name_levels(levels)}. "
        f"With {high.tricks} tricks, {high.contract} gets {_format(pay(high))} and {low.contract} gets "
        f"{_format(pay(low))}, so only a rival's bid is a reason to go higher."
    )


def _explain_free_call(pay: _Payoff, role: Role, doubles: int) -> str | None:
    """Finds contracts on which the call never lowers its maker's payoff, and sometimes raises it."""
    found = []
    for level, strain in product(_LEVELS, _STRAINS):
        pairs = [
            (Outcome(level, strain, doubles, tricks), Outcome(level, strain, doubles - 1, tricks))
            for tricks in sorted(TRICK_COUNTS, key=lambda tricks: abs(tricks - BOOK - level))
        ]
        gains = [pay(after, role) - pay(before, role) for after, before in pairs]
        if min(gains) >= 0 and max(gains) > 0:
            found.append(next(pair for pair, gain in zip(pairs, gains, strict=True) if gain))
    if not found:
        return None
    after, before = found[0]
    return (
        f"It costs nothing on {len(found)} of the {len(BIDS)} contracts, whatever the tricks. "
        f"With {after.tricks} tricks, {_name_role(role)} gets {_format(pay(after, role))} from "
        f"{after.contract} and {_format(pay(before, role))} from {before.contract}."
    )


def _explain_costly_trick(pay: _Payoff) -> str | None:
    """Finds an outcome where one more trick for a side lowers that side's payoff."""
    for role, doubles, level, strain, tricks in product(
        ROLES, DOUBLINGS, _LEVELS, _STRAINS, TRICK_COUNTS[:-1]
    ):
        worse, better = Outcome(level, strain, doubles, tricks), Outcome(level, strain, doubles, tricks + 1)
        if role == "defender":
            worse, better = better, worse
        if pay(better, role) < pay(worse, role):
            return (
                f"{worse} pays {_name_role(role)} {_format(pay(worse, role))}, but {better} pays only "
                f"{_format(pay(better, role))}, so it pays to throw a trick away."
            )
    return None
