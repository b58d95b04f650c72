"""A score that runs across deals: trick points make a game, and games make a rubber."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Generic, TypeVar

from oddtrick.cards.deck import Seat
from oddtrick.config.fraction_column import Points

SITTING = 1000
"""In a run, the score starts afresh at each multiple of this many deals, so shards can be scored apart."""
MAX_GAMES = 10
Player = TypeVar("Player", bound=Hashable)


@dataclass(frozen=True)
class Rubber:
    trick_points: tuple[Points, ...]
    """These are what declarer scores below the line, by outcome."""
    game: Points
    games: int
    game_bonus: Points
    rubber_bonus: Points

    @property
    def game_worth(self) -> Points:
        """Returns what a game adds on average to its winner's expected margin, among equal players."""
        return self.game_bonus + self.rubber_bonus * value_game(self.games)

    def value_trick_points(self) -> list[Points]:
        """Returns what each outcome is worth to a bidder who cannot see the score: its share of a game."""
        per_point = Fraction(self.game_worth) / self.game
        return [per_point * (self.game if it > self.game else it * (it > 0)) for it in self.trick_points]


class RunningScore(Generic[Player]):
    """It keeps each player's part score and games, as the deals are entered in order."""

    def __init__(self, rubber: Rubber) -> None:
        self._rubber = rubber
        self.part_scores: dict[Player, Points] = {}
        self.games: dict[Player, int] = {}

    def enter(self, declarer: Player, outcome: int) -> tuple[bool, bool]:
        """Returns whether the outcome with this index wins declarer a game, and whether the rubber."""
        if not (points := self._rubber.trick_points[outcome]):
            return False, False
        self.part_scores[declarer] = self.part_scores.get(declarer, 0) + points
        if self.part_scores[declarer] < self._rubber.game:
            return False, False
        self.part_scores.clear()
        self.games[declarer] = self.games.get(declarer, 0) + 1
        if wins_rubber := self.games[declarer] == self._rubber.games:
            self.games.clear()
        return True, wins_rubber


@cache
def value_game(games: int) -> Fraction:
    """Returns the mean gain in a game's winner's expected margin, as a share of the rubber's bonus."""
    seats = range(len(Seat))

    def add_game(score: tuple[int, ...], winner: int) -> tuple[int, ...]:
        return tuple(won + (seat == winner) for seat, won in enumerate(score))

    @cache
    def expect_margin(score: tuple[int, ...], seat: int) -> Fraction:
        if games in score:
            return Fraction(1) if score[seat] == games else Fraction(-1, len(seats) - 1)
        return sum((expect_margin(add_game(score, it), seat) for it in seats), Fraction()) / len(seats)

    @cache
    def expect_rest(score: tuple[int, ...]) -> tuple[Fraction, Fraction]:
        """Returns the winners' gains still to come, and the games."""
        gains, played = Fraction(), Fraction()
        for winner in seats if games not in score else ():
            after = add_game(score, winner)
            gains += expect_margin(after, winner) - expect_margin(score, winner) + expect_rest(after)[0]
            played += 1 + expect_rest(after)[1]
        return gains / len(seats), played / len(seats)

    gains, played = expect_rest((0,) * len(seats))
    return gains / played
