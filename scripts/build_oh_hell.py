"""Trains the Oh Hell players from nothing, and plays the shipped trials. See docs/oh-hell-player.md."""

import argparse
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from oddtrick.engines.oh_hell.network import save_networks
from oddtrick.engines.oh_hell.thumb import save_rule
from oddtrick.engines.oh_hell.training import train_players
from oddtrick.studies.config import Config
from oddtrick.studies.oh_hell.scorings import USUAL_SCORINGS, tabulate_scoring
from oddtrick.studies.oh_hell.shipped import SHIPPED_GAMES, save_shipped
from oddtrick.studies.oh_hell.trials import play_trials

PASSES = 400


def tabulate(formula: str, cards: int) -> np.ndarray:
    return np.array(tabulate_scoring(formula, cards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--trials", action="store_true", help="keep the players, and only play the trials again"
    )
    threadpool_limits(1)
    if not parser.parse_args().trials:
        scorings = [partial(tabulate, formula) for formula in USUAL_SCORINGS.values()]
        *_, (networks, rule) = tqdm(train_players(scorings, PASSES, seed=1), total=PASSES)
        save_networks(networks)
        save_rule(rule)
    config = Config()
    played = config.oh_hell.rules, config.oh_hell.scorings, config.seed
    save_shipped(play_trials(*played, range(SHIPPED_GAMES)), *played)


if __name__ == "__main__":
    main()
