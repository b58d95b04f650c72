"""The page of tuning says what its tables show."""

import polars as pl
import pytest

from oddtrick.site.page import Page
from oddtrick.studies.config import Config
from oddtrick.studies.scorecard.report.tuning.page import draw_tuning
from oddtrick.studies.scorecard.report.tuning.wording import state_search
from oddtrick.studies.scorecard.tuning import shipped
from oddtrick.studies.scorecard.tuning.plan import plan_tuning
from oddtrick.studies.scorecard.tuning.running import run_task
from oddtrick.studies.scorecard.tuning.search import Outcome, confirm
from oddtrick.studies.scorecard.tuning.tables import tabulate_search
from oddtrick.studies.scorecard.tuning.trials import Trial, Trials, tabulate_trials

DEALS = shipped.load_deals()


def write_page(folder, **tuning):
    plan, tables = plan_tuning(Config(tuning=tuning), has_trained_bidders=False), {}
    for name, task in (plan.sweeps | plan.searches).items():
        found = run_task(task, Trials(task, DEALS.take(slice(3000))))
        if task.trials:
            outcome = confirm(task, found, Trials(task, DEALS.take(slice(3000, 6000))))
            tables["searches"] = tabulate_search(outcome, task.aims).with_columns(name=pl.lit(name))
        else:
            tables["sweeps"] = tabulate_trials(found).with_columns(name=pl.lit(name))
    draw_tuning(Page(folder), plan, tables)
    return {file.stem: file.read_text(encoding="utf-8") for file in folder.glob("_*.md")}


@pytest.mark.parametrize(
    ("aims", "answer", "finding"),
    [
        ("margin under a third of the swing", "With [penalty]{.name} ", "The tuned rules meet more aims"),
        ("margin over 40% of the swing", "already meets the aim", "Tuning gains no aim"),
        ("margin under a third, swing under 70", "The aims conflict", "Meeting one aim costs another"),
        ("made under 50%", "We found no clearly better scheme", "no scoring can change"),
    ],
)
def test_the_answer_follows_the_search(tmp_path, monkeypatch, aims, answer, finding):
    monkeypatch.setattr(Page, "_save", lambda *_: None)
    search = {"scheme": "modified", "parameters": {"penalty": "25,50,100"}, "aims": aims, "bidders": "fixed"}
    blocks = write_page(tmp_path, searches={"<b>": search})
    assert answer in blocks["_answer"]
    assert finding in blocks["_findings"]
    assert "It leaves out “The penalty”" in blocks["_answer"]
    assert "<b>" not in "".join(blocks.values())


@pytest.mark.parametrize(
    ("made_now", "verdict"),
    [(0.8, "With penalty 50, modified may meet the aim"), (0.71, "We found no clearly better scheme")],
)
def test_an_undecided_winner_leads_only_if_the_present_rules_clearly_miss(made_now, verdict):
    def trial(penalty, made):
        row = {"measure": "made", "value": made, "low": made - 0.03, "high": made + 0.03, "reason": None}
        return Trial({"penalty": penalty}, {"made": row})

    search = {"scheme": "modified", "parameters": {"penalty": "25,50"}, "aims": "made 60 to 70%"}
    task = plan_tuning(Config(tuning={"searches": {"mine": search}}), True).searches["mine"]
    before, winner = trial(25, made_now), trial(50, 0.69)
    assert state_search(task, Outcome([before, winner], before, winner), str, is_brief=True)[0].startswith(
        verdict
    )
    kept = state_search(task, Outcome([winner], winner, winner), str, is_brief=True)[1]
    assert kept.startswith("Its present values were the best of 1 trial. On other deals, the present rules")


def test_a_sweep_of_two_parameters_leads_if_there_is_no_search(tmp_path, monkeypatch):
    monkeypatch.setattr(Page, "_save", lambda *_: None)
    sweep = {"scheme": "modified", "parameters": {"penalty": [10, 90], "book": [0, 6]}, "bidders": "fixed"}
    answer = write_page(tmp_path, sweeps={"mine": sweep})["_answer"]
    assert (
        "[penalty]{.name} goes from 10 to 90, with [book]{.name} 0, “declarer’s margin” goes from +" in answer
    )
