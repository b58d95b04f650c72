import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scorecards import draw_contracts, take_snapshot

from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.stats.frames import pick
from oddtrick.studies.auction.settings import AuctionSettings
from oddtrick.studies.scorecard.aims import AIMS, Aim
from oddtrick.studies.scorecard.measures import count_contracts, measure_schemes, tabulate_scorecard
from oddtrick.studies.scorecard.rows import FIXED

TRADITIONAL = {"traditional": tabulate_schemes(AuctionSettings().schemes)["traditional"]}


def score(contracts):
    counts = {"traditional": count_contracts(contracts)}
    return tabulate_scorecard(measure_schemes(counts, TRADITIONAL, FIXED))


def test_every_measure_is_what_a_score_sheet_gives():
    contracts = draw_contracts(3000)
    points, margins = np.zeros((len(contracts), 3)), np.zeros(len(contracts))
    played = contracts.drop_nulls()
    for row in played.to_dicts():
        short, multiplier = 6 + row["level"] - row["tricks"], row["multiplier"]
        value = 6 + ["C", "D", "H", "S", "NT"].index(row["strain"])
        declarer = 0 if short > 0 else row["level"] * value * multiplier + 25 * (multiplier // 2)
        defender = 25 * max(short, 0) * multiplier
        turn = ("NEW".index(row["declarer"]) - "NEW".index(row["first_speaker"])) % 3
        points[row["deal_id"]] = [declarer if seat == turn else defender for seat in range(3)]
        margins[row["deal_id"]] = declarer - defender
    swing, gap = np.abs(margins).mean(), np.ptp(points.mean(axis=0))
    table = score(contracts)
    assert dict(table.select("measure", "value").rows()) == pytest.approx(
        {
            "thrown_in": 1 - len(played) / len(contracts),
            "made": (played["tricks"] >= 6 + played["level"]).mean(),
            "doubled": (played["multiplier"] > 1).mean(),
            "swing": swing,
            "declarer_margin": margins.mean(),
            "declarer_margin_share": margins.mean() / swing,
            "seat_gap": gap,
            "seat_gap_share": gap / swing,
        }
    )


def test_with_a_deal_to_a_batch_the_interval_is_students():
    contracts = draw_contracts(80)
    expected = stats.ttest_1samp(contracts["level"].is_null().to_numpy() * 1.0, 0).confidence_interval()
    row = pick(score(contracts), measure="thrown_in")
    assert (row["low"], row["high"]) == pytest.approx((max(expected.low, 0), expected.high))


@pytest.mark.slow
def test_fair_seats_are_seldom_called_unfair():
    lows = [pick(score(draw_contracts(600, seed)), measure="seat_gap")["low"] for seed in range(60)]
    assert sum(low > 0 for low in lows) <= 6


@pytest.mark.slow
@settings(max_examples=4)
@given(st.integers(-500, 500), st.integers(2, 50))
def test_a_gift_to_all_changes_nothing_and_the_size_of_a_point_changes_no_aim(gift, scale):
    def pay(gift, scale):
        made = {"declarer": {"a": f"{gift} + {scale} * 9 * level"}, "defender": {"a": str(gift)}}
        down = {"declarer": {"a": str(gift)}, "defender": {"a": f"{gift} + {scale} * 7 * undertricks"}}
        return {"made": made, "down": down}

    schemes = {"plain": pay(0, 1), "gift": pay(gift, 1), "scaled": pay(0, scale)}
    table = tabulate_scorecard(take_snapshot(schemes=schemes).rows)
    plain, gifted, scaled = (table.filter(scheme=name).drop("scheme") for name in schemes)
    assert gifted.equals(plain)
    aimed = (
        it.filter(pl.col("measure").is_in(list(AIMS))).select("value", "low", "high")
        for it in (plain, scaled)
    )
    np.testing.assert_allclose(*aimed, atol=1e-9)


def test_one_deal_that_is_thrown_in_gives_reasons_and_no_nan():
    table = score(draw_contracts(100).filter(pl.col("level").is_null()).head(1))
    assert pick(table, measure="thrown_in")["value"] == 1
    assert pick(table, measure="made")["value"] is None
    assert table["reason"].null_count() == 0
    assert not table["value"].is_nan().any()


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(0.6, 0.7, "met"), (0.59, 0.61, "undecided"), (0.5, 0.8, "undecided"), (0.71, 0.8, "missed")],
)
def test_an_aim_is_judged_by_the_whole_interval(low, high, verdict):
    assert (
        Aim(0.6, 0.7).judge({"value": (low + high) / 2, "low": low, "high": high, "reason": None}) == verdict
    )


def test_the_run_agrees_with_the_datasets_and_the_equilibrium_study(tiny):
    table, contracts = tiny.table("scorecard"), tiny.read("contracts").filter(engine="fast")
    ours = pick(table, measure="thrown_in", scheme="modified", bidders="table")
    assert ours["value"] == pytest.approx(contracts["level"].is_null().mean())
    theirs = tiny.table("equilibrium_measures").filter(objective="margin", sample="held out", start=0)
    names = {"made": "made", "doubled": "doubled", "swing": "stakes", "declarer_margin": "declarer_lead"}
    for scheme in table["scheme"].unique():
        for name, other in names.items():
            ours = pick(table, measure=name, scheme=scheme, bidders="adapting")
            expected = pick(theirs, measure=other, scheme=scheme)
            assert (ours["value"], ours["se"]) == pytest.approx((expected["estimate"], expected["se"]))
