"""The whole config as one model, and the checking of a user's settings against it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from oddtrick.auction.settings import AuctionSettings
from oddtrick.config.reading import ConfigFile, read_config_file
from oddtrick.errors import InputError, SettingError, quote
from oddtrick.odds.settings import OddsSettings
from oddtrick.one_card.settings import OneCardSettings
from oddtrick.settings import Settings, whole

DEFAULT_FILE = Path("config.yaml")
MOST_SHARDS = 20_000


class DealSettings(Settings):
    count: Annotated[int, whole(1, 10**9)] = 100_000
    """How many deals, up to a billion. A larger run extends a smaller one."""
    shard_size: Annotated[int, whole(1, 250_000)] = 50_000
    """Deals in each file and each job, up to 250,000, in at most 20,000 shards. It changes no result."""
    double_dummy: Annotated[int | Literal["auto"], whole(0, 10**6, "auto")] = "auto"
    """How many of the first deals to solve exactly as well, up to a million; 0 for none. `auto` takes those
    in the shipped corpus, or 24 for another seed. Any other deal costs about half a second."""

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.count > MOST_SHARDS * self.shard_size:
            least = -(-self.count // MOST_SHARDS)
            problem = (
                f"must be at least {least:,} for {self.count:,} deals, to keep to {MOST_SHARDS:,} shards"
            )
            raise SettingError(["shard_size"], problem)
        return self


class Config(Settings):
    seed: Annotated[int, whole(0, 2**63 - 1)] = 1
    """Fixes every deal and every round."""
    deals: DealSettings = Field(default_factory=DealSettings)
    """The bridge deals."""
    auction: AuctionSettings = Field(default_factory=AuctionSettings)
    """Three-player auction bridge."""
    odds: OddsSettings = Field(default_factory=OddsSettings)
    """Contract odds and suit play."""
    one_card: OneCardSettings = Field(default_factory=OneCardSettings)
    """The one-card round of To Hell and Back."""


def load_config(path: Path | None = None) -> Config:
    return check_config(find_config(path))


def find_config(path: Path | None = None) -> ConfigFile:
    """The file named, else `config.yaml` in this folder, else an empty one."""
    if path is None and not DEFAULT_FILE.exists():
        return ConfigFile("config", {}, {})
    return read_config_file(path or DEFAULT_FILE)


def check_config(file: ConfigFile) -> Config:
    try:
        return Config.model_validate(file.settings)
    except ValidationError as errors:
        key, problem = _explain(errors.errors()[0])
        raise InputError(f"{file.locate(key)}: {'.'.join(key)}: {problem}") from None


def _explain(error: Mapping[str, Any]) -> tuple[tuple[str, ...], str]:
    key = tuple(str(part) for part in error["loc"] if part != "[key]" and not isinstance(part, int))
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, SettingError):
        return key + cause.key, cause.problem
    if cause is not None:
        return key, str(cause)
    expected = {
        "model_type": "a section of 'key: value' lines",
        "dict_type": "a section of 'key: value' lines",
        "tuple_type": "a list, such as [1, 2]",
        "list_type": "a list, such as [1, 2]",
        "bool_parsing": "true or false",
        "bool_type": "true or false",
    }.get(error["type"])
    if error["type"] == "too_long":
        return key, f"may have at most {error['ctx']['max_length']} entries"
    return key, f"must be {expected}, not {quote(error['input'])}" if expected else error["msg"]
