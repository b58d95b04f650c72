"""Trains the shipped bidders from nothing: three for each default scheme. See docs/learner.md."""

import argparse
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.self_play.bidder import LearnedBidder
from oddtrick.bridge.self_play.efforts import SHIPPED
from oddtrick.bridge.self_play.freak_deals import play_freak_deals
from oddtrick.bridge.self_play.learning import train
from oddtrick.bridge.self_play.payoffs import Payoffs, pay_margins
from oddtrick.bridge.self_play.shipped import BIDDERS, SEEDS, save_shipped
from oddtrick.bridge.self_play.training_deals import play_training_deals
from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES
from oddtrick.studies.config import Config


def train_bidder(payoffs: Payoffs, seed: int) -> LearnedBidder:
    random = np.random.default_rng(seed)
    return train(LearnedBidder.draw(payoffs, random), SHIPPED, seed, random)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=1, help="it changes no result")
    parser.add_argument("--deals", action="store_true", help="play the training deals again first")
    args = parser.parse_args()

    if args.deals:
        for play in (play_training_deals, play_freak_deals):
            play(lambda deals: ENGINES[DEFAULT_ENGINE].count_tricks(deals, args.cores))
    with ProcessPoolExecutor(args.cores) as pool:
        trainings = {
            name: pool.map(train_bidder, [pay_margins(scheme)] * SEEDS, range(SEEDS))
            for name, scheme in tabulate_schemes(Config().auction.schemes).items()
        }
        save_shipped({name: list(bidders) for name, bidders in trainings.items()})
    print(f"Wrote {BIDDERS}")


if __name__ == "__main__":
    main()
