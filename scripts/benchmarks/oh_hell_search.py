"""The Oh Hell player among OpenSpiel's ISMCTS players, at 1,000 simulations a move.

Each deal is played once with our player in each seat, so both sides hold every hand. OpenSpiel's game has the
hook and scores a point a trick. Both players are timed one move at a time.

In OpenSpiel 2.0.2 the search samples the others' hands only from the cards that they really hold, so it knows
which cards were not dealt. For a match on equal terms, run this with open-spiel 1.6.11.
"""

import argparse
import time
from collections import defaultdict
from importlib.metadata import version
from itertools import product

import numpy as np
import pyspiel
from threadpoolctl import threadpool_limits

from oddtrick.cards.deck import DECK, SUIT_WIDTH
from oddtrick.cards.notation import list_cards
from oddtrick.engines.oh_hell.player import StrongPlayer
from oddtrick.engines.oh_hell.rounds import Rounds, deal_rounds
from oddtrick.site.text import number
from oddtrick.stats.estimates import average
from oddtrick.studies.oh_hell.scorings import USUAL_SCORINGS, tabulate_scoring

SIMULATIONS = 1000
EXPLORATION = 10
"""UCT's constant has the scale of the rewards, and this is the bonus for an exact bid."""
DEALS = {(3, 3): 120, (3, 5): 240, (3, 8): 240, (4, 3): 120, (4, 5): 72, (4, 8): 45}
"""These are by players and cards. Larger rounds take far longer."""
ACTIONS = {card: card % SUIT_WIDTH * 4 + card // SUIT_WIDTH for card in DECK}
CARDS = {action: card for card, action in ACTIONS.items()}


def start_round(rounds: Rounds) -> pyspiel.State:
    game = pyspiel.load_game("oh_hell", {"players": rounds.players, "num_tricks_fixed": rounds.cards})
    state, hands = game.new_initial_state(), map(list_cards, rounds.dealt[0].tolist())
    dealt = [card for turn in zip(*hands, strict=True) for card in turn]
    for action in [rounds.cards, rounds.players - 1, *map(ACTIONS.get, [*dealt, rounds.turned[0]])]:
        state.apply_action(action)
    return state


def knows_the_undealt_cards() -> bool:
    """Tells whether the hands that the search samples hold only cards that were really dealt."""
    state = start_round(Rounds(*deal_rounds(3, 3, True, 2, 0, range(1)), hook=True))
    samples = (state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(0, 1)) for _ in range(100))
    return all(sorted(sample.history()) == sorted(state.history()) for sample in samples)


def play_round(rounds: Rounds, ours: StrongPlayer, seat: int, bot: pyspiel.Bot, times: dict) -> list[float]:
    state = start_round(rounds)
    while not state.is_terminal():
        view, is_ours = rounds.view(), state.current_player() == seat
        start = time.process_time()
        chosen = int(ours(view)[0]) if is_ours else bot.step(state)
        times[is_ours].append(time.process_time() - start)
        if view.turn.is_bidding:
            move = chosen if is_ours else chosen - len(DECK)
        else:
            move = chosen if is_ours else CARDS[chosen]
        state.apply_action(move + len(DECK) if view.turn.is_bidding else ACTIONS[move])
        rounds.move(np.array([move]))
    return state.returns()


def compare(players: int, cards: int, deals: int) -> None:
    ours = StrongPlayer(np.array(tabulate_scoring(USUAL_SCORINGS["point a trick"], cards)))
    rollouts, by_visits = pyspiel.RandomRolloutEvaluator(1, 1), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(1, rollouts, EXPLORATION, SIMULATIONS, -1, by_visits, False, False)
    batch = Rounds(*deal_rounds(players, cards, True, 3, 0, range(2000)), hook=True)
    Rounds(batch.dealt[:1], batch.turned[:1], hook=True).finish(ours)  # this fills its tables
    start = time.process_time()
    batch.finish(ours)
    batched = (time.process_time() - start) / batch.dealt.size / (cards + 1)

    times: dict[bool, list[float]] = defaultdict(list)
    points = np.zeros((deals, players, players))
    for index, seat in product(range(deals), range(players)):
        deal = deal_rounds(players, cards, True, 2, 0, range(index, index + 1))
        points[index, seat] = np.roll(play_round(Rounds(*deal, hook=True), ours, seat, bot, times), -seat)
    own, theirs = points[..., 0], points[..., 1:].mean(axis=2)
    gain = average(own - theirs, np.ones(deals, np.int64)).summarise(min_size=2)
    searching, judging = np.mean(times[False]), np.mean(times[True])
    print(
        f"| {players} | {cards} | {deals} | {own.mean():.1f} | {theirs.mean():.1f} | "
        f"{number(gain.estimate, 1)} ({number(gain.low, 1)} to {number(gain.high, 1)}) "
        f"| {1e3 * judging:.2f} | {1e3 * searching:.0f} | {searching / judging:.0f} | {1e3 * batched:.3f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="play only this share of the deals")
    share = parser.parse_args().share
    threadpool_limits(1)
    knows = "knows" if knows_the_undealt_cards() else "does not know"
    print(f"OpenSpiel {version('open-spiel')}, whose search {knows} which cards were not dealt")
    print("| Players | Cards | Deals | Ours | ISMCTS | Gain | Ours, ms | ISMCTS, ms | Ratio | Batched, ms |")
    for (players, cards), deals in DEALS.items():
        compare(players, cards, round(share * deals))


if __name__ == "__main__":
    main()
