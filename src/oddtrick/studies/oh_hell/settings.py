"""These models read the `oh_hell` section of the config."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from oddtrick.cards.deck import DECK
from oddtrick.config.fields import Name, Settings, read_whole, whole
from oddtrick.engines.oh_hell.limits import PLAYER_COUNTS, check_pack
from oddtrick.errors import InputError, SettingError, find_misspelling, quote, suggest
from oddtrick.studies.oh_hell.scorings import USUAL_SCORINGS, check_scoring

MAX_GAMES = 100_000
MAX_ROUNDS = 50
MAX_SCORINGS = 8
_USUAL_TOP = 10


def _read_cards(given: object) -> object:
    if not isinstance(given, list | tuple):
        return whole(1, len(DECK), "auto").func(given)  # type: ignore[call-arg]
    if not 1 <= len(given) <= MAX_ROUNDS:
        raise ValueError(f"must list 1 to {MAX_ROUNDS} rounds, not {len(given):,}")
    return tuple(read_whole("each round", cards, 1, len(DECK)) for cards in given)


def _read_formula(given: object) -> str:
    if isinstance(given, dict | list):
        raise ValueError("must be a formula, such as 10 + bid if tricks == bid else 0, or null")
    check_scoring(str(given))
    return str(given)


class Rules(Settings):
    players: Annotated[int, whole(PLAYER_COUNTS[0], PLAYER_COUNTS[-1])] = 5
    """How many play, from 3 to 7."""
    cards: Annotated[tuple[int, ...] | int | str, BeforeValidator(_read_cards)] = "auto"
    """The rounds go from one card each up to this many, and down again. `auto` is 10, or as many as the pack
    allows. A list, such as `[7, 5, 3, 1]`, gives the cards of each round."""
    trumps: bool = True
    """Whether a card is turned up to name trumps. A round that uses the whole pack has none."""
    hook: bool = False
    """Whether the dealer is barred from making the bids add up to the number of tricks."""
    scoring: Name = "auto"
    """Which of the `scorings` is played. `auto` takes the first."""

    @property
    def rounds(self) -> tuple[int, ...]:
        """Returns the cards that each player is dealt in each round."""
        if isinstance(self.cards, tuple):
            return self.cards
        top = self.cards if isinstance(self.cards, int) else min(_USUAL_TOP, len(DECK) // self.players)
        return *range(1, top), *range(top, 0, -1)

    def choose_scoring(self, scorings: Mapping[str, str]) -> str:
        return self.scoring if self.scoring in scorings else next(iter(scorings))

    @model_validator(mode="after")
    def _check_pack(self) -> Self:
        try:
            check_pack(self.players, max(self.rounds))
        except InputError as error:
            raise SettingError(["cards"], str(error)) from None
        return self


class OhHellSettings(Settings):
    """The whole game of Oh Hell, also called To Hell and Back."""

    games: Annotated[int, whole(1, MAX_GAMES)] = 200
    """How many whole games to play, up to 100,000. The page rests on as many. With the default seed, rules
    and scorings it rests on at least 2,000, whose results are shipped."""
    rules: Rules = Field(default_factory=Rules)
    """How the game is played."""
    scorings: dict[Name, Annotated[str, BeforeValidator(_read_formula)]] = Field(
        default_factory=USUAL_SCORINGS.copy
    )
    """The scorings to compare. Each is a formula for a player's points in a round, and may use bid, tricks
    and cards. To remove one, set it to `null`."""

    @field_validator("scorings", mode="before")
    @classmethod
    def _merge_with_defaults(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for name, formula in given.items():
            if formula is None and (meant := find_misspelling(str(name), USUAL_SCORINGS)):
                raise SettingError([name], f"there is no such scoring to remove. Did you mean '{meant}'?")
        scorings = {name: text for name, text in (USUAL_SCORINGS | given).items() if text is not None}
        if not 1 <= len(scorings) <= MAX_SCORINGS:
            raise ValueError(f"must leave 1 to {MAX_SCORINGS} scorings, not {len(scorings)}")
        return scorings

    @model_validator(mode="after")
    def _check_scoring(self) -> Self:
        if (name := self.rules.scoring) not in ("auto", *self.scorings):
            problem = f"there is no scoring {quote(name)}. {suggest(name, self.scorings)}"
            raise SettingError(["rules", "scoring"], problem)
        return self


SECTIONS = {"oh_hell": OhHellSettings}
