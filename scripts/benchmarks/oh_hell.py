"""Oh Hell: how true the chances of `oh-hell bid` are, what the rule of thumb loses, and its time."""

import numpy as np
from threadpoolctl import threadpool_limits
from timing import ODDTRICK, time_command

from oddtrick.engines.oh_hell.limits import PLAYER_COUNTS
from oddtrick.engines.oh_hell.network import NetworkPlayer, load_networks
from oddtrick.engines.oh_hell.player import StrongPlayer
from oddtrick.engines.oh_hell.rounds import Floats, Rounds, Strategy, deal_rounds, share_table
from oddtrick.engines.oh_hell.thumb import load_rule
from oddtrick.site.text import summary
from oddtrick.stats.estimates import average
from oddtrick.studies.oh_hell.scorings import USUAL_SCORINGS, tabulate_scoring

ROUNDS = 1500
SIZES = [(3, 3), (3, 12), (4, 5), (4, 9), (5, 2), (5, 5), (6, 8), (7, 4)]
QUESTION = "oh-hell bid SA S9 HK D4 C2 --turned S4 --players 5 --seat 3 --bids 1 0"


def score(cards: int) -> Floats:
    return np.array(tabulate_scoring(USUAL_SCORINGS["ten plus bid"], cards))


def bid_by_thumb(strong: Strategy) -> Strategy:
    return lambda view: load_rule().bid(view) if view.turn.is_bidding else strong(view)


def deal(players: int, cards: int) -> Rounds:
    return Rounds(*deal_rounds(players, cards, True, 2, cards, range(ROUNDS)), hook=False)


def show(values: Floats, places: int) -> str:
    found = summary(average(values, np.ones(len(values), np.int64)).summarise()._asdict(), places)
    return found.replace("]{.interval}", "").replace("[", "")


def check_chances(others_by_thumb: bool, shift: int) -> tuple[Floats, Floats]:
    """One seat makes the best bid plus `shift`. Returns the chances that it was given, and what happened."""
    said, made = [], []
    for players, cards in SIZES:
        rounds, rows = deal(players, cards), np.arange(ROUNDS)
        player, seats = NetworkPlayer(score(cards), load_networks(), others_by_thumb), rows % players
        chances = np.zeros(ROUNDS)
        for seat in range(players):
            view = rounds.view()
            best = player(view)
            own = np.clip(best + shift, 0, cards)
            chances += (seats == seat) * player.judge(view, rows, own).chances[rows, own]
            rounds.move(np.where(seats == seat, own, load_rule().bid(view) if others_by_thumb else best))
        rounds.finish(player)
        said.append(chances)
        made.append((rounds.bids == rounds.won)[rows, seats])
    return np.concatenate(said), np.concatenate(made)


def print_calibration() -> None:
    for others_by_thumb in (False, True):
        said, made = map(
            np.concatenate, zip(*(check_chances(others_by_thumb, by) for by in (0, 1, -1)), strict=True)
        )
        print(f"Others bid {'by thumb' if others_by_thumb else 'their best'}: chance given, share made")
        for low in np.arange(0, 1, 0.2):
            band = (low <= said) & (said < low + 0.2)
            print(f"  {100 * said[band].mean():.1f}%  {show(100.0 * made[band], 1)}  of {band.sum():,} bids")


def print_thumb_losses() -> None:
    print("Points a round lost by bidding by the rule of thumb, from one card up to ten or the most")
    for players in PLAYER_COUNTS:
        losses = []
        for cards in range(1, min(10, 51 // players) + 1):
            strong, rows = StrongPlayer(score(cards)), np.arange(ROUNDS)
            tables = strong, share_table(strong, bid_by_thumb(strong), rows % players)
            played = (deal(players, cards).finish(table) for table in tables)
            best, thumb = (score(cards)[rounds.bids, rounds.won][rows, rows % players] for rounds in played)
            losses.append(best - thumb)
        print(f"  {players} players: {show(np.column_stack(losses), 2)}")


def main() -> None:
    threadpool_limits(1)
    print(f"{time_command(*ODDTRICK, *QUESTION.split()):5.2f} s  oddtrick {QUESTION}")
    print_calibration()
    print_thumb_losses()


if __name__ == "__main__":
    main()
