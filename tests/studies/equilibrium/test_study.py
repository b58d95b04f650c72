"""The study in the pipeline, and its steps on runs that are too small or too short to conclude anything."""

import html
import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from runs import ODD_NAME

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.payoffs import OBJECTIVES, normalise_payoffs, pay_outcomes
from oddtrick.bridge.schemes import SchemeRules, tabulate_schemes
from oddtrick.engines.double_dummy.corpus import load_corpus
from oddtrick.pipeline.parquet import read_table, write_work
from oddtrick.solvers.names import OPTIMISTIC, REGRET_MATCHING
from oddtrick.studies.config import Config
from oddtrick.studies.equilibrium.samples import count_batches, list_counts, quarter_and_hold_out
from oddtrick.studies.equilibrium.settings import EquilibriumSettings
from oddtrick.studies.equilibrium.steps.evaluating import evaluate_profile
from oddtrick.studies.equilibrium.steps.half_samples import solve_half_samples
from oddtrick.studies.equilibrium.steps.page import draw_page
from oddtrick.studies.equilibrium.steps.solving import solve_game
from oddtrick.studies.equilibrium.steps.tables import judge_claims, tabulate_equilibria


def count_solves(study, **changes):
    done = study.run("--", "--dry-run", **changes)
    found = re.search(r"^solve_game +(\d+)$", done.stdout + done.stderr, re.MULTILINE)
    return int(found[1]) if found else 0


def test_every_game_converges(tiny):
    rows = tiny.table("equilibria")
    assert rows.select("engine", "scheme", "objective", "player").rows() == [
        ("fast", scheme, objective, player)
        for scheme in ("traditional", "modified", ODD_NAME)
        for objective in OBJECTIVES
        for player in ("first", "second", "third")
    ]
    assert (rows["best_response_gain"] <= 0.0025 * rows["stakes"]).all()
    measured = tiny.table("equilibrium_measures").filter(sample="solved")
    for column in ("payoff", "best_response_gain"):
        assert measured.filter(measure=column)["estimate"].to_numpy() == pytest.approx(rows[column], abs=1e-9)
    assert set(tiny.table("equilibrium_measures").select("sample", "deals").rows()) == {
        ("solved", 240), ("held out", 60), ("double-dummy", 300),
    }  # fmt: skip


def test_the_page_has_the_names_the_claims_and_the_download(tiny):
    page = html.unescape(tiny.page("equilibrium"))
    assert "All 6 games reached an approximate Nash equilibrium" in page
    assert ODD_NAME in page
    assert "partly pooling" in page and "partly pooling" in tiny.page("auction")
    download = tiny.out / "site" / "tables" / "equilibrium_strategies.parquet"
    assert 'href="tables/equilibrium_strategies.parquet"' in page
    assert read_table(download).equals(tiny.table("equilibrium_strategies"))


def test_only_a_changed_table_is_solved_again(tiny, tmp_path):
    schemes = {
        "modified": {"made": {"declarer": {"insult": "doubles * 50 / 2"}}},
        "twin": {"extends": "traditional"},
        ODD_NAME: {"down": {"declarer": {"loss": "-11"}}},
    }
    changes = {"auction": {"schemes": schemes, "bidding": {"double_hcp": 20}}, "deals": {"double_dummy": 50}}
    assert count_solves(tiny.copy(tmp_path / "copy"), **changes) == len(OBJECTIVES)


def test_the_switch_leaves_the_solving_out(tiny, tmp_path):
    reruns = tiny.copy(tmp_path / "copy").list_reruns(seed=2, equilibrium={"enabled": False})
    assert {"judge_claims", "render_pages"} <= reruns
    assert not reruns & {
        "count_hand_types",
        "solve_game",
        "solve_half_samples",
        "evaluate_profile",
        "tabulate_equilibria",
    }


def run_steps(tiny, deals, rules, iterations):
    """One scheme from two starts and by the paper's solver, in this process. Returns the page's blocks."""
    settings = EquilibriumSettings(game={"top_level": 1, "types": {"hcp": [], "shape": "strain"}}, starts=2)
    game, counts = settings.game, Path("counts")
    scheme = tabulate_schemes({"traditional": rules})["traditional"]
    shard = (quarter_and_hold_out(np.arange(deals)), *(part[:deals] for part in load_corpus()))
    write_work(list_counts(count_batches([shard], game.types, Bidding())), counts)
    for objective in OBJECTIVES:
        points, payoffs = pay_outcomes(scheme).tolist(), normalise_payoffs(scheme, objective)
        for run, start, solver in [(0, 0, OPTIMISTIC), (1, 1, OPTIMISTIC), ("paper", 0, REGRET_MATCHING)]:
            profile, checks, *outputs = (Path(part, f"t-{objective}-{run}") for part in "pcmsr")
            solve_game(
                counts, profile, checks, game, False, points, payoffs, solver, iterations, 0.1, 1, start
            )
            evaluate_profile(
                [counts], profile, *outputs, game, False, points, pay_outcomes(scheme, objective).tolist()
            )

    files = [sorted(Path(part).iterdir()) for part in "cms"]
    tables = [Path("tables", file.name) for file in (tiny.out / "tables").glob("equilibri*")]
    fixed = list((tiny.out / "tables").iterdir())
    tabulate_equilibria(*files, fixed, tables, {"traditional": "t"}, "traditional", settings, {"seed": 1})
    # The one scheme stands for both of the paper's.
    half_samples = Path("u-points-more")
    solve_half_samples(
        [counts],
        half_samples,
        game,
        points,
        normalise_payoffs(scheme, "points"),
        OPTIMISTIC,
        iterations,
        0.1,
        1,
        2,
    )
    solves = ([Path(part, f"t-points-{start}") for start in range(2)] for part in "cm")
    judge_claims(*solves, [half_samples], Path("claims"), ["t", "u"])
    shard = (
        [min((tiny.out / "data" / name).glob(files))] for name, files in [("deals", "*"), ("tricks", "fast*")]
    )
    inputs = [*tables, Path("claims")], *shard, [Path("p/t-margin-0")]
    draw_page(*inputs, Path("page"), settings, Bidding(), {"traditional": rules})
    return {file.stem[1:]: file.read_text(encoding="utf-8") for file in Path("page").glob("*.md")}


@pytest.mark.filterwarnings("error")
def test_a_solve_that_is_cut_short_claims_no_equilibrium(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = run_steps(tiny, 10, Config().auction.schemes["traditional"], iterations=1)
    assert "did not converge" in blocks["summary"] and "Nash equilibrium" not in blocks["exploitability"]
    assert "%" not in blocks["summary"] + blocks["card"]
    assert all(
        "did not converge" in blocks[name]
        for name in ("contracts", "survival", "claims", "chart", "openings", "example")
    )
    assert "cannot settle" in blocks["verdicts"]
    assert "0 of 2" in blocks["starts"] and "fails" in blocks["paper-solver"]

    # The source includes every block, even when the study is left out.
    draw_page([], [], [], [], Path("absent"), EquilibriumSettings(enabled=False), Bidding(), {})
    assert Path("absent/openings.js").exists()
    assert {file.stem[1:] for file in Path("absent").glob("*.md")} == set(blocks)


@pytest.mark.filterwarnings("error")
def test_one_deal_and_a_scheme_that_pays_nothing(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = run_steps(tiny, 1, SchemeRules(made={"declarer": {"all": "0"}}), iterations=50)
    assert "about half" not in blocks["survival"].lower()
    assert "no fresh deals" in blocks["held-out"]
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(blocks.values()))
    assert pl.read_parquet("tables/equilibrium_changes.parquet").is_empty()
