import html
import re

import polars as pl
import pytest
from runs import ODD_NAME

from oddtrick import api
from oddtrick.site.page import Page
from oddtrick.stats.frames import pick
from oddtrick.studies.self_play.report.page import draw_bidders, explain_absence
from oddtrick.studies.self_play.schemas import TABLES

SEATS = {"N": "north", "E": "east", "W": "west"}


def test_each_stored_call_is_one_that_the_bidder_makes_and_each_score_is_the_schemes(tiny):
    rows = tiny.read("self_play_contracts").filter(engine="fast", scheme="modified").head(40)
    rows = rows.join(tiny.read("deals").select("deal_id", *SEATS.values()), on="deal_id")
    scores, turns = tiny.read("self_play_scores").filter(engine="fast", scheme="modified"), []
    for row in rows.to_dicts():
        calls, first = row["auction"].split(), "NEW".index(row["first_speaker"])
        turns += [
            (row[SEATS["NEW"[(first + at) % 3]]], " ".join(calls[:at]), call) for at, call in enumerate(calls)
        ]
        if row["level"]:
            contract = f"{row['level']}{row['strain']}{'x' * (row['multiplier'] // 2)}"
            paid, stored = (
                api.score_contract(contract, row["tricks"])["modified"],
                pick(scores, deal_id=row["deal_id"]),
            )
            assert [stored[it] for it in SEATS.values()] == [paid[seat != row["declarer"]] for seat in SEATS]
    hands, auctions, calls = zip(*turns, strict=True)
    assert set(enumerate(calls)) <= set(
        api.choose_calls(hands, auctions, scheme="modified")["row", "call"].rows()
    )


def test_the_tables_agree_with_the_datasets_and_with_one_another(tiny):
    contracts, scores = (tiny.read(f"self_play_{it}").filter(engine="fast") for it in ("contracts", "scores"))
    found = {}
    for scheme in ("traditional", "modified", ODD_NAME):
        rows, key = contracts.filter(scheme=scheme), {"scheme": scheme, "training_seed": 0}
        points = scores.filter(scheme=scheme).select(SEATS.values()).rows()
        own = [paid["NEW".index(seat)] for paid, seat in zip(points, rows["first_speaker"], strict=True)]
        bidders = [
            {at % 3 for at, call in enumerate(it.split()) if call[0].isdigit()} for it in rows["auction"]
        ]
        found[scheme] = {
            "made": rows["made"].mean(),
            "level": rows["level"].mean(),
            "contested": sum(len(it) > 1 for it in bidders) / len(rows),
            "first_margin": (3 * sum(own) - sum(map(sum, points))) / 2 / len(rows),
        }
        for measure, value in found[scheme].items():
            assert pick(tiny.table("self_play_measures"), measure=measure, **key)[
                "estimate"
            ] == pytest.approx(value)
        made = pytest.approx(found[scheme]["made"])
        assert (
            pick(tiny.table("scorecard"), scheme=scheme, bidders="self-play", measure="made")["value"] == made
        )
        assert (
            pick(tiny.table("self_play_auctions"), engine="fast", measure="made", **key)["estimate"] == made
        )
    change = pick(tiny.table("self_play_changes"), scheme="modified", training_seed=0, measure="level")
    assert change["estimate"] == pytest.approx(found["modified"]["level"] - found["traditional"]["level"])
    seeds = tiny.table("scorecard_seeds").group_by("scheme").agg(pl.col("training_seed").n_unique())
    assert dict(seeds.rows()) == {"traditional": 3, "modified": 3, ODD_NAME: 1}


def test_the_pages_warn_of_a_rough_bidder(tiny):
    assert all(
        "too rough to trust" in tiny.page(it) for it in ("index", "auction", "self-play", "bidding-cards")
    )
    assert set(tiny.table("self_play_matches")["opponents"]) == {"table", "small game", "self-play"}


def test_the_page_follows_its_tables(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(Page, "_save", lambda *_: None)

    def draw(name, tables):
        draw_bidders(Page(tmp_path / name), tables) if tables else explain_absence(Page(tmp_path / name))
        blocks = {it.stem: it.read_text(encoding="utf-8") for it in (tmp_path / name).glob("*.md")}
        return {
            key: html.unescape(re.sub(r"\{\.[\w .]+\}|[][*]", "", words)) for key, words in blocks.items()
        }

    tables = {name: tiny.table(name).filter(pl.col("scheme") != ODD_NAME) for name in TABLES}
    sign = pl.when(measure="level", training_seed=2).then(1).otherwise(-1)
    tables["self_play_changes"] = tables["self_play_changes"].with_columns(
        estimate=sign, low=sign - 0.1, high=sign + 0.1
    )
    blocks = draw("both", tables)
    assert "throw in fewer deals and bid lower" in blocks["_answer"] and "pools more" in blocks["_answer"]
    assert "contradict each other on: change in level of the contract under modified" in blocks["_seeds"]
    assert "agree on 8 of 9 scoring effects, and on" in blocks["_answer"]
    assert "as the paper finds" in blocks["_pooling"]

    alone = draw("one", {name: table.filter(scheme="traditional") for name, table in tables.items()})
    assert alone["_answer"].strip().startswith("Under traditional the bidders throw in")
    assert blocks.keys() == alone.keys() == draw("none", None).keys() - {"_example"}
