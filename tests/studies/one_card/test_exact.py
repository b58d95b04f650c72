from collections import defaultdict
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import read_reference

from oddtrick.engines.oh_hell.one_card import STRATEGIES, Card, Solver, count_deals
from oddtrick.studies.one_card.chances import RANKS, find_chance, find_trump_odds
from oddtrick.studies.one_card.settings import PLAYER_COUNTS, Rules


def list_rounds(players, suits, ranks):
    """Yields every deal with suit 0 as trumps: the turned rank, the cards, and the winning seat from 0."""
    deck = list(product(range(suits), range(2, ranks + 2)))
    for turned in deck[:ranks]:
        for cards in permutations([card for card in deck if card != turned], players):
            strengths = [(suit == 0, suit == cards[0][0], rank) for suit, rank in cards]
            yield turned[1], cards, strengths.index(max(strengths))


def test_five_players_match_the_reference(oddtrick):
    cards = oddtrick("one-card", "--players", 5, "--json").json["cards"]
    found = [
        [str(card["seat"]), str(int(card["is_trump"])), str(card["rank"]), card["exact"]] for card in cards
    ]
    assert found == [list(row.values()) for row in read_reference("one-card-five-players")]


@pytest.mark.parametrize("players", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_the_chances_match_brute_force_on_the_whole_deck(players):
    held, won = defaultdict(int), defaultdict(int)
    for turned, cards, winner in list_rounds(players, 4, 13):
        if players == 2 or turned == 9:
            for seat, (suit, rank) in enumerate(cards):
                held[seat + 1, suit == 0, rank, turned] += 1
                won[seat + 1, suit == 0, rank, turned] += seat == winner
    assert all(find_chance(players, *key) == Fraction(won[key], held[key]) for key in held)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_the_solver_and_the_closed_form_agree(players):
    solver = Solver(players, Rules().scores)
    for seat, is_trump, rank, turned in product({1, 2, players}, (False, True), RANKS, (2, 9, 14)):
        if not (is_trump and rank == turned):
            prior = solver.find_prior(Card.from_ranks(is_trump, rank, turned), seat)
            assert prior == find_chance(players, seat, is_trump, rank, turned)
    wins = sum(
        solver.find_reach(card, bids) * solver.find_posterior(card, bids).chance
        for bids in solver.list_histories()
        for card in solver.cards
    )
    assert wins == 1


def test_the_published_exact_figures():
    odds = [round(float(value), 4) for value in find_trump_odds(5).values()]
    assert odds == pytest.approx([0.7549, 0.6417, 0.0641, 10.01, 26.14], rel=5e-4)
    solver = Solver(5, Rules().scores)
    lowest = {
        turned: min(
            rank for rank in RANKS if rank != turned and solver.bid(Card.from_ranks(True, rank, turned), ())
        )
        for turned in (2, 14)
    }
    assert lowest == {2: 6, 14: 5}


@given(st.lists(st.integers(0, 63), max_size=5))
def test_counting_deals(holdings):
    deals = permutations(range(6), len(holdings))
    expected = sum(
        all(holding >> card & 1 for holding, card in zip(holdings, deal, strict=True)) for deal in deals
    )
    assert count_deals(holdings) == expected


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    ("players", "suits", "ranks", "rules"),
    [
        (3, 4, 4, Rules()),
        (4, 3, 3, Rules(hook=True)),
        (3, 3, 5, Rules(bonus=1, trick=5, miss=-0.5, hook=True)),
        (4, 2, 4, Rules(bonus=0, trick=1, miss=2)),
    ],
)
def test_best_bids_match_brute_force_on_a_small_deck(players, suits, ranks, rules, strategy):
    """Here a player knows the actual card and the turned card, and uses no symmetry."""
    rounds, solver = (
        list(list_rounds(players, suits, ranks)),
        Solver(players, rules.scores, strategy, suits, ranks),
    )
    heard, expected = [()] * len(rounds), []

    def score(bid, won):
        return rules.bonus + bid * rules.trick if bid == won else rules.miss

    for seat in range(players):
        views = [(turned, cards[seat], bids) for (turned, cards, _), bids in zip(rounds, heard, strict=True)]
        totals = defaultdict(lambda: [0, 0])
        for view, (*_, winner) in zip(views, rounds, strict=True):
            for key, bid in product((view, view[:2]), (0, 1)):
                totals[key][bid] += score(bid, winner == seat)
        choices = {}
        for turned, (suit, rank), bids in set(views):
            zero, one = totals[(turned, (suit, rank), bids)[: 3 if strategy == "best" else 2]]
            bid = {"always_zero": 0, "any_trump": int(suit == 0)}.get(strategy, int(one > zero))
            if rules.hook and seat == players - 1 and sum(bids) + bid == 1:
                bid = 1 - bid
            assert solver.bid(Card.from_ranks(suit == 0, rank, turned), bids, rules.hook) == bid
            choices[turned, (suit, rank), bids] = bid
        expected.append(sum(Fraction(totals[view][bid]) for view, bid in choices.items()) / len(rounds))
        heard = [(*view[2], choices[view]) for view in views]
    assert solver.expect_by_seat(rules.hook) == expected
