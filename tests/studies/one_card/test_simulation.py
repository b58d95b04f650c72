import re

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm

from oddtrick.cards.deck import RANKS
from oddtrick.engines.oh_hell.one_card import Card, Solver
from oddtrick.stats.counts import merge_counts
from oddtrick.stats.frames import find_side
from oddtrick.studies.one_card.bid_card import write_lines
from oddtrick.studies.one_card.claims import tabulate_claims
from oddtrick.studies.one_card.counts import count_rounds
from oddtrick.studies.one_card.estimates import tabulate_simulation
from oddtrick.studies.one_card.exact import list_bids
from oddtrick.studies.one_card.logistic import TERMS, fit_model
from oddtrick.studies.one_card.settings import Rules
from oddtrick.studies.one_card.simulation import simulate_rounds


@pytest.fixture(scope="module")
def rounds():
    return simulate_rounds(5, Rules(), 1, 0, 40_000)


@pytest.mark.parametrize(
    ("players", "rules"), [(2, Rules()), (4, Rules(bonus=200, trick=3, miss=-1, hook=True)), (8, Rules())]
)
def test_each_round_follows_the_rules(players, rules):
    solver = Solver(players, rules.scores)
    for hands in simulate_rounds(players, rules, 3, 0, 300).partition_by("round_id"):
        cards, turned, bids = hands["card"].to_list(), hands["turned"][0], tuple(hands["bid"])
        assert len({*cards, turned}) == players + 1
        best = max(
            cards, key=lambda card: (card[0] == turned[0], card[0] == cards[0][0], RANKS.index(card[1]))
        )
        assert not rules.hook or sum(bids) != 1
        for seat, row in enumerate(hands.to_dicts()):
            assert (row["won"], row["is_trump"]) == (row["card"] == best, row["card"][0] == turned[0])
            assert row["score"] == (
                rules.bonus + rules.trick * row["bid"] if row["bid"] == row["won"] else rules.miss
            )
            card = Card.from_ranks(
                row["is_trump"], RANKS.index(row["card"][1]) + 2, RANKS.index(turned[1]) + 2
            )
            assert row["bid"] == solver.bid(card, bids[:seat], rules.hook)


def test_shards_change_nothing(rounds):
    parts = [simulate_rounds(5, Rules(), 1, *span) for span in ((0, 1234), (1234, 40_000))]
    assert pl.concat(parts).equals(rounds)
    assert merge_counts(count_rounds(part)["pairs"] for part in parts).equals(
        merge_counts([count_rounds(rounds)["pairs"]])
    )


def tabulate(rounds):
    return tabulate_simulation(
        {name: merge_counts([counts]) for name, counts in count_rounds(rounds).items()}
    )


def test_the_simulation_fits_the_exact_answers(rounds):
    tables = tabulate(rounds)
    assert tables["one_card_fit"]["p_holm"].min() > 0.01
    assert tables["one_card_fit"]["impossible_results"].sum() == 0
    trumps, scores = tables["one_card_trumps"], tables["one_card_scores"]
    assert ((trumps["estimate"] - trumps["value"]).abs() < 3.5 * trumps["se"]).all()
    exact = np.array(Solver(5, Rules().scores).expect_by_seat(False), float)
    assert (abs(scores["estimate"].to_numpy() - exact) < 3.5 * scores["se"].to_numpy()).all()
    verdicts = dict(tabulate_claims(tables).select("claim", "verdict").rows())
    assert (verdicts["A trump wins"], verdicts["Losers for each winner"]) == ("reproduced", "not reproduced")


def test_the_model_finds_the_effects_that_are_there(rounds):
    sides = {row["term"]: find_side(row) for row in fit_model(count_rounds(rounds)["pairs"])}
    assert [sides[term] for term in ("trump", "trump_rank", "plain_rank", "plain_lead")] == [1] * 4
    assert sides["trump_lead"] == sides["later_seat"] == 0


def test_the_fit_notices_a_wrong_game(rounds):
    wrong = rounds.with_columns(won=pl.col("won") & ((pl.col("seat") > 1) | (pl.col("round_id") % 5 > 0)))
    assert tabulate(wrong)["one_card_fit"]["p_holm"].min() < 1e-6


def test_the_model_matches_statsmodels_on_the_rounds_themselves(rounds):
    some = rounds.head(5 * 4000)
    clusters = {"groups": some["round_id"].to_numpy(), "use_correction": False}
    model = sm.Logit(some["won"].to_numpy().astype(float), some.select(**TERMS).cast(pl.Float64).to_numpy())
    fit = model.fit(disp=False, cov_type="cluster", cov_kwds=clusters)
    ours = list(fit_model(count_rounds(some)["pairs"]))
    assert [row["estimate"] for row in ours] == pytest.approx(fit.params, rel=1e-5, abs=1e-7)
    assert [row["se"] for row in ours] == pytest.approx(fit.bse, rel=1e-4)


@pytest.mark.parametrize(("players", "rules"), [(5, Rules()), (7, Rules(hook=True)), (4, Rules(trick=40))])
def test_a_reader_of_the_bid_card_makes_the_best_bid(players, rules):
    lines = list(
        write_lines(
            pl.DataFrame(list_bids(Solver(players, rules.scores))), "bid_with_hook" if rules.hook else "bid"
        )
    )
    numbers = ["no", "one", "two", "three", "four", "five", "six"]
    names = [*map(str, range(2, 11)), *"JQKA"]

    def applies(heard, bids):
        counts = [numbers.index(word) for word in re.findall(r"(\w+) 1s?\b", heard.partition(",")[0])] or [
            0,
            9,
        ]
        bidders = "+".join(str(seat) for seat, bid in enumerate(bids, 1) if bid)
        listed = re.findall(r"[\d+]+", heard.partition("from")[2])
        return counts[0] <= sum(bids) <= (9 if "or more" in heard else counts[-1]) and (
            not listed or bidders in listed
        )

    def advises_one(advice, row):
        kind = "trump" if row["is_trump"] else "non-trump"
        rank = row["rank"] + (row["is_trump"] and row["rank"] < RANKS.index(row["turned"][1]) + 2)
        parts = [part.split() for part in advice.split("; ")]
        lowest = [names.index(part[1]) + 2 for part in parts if part[0] == kind]
        return advice == "any card" or ["any", kind] in parts or any(rank >= low for low in lowest)

    for hands in simulate_rounds(players, rules, 5, 0, 1500).partition_by("round_id"):
        for seat, row in enumerate(hands.to_dicts(), 1):
            bids = hands["bid"][: seat - 1].to_list()
            advice = next(line.advice for line in lines if line.seat == seat and applies(line.heard, bids))
            assert advises_one(advice, row) == row["bid"]
