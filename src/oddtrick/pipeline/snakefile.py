"""What the Snakefile does besides naming rules."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from oddtrick.config.model import Config, check_config, find_config
from oddtrick.config.reading import ConfigFile
from oddtrick.errors import InputError
from oddtrick.pipeline.plan import BATCH_SIZE, Plan
from oddtrick.pipeline.solved import describe_wait, look_up_deal
from oddtrick.settings import merge_settings


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        print(f"oddtrick: {error}", file=sys.stderr)
        sys.exit(2)


def read_settings(given: Mapping[str, Any], has_config_file: bool) -> Config:
    """`given` is Snakemake's own config. `--configfile` replaces config.yaml, and `--config` adds to it."""
    file = ConfigFile("config", {}, {}) if has_config_file else find_config()
    return check_config(ConfigFile(file.name, merge_settings(file.settings, dict(given)), file.lines))


def announce_run(plan: Plan, cores: int) -> None:
    if plan.source.notice:
        print(plan.source.notice, file=sys.stderr)
    deals = plan.source.list_hands(plan.beyond_corpus) if plan.beyond_corpus else []
    if unsolved := sum(look_up_deal(hands) is None for hands in deals):
        wait = describe_wait(unsolved, min(cores, -(-unsolved // BATCH_SIZE)))
        print(f"{wait} A stopped run keeps those that it has solved.", file=sys.stderr)
