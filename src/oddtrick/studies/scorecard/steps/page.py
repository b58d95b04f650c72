"""The scorecard's blocks, which the front page and the auction page include."""

from pathlib import Path

from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.pipeline.parquet import read_tables
from oddtrick.site.page import Page
from oddtrick.studies.scorecard.aims import Standings
from oddtrick.studies.scorecard.report.changes import draw_changes
from oddtrick.studies.scorecard.report.page import draw_scorecard
from oddtrick.studies.scorecard.report.verdict import Doubts
from oddtrick.studies.scorecard.rows import TRAINED
from oddtrick.studies.scorecard.steps.comparing import find_changes
from oddtrick.studies.scorecard.steps.history import read_earlier


def draw_page(
    tables: list[Path],
    snapshot: Path,
    page: Path,
    schemes: dict[str, SchemeRules],
    baseline: str,
    evening: int,
) -> None:
    found, blocks = read_tables(tables), Page(page)
    unsettled, rough, seeds = [], [], []
    if "equilibria" in found:
        stopped_short = found["equilibria"].filter(objective="margin", converged=False)
        unsettled = stopped_short["scheme"].unique(maintain_order=True).to_list()
    if "scorecard_seeds" in found:
        beaten = found["self_play_challenges"].filter(verdict="too rough")
        rough = beaten["scheme"].unique(maintain_order=True).to_list()
        seeds = [
            Standings(rows, TRAINED) for rows in found["scorecard_seeds"].partition_by("training_seed")[1:]
        ]
    doubts = Doubts(unsettled, rough, seeds)
    draw_scorecard(blocks, found["scorecard"], tabulate_schemes(schemes), baseline, doubts, evening)
    draw_changes(blocks, find_changes(read_earlier(for_site=True)))
