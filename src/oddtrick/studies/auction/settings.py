"""The `auction` section of the config, whose defaults are the paper's rules."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from oddtrick.bridge.bidding import Aggression, Bidding
from oddtrick.bridge.schemes import (
    Scheme,
    SchemeRules,
    choose_baseline,
    explain_no_scheme,
    list_ancestry,
    tabulate_schemes,
)
from oddtrick.bridge.terms import MAX_POINTS
from oddtrick.config.fields import Name, Settings, merge_settings, number
from oddtrick.errors import SettingError, find_misspelling, quote

MAX_SCHEMES = 12
PAPER_SCHEMES: dict[str, Any] = {
    "traditional": {
        "parameters": {"penalty": 25, "insult": 25, "small_slam": 50, "grand_slam": 100},
        "trick_value": {"C": 6, "D": 7, "H": 8, "S": 9, "NT": 10},
        "made": {
            "declarer": {
                "contract": "level * trick_value * multiplier",
                "insult": "insult * doubles",
                "slam": "(grand_slam if level == 7 else small_slam if level == 6 else 0) * multiplier",
            }
        },
        "down": {"defender": {"penalty": "penalty * undertricks * multiplier"}},
    },
    "modified": {
        "extends": "traditional",
        "parameters": {"book": 6, "overtrick": 0.5},
        "made": {
            "declarer": {
                "contract": "(book + level) * trick_value * multiplier",
                "overtricks": "overtricks * overtrick * trick_value * multiplier",
            }
        },
    },
}


class AuctionSettings(Settings):
    """Three-player auction bridge."""

    schemes: dict[Name, SchemeRules] = Field(default={}, validate_default=True, examples=[PAPER_SCHEMES])
    """The scoring schemes. Each pays named terms, added up, when a contract is `made`, goes `down`, or
    either (`made_or_down`), to the `declarer` or to each `defender`. A formula may use the scheme's
    `parameters`, level, strain, trick_value, tricks, overtricks, undertricks, doubles (0, 1, 2), multiplier
    (1, 2, 4), honours and honours_in_one_hand. A scheme may also pay for a deal `thrown_in`, and keep a
    `rubber`. To remove a scheme or a term, set it to `null`: deleting its line only brings back the
    default."""
    baseline: Name = "auto"
    """The scheme that the others are compared with. `auto` takes the first."""
    score_bands: Annotated[
        tuple[Annotated[float, number(-MAX_POINTS, MAX_POINTS)], ...],
        Field(min_length=1, max_length=20),
        AfterValidator(lambda edges: tuple(sorted(set(edges)))),
    ] = (50, 100, 150, 200)
    """Where each band of scores after the first begins, for the chi-squared test."""
    bidding: Bidding = Field(default_factory=Bidding)
    """How the three players bid. Each bids one contract, chosen from the hand, if it beats the last bid."""
    aggressive: Aggression = Field(default_factory=Aggression)
    """The bolder choices in the 2x2 game of bidder against defence, where `bidding` is conservative."""

    @property
    def baseline_scheme(self) -> str:
        return choose_baseline(self.baseline, self.schemes)

    @property
    def has_rubbers(self) -> bool:
        return any(scheme.below_the_line for scheme in tabulate_schemes(self.schemes).values())

    @property
    def counts_honours(self) -> bool:
        return any(scheme.counts_honours for scheme in tabulate_schemes(self.schemes).values())

    @property
    def is_plain(self) -> bool:
        return all(scheme.is_plain for scheme in tabulate_schemes(self.schemes).values())

    def pays_as(self, other: "AuctionSettings") -> bool:
        """Returns whether the two have the same schemes, however their formulas are worded."""
        ours, theirs = (
            {name: (it.declarer, it.defender, it.is_plain) for name, it in tabulate_schemes(rules).items()}
            for rules in (self.schemes, other.schemes)
        )
        return ours == theirs

    @field_validator("schemes", mode="before")
    @classmethod
    def _merge_with_defaults(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for name, rules in given.items():
            if rules is None and (meant := find_misspelling(name, PAPER_SCHEMES)):
                raise SettingError([name], f"there is no such scheme to remove. Did you mean '{meant}'?")
            is_bare = isinstance(rules, dict) and "extends" not in rules
            if is_bare and (meant := find_misspelling(name, PAPER_SCHEMES)):
                raise SettingError(
                    [name], f"this would start a new scheme from nothing. Did you mean '{meant}'?"
                )
        schemes = {
            name: rules for name, rules in merge_settings(PAPER_SCHEMES, given).items() if rules is not None
        }
        for name, rules in schemes.items():
            if isinstance(rules, dict) and given.get(parent := str(rules.get("extends")), {}) is None:
                remedy = "Remove that too, or give it its own terms and 'extends: null'."
                raise SettingError([parent], f"cannot be removed while {quote(name)} extends it. {remedy}")
        if not 1 <= len(schemes) <= MAX_SCHEMES:
            raise ValueError(f"must leave 1 to {MAX_SCHEMES} schemes, not {len(schemes)}")
        return schemes

    @model_validator(mode="after")
    def _check_schemes(self) -> Self:
        try:
            for name, scheme in tabulate_schemes(self.schemes).items():
                self._check_term_names(name)
                self._check_parameter_names(name, scheme)
        except SettingError as error:
            raise SettingError(["schemes", *error.key], error.problem) from None
        if self.baseline not in ("auto", *self.schemes):
            raise SettingError(["baseline"], explain_no_scheme(self.baseline, self.schemes))
        return self

    def _check_parameter_names(self, name: str, scheme: Scheme) -> None:
        """A slip in a parameter's name would leave the old value in."""
        used = scheme.list_used_parameters()
        for parameter in self.schemes[name].parameters:
            if parameter not in used and (meant := find_misspelling(parameter, used)):
                raise SettingError(
                    [name, "parameters", parameter], f"no formula uses it. Did you mean '{meant}'?"
                )

    def _check_term_names(self, name: str) -> None:
        """A slip in a term's name would leave the old term in, and say nothing."""
        *ancestors, own = (self.schemes[author] for author in list_ancestry(name, self.schemes))
        if name in PAPER_SCHEMES:
            ancestors.append(SchemeRules.model_validate(PAPER_SCHEMES[name]))
        earlier = {key for rules in ancestors for key in rules.list_terms()}
        for key, formula in own.list_terms().items():
            if key in earlier:
                continue
            if meant := find_misspelling(key[2], [other[2] for other in earlier if other[:2] == key[:2]]):
                problem = (
                    "there is no such term to remove" if formula is None else "this would add a second term"
                )
                raise SettingError([name, *key], f"{problem}. Did you mean '{meant}'?")
            if formula is None and (elsewhere := sorted(other for other in earlier if other[2] == key[2])):
                raise SettingError(
                    [name, *key], f"that term is not here, but under {'.'.join(elsewhere[0][:2])}"
                )


SECTIONS = {"auction": AuctionSettings}
