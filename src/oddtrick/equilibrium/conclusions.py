"""Whether the fixed-table study's conclusions, and the paper's claims, hold when the players adapt."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import polars as pl

from oddtrick.equilibrium.rules import PLAYERS
from oddtrick.equilibrium.samples import EXACT, HELD_OUT
from oddtrick.equilibrium.tables import Key, Solved
from oddtrick.play.tricks import DOUBLE_DUMMY, FAST
from oddtrick.stats.claims import Claim, judge_side, leave_undecided
from oddtrick.stats.estimates import Summary
from oddtrick.stats.frames import Row, Tables, find_side, make_table, pick
from oddtrick.stats.reasons import NO_VARIATION, NOT_DEFINED

ANALYSIS = "Equilibrium"
SURVIVES, REVERSED, LOST = "survives", "reversed", "does not survive"
NOT_CONVERGED = "did not converge"


class Question(NamedTuple):
    """On which side of a mark a measure falls, and where the fixed-table study has the same measure."""

    measure: str
    table: str
    where: Row
    is_change: bool = False
    mark: float = 0
    player: str | None = None


QUESTIONS = (
    Question("total_points", "payoff_changes", {"measure": "total"}, is_change=True),
    Question("declarer_points", "payoff_changes", {"measure": "declarer"}, is_change=True),
    Question("defender_points", "payoff_changes", {"measure": "defender"}, is_change=True),
    Question("skewness", "moment_tests", {"unit": "player", "moment": "skewness"}, is_change=True),
    Question(
        "excess_kurtosis", "moment_tests", {"unit": "player", "moment": "excess_kurtosis"}, is_change=True
    ),
    Question("declarer_lead", "payoffs", {"measure": "lead"}),
    Question("seat_edge", "seats", {"dealer": "fixed", "seat": "N"}, player=PLAYERS[0]),
    Question("thrown_in", "auctions", {"measure": "thrown_in"}, mark=0.5),
    Question("doubled", "auctions", {"measure": "doubled"}, mark=0.5),
    Question("made", "auctions", {"measure": "made"}, mark=0.5),
)


def tabulate_survival(games: Mapping[Key, Solved], baseline: str, fixed: Tables) -> pl.DataFrame:
    """`fixed` holds the tables of the fixed-table study."""
    rows = []
    for question in QUESTIONS:
        for (scheme, objective, start), game in games.items():
            if question.is_change and scheme == baseline:
                continue
            table, other = (
                fixed[question.table],
                games[baseline, objective, start] if question.is_change else None,
            )
            before = pick(
                table, engine=FAST, **question.where, **{"scheme": scheme} if "scheme" in table else {}
            )
            after = game.estimate(question.measure, question.player, other)._asdict()
            has_converged = game.has_converged and (other is None or other.has_converged)
            rows.append(
                {"measure": question.measure, "scheme": scheme, "objective": objective, "start": start}
                | {"baseline": baseline if question.is_change else None, "mark": float(question.mark)}
                | {f"fixed_{field}": before[field] for field in ("estimate", "low", "high", "reason")}
                | {"fixed_side": find_side(before, question.mark) if _is_known(before) else None}
                | after
                | {"verdict": _judge(before, after, question.mark) if has_converged else NOT_CONVERGED}
            )
    return make_table(rows, ["baseline", "fixed_reason"]).cast({"fixed_side": pl.Int64})


def _is_known(row: Row) -> bool:
    return row["low"] is not None or row["reason"] == NO_VARIATION


def _judge(before: Row, after: Row, mark: float) -> str:
    if not (_is_known(before) and _is_known(after)):
        return NOT_DEFINED
    was, now = find_side(before, mark), find_side(after, mark)
    return SURVIVES if was == now else REVERSED if was == -now else LOST


def tabulate_claims(traditional: Solved, modified: Solved) -> pl.DataFrame:
    """The paper's two schemes, solved for its objective, as rows for the table of claims.

    The double-dummy rows play the same strategies on those deals.
    """
    samples = {FAST: HELD_OUT} | ({DOUBLE_DUMMY: EXACT} if EXACT in modified.measures["sample"] else {})
    return make_table(
        {"engine": engine, "analysis": ANALYSIS} | claim._asdict()
        for engine, sample in samples.items()
        for claim in _judge_claims(traditional, modified, sample)
    )


def _judge_claims(old: Solved, new: Solved, sample: str) -> Iterator[Claim]:
    def judge(claim: str, published: str, change: Summary, what: str) -> Claim:
        if old.has_converged and new.has_converged:
            return judge_side(claim, published, change._asdict(), what)
        return leave_undecided(claim, published, "the solver did not converge")

    yield judge(
        "In equilibrium, modified raises the bidder's payoff",
        "higher",
        new.estimate("declarer_payoff", baseline=old, sample=sample),
        "Declarer's points per deal under modified less traditional",
    )
    yield judge(
        "In equilibrium, modified lowers the defenders' payoff",
        "lower",
        old.estimate("defender_payoff", baseline=new, sample=sample),
        "A defender's points per deal under traditional less modified",
    )
    first, second, third = (old.estimate("type_information", player, new, sample) for player in PLAYERS)
    pooling = judge(
        "Modified moves bidding from separating to partly pooling",
        "more pooling",
        first,
        "What the opening call tells of the hand, in bits, under traditional less modified",
    )
    if pooling.estimate is not None:
        # The paper does not say whose call it means, and the seats need not agree.
        later = f" For the second and third players it is {second.estimate:.2f} and {third.estimate:.2f}."
        caution = " Another equilibrium may give another verdict."
        pooling = pooling._replace(reason=pooling.reason + later.replace("-", "−") + caution)
    yield pooling
