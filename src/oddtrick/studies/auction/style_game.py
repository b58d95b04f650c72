"""The 2x2 game: a conservative or aggressive bidder against a conservative or aggressive defence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from oddtrick.bridge.payoffs import OBJECTIVES, Objective
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.scoring import score_roles
from oddtrick.stats.bimatrix import Gains, find_dominant, find_equilibria
from oddtrick.stats.estimates import Estimate, average
from oddtrick.stats.frames import Row, find_side
from oddtrick.studies.auction.experiments import GAME_CELLS, STYLES, Cells

SIDES = ("bidder", "defence")


class StyleGame:
    """All four cells are played on the same deals, so the gains are paired."""

    def __init__(self, cells: Cells, scheme: Scheme, objective: Objective) -> None:
        paid = score_roles(scheme, cells.detailed, objective)
        self.payoffs = {
            (side, *styles): average(paid[:, cell, role], cells.counts)
            for role, side in enumerate(SIDES)
            for cell, styles in enumerate(GAME_CELLS)
        }

    def gain(self, side: str, against: str) -> Estimate:
        """Estimates what this side gains by turning aggressive."""
        conservative, aggressive = ((own, against) if side == "bidder" else (against, own) for own in STYLES)
        return self.payoffs[side, *aggressive] - self.payoffs[side, *conservative]

    def gains(self, side: str) -> Gains:
        return self.gain(side, STYLES[0]).value, self.gain(side, STYLES[1]).value

    def is_clear(self, side: str, against: str) -> bool:
        return find_side(self.gain(side, against).summarise()._asdict()) != 0


@dataclass(frozen=True)
class StyleGames:
    """Lists the game under each scheme and objective as rows of result tables."""

    cells: Cells
    schemes: Mapping[str, Scheme]

    def __iter__(self) -> Iterator[tuple[Row, StyleGame]]:
        for (name, scheme), objective in product(self.schemes.items(), OBJECTIVES):
            yield {"scheme": name, "objective": objective}, StyleGame(self.cells, scheme, objective)

    def list_payoffs(self) -> Iterator[Row]:
        for key, game in self:
            for (side, bidder, defence), payoff in game.payoffs.items():
                yield key | {
                    "bidder": bidder,
                    "defence": defence,
                    "side": side,
                    **payoff.summarise()._asdict(),
                }

    def list_gains(self) -> Iterator[Row]:
        for (key, game), side, against in product(self, SIDES, STYLES):
            yield key | {"side": side, "against": against, **game.gain(side, against).summarise()._asdict()}

    def list_dominance(self) -> Iterator[Row]:
        for (key, game), side in product(self, SIDES):
            dominant = find_dominant(game.gains(side))
            yield key | {
                "side": side,
                "dominant": dominant and STYLES[dominant[0]],
                "strict": bool(dominant and dominant[1]),
                "clear": all(game.is_clear(side, against) for against in STYLES),
            }

    def list_equilibria(self) -> Iterator[Row]:
        """Yields the Nash equilibria. One is `clear` if no gain that it rests on could be noise."""
        for key, game in self:
            for found in find_equilibria(game.gains("bidder"), game.gains("defence")):
                rests_on = [
                    (side, against)
                    for side, (low, high) in zip(SIDES, (found.column, found.row), strict=True)
                    for against, is_played in zip(STYLES, (low < 1, high > 0), strict=True)
                    if is_played
                ]
                yield key | {
                    "kind": found.kind,
                    "bidder_from": found.row[0],
                    "bidder_to": found.row[1],
                    "defence_from": found.column[0],
                    "defence_to": found.column[1],
                    "clear": all(game.is_clear(*gain) for gain in rests_on),
                }


def describe_equilibrium(row: Row) -> str:
    """Puts a row of `list_equilibria` into words."""

    def describe(side: str) -> str:
        low, high = row[f"{side}_from"], row[f"{side}_to"]
        if low == high and low in (0, 1):
            return f"{STYLES[int(low)]} {side}"
        if (low, high) == (0, 1):
            return f"any {side}"
        return f"{side} aggressive {low:.0%}{f' to {high:.0%}' if low < high else ''} of the time"

    return ", ".join(map(describe, SIDES))
