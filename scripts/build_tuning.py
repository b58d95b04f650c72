"""Runs the default config's sweep and search again, and ships their trials and the winner's bidder."""

import argparse
import shutil

import numpy as np
import polars as pl

from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.store import ADAPTED, find_bidder, name_adapted
from oddtrick.cards.shuffle import deal_hands
from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES
from oddtrick.studies.config import Config
from oddtrick.studies.scorecard.tuning import shipped
from oddtrick.studies.scorecard.tuning.running import sweep
from oddtrick.studies.scorecard.tuning.search import rank, search
from oddtrick.studies.scorecard.tuning.task import Task
from oddtrick.studies.scorecard.tuning.trials import Trials, tabulate_trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", action="store_true", help="play the deals of the trials again first")
    if parser.parse_args().deals:
        hands = deal_hands(shipped.SEED, 0, shipped.COUNT)
        np.savez_compressed(shipped.DEALS, hands=hands, tricks=ENGINES[DEFAULT_ENGINE].count_tricks(hands))

    shutil.rmtree(ADAPTED, ignore_errors=True)
    ADAPTED.mkdir()
    config, tables = Config(), []
    for entry in (*config.tuning.sweeps.values(), *config.tuning.searches.values()):
        task = Task.of(entry, config)
        found = (search if task.trials else sweep)(task, Trials(task, shipped.load_deals()))
        tables.append(tabulate_trials(found).with_columns(key=pl.lit(task.key)))
        if task.trials:
            payoffs = pay_margins(task.tabulate(rank(task, found)[0].point))
            raw = find_bidder(payoffs, task.effort).to_bytes()
            (ADAPTED / name_adapted(payoffs, task.effort)).write_bytes(raw)
    pl.concat(tables, how="diagonal").write_parquet(shipped.TRIALS)
    print(f"Wrote {shipped.TRIALS} and {ADAPTED}")


if __name__ == "__main__":
    main()
