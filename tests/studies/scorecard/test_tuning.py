"""Ranges, aims, sweeps and searches, and the commands that give them."""

import json
import math

import numpy as np
import polars as pl
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import make_schemes

from oddtrick import api
from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.store import ADAPTED, name_adapted
from oddtrick.cli import main
from oddtrick.errors import InputError
from oddtrick.studies.config import Config
from oddtrick.studies.scorecard.aims import AIMS
from oddtrick.studies.scorecard.bidding import bid_fixed
from oddtrick.studies.scorecard.measures import measure_scheme
from oddtrick.studies.scorecard.rows import MEASURES, OF_BIDDING
from oddtrick.studies.scorecard.settings import AIMS as DEFAULT_AIMS
from oddtrick.studies.scorecard.settings import Search, Sweep
from oddtrick.studies.scorecard.tuning import shipped
from oddtrick.studies.scorecard.tuning.luck import allow_for_training
from oddtrick.studies.scorecard.tuning.plan import plan_tuning
from oddtrick.studies.scorecard.tuning.ranges import list_values
from oddtrick.studies.scorecard.tuning.running import sweep
from oddtrick.studies.scorecard.tuning.search import rank, search
from oddtrick.studies.scorecard.tuning.stated_aims import parse_aims
from oddtrick.studies.scorecard.tuning.task import Task
from oddtrick.studies.scorecard.tuning.trials import Trial, Trials, read_trials

DEALS = shipped.load_deals()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10..100", list(range(10, 101, 10))),
        ("10 to 100 by 45", [10, 55, 100]),
        ("12-33", [12, 15, 20, 25, 30, 33]),
        ("0..6", list(range(7))),
        ("0..1", [tenths / 10 for tenths in range(11)]),
        ("-1..1:0.5", [-1, -0.5, 0, 0.5, 1]),
        ("50, 10,25", [10, 25, 50]),
        ("7", [7]),
    ],
)
def test_a_range_has_round_numbers(text, values):
    assert list_values(text, 11) == values


@given(st.decimals(-1000, 1000, places=2), st.decimals(0, 10**6, places=2), st.integers(4, 13))
def test_a_span_has_both_its_ends_and_no_more_values_than_were_asked_for(low, width, most):
    values = list_values(f"{low}..{low + width}", most)
    assert (values[0], values[-1]) == (float(low), float(low + width))
    assert len(values) <= most


@pytest.mark.parametrize(
    ("text", "aims"),
    [
        (
            "thrown in under 5%, made 60 to 70%, declarer's margin under a third of the swing",
            [("thrown_in", 0, 0.05), ("made", 0.6, 0.7), ("declarer_margin_share", -1 / 3, 1 / 3)],
        ),
        (
            "Contracts made between 60 and 70 and throw-ins < 0.02.",
            [("made", 0.6, 0.7), ("thrown_in", 0, 0.02)],
        ),
        ("made over two thirds; made at most 80 %", [("made", 2 / 3, 0.8)]),
        ("Declarer’s margin within ±10 points", [("declarer_margin", -10, 10)]),
        ("declarer_margin_share -10% to 20%", [("declarer_margin_share", -0.1, 0.2)]),
        (
            "lead changes at least 3\ndeals for skill to show under 50",
            [("lead_changes", 3, math.inf), ("skill_deals", 0, 50)],
        ),
        ("doubled: 5–25%", [("doubled", 0.05, 0.25)]),
    ],
)
def test_aims_are_read_as_designers_say_them(text, aims):
    assert parse_aims(text) == aims


def test_the_default_aims_are_the_scorecards_and_every_row_can_have_one():
    assert {it.measure: (it.low, it.high) for it in parse_aims(", ".join(DEFAULT_AIMS))} == AIMS
    assert [parse_aims(f"{name} over 0.5")[0].measure for name in MEASURES] == list(MEASURES)


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (
            "sweep modified penalti 10..100",
            "no formula of 'modified' uses a parameter 'penalti'. Did you mean 'penalty'",
        ),
        ("sweep traditional book 0..6", "no formula of 'traditional' uses a parameter 'book'"),
        ("sweep modifed penalty 10..100", "Did you mean 'modified'"),
        ("sweep modified penalty 100..10", "the range '100..10' is empty"),
        ("sweep modified penalty ten", "'ten' is not a range"),
        ("sweep modified penalty", "give each parameter one range"),
        ("sweep modified penalty 1..1e9:1", "too many values"),
        ("sweep modified penalty 1..60:1 book 1..60:1", "the sweep has 3,600 values"),
        ("sweep modified penalty 1..1e9", "with penalty 1,000,000,000"),
        ("sweep modified penalty 1..2 --figure x.doc", "--figure must end in"),
        ("tune --aims=fun>5", "the scorecard has no row 'fun'. Accepted: thrown in"),
        ("tune --aims=made", "cannot read the aim 'made'"),
        ("tune --aims=made>70%,made<60%", "no value meets the aim for 'contracts made'"),
        ("tune --aims=swing<5%", "needs a plain number"),
        ("tune --aims=skill_wins>50% --bidders fixed", "needs adapting bidders"),
        ("tune traditional", "name a scheme and a range"),
    ],
)
def test_a_bad_question_is_named_in_a_short_error(words, problem, capsys):
    assert main(words.split()) == 2
    said = capsys.readouterr().err
    assert problem in said
    assert len(said) < 300


def test_a_sweep_gives_what_a_config_with_each_value_would(tmp_path):
    (config := tmp_path / "edit.yaml").write_text(
        "auction: {schemes: {modified: {parameters: {penalty: 40, book: 2}}}}"
    )
    swept = api.sweep_parameters("modified", {"penalty": [10, 40], "book": "2..3:1"})
    assert swept["parameters"].unique(maintain_order=True).map_elements(
        lambda it: str([*json.loads(it).values()]), pl.String
    ).to_list() == [
        "[10.0, 2.0]",
        "[40.0, 2.0]",
        "[10.0, 3.0]",
        "[40.0, 3.0]",
    ]
    edited = api.compare_schemes(config=config).filter(scheme="modified")
    assert swept.filter(trial=2).select(edited.columns).equals(edited)
    assert swept.filter(pl.col("measure").is_in(OF_BIDDING))["value"].n_unique() == len(OF_BIDDING)


def test_the_sweep_command_says_what_fixed_bidders_cannot_show(capsys, tmp_path):
    assert main(["sweep", "modified", "penalty", "-10..10:10", "--figure", "sweep.svg"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "no scoring can change how many deals are thrown in" in said
    assert "As penalty goes from -10 to 10" in said
    assert "Contracts made" in (tmp_path / "sweep.svg").read_text(encoding="utf-8")


def test_scoring_each_deal_gives_what_counting_gives():
    rules = {"thrown_in": {"dealer": {"loss": -30}}}
    scheme, results = make_schemes(modified=rules)["modified"], bid_fixed(DEALS.take(slice(3000)), Bidding())
    counted = measure_scheme(results._counts, scheme)
    for row in results.measure_deals("modified", scheme, "table"):
        assert row.values == pytest.approx(counted[row.measure])


class Formulas:
    """It stands in for the bidders, with measures that are known functions of the parameters."""

    def __init__(self):
        self.points = []

    def run(self, point):
        self.points.append(point)
        values = {
            "made": point["penalty"] / (point["penalty"] + 20),
            "doubled": point["book"] * point["penalty"] / 1000,
        }
        rows = {
            name: {"value": it, "low": it - 0.001, "high": it + 0.001, "se": None, "reason": None}
            for name, it in values.items()
        }
        return Trial(point, rows)


def test_a_search_finds_a_narrow_target_in_far_fewer_trials_than_the_grid_has():
    entry = Search(
        scheme="modified",
        parameters={"penalty": "5..100:5", "book": "0..6"},
        aims="made 76 to 78%, doubled 12 to 15%",
    )
    task, formulas = Task.of(entry, Config()), Formulas()
    best = rank(task, search(task, formulas))[0]
    assert best.point in ({"penalty": 65, "book": 2}, {"penalty": 70, "book": 2})
    assert formulas.points[-1] == best.point
    assert len(formulas.points) < 20


@pytest.mark.parametrize(("bidders", "trials"), [("fixed", 1), ("adapting", 6)])
def test_only_fixed_bidders_stop_at_the_first_trial_that_meets_the_aims(bidders, trials):
    parameters = {"penalty": "5..100:5", "book": "0..6"}
    entry = Search(scheme="modified", parameters=parameters, aims="made over 10%", bidders=bidders)
    assert len(search(Task.of(entry, Config()), Formulas())) == trials


def test_a_trial_that_met_the_aims_by_luck_does_not_end_the_search():
    class Lucky(Formulas):
        def run(self, point):
            return super().run(point if self.points else point | {"penalty": 65})._replace(point=point)

    entry = Search(
        scheme="modified", parameters={"penalty": "5..100:5", "book": "0..6"}, aims="made 76 to 77%"
    )
    task = Task.of(entry, Config())
    assert rank(task, search(task, Lucky()))[0].point["penalty"] == 65


def test_tuned_yaml_meets_the_aims_when_it_is_pasted(tmp_path):
    (config := tmp_path / "config.yaml").write_text("deals: {count: 1500}")
    aims = "declarer's margin under 15% of the swing"
    found = api.tune_parameters("modified", {"penalty": "10..200"}, aims=aims, bidders="fixed", config=config)
    assert found["met"]
    assert found["parameters"]["penalty"] % 10 == 0
    config.write_text(yaml.safe_dump(yaml.safe_load(found["yaml"]) | {"deals": {"count": 1500}}))
    rows = api.compare_schemes(config=config).filter(scheme="modified").to_dicts()
    assert rows == found["winner"]["rows"]
    assert {row["deals"] for row in found["trials"][0]["rows"]} >= {shipped.COUNT}


def test_aims_that_conflict_are_shown_as_a_trade_off(tmp_path, capsys):
    (tmp_path / "config.yaml").write_text("deals: {count: 600}")
    aims = ["--aims", "margin under a third of the swing", "--aims", "swing under 70"]
    assert main(["tune", "modified", "penalty", "10..100", *aims, "--bidders", "fixed"]) == 0
    said = capsys.readouterr().out
    assert said.startswith("The aims conflict: none of the 10 versions")
    assert said.partition("The trade-off")[2].count("*") == 2


@pytest.mark.parametrize(("own", "is_named"), [("{}", True), ("{penalty: 25}", False)])
def test_a_scheme_that_would_inherit_the_tuned_value_is_named(tmp_path, capsys, own, is_named):
    schemes = f"auction: {{schemes: {{modified: {{parameters: {own}}}}}}}"
    (tmp_path / "config.yaml").write_text(f"deals: {{count: 600}}\n{schemes}")
    words = ["tune", "traditional", "penalty", "10,20", "--aims", "swing under 20", "--bidders", "fixed"]
    assert main(words) == 0
    assert ("That also changes modified" in capsys.readouterr().out) == is_named


def test_adapting_bidders_make_more_contracts_as_the_penalty_rises():
    config = Config(self_play={"effort": "trial"})
    task = Task.of(Sweep(scheme="modified", parameters={"penalty": "10, 25, 60"}), config)
    made = [trial.rows["made"] for trial in sweep(task, Trials(task, DEALS.take(slice(1500))))]
    assert made[0]["high"] < made[1]["low"] < made[1]["high"] < made[2]["low"]


def test_the_default_sweep_and_search_are_shipped_as_the_code_would_find_them():
    plan = plan_tuning(Config(), has_trained_bidders=True)
    [swept], [searched] = plan.sweeps.values(), plan.searches.values()
    winner = rank(searched, read_trials(shipped.find_trials(searched)))[0]
    name = name_adapted(pay_margins(searched.tabulate(winner.point)), searched.effort)
    assert [file.name for file in ADAPTED.iterdir()] == [name]
    first = read_trials(shipped.find_trials(searched))[0]
    for measure, row in Trials(searched, DEALS).run(first.point).rows.items():
        assert first.rows[measure]["value"] == pytest.approx(row["value"], rel=0.02, abs=0.002)
    assert [it.point for it in read_trials(shipped.find_trials(swept))] == swept.list_points()


@pytest.mark.parametrize(
    ("changes", "tasks"),
    [
        ({"seed": 2, "auction": {"schemes": {"house": {"extends": "modified"}}}}, 2),
        ({"auction": {"schemes": {"modified": {"parameters": {"insult": 30}}}}}, 0),
        ({"auction": {"schemes": {"modified": None}}}, 0),
        ({"deals": {"conditions": ["north hcp 15+"]}}, 0),
        ({"scorecard": {"evening": 12}, "tuning": {"enabled": True}}, 2),
        ({"tuning": {"enabled": False}}, 0),
        ({"tuning": {"sweeps": {"mine": {"scheme": "traditional", "parameters": {"insult": [0, 25]}}}}}, 3),
    ],
)
def test_a_run_starts_no_long_tuning_unasked(changes, tasks):
    assert len(plan_tuning(Config(**changes), has_trained_bidders=True).tasks) == tasks


def test_a_sweep_in_the_config_is_checked_before_the_run():
    config = Config(tuning={"sweeps": {"mine": {"scheme": "traditional", "parameters": {"book": "0..6"}}}})
    with pytest.raises(InputError, match=r"tuning\.sweeps\.mine: no formula of 'traditional' uses"):
        plan_tuning(config, has_trained_bidders=True)


@pytest.mark.parametrize("training", [0, 3])
def test_widened_intervals_cover_the_truth_whatever_the_luck_of_training(training):
    random, covered = np.random.default_rng(1), []
    for halves in random.normal(50, math.hypot(math.sqrt(2), training), (200, 10, 2)):
        rows = [
            {
                "measure": "swing",
                "value": mean,
                "se": 1,
                "low": mean - 1.96,
                "high": mean + 1.96,
                "half_gap": gap,
            }
            for mean, gap in zip(halves.mean(axis=1), np.diff(halves)[:, 0] / 2, strict=True)
        ]
        widened = allow_for_training([Trial({}, {"swing": row}) for row in rows])
        covered += [it.rows["swing"]["low"] < 50 < it.rows["swing"]["high"] for it in widened]
    assert 0.935 < np.mean(covered) < 0.975
