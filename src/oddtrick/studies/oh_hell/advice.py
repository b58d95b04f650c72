"""The strong player's view of one hand: the best bid, and what each bid is worth."""

from typing import Any

import numpy as np

from oddtrick.engines.oh_hell.player import StrongPlayer
from oddtrick.engines.oh_hell.rounds import NONE, Rounds, View
from oddtrick.engines.oh_hell.thumb import load_rule
from oddtrick.studies.oh_hell.question import Question
from oddtrick.studies.oh_hell.scorings import rewards_exact_bids, tabulate_scoring

_PLACES = 9
"""Scores are rounded before they are compared, so that a tie goes to the lower bid."""


def advise_bid(question: Question) -> dict[str, Any]:
    """A bid that the hook bars is left out of `bids`."""
    view = _make_view(question)
    scores = np.array(tabulate_scoring(question.formula, view.turn.cards))
    player, barred = StrongPlayer(scores, question.others_by_thumb), int(view.barred[0])
    bids = [
        {"bid": bid, "chance": float(chances[bid]), "score": float(chances @ scores[bid])}
        for bid, chances in player.judge_bids(view).items()
    ]
    return {
        "best": max(bids, key=lambda row: round(row["score"], _PLACES))["bid"],
        "bids": bids,
        "seat": len(question.bids) + 1,
        "barred": barred if barred >= 0 else None,
        "thumb": int(load_rule().bid(view)[0]),
        "is_exact": player.is_exact(view),
        "assumptions": _list_assumptions(question, player.is_exact(view)),
    }


def _make_view(question: Question) -> View:
    # Nobody is shown another's hand, so every seat can be given this one.
    turned = NONE if question.turned is None else question.turned
    rounds = Rounds(np.full((1, question.players), question.hand), np.array([turned]), question.hook)
    for bid in question.bids:
        rounds.move(np.array([bid]))
    return rounds.view()


def _list_assumptions(question: Question, is_exact: bool) -> list[str]:
    way = "by the rule of thumb" if question.others_by_thumb else "as well as this"
    assumptions = [f"A round scores {question.formula}.", f"The others are taken to bid {way}."]
    if is_exact:
        return [*assumptions, "With one card, the chances are exact."]
    assumptions.append(
        "The chances are a trained player's estimates, and take everyone to play the cards well."
    )
    if not rewards_exact_bids(question.formula, question.hand.bit_count()):
        assumptions.append(
            "Under this scoring a miss can pay as well as making the bid, but the estimates take everyone to "
            "play for their bid."
        )
    return assumptions
