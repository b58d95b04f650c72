import re

import numpy as np
import polars as pl
import pytest
import yaml

from oddtrick.config.reading import ConfigFile
from oddtrick.engines.oh_hell.one_card import Solver
from oddtrick.errors import InputError
from oddtrick.site.page import Page
from oddtrick.stats.frames import pick
from oddtrick.studies.config import Config, check_config
from oddtrick.studies.oh_hell import trials, worth
from oddtrick.studies.oh_hell.games import list_games
from oddtrick.studies.oh_hell.measures import Trials
from oddtrick.studies.oh_hell.report.page import draw_oh_hell
from oddtrick.studies.oh_hell.report.scorings import describe_scorings
from oddtrick.studies.oh_hell.report.sizes import pick_overall
from oddtrick.studies.oh_hell.schemas import TABLES
from oddtrick.studies.oh_hell.scorings import USUAL_SCORINGS, tabulate_scoring
from oddtrick.studies.oh_hell.settings import Rules
from oddtrick.studies.oh_hell.shipped import SHIPPED_GAMES, count_shipped_games, load_shipped
from oddtrick.studies.oh_hell.tables import tabulate_study
from oddtrick.studies.one_card.chances import find_chance
from oddtrick.studies.one_card.settings import Rules as OneCardRules

DEFAULT = Rules(), USUAL_SCORINGS, Config().seed


def read(text):
    return check_config(ConfigFile("config", {"oh_hell": yaml.safe_load(text)}, {})).oh_hell


@pytest.fixture(scope="module")
def tables():
    return tabulate_study(load_shipped(), *DEFAULT)


def test_the_usual_scorings():
    """Each is a bid of 2, with 0 to 3 tricks."""
    assert [tabulate_scoring(formula, 3)[2] for formula in USUAL_SCORINGS.values()] == [
        (0, 0, 12, 0),
        (0, 1, 12, 3),
        (-4, -1, 14, -1),
        (-20, -10, 40, -10),
    ]


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [
        ("{cards: 3}", (1, 2, 3, 2, 1)),
        ("{cards: 1}", (1,)),
        ("{cards: [13, '2'], players: 4}", (13, 2)),
        ("{players: 7}", (1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1)),
    ],
)
def test_the_rounds(rules, rounds):
    assert read(f"rules: {rules}").rules.rounds == rounds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules: {cards: 11}", "oh_hell.rules.cards: too many cards for the pack"),
        ("rules: {cards: [3, 0]}", "oh_hell.rules.cards: each round must be a whole number from 1"),
        ("rules: {cards: []}", "must list 1 to 50 rounds"),
        ("rules: {scoring: square}", "Did you mean 'squares'?"),
        ("scorings: {wizzard: null}", "no such scoring to remove"),
        ("scorings: {mine: level}", "oh_hell.scorings.mine: unknown name 'level'"),
        ("scorings: {mine: 1 / (cards - 17)}", "divides by zero"),
        ("scorings: {mine: 10 ** bid}", "more than 1,000,000 points"),
        ("games: 1e6", "from 1 to 100,000"),
    ],
)
def test_a_bad_config_is_refused(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


def test_the_dataset_follows_the_rules_and_a_larger_run_extends_it():
    rules = Rules(players=4, cards=(2, 13, 2), hook=True)
    rows = list_games(rules, USUAL_SCORINGS["wizard"], 1, range(4))
    assert rows.filter(pl.col("game_id") >= 3).equals(
        list_games(rules, USUAL_SCORINGS["wizard"], 1, range(3, 4))
    )
    rounds = rows.group_by("game_id", "round", "cards").agg(pl.col("bid", "tricks").sum())
    assert len(rounds) == 12
    assert (rounds["tricks"] == rounds["cards"]).all()
    assert (rounds["bid"] != rounds["cards"]).all()
    assert rows.filter(game_id=0, is_dealer=True)["player"].to_list() == [4, 1, 2]
    totals = {}
    for row in rows.to_dicts():
        held = [
            suit + rank for suit, ranks in zip("SHDC", row["hand"].split("."), strict=True) for rank in ranks
        ]
        assert sorted(row["played"].split()) == sorted(held)
        assert (row["turned"] is None) == (row["cards"] == 13)
        assert row["score"] == (
            20 + 10 * row["bid"] if row["made"] else -10 * abs(row["bid"] - row["tricks"])
        )
        key = row["game_id"], row["player"]
        totals[key] = totals.get(key, 0) + row["score"]
        assert row["total"] == totals[key]


@pytest.mark.slow
def test_the_shipped_trials_are_what_the_players_play():
    """If this fails after a change to the players, run scripts/build_oh_hell.py --trials."""
    shipped = load_shipped()
    assert len(shipped) == count_shipped_games(*DEFAULT) == SHIPPED_GAMES
    assert shipped.tail(2).equals(trials.play_trials(*DEFAULT, range(SHIPPED_GAMES - 2, SHIPPED_GAMES)))


def test_only_the_default_game_is_shipped():
    assert count_shipped_games(Rules(cards=10, scoring="ten plus bid"), USUAL_SCORINGS, 1) == SHIPPED_GAMES
    assert not count_shipped_games(Rules(hook=True), USUAL_SCORINGS, 1)
    assert not count_shipped_games(Rules(), USUAL_SCORINGS | {"squares": "bid"}, 1)
    assert not count_shipped_games(Rules(), USUAL_SCORINGS, 2)


def test_the_trials_follow_each_player_round_the_table(tiny):
    rows = tiny.read("oh_hell")
    by_player = Trials(load_shipped().head(5), *DEFAULT[:2]).by_player(trials.ALL_STRONG, "ten plus bid")
    totals = rows.filter(round=19).sort("game_id", "player")["total"].to_numpy().reshape(5, 5)
    assert by_player.points.sum(axis=1).tolist() == [
        np.roll(row, -game).tolist() for game, row in enumerate(totals)
    ]


def test_one_card_figures_agree_with_the_exact_ones(tables):
    for row in tables["oh_hell_worth"].filter(cards=1).to_dicts():
        seats = range(1, row["players"] + 1)
        exact = float(
            np.mean([find_chance(row["players"], seat, row["is_trump"], row["rank"]) for seat in seats])
        )
        assert abs(row["won"] - exact * row["held"]) <= 1 + 4 * (row["held"] * exact * (1 - exact)) ** 0.5
    solver = Solver(5, OneCardRules().scores)
    loss = pick(tables["oh_hell_hook"], cards=1, measure="dealer_loss")
    exact = solver.expect_by_seat(False)[-1] - solver.expect_by_seat(True)[-1]
    assert abs(loss["estimate"] - exact) < 3 * loss["se"]


def test_the_tables_fit_their_schemas_and_rank_the_players(tables):
    assert {name: set(table.columns) for name, table in tables.items()} == {
        name: set(schema.columns) for name, schema in TABLES.items()
    }
    bidding, casual = (
        pick_overall(tables["oh_hell_thumb"], loss) for loss in ("bidding_loss", "casual_loss")
    )
    assert 0 < bidding["low"] < bidding["high"] < casual["low"]
    assert tables["oh_hell_scorings"].filter(measure="strong_wins")["low"].min() > 1 / 5


@pytest.mark.parametrize(
    ("wins", "clear", "words"),
    [
        ((0.5, 0.6, 0.4), "ac", "b rewards skill most"),
        ((0.5, 0.6, 0.4), "c", "b and a reward skill most"),
        ((0.5, 0.6, 0.4), "", "none clearly rewards skill most"),
    ],
)
def test_a_scoring_leads_only_those_that_are_clearly_behind(wins, clear, words):
    measures = pl.DataFrame({"measure": ["strong_wins", "lead_changes"]})
    values = pl.DataFrame({"scoring": list("abc"), "estimate": wins}).join(measures, how="cross")
    lows = [0.01 if other in clear else -0.01 for other in "ac"]
    gaps = pl.DataFrame({"scoring": "b", "baseline": list("ac"), "low": lows, "high": 1}).join(
        measures, how="cross"
    )
    said = describe_scorings({"oh_hell_scorings": values, "oh_hell_scoring_gaps": gaps})
    assert words in re.sub(r"\[|\]\{.name\}", "", said)


@pytest.mark.slow
def test_the_page_of_one_game_with_one_round_and_one_odd_scoring(tmp_path, monkeypatch):
    for module in (trials, worth):
        monkeypatch.setattr(module, "SIZES", [(7, 1), (7, 7)])
    monkeypatch.setattr(Page, "_save", lambda page, plot, *_: plot.draw())
    rules, scorings = Rules(players=7, cards=(2,), trumps=False, hook=True), {"<b>*x*": "tricks * 0"}
    found = tabulate_study(trials.play_trials(rules, scorings, 1, range(1)), rules, scorings, 1)
    draw_oh_hell(
        Page(tmp_path), {name: TABLES[name].fit(rows) for name, rows in found.items()}, rules, scorings, 1
    )
    words = "".join(file.read_text(encoding="utf-8") for file in tmp_path.glob("_*"))
    assert not re.findall(r"\b(?:nan|NaN|inf|None)\b|<b>", words)
    assert all(said in words for said in ("no clear difference", "No round is clearly", "a miss can pay"))
