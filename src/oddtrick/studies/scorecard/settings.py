"""The `scorecard` and `tuning` sections of the config."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from oddtrick.config.fields import Name, Settings, list_one, merge_settings, one_of, whole
from oddtrick.errors import SettingError, find_misspelling
from oddtrick.studies.scorecard.tuning.ranges import list_values
from oddtrick.studies.scorecard.tuning.stated_aims import parse_aims

FIXED, ADAPTING = "fixed", "adapting"
MAX_SWEPT, MAX_SEARCHED, MAX_TRIALS, MAX_ENTRIES = 2, 5, 200, 8
AIMS = [
    "thrown in under 5%",
    "made 60 to 70%",
    "doubled 5 to 25%",
    "declarer's margin under a third of the swing",
    "gap between seats under 10% of the swing",
]
DEFAULTS: dict[str, dict[str, Any]] = {
    "sweeps": {
        "The penalty": {"scheme": "modified", "parameters": {"penalty": "10..100"}, "bidders": ADAPTING}
    },
    "searches": {
        "Near the paper's scheme": {
            "scheme": "modified",
            "parameters": {"penalty": "10..60", "book": "0..6", "overtrick": "0..1", "insult": "0..50"},
            "aims": AIMS,
            "bidders": ADAPTING,
            "trials": 20,
        }
    },
}


def name_bidders(given: object) -> object:
    """Takes the other names that the scorecard has for them."""
    return {"table": FIXED, "trained": ADAPTING, "self-play": ADAPTING}.get(str(given).lower(), given)


def _read_range(given: object) -> str:
    text = ", ".join(map(str, given)) if isinstance(given, list | tuple | range) else str(given)
    list_values(text, 10)
    return text


def _check_aims(aims: tuple[str, ...]) -> tuple[str, ...]:
    parse_aims(", ".join(aims))
    return aims


def _drop_nulls(given: object) -> object:
    return {key: it for key, it in given.items() if it is not None} if isinstance(given, dict) else given


Bidders = Annotated[str, one_of(FIXED, ADAPTING), BeforeValidator(name_bidders)]
Ranges = Annotated[dict[Name, Annotated[str, BeforeValidator(_read_range)]], BeforeValidator(_drop_nulls)]


class Sweep(Settings):
    scheme: Name
    parameters: Ranges = Field(min_length=1, max_length=MAX_SWEPT)
    bidders: Bidders = ADAPTING


class Search(Settings):
    scheme: Name
    parameters: Ranges = Field(min_length=1, max_length=MAX_SEARCHED)
    aims: Annotated[tuple[str, ...], BeforeValidator(list_one), AfterValidator(_check_aims)] = tuple(AIMS)
    bidders: Bidders = ADAPTING
    trials: Annotated[int, whole(1, MAX_TRIALS)] = 20


class ScorecardSettings(Settings):
    """The scorecard, which says what each scheme does to the game."""

    evening: Annotated[int, whole(2, 1000)] = 24
    """How many deals make an evening."""


class TuningSettings(Settings):
    """Sweeps and searches of a scheme's `parameters`, for the page of tuning."""

    enabled: Annotated[Literal["auto", "true", "false"], one_of("auto", "true", "false")] = "auto"
    """`auto` runs your own sweeps and searches, and the two below only while their answers are shipped. That
    ends when you change their scheme, the bidding, the evening, the effort or the kind of deals. `true` then
    works them out, in some minutes. `false` runs none."""
    sweeps: dict[Name, Sweep] = Field(default={}, validate_default=True, examples=[DEFAULTS["sweeps"]])
    """Sweeps, by name: a `scheme`, a range for one or two of its `parameters`, and `fixed` or `adapting`
    `bidders`. Set one to `null` to remove it."""
    searches: dict[Name, Search] = Field(default={}, validate_default=True, examples=[DEFAULTS["searches"]])
    """Searches, by name: a `scheme`, ranges for up to five `parameters`, the `aims`, the `bidders`, and the
    most `trials`. Set one to `null` to remove it. `oddtrick tune` runs the last."""

    @field_validator("sweeps", "searches", mode="before")
    @classmethod
    def _merge_with_defaults(cls, given: Any, about: ValidationInfo) -> Any:
        if not isinstance(given, dict):
            return given
        defaults = DEFAULTS[str(about.field_name)]
        for name, entry in given.items():
            if entry is None and (meant := find_misspelling(name, defaults)):
                raise SettingError([name], f"there is none of that name to remove. Did you mean '{meant}'?")
        entries = {name: it for name, it in merge_settings(defaults, given).items() if it is not None}
        if len(entries) > MAX_ENTRIES:
            raise ValueError(f"may have at most {MAX_ENTRIES}, not {len(entries)}")
        return entries


SECTIONS = {"scorecard": ScorecardSettings, "tuning": TuningSettings}
