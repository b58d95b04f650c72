"""What the trials show. A game is the independent unit, and differences are paired by their deals."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
import polars as pl

from oddtrick.engines.oh_hell.rounds import Floats, Ints
from oddtrick.stats import evenings
from oddtrick.stats.estimates import Estimate, average, estimate_variance
from oddtrick.stats.frames import Row, make_table
from oddtrick.studies.oh_hell.games import find_seats
from oddtrick.studies.oh_hell.scorings import tabulate_scoring
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.studies.oh_hell.trials import (
    ALL_STRONG,
    BASE,
    ONE_BY_THUMB,
    ONE_CASUAL,
    ONE_STRONG,
    OTHER_HOOK,
    name_trial,
)

NO_GAIN = "the strong player does not clearly gain"


class Outcomes(NamedTuple):
    """Each array is by game, round, and seat or player."""

    bids: Ints
    tricks: Ints
    points: Floats

    @property
    def made(self) -> Floats:
        return (self.bids == self.tricks).astype(float)


class Trials:
    def __init__(self, frame: pl.DataFrame, rules: Rules, scorings: Mapping[str, str]) -> None:
        self._frame, self.rules, self.scorings = frame, rules, scorings
        self.chosen = rules.choose_scoring(scorings)

    @cached_property
    def sizes(self) -> dict[int | None, Ints]:
        """Returns the indices of the rounds of each size, and under None, all of them."""
        rounds = np.array(self.rules.rounds)
        sizes = [None, *sorted(set(self.rules.rounds))]
        return {cards: np.flatnonzero((rounds == cards) | (cards is None)) for cards in sizes}

    def by_seat(self, trial: str, scoring: str) -> Outcomes:
        shape = len(self._frame), len(self.rules.rounds), self.rules.players
        bids, tricks = np.divmod(self._frame[name_trial(trial, scoring)].to_numpy().reshape(shape), BASE)
        points = np.empty(shape)
        for index, cards in enumerate(self.rules.rounds):
            scores = np.array(tabulate_scoring(self.scorings[scoring], cards))
            points[:, index] = scores[bids[:, index], tricks[:, index]]
        return Outcomes(bids, tricks, points)

    def by_player(self, trial: str, scoring: str) -> Outcomes:
        """The first column is the player who is the odd one out, in the trials that have one."""
        players = self._frame["game_id"].to_numpy()[:, None, None] + np.arange(self.rules.players)
        seats = find_seats(players, self.sizes[None][:, None], self.rules.players)
        return Outcomes._make(np.take_along_axis(each, seats, 2) for each in self.by_seat(trial, scoring))


def tabulate_trials(trials: Trials) -> dict[str, pl.DataFrame]:
    scorings = {scoring: _measure_scoring(trials, scoring) for scoring in trials.scorings}
    gaps = [
        {"scoring": one, "baseline": other} | _summarise(measure, estimate - scorings[other][measure])
        for one, other in permutations(scorings, 2)
        for measure, estimate in scorings[one].items()
    ]
    values = make_table(
        {"scoring": scoring} | _summarise(*item)
        for scoring, found in scorings.items()
        for item in found.items()
    )
    return {
        "oh_hell_hook": make_table(_measure_hook(trials)),
        "oh_hell_skill": make_table(_measure_skill(trials)),
        "oh_hell_thumb": make_table(_measure_thumb(trials)),
        "oh_hell_scorings": values,
        "oh_hell_scoring_gaps": make_table(gaps) if gaps else values.clear().with_columns(baseline="scoring"),
    }


def _measure_hook(trials: Trials) -> Iterator[Row]:
    free, hooked = (trials.by_seat(trial, trials.chosen) for trial in (ALL_STRONG, OTHER_HOOK))
    if trials.rules.hook:
        free, hooked = hooked, free
    losses = free.points - hooked.points
    adds_up = free.bids.sum(axis=2) == trials.rules.rounds
    for cards, rounds in trials.sizes.items():
        found = {
            "dealer_loss": _mean(losses[:, rounds, -1]),
            "others_loss": _mean(losses[:, rounds, :-1]),
            "dealer_points": _mean(free.points[:, rounds, -1]),
            "bids_add_up": _mean(adds_up[:, rounds]).within(0, 1),
        }
        yield from ({"cards": cards} | _summarise(*item) for item in found.items())


def _measure_skill(trials: Trials) -> Iterator[Row]:
    mixed, strong = (trials.by_player(trial, trials.chosen) for trial in (ONE_STRONG, ALL_STRONG))
    margins, made, all_made = (
        mixed.points[..., 0] - mixed.points[..., 1:].mean(axis=2),
        mixed.made,
        strong.made,
    )
    for cards, rounds in trials.sizes.items():
        margin, counts = _mean(margins[:, rounds]), np.ones(len(margins), np.int64)
        luck = estimate_variance(margins[:, rounds], counts).sqrt()
        found = {
            "margin": margin,
            "luck": luck,
            "margin_to_luck": margin / luck,
            "strong_made": _mean(made[:, rounds, 0]).within(0, 1),
            "casual_made": _mean(made[:, rounds, 1:]).within(0, 1),
            "all_strong_made": _mean(all_made[:, rounds]).within(0, 1),
        }
        yield from ({"cards": cards} | _summarise(*item) for item in found.items())


def _measure_thumb(trials: Trials) -> Iterator[Row]:
    strong, thumb, casual = (
        trials.by_player(trial, trials.chosen) for trial in (ALL_STRONG, ONE_BY_THUMB, ONE_CASUAL)
    )
    for cards, rounds in trials.sizes.items():
        at = slice(None), rounds, 0
        found = {
            "bidding_loss": _mean(strong.points[at] - thumb.points[at]),
            "casual_loss": _mean(strong.points[at] - casual.points[at]),
            "strong_points": _mean(strong.points[:, rounds]),
            "same_bid": _mean(strong.bids[at] == thumb.bids[at]).within(0, 1),
        }
        yield from ({"cards": cards} | _summarise(*item) for item in found.items())


def _measure_scoring(trials: Trials, scoring: str) -> dict[str, Estimate]:
    mixed, equal = (trials.by_player(trial, scoring) for trial in (ONE_STRONG, ALL_STRONG))
    return {
        "strong_wins": _mean(evenings.share_wins(mixed.points)[:, 0]).within(0, 1),
        "games_for_skill": _count_games_for_skill(evenings.find_margins(mixed.points)[:, 0]),
        "lead_changes": _mean(evenings.count_lead_changes(equal.points)).within(0),
        "comebacks": _mean(evenings.find_comebacks(equal.points)).within(0, 1),
        "decisive_round": _mean(evenings.find_decisive_deals(equal.points)).within(0, 1),
        "made": _mean(equal.made).within(0, 1),
    }


def _count_games_for_skill(margins: Floats) -> Estimate:
    mean = _mean(margins)
    if ((low := mean.summarise().low) is None) or low <= 0:
        return mean.undefined(NO_GAIN)
    # The count is proportional to variance / mean squared, so this is its value when both are 1.
    scale = float(evenings.count_evenings_for_skill(np.ones(1), np.full(1, 2.0))[0])
    return (estimate_variance(margins, mean.counts) / (mean * mean) * scale).within(0)


def _mean(values: np.ndarray) -> Estimate:
    return average(values, np.ones(len(values), np.int64))


def _summarise(measure: str, estimate: Estimate) -> Row:
    return {"measure": measure, **estimate.summarise()._asdict()}
