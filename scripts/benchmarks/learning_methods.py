"""Races two methods of self-play, each turning the bidder for `traditional` into one for `modified`."""

from dataclasses import dataclass, replace

import numpy as np
from learning_trials import SCHEMES, play_test_deals, print_row, show, time_cpu
from threadpoolctl import threadpool_limits

from oddtrick.bridge.auctions import Auctions, Integers
from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.challenger import Challenger
from oddtrick.bridge.self_play.challenges import improve
from oddtrick.bridge.self_play.efforts import EFFORTS, Training
from oddtrick.bridge.self_play.learning import learn
from oddtrick.bridge.self_play.matches import compare_bidders
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.policy_gradient import SHARPNESS
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.bridge.self_play.training_deals import load_training_deals
from oddtrick.solvers.network import Array
from oddtrick.stats.estimates import average


@dataclass(frozen=True)
class Softmax:
    challenger: Challenger

    def choose_calls(self, deals: Integers, auctions: Auctions) -> Array:
        logits = SHARPNESS * self.challenger.rank_calls(deals, auctions).logits
        odds = np.exp(logits - logits.max(axis=0))
        return (odds / odds.sum(axis=0)).T


def iterate_policy(start: LearnedBidder) -> LearnedBidder:
    return learn(start, EFFORTS["quick"].learning, load_training_deals(), np.random.default_rng(0))


def climb_gradient(start: LearnedBidder) -> Challenger:
    """This is the policy gradient with an entropy bonus, against copies of its own softmax."""
    player, training, random = Challenger.follow(start), Training(150, 1536, 1.5e-3), np.random.default_rng(0)
    return improve(player, training, Softmax(player), load_training_deals(), random)


def main() -> None:
    threadpool_limits(1)
    before, after = (find_shipped(pay_margins(scheme)).astype(np.float32) for scheme in SCHEMES.values())
    start, test = replace(before, payoffs=after.payoffs), play_test_deals()
    print("Method, CPU, and points a deal gained in the place of the shipped bidder")
    for title, method in [("soft policy iteration", iterate_policy), ("policy gradient", climb_gradient)]:
        player, seconds = time_cpu(method, start)
        gains = compare_bidders(player, after, after.payoffs, test, 0)[1].mean(axis=1)
        print_row(title, seconds, show(average(gains, np.ones(len(gains), np.int64)).summarise()))


if __name__ == "__main__":
    main()
