"""A rule designer's questions: `compare`, `sweep` and `tune`.

They take the deals of an earlier run where it has the config's own, and otherwise make a quick run.
"""

import json
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.scoring import note_honours
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.store import find_bidder
from oddtrick.cards.columns import parse_hands, parse_seats
from oddtrick.config.checking import check_settings
from oddtrick.config.export import export_config, make_stamp, matches_stamp
from oddtrick.config.reading import ConfigFile
from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES
from oddtrick.engines.tricks import gather_tricks
from oddtrick.errors import InputError, quote
from oddtrick.pipeline.parquet import read_metadata, read_table
from oddtrick.pipeline.stamp import RULES_KEY
from oddtrick.studies.config import Config
from oddtrick.studies.scorecard import settings
from oddtrick.studies.scorecard.bidding import MAX_DEALS, Deals, Results, bid_fixed, measure_trained
from oddtrick.studies.scorecard.measures import tabulate_scorecard
from oddtrick.studies.scorecard.rows import FIXED, TRAINED
from oddtrick.studies.scorecard.tuning import samples, shipped
from oddtrick.studies.scorecard.tuning.running import run_task
from oddtrick.studies.scorecard.tuning.search import Outcome, confirm
from oddtrick.studies.scorecard.tuning.task import Task
from oddtrick.studies.scorecard.tuning.trials import Trial, Trials
from oddtrick.utils.words import count

QUICK_DEALS, CHECK_DEALS = 2000, 10_000
"""With no earlier run, at most this many deals are played for a quick answer, and for a search."""
_DEALT = ("seed", "deals.cards", "deals.conditions", "deals.files")
_UNREADABLE = (OSError, ValueError, LookupError, TypeError, pl.exceptions.PolarsError)
_log = logging.getLogger(__name__)


class Designer:
    def __init__(self, config: Config, out: Path | None = None) -> None:
        """`out` is the results folder of an earlier run."""
        try:
            if out is not None:
                next(out.iterdir(), None)
        except (OSError, ValueError):
            raise InputError(f"cannot read the results folder {quote(out)}") from None
        self.config, self.out = config, out or Path("results")
        self.origin = ""
        """This says where the latest deals came from."""

    def compare(self, bidders: str | None = None) -> pl.DataFrame:
        """Returns rows of the scorecard. By default they are the fixed bidders', or all that a run has."""
        config, kinds = self.config, {settings.FIXED: FIXED, settings.ADAPTING: TRAINED, None: None}
        if (kind := settings.name_bidders(bidders)) not in kinds:
            raise InputError(f"bidders must be fixed or adapting, not {quote(bidders)}")
        wanted = kinds[kind]
        if (stored := self._read_scorecard()) is not None and wanted in (None, *stored["bidders"]):
            self.origin = f"the run in {self.out}"
            return stored.filter(bidders=wanted) if wanted else stored
        schemes, bidding, length = (
            tabulate_schemes(config.auction.schemes),
            config.auction.bidding,
            config.scorecard.evening,
        )
        if wanted != TRAINED:
            results = self._find_results()
            return tabulate_scorecard(
                row for it in schemes.items() for row in results.measure(*it, FIXED, length)
            )
        deals, rows = self._find_deals(config.self_play.deals, is_quick=True), []
        for name, scheme in schemes.items():
            bidder = find_bidder(
                pay_margins(scheme, bidding.dealer_must_bid),
                config.self_play.training,
                announce=lambda name=name: _log.info("A bidder is adapting to %s.", quote(name)),  # type: ignore[misc]
            )
            rows += measure_trained(name, scheme, bidder, deals, bidding, length, config.seed)
        return tabulate_scorecard(rows)

    def plan_sweep(
        self, scheme: str, ranges: Mapping[str, Any], bidders: str, values: int | None = None
    ) -> Task:
        if len(ranges) not in range(1, settings.MAX_SWEPT + 1):
            raise InputError(f"a sweep takes one parameter or two, not {len(ranges)}")
        entry = {"scheme": scheme, "parameters": dict(ranges), "bidders": bidders}
        return Task.of(
            check_settings(settings.Sweep, ConfigFile("the sweep", entry, {})), self.config, values
        )

    def plan_search(
        self,
        scheme: str | None,
        ranges: Mapping[str, Any],
        aims: Sequence[str],
        bidders: str | None,
        trials: int | None,
    ) -> Task:
        """What is not given is taken from the config's last search of that scheme, or of any."""
        known = [it for it in self.config.tuning.searches.values() if scheme in (None, it.scheme)]
        if not (known or ranges):
            raise InputError(
                "name a scheme and a range for each parameter to tune, as in: modified penalty 10..100"
            )
        given = {
            "scheme": scheme,
            "parameters": dict(ranges),
            "aims": list(aims),
            "bidders": bidders,
            "trials": trials,
        }
        entry = (known[-1].model_dump(mode="json") if known else {}) | {
            key: it for key, it in given.items() if it
        }
        return Task.of(check_settings(settings.Search, ConfigFile("the search", entry, {})), self.config)

    def sweep(self, task: Task) -> list[Trial]:
        deals = self._find_results() if task.bidders == FIXED else self._find_trial_deals(task)
        with _show_progress(task) as advance:
            return run_task(task, Trials(task, deals, threads=2), advance)

    def search(self, task: Task) -> Outcome:
        wanted = samples.count_check_deals(task, self.config.self_play.deals)
        own = self._find_deals(wanted, is_quick=False)
        deals = samples.choose_trial_deals(task, None if task.has_random_deals else own)
        with _show_progress(task) as advance:
            tried = run_task(task, Trials(task, deals, threads=2), advance)
        return confirm(task, tried, Trials(task, samples.choose_check_deals(task, own), self.config.seed))

    def _find_trial_deals(self, task: Task) -> Deals:
        if wanted := samples.count_trial_deals(task):
            return self._find_deals(wanted, is_quick=True)
        self.origin = "those shipped"
        return shipped.load_deals()

    def _find_results(self) -> Results:
        """Returns how the fixed bidders' deals ended."""
        auction = self.config.auction
        contracts = self._read_first("contracts", DEFAULT_ENGINE, MAX_DEALS, auction.bidding)
        if contracts is not None and not auction.counts_honours:
            return Results.read(contracts)
        if contracts is not None and (cards := self._read_first("deals", "part", MAX_DEALS)) is not None:
            return Results.read(note_honours(contracts, parse_hands(cards)))
        return bid_fixed(self._find_deals(MAX_DEALS, is_quick=True), auction.bidding)

    def _find_deals(self, most: int, *, is_quick: bool) -> Deals:
        cards = self._read_first("deals", "part", most)
        if cards is not None and (tricks := self._read_first("tricks", DEFAULT_ENGINE, most)) is not None:
            return Deals(parse_hands(cards), parse_seats(cards["dealer"]), gather_tricks(tricks))
        given = self.config.deals
        if is_quick and given.count > QUICK_DEALS and not (given.files or given.cards or given.conditions):
            self.origin = "those shipped, since there is no earlier run of this config’s deals"
            return shipped.load_deals().take(slice(most))

        hands, dealers = self._deal(min(most, QUICK_DEALS if is_quick else CHECK_DEALS))
        if len(hands) > QUICK_DEALS:
            _log.info("Playing %s to check the answer on.", count(len(hands), "deal"))
        self.origin = "this config’s first"
        return Deals(hands, dealers, ENGINES[DEFAULT_ENGINE].count_tricks(hands))

    def _deal(self, most: int) -> tuple[Any, Any]:
        from oddtrick.studies.deals.plan import Plan

        source = Plan(self.config.deals, self.config.seed).source
        first = range(min(most, source.count))
        return np.array(source.list_hands(first), np.int64), parse_seats(
            pl.Series(source.list_dealers(first))
        )

    def _read_first(
        self, dataset: str, prefix: str, most: int, bidding: Bidding | None = None
    ) -> pl.DataFrame | None:
        """Returns a run's rows for the config's first deals, if it has them all and bid them alike."""
        if self.config.deals.files:  # a stamp has only their names
            return None
        wanted, parts = min(most, self.config.deals.count), []
        dealt = make_stamp(export_config(self.config), *_DEALT)
        with suppress(*_UNREADABLE):
            for file in sorted((self.out / "data" / dataset).glob(f"{prefix}-*.parquet")):
                stamp = json.loads(read_metadata(file)[RULES_KEY])
                if make_stamp(stamp, *_DEALT) != dealt or (
                    bidding and Bidding(**stamp["auction"]["bidding"]) != bidding
                ):
                    return None
                parts.append(read_table(file).filter(pl.col("deal_id") < wanted))
                if (rows := pl.concat(parts))["deal_id"].n_unique() == wanted:
                    self.origin = f"the run in {self.out}"
                    return rows
        return None

    def _read_scorecard(self) -> pl.DataFrame | None:
        path = self.out / "tables" / "scorecard.parquet"
        with suppress(*_UNREADABLE):
            stamp = json.loads(read_metadata(path)[RULES_KEY])
            if not self.config.deals.files and matches_stamp(export_config(self.config), stamp, Config):
                return read_table(path)
        return None


@contextmanager
def _show_progress(task: Task) -> Iterator[Callable[[], object]]:
    """The bar shows only on a terminal."""
    from tqdm import tqdm

    with tqdm(desc="Trying", total=task.size, unit=" schemes", disable=None, leave=False, delay=1) as bar:
        yield bar.update
