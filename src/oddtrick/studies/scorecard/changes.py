"""What an edit to the rules changed, from a record of the run before it and one of the run after."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from oddtrick.bridge.schemes import Scheme, SchemeRules, list_ancestry, tabulate_schemes
from oddtrick.cards.deck import Strain
from oddtrick.stats.estimates import Summary
from oddtrick.studies.scorecard.measures import Replicates
from oddtrick.studies.scorecard.rows import SMALL_GAME, TRAINED

_SOLVING = ("game", "solver", "iterations", "target_percent")
"""The keys of `equilibrium` that decide how the small game is bid."""


class Snapshot(BaseModel):
    """A run's scorecard, with the settings that made it."""

    model_config = ConfigDict(ser_json_inf_nan="constants")

    settings: dict[str, Any]
    boards: str | None = None
    """A digest of the deals, if they came from files."""
    rows: list[Replicates] = []

    @property
    def rules(self) -> dict[str, SchemeRules]:
        written = self.settings["auction"]["schemes"]
        return {name: SchemeRules.model_validate(it) for name, it in written.items() if it is not None}

    @property
    def deals(self) -> object:
        """Two runs have the same deals if and only if this is the same."""
        deals = self.settings["deals"]
        if deals["files"]:
            return self.boards
        return self.settings["seed"], deals["count"], deals["cards"], deals["conditions"]

    @property
    def bidding(self) -> dict[str, str]:
        return dict(_flatten("auction.bidding", self.settings["auction"]["bidding"]))

    @property
    def solving(self) -> dict[str, str]:
        section = self.settings["equilibrium"]
        return dict(_flatten("equilibrium", {key: section[key] for key in _SOLVING if section["enabled"]}))

    @property
    def training(self) -> dict[str, str]:
        """A record from before there were trained bidders has no such section."""
        section = self.settings.get("self_play", {})
        return dict(_flatten("self_play", {key: section[key] for key in {"effort"} & section.keys()}))


class Edit(NamedTuple):
    """A key of the config, with None for a value that is absent."""

    key: str
    old: str | None
    new: str | None


class Shift(NamedTuple):
    """One row of the scorecard, before and after. `change` has a reason if either side has no such row."""

    before: Summary
    after: Summary
    change: Summary


class Changes(NamedTuple):
    edits: dict[Edit, list[str]]
    """Each edit, with the schemes that it is in. An edit to the bidding is in none."""
    added: dict[str, str]
    """Each new scheme, with the old one that it is set beside."""
    removed: list[str]
    is_paired: bool
    shifts: dict[str, dict[str, dict[str, Shift]]]
    """By scheme, bidders and measure, for the schemes that the edits touch."""


def compare_runs(before: Snapshot, after: Snapshot) -> Changes | None:
    """Returns None if the two have the same rules."""
    old, new = tabulate_schemes(before.rules), tabulate_schemes(after.rules)
    # A new scheme is set beside the nearest old one that it extends, or else the first.
    sources = {
        name: next((it for it in reversed(list_ancestry(name, after.rules)) if it in old), next(iter(old)))
        for name in new
    }
    shared = list_edits(before.bidding, after.bidding)
    if before.solving and after.solving:
        shared += list_edits(before.solving, after.solving)
    if all(any(row.bidders == TRAINED for row in run.rows) for run in (before, after)):
        shared += list_edits(before.training, after.training)
    edits: dict[Edit, list[str]] = {edit: [] for edit in shared}
    for name, source in sources.items():
        for edit in list_edits(list_formulas(old[source]), list_formulas(new[name])):
            edits.setdefault(edit, []).append(name)
    added = {name: source for name, source in sources.items() if name != source}
    removed = [name for name in old if name not in new]
    if not (edits or added or removed):
        return None

    is_paired = before.deals == after.deals
    touched = new if shared else set(added).union(*edits.values())
    earlier = {(row.scheme, row.bidders, row.measure): row for row in before.rows}
    shifts: dict[str, dict[str, dict[str, Shift]]] = {}
    # The trained bidders lead, and take the small game's place unless that is what was edited.
    is_replaced = any(row.bidders == TRAINED for row in after.rows) and before.solving == after.solving
    for row in sorted(after.rows, key=lambda row: row.bidders != TRAINED):
        if row.scheme in touched and not (is_replaced and row.bidders == SMALL_GAME):
            shift = _find_shift(earlier.get((sources[row.scheme], row.bidders, row.measure)), row, is_paired)
            shifts.setdefault(row.scheme, {}).setdefault(row.bidders, {})[row.measure] = shift
    return Changes(edits, added, removed, is_paired, shifts)


def list_formulas(scheme: Scheme) -> dict[str, str]:
    """Returns all that a scheme has, by its keys in the config, with what it inherits."""
    values = {
        f"trick_value.{strain.name}": it for strain, it in zip(Strain, scheme.trick_values, strict=True)
    }
    numbers = values | {f"parameters.{name}": value for name, value in scheme.parameters.items()}
    formulas = {f"{it.ending}.{it.role}.{it.name}": it.formula for it in scheme.terms}
    formulas |= {".".join(it.key): it.formula for it in scheme.constants}
    if scheme.below_the_line:
        formulas["rubber.below_the_line"] = ", ".join(scheme.below_the_line)
    return {key: f"{float(it):.15g}" for key, it in numbers.items() if it is not None} | {
        key: " ".join(formula.split()) for key, formula in formulas.items()
    }


def list_edits(old: Mapping[str, str], new: Mapping[str, str]) -> list[Edit]:
    return [Edit(key, old.get(key), new.get(key)) for key in {**old, **new} if old.get(key) != new.get(key)]


def _find_shift(before: Replicates | None, after: Replicates, is_paired: bool) -> Shift:
    if before is None:
        missing = Summary(reason="the last run did not measure it")
        return Shift(missing, after.summarise(), missing)
    # The trained bidders may have been given more of the same deals.
    is_paired = is_paired and (before.deals, len(before.values)) == (after.deals, len(after.values))
    change = after.subtract_paired(before) if is_paired else after.subtract_unpaired(before)
    return Shift(before.summarise(), after.summarise(), change)


def _flatten(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flatten(f"{key}.{name}", inner)
    else:
        yield key, str(value)
