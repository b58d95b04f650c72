import html
import re

import polars as pl
import pytest
from runs import ODD_NAME
from scorecards import draw_contracts, set_penalty, take_snapshot

from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.site.page import Page
from oddtrick.studies.auction.settings import AuctionSettings
from oddtrick.studies.scorecard.aims import Standings
from oddtrick.studies.scorecard.bidding import Results
from oddtrick.studies.scorecard.measures import tabulate_scorecard
from oddtrick.studies.scorecard.report.page import draw_scorecard
from oddtrick.studies.scorecard.report.pay import describe_difference, describe_pay
from oddtrick.studies.scorecard.report.verdict import Doubts, write_answer, write_headline
from oddtrick.studies.scorecard.rows import FIXED

PAPER = tabulate_schemes(AuctionSettings().schemes)
GOOD = {"thrown_in": 0.02, "made": 0.65, "doubled": 0.1, "declarer_margin_share": 0.2, "seat_gap_share": 0.03}


def stand(bidders="adapting", traditional=(), modified=()):
    """Each scheme meets every aim, but for the values given."""
    rows = [
        {"measure": measure, "scheme": scheme, "bidders": bidders, "deals": 1000, "reason": None}
        | {"value": value, "low": value - 0.01, "high": value + 0.01}
        for scheme, values in {"traditional": traditional, "modified": modified}.items()
        for measure, value in (GOOD | dict(values)).items()
    ]
    return Standings(pl.DataFrame(rows), bidders)


def read(markdown):
    return html.unescape(re.sub(r"\{\.\w+\}|[][*]", "", markdown))


@pytest.mark.parametrize(("loser", "winner"), [("traditional", "modified"), ("modified", "traditional")])
def test_the_verdict_follows_the_data(loser, winner):
    columns = [stand("table", **{winner: {"made": 0.9}}), stand(**{loser: {"thrown_in": 0.3}})]
    answer, headline = (
        read(write_answer(columns, Doubts())),
        read(write_headline(columns, PAPER, "traditional", Doubts())),
    )
    assert answer.startswith(f"The {winner} scheme makes the better game.")
    assert (
        f"2.0% of deals are thrown in, against 30%. It meets 5 of our 5 aims, and {loser} meets 4." in answer
    )
    for words in (answer, headline):
        assert "simple computer bidders" in words
        assert words.endswith(f"which alone may explain this. With fixed bidders, {loser} does better.")
    pays = {"traditional": 36, "modified": 90}
    assert (
        f"{winner} scheme pays declarer {pays[winner]} for making 4♠ where {loser} pays {pays[loser]}"
        in headline
    )
    assert "provisional" in write_answer(columns, Doubts([loser]))


@pytest.mark.parametrize(
    ("traditional", "modified", "why"),
    [
        (
            {"made": 0.9},
            {"doubled": 0.5},
            "traditional wins on contracts doubled, and modified on contracts made",
        ),
        ({"made": 0.7}, {}, "leave contracts made too close to call"),
        ({}, {}, "traditional and modified each meet 5 of our 5 aims"),
    ],
)
def test_no_scheme_wins_when_the_aims_disagree_or_noise_could_turn_them(traditional, modified, why):
    answer = read(write_answer([stand("table", traditional, modified)], Doubts()))
    assert answer.startswith("No scheme clearly makes the better game.")
    assert why in answer


@pytest.mark.parametrize(
    ("later", "said"),
    [
        ([], "rests on one training"),
        ([{"traditional": {"made": 0.9}}] * 2, "Three separate trainings agree."),
        ([{"modified": {"made": 0.9}}], "Two separate trainings do not agree on the winner."),
        ([{}, {"traditional": {"made": 0.9}}], "do not all agree: modified clearly wins in only 2."),
    ],
)
def test_the_verdict_says_whether_the_seeds_agree(later, said):
    columns = [stand("table"), stand(modified={"made": 0.9}), stand("self-play", traditional={"made": 0.9})]
    answer = read(write_answer(columns, Doubts(seeds=[stand("self-play", **it) for it in later])))
    assert answer.startswith("The modified scheme makes the better game. With computer bidders trained")
    assert said in answer and "rough" not in answer


def test_what_a_scheme_pays_is_read_from_its_table():
    assert read(describe_pay(PAPER["traditional"])) == (
        "pays declarer 36 for making 4♠. An overtrick adds nothing, and going two down pays each defender 50."
    )
    assert "With an overtrick it pays declarer 94.5" in describe_pay(PAPER["modified"])
    assert read(describe_difference(PAPER["modified"], PAPER["traditional"], "traditional")).endswith(
        "for making 4♠ with 1 overtrick, it pays declarer 90 instead of 36 for “contract” and "
        "declarer 4.5 instead of nothing for “overtricks”."
    )
    rare = {"extends": "modified", "made": {"defender": {"alms": "1 if level == 5 else 0"}}}
    scheme = tabulate_schemes(AuctionSettings(schemes={"rare": rare}).schemes)["rare"]
    assert read(describe_difference(scheme, PAPER["modified"], "modified")) == (
        "Here is the change from modified: "
        "for making 5♣, it pays each defender 1 instead of nothing for “alms”."
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deals", "schemes"),
    [
        (1, {"modified": None}),
        (300, {"traditional": None, "modified": None, "nothing": {}, ODD_NAME: {}}),
        (300, {f"{n:W>40}": set_penalty(n, extends="modified") for n in range(10)}),
    ],
)
def test_the_blocks_hold_at_the_limits(tmp_path, monkeypatch, deals, schemes):
    monkeypatch.chdir(tmp_path)
    snapshot, folder = take_snapshot(deals, schemes=schemes), tmp_path / "scorecard"
    tables = tabulate_schemes(snapshot.rules)
    results = Results.read(draw_contracts(deals))
    evenings = [row for name in tables for row in results.measure_evenings(name, tables[name], FIXED, 24)]
    scorecard = tabulate_scorecard(snapshot.rows + evenings)
    draw_scorecard(Page(folder), scorecard, tables, next(iter(tables)), Doubts())
    blocks = {file.stem: file.read_text(encoding="utf-8") for file in folder.glob("*.md")}
    assert set(blocks) == {"_answer", "_headline", "_figure", "_schemes", "_evenings", "_caveats", "_table"}
    assert not re.search(r"\b(nan|None|inf)\b|<b>|\{\{<", "".join(blocks.values()))
    assert ("too early" in blocks["_answer"]) == (deals == 1)
    figure = html.unescape((folder / "scorecard.svg").read_text(encoding="utf-8"))
    assert all(name in figure and name in html.unescape(blocks["_schemes"]) for name in tables)
