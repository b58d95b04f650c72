"""Made-up contracts, and their scorecards."""

from functools import cache

import numpy as np
import polars as pl

from oddtrick.bridge.results import THROWN_IN, list_results
from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.config.export import export_config
from oddtrick.studies.config import Config
from oddtrick.studies.scorecard.changes import Snapshot
from oddtrick.studies.scorecard.measures import count_contracts, measure_schemes
from oddtrick.studies.scorecard.rows import FIXED


def draw_contracts(deals, seed=0):
    """A tenth are thrown in, and the rest are low contracts with 5 to 11 tricks."""
    random = np.random.default_rng(seed)
    results = random.choice(_list_plausible(), deals)
    results[random.random(deals) < 0.1] = THROWN_IN
    speakers = pl.Series(["NEW"[deal % 3] for deal in range(deals)])
    return list_results()[results].with_columns(deal_id=np.arange(deals), first_speaker=speakers)


def take_snapshot(deals=300, seed=0, **auction):
    config = Config(seed=seed, deals={"count": deals}, auction=auction)
    schemes = tabulate_schemes(config.auction.schemes)
    counts = dict.fromkeys(schemes, count_contracts(draw_contracts(deals, seed)))
    return Snapshot(settings=export_config(config), rows=measure_schemes(counts, schemes, FIXED))


def set_penalty(points, **more):
    return {"down": {"defender": {"penalty": f"{points} * undertricks * multiplier"}}, **more}


@cache
def _list_plausible():
    is_plausible = (pl.col("level") < 3) & pl.col("tricks").is_between(5, 11)
    return list_results().with_row_index().filter(is_plausible)["index"].to_numpy()
