"""What may cause cards to be dealt or played again, and what a run does before it starts on them."""

from functools import cache
from pathlib import Path
from typing import Any

from oddtrick.engines.registry import find_engine
from oddtrick.pipeline.snakefile import count_cores
from oddtrick.studies.deals.datasets import DATASETS
from oddtrick.studies.deals.plan import Plan
from oddtrick.studies.deals.played import keep_tricks
from oddtrick.studies.deals.settings import DealSettings
from oddtrick.utils.digest import digest_code


def digest_dealing(settings: DealSettings) -> str:
    """Only deals that are made to order depend on how words are read."""
    dealer = "statements.dealing" if settings.cards or settings.conditions else "cards.shuffle"
    return _digest_dataset("deals", f"oddtrick.{dealer}", "oddtrick.cards.rows")


@cache
def digest_engine(name: str) -> str:
    return _digest_dataset("tricks", type(find_engine(name)).__module__, "oddtrick.engines.tricks")


def prepare_run(plan: Plan, workflow: Any) -> None:
    plan.announce(count_cores(workflow))
    playing = [job for job in workflow.dag.needrun_jobs() if job.rule.name == "play_cards"]
    if playing:
        plan.warn_of_freaks()
    for job in playing:
        keep_tricks(Path(job.output.tricks))


def _digest_dataset(name: str, *modules: str) -> str:
    """Digests the code that works out a dataset's rows, and the names and types of its columns."""
    return f"{digest_code(*modules)} {dict(DATASETS[name].types)}"
