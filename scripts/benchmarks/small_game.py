"""Checks the learner and the challenger against the small game, where the exact answers are known.

Whatever is solved or trained uses the training deals, and every figure is from the test deals.
"""

from functools import cache

import numpy as np
from learning_trials import CONFIG, SCHEMES, play_test_deals, print_row, show, show_shares

from oddtrick.bridge.auctions import NO_CALL, Auctions, Integers
from oddtrick.bridge.bidders import Bidder
from oddtrick.bridge.calls import CALL_NAMES, PASS
from oddtrick.bridge.hcp_bidder import HcpBidder
from oddtrick.bridge.payoffs import normalise_payoffs, pay_outcomes, pay_players
from oddtrick.bridge.self_play.bidder import Appraisal, LearnedBidder
from oddtrick.bridge.self_play.challenges import measure_gains, train_challenger
from oddtrick.bridge.self_play.efforts import SHIPPED, Learning
from oddtrick.bridge.self_play.learning import learn
from oddtrick.bridge.self_play.matches import compare_bidders
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.bridge.self_play.training_deals import load_training_deals
from oddtrick.cards.deck import Seat
from oddtrick.solvers.best_response import find_best_response
from oddtrick.solvers.game import Floats, Profile, normalise
from oddtrick.stats.estimates import Estimate, average
from oddtrick.studies.equilibrium.auction_game import build_game, grow_auction, name_auctions
from oddtrick.studies.equilibrium.auction_solver import solve_auction
from oddtrick.studies.equilibrium.bidder import ProfileBidder
from oddtrick.studies.equilibrium.chances import Counts, count_deals, count_sample
from oddtrick.studies.equilibrium.hand_types import find_bands, find_shapes
from oddtrick.studies.equilibrium.play_out import Contracts
from oddtrick.studies.equilibrium.settings import SHAPES

SETTINGS, BIDDING = CONFIG.equilibrium, CONFIG.auction.bidding
TYPES, TREE = SETTINGS.game.types, grow_auction(SETTINGS.game.turns, SETTINGS.game.top_level)
TRAINING = load_training_deals()
LEARNING = Learning(400, 1024, 3e-3, 2e-4, 0.1, freaks=0)
ROUGH_LEARNING = Learning(15, 512, 3e-3, 6e-4, 1, freaks=0)
BATCHES = 30


def find_types(hands: Integers) -> Integers:
    return find_bands(hands, TYPES, BIDDING) * len(SHAPES[TYPES.shape]) + find_shapes(hands, TYPES, BIDDING)


EXAMPLES = TRAINING.deals[np.unique(find_types(TRAINING.deals[:, 0]), return_index=True)[1], 0]
"""This has one hand of each type."""


class OneTurnBidder(LearnedBidder):
    """As in the small game, it may bid only at its first turn."""

    def appraise(self, deals: Integers, auctions: Auctions) -> Appraisal:
        appraisal = super().appraise(deals, auctions)
        appraisal.values[:PASS, (auctions.calls != NO_CALL).sum(axis=1) >= len(Seat)] = -np.inf
        return appraisal


class SmallGameBidder(OneTurnBidder):
    """It knows only its type, too: it takes every hand of a type for the same one."""

    def appraise(self, deals: Integers, auctions: Auctions) -> Appraisal:
        hands = EXAMPLES[find_types(deals[np.arange(len(deals)), auctions.standing.turn])]
        return super().appraise(np.tile(hands[:, None], len(Seat)), auctions)


@cache
def count_training_deals() -> Counts:
    return count_deals(*TRAINING, TYPES, BIDDING)


@cache
def count_test_deals() -> list[Counts]:
    deals, tricks = play_test_deals()
    return [count_deals(deals[n::BATCHES], tricks[n::BATCHES], TYPES, BIDDING) for n in range(BATCHES)]


@cache
def solve_exactly(name: str) -> Profile:
    tables = pay_outcomes(SCHEMES[name]), normalise_payoffs(SCHEMES[name], "margin")
    limits = SETTINGS.solver, SETTINGS.iterations, SETTINGS.target_percent
    return solve_auction(TREE, count_training_deals(), *tables, *limits, CONFIG.seed, 0)[0]


@cache
def replay_tree() -> Auctions:
    """Returns the auction at each decision node."""
    names = name_auctions(TREE)
    calls = [list(map(CALL_NAMES.index, names[node].split())) for node in TREE.decision_nodes]
    padded = np.full((len(calls), max(map(len, calls))), NO_CALL, np.int8)
    for row, made in zip(padded, calls, strict=True):
        row[: len(made)] = made
    states = np.zeros(len(calls), np.int64)
    for length in range(1, padded.shape[1] + 1):
        rows = np.flatnonzero((padded != NO_CALL).sum(axis=1) == length)
        states[rows] = Auctions.replay(0 * rows, padded[rows, :length]).states
    return Auctions(0 * states, padded, states)


def tabulate_bidder(bidder: Bidder) -> Profile:
    auctions, weights = replay_tree(), np.ones((len(TREE), TYPES.count))
    rows = np.searchsorted(TREE.decision_nodes, TREE.parent[1:])
    for held, hand in enumerate(EXAMPLES):
        chances = bidder.choose_calls(np.full((len(auctions.states), len(Seat)), hand), auctions)
        weights[1:, held] = chances[rows, TREE.action[1:]]
    return normalise(TREE, weights)


def expect_payoffs(profile: Profile, name: str) -> tuple[Floats, float]:
    """Returns the exact margins by batch of test deals and seat, and the mean absolute margin."""
    contracts, paid = Contracts(TREE, profile), pay_players(pay_outcomes(SCHEMES[name], "margin"))
    chances = np.array(
        [contracts.expect_results(counts) / count_sample(counts) for counts in count_test_deals()]
    )
    return chances @ paid, float((chances @ np.abs(paid)).mean())


def average_seats(values: Floats) -> list[Estimate]:
    return [average(column, np.ones(len(column), np.int64)) for column in values.T]


def expect_gains(profile: Profile, responses: list[Profile], name: str) -> list[Estimate]:
    """Returns what each seat gains by taking its own part of its response."""
    movers = TREE.mover[TREE.parent][:, None]
    paid = [
        expect_payoffs(np.where(movers == seat, responses[seat], profile), name)[0][:, seat] for seat in Seat
    ]
    return average_seats(np.column_stack(paid) - expect_payoffs(profile, name)[0])


def expect_best_gains(profile: Profile, name: str) -> list[Estimate]:
    game = build_game(TREE, count_training_deals(), pay_outcomes(SCHEMES[name], "margin"))
    return expect_gains(profile, [find_best_response(game, profile, seat) for seat in range(len(Seat))], name)


def print_estimates(title: str, estimates: list[Estimate], scale: float = 1) -> None:
    print_row(title, *(show(estimate.summarise(), scale) for estimate in estimates))


def learn_small_game(name: str, learning: Learning) -> LearnedBidder:
    random = np.random.default_rng(0)
    return learn(SmallGameBidder.draw(pay_margins(SCHEMES[name]), random), learning, TRAINING, random)


def check_learner(name: str) -> None:
    learned = tabulate_bidder(learn_small_game(name, LEARNING).astype(np.float32))
    for title, profile in [("exact solver", solve_exactly(name)), ("learner", learned)]:
        paid, size = expect_payoffs(profile, name)
        print_estimates(f"{title}'s margins, {size:.1f} in mean size", average_seats(paid))
    print_estimates(
        "best response's gain against the learner, %", expect_best_gains(learned, name), 100 / size
    )


def check_challenger(name: str) -> None:
    """The flawed strategy is a barely trained learner, from which the challenger starts as usual."""
    flawed = learn_small_game(name, ROUGH_LEARNING).astype(np.float32)
    challenger = train_challenger(flawed, flawed, SHIPPED, TRAINING, np.random.default_rng(0))
    profile = tabulate_bidder(flawed)
    best, found = (
        expect_best_gains(profile, name),
        expect_gains(profile, [tabulate_bidder(challenger)] * 3, name),
    )
    print_estimates("best response's gain against a flawed strategy", best)
    print_estimates("challenger's share of it, %", [a / b for a, b in zip(found, best, strict=True)], 100)


def play_matches(name: str) -> None:
    shipped, test = find_shipped(pay_margins(SCHEMES[name])).astype(np.float32), play_test_deals()
    one_turn = OneTurnBidder(shipped.payoffs, shipped.tricks_network, shipped.value_network)
    solved = ProfileBidder(TREE, solve_exactly(name), TYPES, BIDDING)
    for title, player, opponents in [
        ("against the HCP table", shipped, HcpBidder(BIDDING)),
        ("against the small game", shipped, solved),
        ("with one turn, against the small game", one_turn, solved),
    ]:
        usual, gains = compare_bidders(player, opponents, shipped.payoffs, test, 0)
        print_estimates(f"shipped bidder's margin {title}", average_seats(usual + gains))
    challenger = train_challenger(solved, one_turn, SHIPPED, TRAINING, np.random.default_rng(0))
    found = measure_gains(challenger, solved, shipped.payoffs, test, len(test.deals), 0)
    print_row("challenger's gain with one turn, against the small game", *map(show, found.gains))
    print_row("the same, %", *show_shares(found))


if __name__ == "__main__":
    for scheme in SCHEMES:
        print(f"{scheme}: first, second and third to speak")
        play_matches(scheme)
        check_learner(scheme)
        check_challenger(scheme)
