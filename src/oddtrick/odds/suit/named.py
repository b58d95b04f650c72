"""Named and spelled-out lines, and how known length elsewhere moves the choice between two."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from oddtrick.cards.notation import name_rank
from oddtrick.errors import InputError, quote
from oddtrick.odds.holdings import parse_holding
from oddtrick.odds.percent import format_points
from oddtrick.odds.splits import DEFENDERS, EAST, WEST, Vacant
from oddtrick.odds.suit.combination import NORTH, SOUTH, Cards, Combination
from oddtrick.odds.suit.line import FROM_THE_TOP, LOW, Play, always, remove_cards
from oddtrick.odds.suit.solver import PlayedLine, Solver
from oddtrick.words import count, join

STEPS = "cash A, lead K, finesse J, low to Q, run 10, duck from north"
_SERIES_KEPT = 4
_STEP = re.compile(
    r"(?P<verb>cash|lead|finesse|low to|run) (?:the )?(?P<card>\w+)|duck(?: from (?P<hand>north|south))?"
)


@dataclass(frozen=True)
class Flip:
    """With one defender's vacant places cut to any of `places`, `better` overtakes the other line."""

    tricks: int
    defender: int
    places: tuple[int, ...]
    better: str


def name_lines(solver: Solver, spelled_out: Mapping[str, str]) -> dict[str, PlayedLine]:
    """The user's lines. Short of two, also each standard line whose tricks differ from those before it."""
    lines = {
        name: solver.play(always(*parse_line(text, solver.combination)), is_rigid=True)
        for name, text in spelled_out.items()
    }
    for name, line in _list_standard_lines(solver) if len(lines) < 2 else ():
        if name not in lines and all(line.tricks != other.tricks for other in lines.values()):
            lines[name] = line
    return lines


def parse_line(text: str, combination: Combination) -> list[Play]:
    """One step for each round, with commas between."""
    plays: list[Play] = []
    for step in re.split(r"[,;] ?(?:then )?| then ", " ".join(text.lower().split())):
        found = _STEP.fullmatch(step.strip())
        if not found:
            raise InputError(
                f"{quote(step.strip())} in the line {quote(text)} is not a step. "
                f"Accepted, with commas: {STEPS}."
            )
        play = _read_step(found, combination)
        card = max(play.lead, play.third)
        if card != LOW and any(card in (earlier.lead, earlier.third) for earlier in plays):
            raise InputError(f"the line {quote(text)} plays the {name_rank(card)} twice.")
        if len(combination.hands[play.hand]) <= len(plays):
            raise InputError(f"the line {quote(text)} has no card left to lead for {quote(step.strip())}.")
        plays.append(play)
    return plays


def _read_step(step: re.Match[str], combination: Combination) -> Play:
    if not step["verb"]:
        shorter = min((SOUTH, NORTH), key=lambda hand: len(combination.hands[hand]) or combination.rounds + 1)
        return Play({"north": NORTH, "south": SOUTH, None: shorter}[step["hand"]], LOW)
    card = parse_holding(step["card"])
    for hand, holding in ((NORTH, combination.north), (SOUTH, combination.south)):
        if len(card) == 1 and card.ranks & holding.ranks:
            [rank] = card.ranks
            if step["verb"] in ("finesse", "low to"):
                return Play(1 - hand, LOW, rank, covers=True)
            return Play(hand, rank, covers=step["verb"] == "run")
    raise InputError(f"{quote(step[0])} needs one named card of {combination}.")


def _list_standard_lines(solver: Solver) -> Iterator[tuple[str, PlayedLine]]:
    levels = solver.positions.levels
    winning = len(solver.combination.groups)
    cashes: list[Play] = []
    while any(hands := _after(solver, cashes)):
        top = solver.referee.settle(solver.referee.start._replace(hands=hands), FROM_THE_TOP)
        if levels[top.lead] < winning:
            break
        cashes.append(top)
    yield "top cards", solver.play(always(*cashes), is_rigid=True)
    if finesses := _find_finesses(solver, [()]):
        yield "finesse", solver.play(always(*finesses))
    yield "drop", solver.play(())
    winners = [(Play(hand, cards[-1]),) for hand, cards in enumerate(solver.combination.hands) if cards]
    if finesses := _find_finesses(solver, [plays for plays in winners if levels[plays[0].lead] == winning]):
        yield "cash, then finesse", solver.play(always(*finesses))


def _find_finesses(solver: Solver, series: list[tuple[Play, ...]]) -> tuple[Play, ...]:
    """A holding may offer many. This adds them one at a time, and keeps the series that takes most tricks."""

    def weigh(plays: tuple[Play, ...]) -> int:
        return solver.weigh_line(always(*plays))

    tried: list[tuple[Play, ...]] = []
    while series := [(*plays, finesse) for plays in series for finesse in _list_finesses(solver, plays)]:
        series = sorted(series, key=weigh)[:_SERIES_KEPT]
        tried += series
    return min(tried, key=weigh, default=())


def _list_finesses(solver: Solver, earlier: Sequence[Play]) -> Iterator[Play]:
    """Leads towards a card, and cards run towards a higher one. Of equal cards, the highest."""
    hands, levels = _after(solver, earlier), solver.positions.levels
    for hand in (SOUTH, NORTH) if all(hands) else ():
        own, opposite = hands[hand], hands[1 - hand]
        towards = {levels[c]: Play(hand, LOW, c, covers=True) for c in opposite if levels[c] > levels[own[0]]}
        runs = {
            levels[c]: Play(hand, c, covers=True)
            for c in own
            if levels[opposite[0]] < levels[c] < levels[opposite[-1]]
        }
        for level, play in [*towards.items(), *runs.items()]:
            if 0 < level < len(solver.combination.groups):
                yield play


def _after(solver: Solver, plays: Sequence[Play]) -> tuple[Cards, Cards]:
    """Declarer's cards if second hand always plays low."""
    hands = solver.combination.hands
    for play in plays:
        own, opposite = hands[play.hand], hands[1 - play.hand]
        hands = remove_cards(hands, max(play.lead, own[0]), max((play.third, *opposite[:1])))
    return hands


def list_shortages(solver: Solver, defender: int) -> list[Vacant]:
    """The vacant places as one more of the defender's cards, then another, is placed in other suits."""
    now = solver.vacant
    places = range((now.west, now.east)[defender] - 1, -1, -1)
    fewer = (Vacant(left, now.east) if defender == WEST else Vacant(now.west, left) for left in places)
    return [vacant for vacant in fewer if vacant.total >= solver.combination.missing]


def find_flips(solver: Solver, lines: Mapping[str, PlayedLine], tricks: int) -> list[Flip]:
    """Where the first two lines change places. If they are level now, either may go ahead."""
    if len(lines) < 2:
        return []
    (first, first_line), (second, second_line), *_ = lines.items()

    def find_lead(vacant: Vacant) -> Fraction:
        return solver.find_chance(first_line, tricks, vacant) - solver.find_chance(
            second_line, tricks, vacant
        )

    flips = []
    for defender in (WEST, EAST):
        leads = {(v.west, v.east)[defender]: find_lead(v) for v in list_shortages(solver, defender)}
        for name, sign in ((first, 1), (second, -1)):
            places = tuple(places for places, lead in leads.items() if sign * lead > 0)
            if places and sign * find_lead(solver.vacant) <= 0:
                flips.append(Flip(tricks, defender, places, name))
    return flips


def list_contested_targets(lines: Mapping[str, PlayedLine], targets: Iterable[int]) -> list[int]:
    """Those that the first two lines do not reach on the very same layouts."""
    pair = [line.tricks for line in lines.values()][:2]
    return [
        tricks
        for tricks in targets
        if any(min(both) < tricks <= max(both) for both in zip(*pair, strict=True))
    ]


def describe_choice(solver: Solver, lines: Mapping[str, PlayedLine], tricks: int) -> str:
    """Which of the first two lines is better for the target, and what known length would change that."""
    chances = {name: solver.find_chance(line, tricks) for name, line in list(lines.items())[:2]}
    ahead, behind = sorted(chances, key=lambda name: -chances[name])
    if lead := chances[ahead] - chances[behind]:
        sentences = [f"For {count(tricks, 'trick')}, '{ahead}' beats '{behind}' by {format_points(lead)}."]
    else:
        sentences = [f"For {count(tricks, 'trick')}, '{ahead}' and '{behind}' are level."]
    now = solver.vacant.west, solver.vacant.east
    for flip in (flips := find_flips(solver, lines, tricks)):
        most, fewest = flip.places[0], flip.places[-1]
        is_run = len(flip.places) == most - fewest + 1 > 2
        places = f"{most} down to {fewest}" if is_run else join(list(map(str, flip.places)), "or")
        known = now[flip.defender] - most
        sentences.append(
            f"'{flip.better}' goes ahead once {known} more of {DEFENDERS[flip.defender]}'s cards "
            f"{'is' if known == 1 else 'are'} known to be in other suits (vacant places: "
            f"{DEFENDERS[flip.defender]} {places}, {DEFENDERS[1 - flip.defender]} {now[1 - flip.defender]})."
        )
    return " ".join(
        sentences if flips else [*sentences, "No known length in one defender's hand reverses that."]
    )
