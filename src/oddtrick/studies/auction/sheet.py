"""Adding up a score sheet of real games, exactly."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from oddtrick.bridge.rubber import RunningScore
from oddtrick.bridge.schemes import Scheme
from oddtrick.config.formula import Points
from oddtrick.formats.score_sheets import ScoreSheet


class Totals(NamedTuple):
    points: dict[str, Points]
    games: Counter[str]
    rubbers: Counter[str]
    unfinished: RunningScore[str] | None
    """This is how the last rubber stands, if the scheme has them. It has earned no bonus for the rubber."""


def add_up(sheet: ScoreSheet, scheme: Scheme) -> Totals:
    pay, rubber = cache(scheme.pay), scheme.rubber
    totals = Totals(
        dict.fromkeys(sheet.players, 0), Counter(), Counter(), RunningScore(rubber) if rubber else None
    )
    for game in sheet.games:
        if game.outcome and game.declarer:
            place, first = game.outcome.place, game.declarer
            own, other = pay("declarer", game.honours[0])[place], pay("defender", game.honours[1])[place]
            if rubber and totals.unfinished:
                wins_game, wins_rubber = totals.unfinished.enter(first, place)
                own += wins_game * rubber.game_bonus + wins_rubber * rubber.rubber_bonus
                totals.games[first] += wins_game
                totals.rubbers[first] += wins_rubber
        else:
            (own, other), first = scheme.thrown_in, game.dealer or ""
        for player in sheet.players:
            totals.points[player] += own if player == first else other
    return totals
