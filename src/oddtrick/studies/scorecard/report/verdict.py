"""Which scheme makes the better game, and why, in a few sentences."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from oddtrick.bridge.schemes import Scheme
from oddtrick.site import text
from oddtrick.studies.scorecard.aims import AIMS, Standings
from oddtrick.studies.scorecard.report.pay import contrast_pay, state_pay
from oddtrick.studies.scorecard.report.wording import name_aims, state_fact
from oddtrick.studies.scorecard.rows import FIXED, SMALL_GAME, TRAINED
from oddtrick.utils.words import count, join

WHEN = {FIXED: "with fixed bidders", SMALL_GAME: "in the small game", TRAINED: "with trained bidders"}
_WHO = {
    FIXED: "with simple computer bidders who follow a fixed table",
    SMALL_GAME: "with simple computer bidders who adapt to the scoring",
    TRAINED: "with computer bidders trained for each scheme",
}
MAX_NAMED = 3


class Doubts(NamedTuple):
    unsettled: Sequence[str] = ()
    """Under these schemes the small game stopped short of an equilibrium."""
    rough: Sequence[str] = ()
    """The trained bidders of these schemes are too rough to trust."""
    seeds: Sequence[Standings] = ()
    """These are the standings of the later training seeds, for the schemes that have them."""


def choose_judge(columns: Sequence[Standings]) -> Standings:
    """Prefers the bidders who can best react to a scheme, if they have deals enough to judge."""
    return next((column for column in reversed(columns) if column.is_decisive), columns[0])


def write_answer(columns: Sequence[Standings], doubts: Doubts) -> str:
    judge = choose_judge(columns)
    (best, *others), leaders, when = judge.rank(), judge.find_leaders(), _WHO[judge.bidders].capitalize()
    if not judge.is_decisive:
        return f"{_explain_too_early(judge)} More deals would tell."
    caution = _list_caveats(columns, doubts)
    if not others:
        faults = [state_fact(judge.rows[best, aim]) for aim in judge.list_aims(best, "missed")[:2]]
        return (
            f"**{state_result(judge)} for a good game,** {_WHO[judge.bidders]}."
            + f" It falls short in that {join(faults)}." * bool(faults)
            + f" {caution} Add a second scheme to compare it with."
        )

    if len(leaders) > 1:
        return f"**{state_result(judge)}.** {when}, {_explain_tie(judge, leaders)} {caution}"

    rival = others[0]
    gains, losses = judge.list_advantages(best, rival), judge.list_advantages(rival, best)
    tally = f"{judge.count_met(best)} of our {len(AIMS)} aims, and {text.name(rival)} meets "
    tally += str(judge.count_met(rival) or "none")
    fact = state_fact(judge.rows[best, gains[0]], judge.rows[rival, gains[0]])
    but = f" But {text.name(rival)} wins on {name_aims(losses)}." * bool(losses)
    return f"**{state_result(judge)}.** {when}, {fact}. It meets {tally}.{but} {caution}"


def write_headline(
    columns: Sequence[Standings], schemes: Mapping[str, Scheme], baseline: str, doubts: Doubts
) -> str:
    """Returns short paragraphs: what a scheme pays, the verdict, and its caveats."""
    judge = choose_judge(columns)
    best, *others = judge.rank()
    is_clear = judge.is_decisive and len(judge.find_leaders()) == 1
    ours = best if is_clear else choose_challenger(schemes, baseline)
    pays, verdict = state_pay(schemes[ours]), f"**{state_result(judge)}**"
    if others:
        rival = others[0] if ours == baseline else baseline
        pays = contrast_pay(schemes[ours], schemes[rival], rival)
    opening = f"In three-player auction bridge, the {text.name(ours)} scheme {pays}."
    if not judge.is_decisive:
        return f"{opening}\n\n{verdict}."
    verdict += f" {_WHO[judge.bidders]}"
    if others and is_clear:
        aim = judge.list_advantages(best, rival)[0]
        verdict += f": {state_fact(judge.rows[best, aim], judge.rows[rival, aim])}"
    return f"{opening}\n\n{verdict}.\n\n{_list_caveats(columns, doubts)}"


def _list_caveats(columns: Sequence[Standings], doubts: Doubts) -> str:
    judge = choose_judge(columns)
    if judge.bidders == FIXED:
        return "Players who adapt to the scoring might find otherwise."
    if judge.bidders == TRAINED:
        caveats = [_compare_seeds(judge, doubts.seeds)]
        if doubts.rough:
            caveats.append(
                f"**The bidders for {name_schemes(doubts.rough)} are too rough to trust,** so this is "
                "provisional: set `self_play.effort` to `thorough`."
            )
    else:
        caveats = ["The bidders see only what type of hand they hold, which alone may explain this."]
        if doubts.unsettled:
            caveats.append(
                f"The bidding had not settled under {name_schemes(doubts.unsettled)}, so this is provisional."
            )
    fixed, *tied = columns[0].find_leaders()
    if not tied and judge.find_leaders() != [fixed]:
        caveats.append(f"With fixed bidders, {text.name(fixed)} does {_name_rank(judge)}.")
    return " ".join(caveats)


def _compare_seeds(judge: Standings, seeds: Sequence[Standings]) -> str:
    """A later seed has fewer deals, so it may leave open what the first one settles."""
    if not (complete := [seed for seed in seeds if set(seed.schemes) == set(judge.schemes)]):
        return "This rests on one training of the bidders."
    trainings = f"{('Two', 'Three')[len(complete) - 1]} separate trainings"
    if len(judge.schemes) == 1:
        is_split = any(list_disputed(judge, complete, aim) for aim in AIMS)
        return f"{trainings} {'do not agree' if is_split else 'do not contradict one another'}."
    leaders = [it.find_leaders() for it in (judge, *complete)]
    winners = {found[0] if len(found) == 1 else None for found in leaders}
    if len(winners) == 1:
        return f"{trainings} agree."
    if not set(judge.schemes).intersection(*leaders):
        return f"{trainings} do not agree on the winner."
    clear = sum(len(found) == 1 for found in leaders)
    winner = name_schemes(sorted(filter(None, winners)))
    return f"{trainings} do not all agree: {winner} clearly wins in only {clear}."


def list_disputed(judge: Standings, seeds: Sequence[Standings], aim: str) -> list[str]:
    """Returns the schemes that meet an aim with one training seed, and miss it with another."""
    return [
        scheme
        for scheme in judge.schemes
        if {"met", "missed"}
        <= {AIMS[aim].judge(it.rows[scheme, aim]) for it in (judge, *seeds) if scheme in it.schemes}
    ]


def choose_challenger(schemes: Iterable[str], baseline: str) -> str:
    """Returns the scheme that is last in the config, and so likely the designer's own, after the baseline."""
    return [baseline, *(name for name in schemes if name != baseline)][-1]


def state_result(judge: Standings) -> str:
    """Returns the verdict alone, without a full stop."""
    best, *others = judge.rank()
    if not judge.is_decisive:
        return "There are too few deals to judge by our aims"
    if not others:
        return f"The {text.name(best)} scheme meets {judge.count_met(best)} of our {len(AIMS)} aims"
    if len(judge.find_leaders()) > 1:
        return f"No scheme clearly makes the {_name_rank(judge)} game"
    return f"The {text.name(best)} scheme makes the {_name_rank(judge)} game"


def name_schemes(names: Sequence[str]) -> str:
    return join(map(text.name, names)) if len(names) <= MAX_NAMED else count(len(names), "scheme")


def _name_rank(judge: Standings) -> str:
    return "better" if len(judge.schemes) == 2 else "best"


def _explain_tie(judge: Standings, leaders: Sequence[str]) -> str:
    best, rival, *_ = leaders
    level = [name for name in leaders if judge.count_met(name) == judge.count_met(best)]
    met = f"{judge.count_met(best) or 'none'} of our {len(AIMS)} aims"
    tally = f"{name_schemes(level)} each meet {met}"
    if len(level) == 1:
        tally = (
            f"{text.name(best)} meets {met}, and {text.name(rival)} meets {judge.count_met(rival) or 'none'}"
        )
    gains, losses = judge.list_advantages(best, rival), judge.list_advantages(rival, best)
    if gains and losses:
        return (
            f"{tally}. The aims disagree: {text.name(best)} wins on {name_aims(gains)}, "
            f"and {text.name(rival)} on {name_aims(losses)}."
        )
    close = [aim for aim in AIMS if any(aim in judge.list_aims(name, "undecided") for name in leaders)]
    if close:
        return f"{tally}. These deals leave {name_aims(close)} too close to call."
    return f"{tally}, and the aims do not tell {text.name(best)} from {text.name(rival)}."


def _explain_too_early(judge: Standings) -> str:
    question = (
        f"which scheme makes the {_name_rank(judge)}" if judge.schemes[1:] else "if the scheme makes a good"
    )
    return f"**With only {count(judge.deals, 'deal')}, it is too early to say {question} game.**"
