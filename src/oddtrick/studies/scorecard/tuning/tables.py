"""The result tables of sweeps and searches."""

from collections.abc import Sequence

import polars as pl

from oddtrick.stats.frames import make_table
from oddtrick.studies.scorecard.tuning.search import Outcome, judge
from oddtrick.studies.scorecard.tuning.stated_aims import StatedAim
from oddtrick.studies.scorecard.tuning.trials import Trial, read_trials, tabulate_trials

STAGES = SEARCH, BEFORE, WINNER = "search", "before", "winner"


def tabulate_search(outcome: Outcome, aims: Sequence[StatedAim]) -> pl.DataFrame:
    def tabulate(stage: str, trials: list[Trial]) -> pl.DataFrame:
        verdicts = [judge(trial, aims).get(measure) for trial in trials for measure in trial.rows]
        return tabulate_trials(trials).with_columns(
            stage=pl.lit(stage), verdict=pl.Series(verdicts, dtype=pl.String)
        )

    parts = map(tabulate, STAGES, (outcome.trials, [outcome.before], [outcome.winner]))
    bounds = make_table(
        {"measure": it.measure, "aim_low": float(it.low), "aim_high": float(it.high)} for it in aims
    )
    finite = bounds.with_columns(
        pl.when(pl.col(end).is_finite()).then(end).alias(end) for end in ("aim_low", "aim_high")
    )
    return pl.concat(parts, how="diagonal").join(finite, on="measure", how="left", maintain_order="left")


def read_search(table: pl.DataFrame) -> Outcome:
    tried, [before], [winner] = (read_trials(table.filter(stage=stage)) for stage in STAGES)
    return Outcome(tried, before, winner)
