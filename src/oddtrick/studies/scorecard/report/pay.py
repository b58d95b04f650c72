"""What a scheme pays, read from its table and put in a player's words."""

from itertools import chain

from oddtrick.bridge.honours import HOLDINGS
from oddtrick.bridge.outcomes import OUTCOMES, Outcome, parse_outcome, split_result
from oddtrick.bridge.payoffs import pay_outcomes
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.terms import ENDINGS, ROLES
from oddtrick.cards.deck import SUIT_SYMBOLS, Strain
from oddtrick.site import text
from oddtrick.studies.scorecard.changes import list_edits, list_formulas
from oddtrick.utils.words import count, join

MADE, OVERTRICK, DOWN = EXAMPLES = [parse_outcome("4S", result) for result in ("=", "+1", "-2")]
_GROUPS = {
    "trick_value": "the trick values",
    "thrown_in": "the score for a deal thrown in",
    "rubber": "the rules for games and rubbers",
}
_OTHERS = ("3NT=", "4H=", "4S+2", "6S=", "4Sx=", "4Sx-2")
_FAMILIAR = EXAMPLES + [parse_outcome(*split_result(result)) for result in _OTHERS]


def state_pay(scheme: Scheme) -> str:
    """Returns a clause such as `pays declarer 36 for making 4♠`."""
    return f"pays {_name_pay(scheme, MADE)} for {_name_outcome(MADE)}"


def describe_pay(scheme: Scheme) -> str:
    extra = f"With an overtrick it pays {_name_pay(scheme, OVERTRICK)}"
    if _pay(scheme, OVERTRICK) == _pay(scheme, MADE):
        extra = "An overtrick adds nothing"
    sentences = [f"{state_pay(scheme)}. {extra}, and going two down pays {_name_pay(scheme, DOWN)}."]
    if scheme.counts_honours:
        sentences.append("It also counts honours.")
    if rubber := scheme.rubber:
        bonus = f" and {text.plain(float(rubber.game_bonus))} more" * bool(rubber.game_bonus)
        sentences.append(
            f"Reaching {text.plain(float(rubber.game))} trick points wins a game{bonus}, and the first to "
            f"{count(rubber.games, 'game')} wins the rubber and {text.plain(float(rubber.rubber_bonus))}."
        )
    if any(scheme.thrown_in):
        dealer, others = (text.plain(float(points)) for points in scheme.thrown_in)
        sentences.append(f"A deal thrown in pays the dealer {dealer}, and each of the others {others}.")
    return " ".join(sentences)


def describe_difference(scheme: Scheme, baseline: Scheme, name: str) -> str:
    """Compares the two term by term on the example that shows the most, and names any other changes."""
    example = _find_example(scheme, baseline)
    if example is None:
        return f"It pays just what {text.name(name)} does{_name_exceptions(scheme, baseline)}."
    outcome = max([example, *EXAMPLES], key=lambda it: len(_compare_terms(scheme, baseline, it)))
    shown = _compare_terms(scheme, baseline, outcome)
    clauses = (
        f"{role} {ours} instead of {theirs} for “{text.escape(term)}”"
        for (role, term), (ours, theirs) in shown.items()
    )
    keys = [edit.key for edit in list_edits(list_formulas(baseline), list_formulas(scheme))]
    terms = dict.fromkeys(key.split(".", 2)[2] for key in keys if key.startswith(ENDINGS))
    old = {term.name: tuple(term.points) for term in baseline.terms}
    terms |= {it.name: None for it in scheme.terms if any(it.points) and old.get(it.name) != tuple(it.points)}
    rest = [words for group, words in _GROUPS.items() if any(key.startswith(group) for key in keys)]
    rest += [f"“{text.escape(it)}”" for it in terms if it not in {term for _, term in shown}]
    return (
        f"Here is the change from {text.name(name)}: for {_name_outcome(outcome)}, it pays {join(clauses)}."
        + f" It also changes {join(rest)}." * bool(rest)
    )


def _compare_terms(scheme: Scheme, rival: Scheme, outcome: Outcome) -> dict[tuple[str, str], list[str]]:
    """Returns what each scheme pays, for each role and term on which they differ."""
    paid = [
        {(term.role, term.name): points for term in it.terms if (points := term.points[outcome.place])}
        for it in (scheme, rival)
    ]
    return {
        (key[0].replace("defender", "each defender"), key[1]): [
            text.plain(float(it[key])) if key in it else "nothing" for it in paid
        ]
        for key in paid[0] | paid[1]
        if paid[0].get(key) != paid[1].get(key)
    }


def contrast_pay(scheme: Scheme, rival: Scheme, name: str) -> str:
    """Returns a clause such as `pays declarer 90 for making 4♠ where traditional pays 36`."""
    outcome = _find_example(scheme, rival)
    if outcome is None:
        return f"pays just what {text.name(name)} does{_name_exceptions(scheme, rival)}"
    ours, theirs = _pay(scheme, outcome), _pay(rival, outcome)
    role = next(role for role in ours if ours[role] != theirs[role])
    event = ("declarer " if outcome.is_made and role != "declarer" else "") + _name_outcome(outcome)
    return (
        f"pays {role} {text.plain(ours[role])} for {event} where {text.name(name)} pays "
        f"{text.plain(theirs[role])}"
    )


def _name_exceptions(scheme: Scheme, rival: Scheme) -> str:
    """Names what two schemes differ in, beyond what a contract pays."""
    ours, theirs = (
        {
            "honours": it.counts_honours and [it.pay(role, held) for role in ROLES for held in HOLDINGS],
            "games and rubbers": it.rubber,
            "a deal thrown in": it.thrown_in,
        }
        for it in (scheme, rival)
    )
    differing = [words for words in ours if ours[words] != theirs[words]]
    return f", but for {join(differing)}" * bool(differing)


def _find_example(scheme: Scheme, rival: Scheme) -> Outcome | None:
    """Returns an outcome that the two pay differently, a familiar one if there is any."""
    differing = (pay_outcomes(scheme) != pay_outcomes(rival))[:-1].any(axis=1)
    found = {outcome for outcome, differs in zip(OUTCOMES, differing, strict=True) if differs}
    rest = sorted(found, key=lambda it: (it.doubles, it.overtricks + it.undertricks, it))
    return next((outcome for outcome in chain(_FAMILIAR, rest) if outcome in found), None)


def _pay(scheme: Scheme, outcome: Outcome) -> dict[str, float]:
    declarer, defender = pay_outcomes(scheme)[OUTCOMES.index(outcome)]
    return {"declarer": declarer, "each defender": defender}


def _name_pay(scheme: Scheme, outcome: Outcome) -> str:
    return join(f"{role} {text.plain(it)}" for role, it in _pay(scheme, outcome).items() if it) or "nothing"


def _name_outcome(outcome: Outcome) -> str:
    strain = "NT" if outcome.strain == Strain.NT else text.suits(SUIT_SYMBOLS[outcome.strain])
    contract = f"{outcome.level}{strain}{('', ' doubled', ' redoubled')[outcome.doubles]}"
    if not outcome.is_made:
        return f"{contract} going {outcome.undertricks} down"
    return f"making {contract}" + f" with {count(outcome.overtricks, 'overtrick')}" * (outcome.overtricks > 0)
