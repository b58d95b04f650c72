"""The rules of Oh Hell and its players, beside OpenSpiel, the exact one-card solution and plain loops."""

from fractions import Fraction

import numpy as np
import pyspiel
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddtrick.cards.deck import DECK, format_card
from oddtrick.cards.notation import list_cards, parse_card, parse_hand
from oddtrick.cards.tricks import find_winner, mask_legal
from oddtrick.engines.oh_hell import training
from oddtrick.engines.oh_hell.casual import CasualPlayer
from oddtrick.engines.oh_hell.features import STEPS
from oddtrick.engines.oh_hell.holdings import find_patterns
from oddtrick.engines.oh_hell.network import WEIGHT_STEPS, NetworkPlayer, load_networks, mask_moves
from oddtrick.engines.oh_hell.one_card import Card, Solver
from oddtrick.engines.oh_hell.player import StrongPlayer
from oddtrick.engines.oh_hell.rounds import NONE, Rounds, deal_rounds, share_table
from oddtrick.engines.oh_hell.rounds import list_cards as list_moves
from oddtrick.engines.oh_hell.thumb import SHAPE, TERMS, convert_points, count_terms
from oddtrick.studies.oh_hell.scorings import USUAL_SCORINGS, tabulate_scoring

TABLES = st.integers(3, 7).flatmap(lambda players: st.tuples(st.just(players), st.integers(1, 52 // players)))
SEEDS = st.integers(0, 2**63 - 1)


def score(cards, scoring="ten plus bid"):
    return np.array(tabulate_scoring(USUAL_SCORINGS[scoring], cards))


def deal(players, cards, count, *, seed=5, trumps=True, hook=False):
    return Rounds(*deal_rounds(players, cards, trumps, seed, 0, range(count)), hook)


def view_after(hand, turned, moves, players=3):
    """Every seat is given the hand, of which those played are taken out as they are seen."""
    rounds = Rounds(np.full((1, players), parse_hand(hand)), np.array([parse_card(turned)]), False)
    for move in moves.split():
        rounds.move(np.array([int(move) if move.isdigit() else parse_card(move)]))
    return rounds.view()


def to_action(card):
    return card % 16 * 4 + card // 16


@settings(max_examples=12)
@given(TABLES.filter(lambda table: table != (4, 13)), SEEDS, st.sampled_from([StrongPlayer, CasualPlayer]))
def test_openspiel_finds_the_same_turns_legal_moves_and_scores(table, seed, make_player):
    players, cards = table
    rounds, scores = deal(players, cards, 2, seed=seed, hook=True), score(cards, "point a trick")
    game, states = pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": cards}), []
    for hands, turned in zip(rounds.dealt.tolist(), rounds.turned.tolist(), strict=True):
        states.append(game.new_initial_state())
        dealt = [card for turn in zip(*map(list_cards, hands), strict=True) for card in turn]
        for action in [cards, players - 1, *map(to_action, [*dealt, turned])]:
            states[-1].apply_action(action)
    player = make_player(scores)
    while not rounds.is_over:
        view = rounds.view()
        translate = (lambda bid: bid + 52) if view.turn.is_bidding else to_action
        rounds.move(moves := player(view))
        for state, seat, legal, move in zip(
            states, view.seat, view.legal.tolist(), moves.tolist(), strict=True
        ):
            assert state.current_player() == seat
            assert state.legal_actions() == sorted(translate(bit) for bit in range(64) if legal >> bit & 1)
            assert translate(move) in state.legal_actions()
            state.apply_action(translate(move))
    assert [state.returns() for state in states] == scores[rounds.bids, rounds.won].tolist()


@pytest.mark.parametrize(("players", "cards", "trumps"), [(4, 13, True), (5, 3, False)])
def test_with_no_card_turned_the_highest_of_the_suit_led_wins(players, cards, trumps):
    rounds = deal(players, cards, 5, trumps=trumps).finish(StrongPlayer(score(cards)))
    assert (rounds.turned == NONE).all()
    for row, moves in enumerate(np.column_stack(rounds.moves[players:]).tolist()):
        hands, won, leader = rounds.dealt[row].tolist(), [0] * players, 0
        for start in range(0, len(moves), players):
            trick = moves[start : start + players]
            for place, card in enumerate(trick):
                assert mask_legal(hands[(leader + place) % players], trick[:place]) >> card & 1
                hands[(leader + place) % players] ^= 1 << card
            won[leader := (leader + find_winner(trick, 4)) % players] += 1
        assert won == rounds.won[row].tolist()


def test_a_deal_depends_only_on_its_seed_stream_and_index():
    hands, turned = deal_rounds(3, 17, True, 1, 7, range(6))
    later = deal_rounds(3, 17, True, 1, 7, range(4, 6))
    assert (hands[4:].tolist(), turned[4:].tolist()) == (later[0].tolist(), later[1].tolist())
    assert ((hands.sum(axis=1) + (1 << turned)) == sum(1 << card for card in DECK)).all()
    assert not np.isin(hands, deal_rounds(3, 17, True, 1, 8, range(6))[0]).any()


@settings(max_examples=15)
@given(TABLES.filter(lambda table: table[1] < 9), SEEDS, st.booleans(), st.data())
def test_the_player_never_peeks(table, seed, trumps, data):
    """The cards that the player has not seen are dealt again, and nothing that it is told or does changes."""
    players, cards = table
    real, player = deal(players, cards, 1, seed=seed, trumps=trumps), StrongPlayer(score(cards))
    for _ in range(data.draw(st.integers(0, players * cards))):
        real.move(player(real.view()))
    view = real.view()
    hidden, hands = list_cards(int(view.unseen[0])), real.dealt & view.seen
    np.random.default_rng(seed).shuffle(hidden)
    for seat in range(players):
        for _ in range(cards - int(hands[0, seat]).bit_count()):
            hands[0, seat] |= view.hand[0] if seat == view.seat[0] else 1 << hidden.pop()
    other = Rounds(hands, real.turned, real.hook)
    for move in real.moves:
        other.move(move)
    assert all(map(np.array_equal, other.view(), view))
    assert player(other.view()) == player(view)


@pytest.mark.parametrize(("players", "hook", "scoring"), [(3, True, "wizard"), (5, False, "ten plus bid")])
def test_with_one_card_it_bids_as_the_exact_solution_does(players, hook, scoring):
    scores = score(1, scoring)
    rounds = deal(players, 1, 400, hook=hook).finish(StrongPlayer(scores))
    solver = Solver(players, [list(map(Fraction, row)) for row in scores.tolist()])
    for hands, turned, bids in zip(
        rounds.dealt.tolist(), rounds.turned.tolist(), rounds.bids.tolist(), strict=True
    ):
        for seat, hand in enumerate(hands):
            (card,) = list_cards(hand)
            known = Card.from_ranks(card // 16 == turned // 16, card % 16 + 2, turned % 16 + 2)
            assert bids[seat] == solver.bid(known, tuple(bids[:seat]), hook)


@pytest.mark.parametrize("make_player", [StrongPlayer, CasualPlayer])
@pytest.mark.parametrize(("moves", "card"), [("1 1 0 H5 H9", "H3"), ("1 0 1 H5 H9", "HK")])
def test_a_player_ducks_or_wins_as_the_bid_needs(make_player, moves, card):
    view = view_after("HK H3 D2", "S4", moves)
    assert format_card(make_player(score(3))(view)[0]) == card


def test_the_strong_player_beats_casual_ones_and_knows_its_chances():
    rounds, rows, scores = deal(4, 6, 1000), np.arange(1000), score(6)
    player = NetworkPlayer(scores, load_networks())
    bids = player(rounds.view())
    chances = player.judge(rounds.view(), rows, bids).chances[rows, bids]
    made = (rounds.finish(player).bids == rounds.won)[:, 0]
    assert made.mean() == pytest.approx(chances.mean(), abs=0.045)
    assert made[chances > np.median(chances)].mean() > made[chances <= np.median(chances)].mean() + 0.1

    mixed = deal(4, 6, 1000).finish(share_table(CasualPlayer(scores), StrongPlayer(scores, True), rows % 4))
    points = scores[mixed.bids, mixed.won]
    assert points[rows, rows % 4].mean() > points.mean() + 0.7


def test_a_round_is_played_alike_alone_and_in_any_batch():
    whole = deal(4, 5, 450).finish(StrongPlayer(score(5)))
    for row in (0, 449):
        alone = Rounds(whole.dealt[[row]], whole.turned[[row]], False).finish(StrongPlayer(score(5)))
        assert [move[0] for move in alone.moves] == [move[row] for move in whole.moves]


def test_the_sums_in_the_networks_stay_where_float32_is_exact():
    rounds, player = deal(3, 17, 10), NetworkPlayer(score(17), load_networks())
    while (view := rounds.view()).turn.tricks_left > 1:
        signal = player.judge(view, *list_moves(view.legal)).features.astype(float)
        assert (signal == signal.round()).all()
        for layer in load_networks()[not view.turn.is_bidding]:
            assert (abs(signal) @ abs(layer[:-1]) + STEPS * abs(layer[-1])).max() * WEIGHT_STEPS < 2**24
            signal = (signal @ layer[:-1] + STEPS * layer[-1]).round().clip(0)
        rounds.move(player(view))


@given(st.lists(st.sampled_from("hug"), min_size=52, max_size=52))
def test_a_pattern_lists_the_held_and_unseen_cards_in_order(places):
    held, unseen = (
        sum(1 << card for card, at in zip(DECK, places, strict=True) if at == kind) for kind in "hu"
    )
    suits = ["".join(places[start : start + 13])[::-1] for start in range(0, 52, 13)]
    expected = [int("1" + suit.translate(str.maketrans("hu", "10", "g")), 2) for suit in suits]
    assert find_patterns(np.array([held]), np.array([unseen])).tolist() == [expected]


@pytest.mark.parametrize(
    ("hand", "moves", "kept"),
    [
        ("SA SK S5 S3 HA D2", "0 0 0", "SK S3 HA D2"),  # the four is turned
        ("HJ H9 H7 D2", "0 0 0 H8 HT", "HJ H7"),  # the ten is winning, so it still parts the jack and nine
    ],
)
def test_of_cards_that_are_equals_only_one_is_judged(hand, moves, kept):
    assert mask_moves(view_after(hand, "S4", moves))[0] == parse_hand(kept)


def test_the_rule_of_thumb_counts_what_its_card_says():
    counts = count_terms(view_after("SA ST S2 S3 HK DJ DQ C9", "S4", "2 1"))[0]
    assert {term: count for term, count in zip(TERMS, counts, strict=True) if count} == {
        "Start with": 1,
        "Ace of trumps": 1,
        "Jack or ten of trumps": 1,
        "Trump from 5 to 2": 2,
        "Plain king": 1,
        "Plain queen or jack": 2,
        "Each player who has bid": 2,
        "Each trick that they bid": 3,
    }
    points, barred = np.array([(-3, -1), (19, -1), (45, -1), (14, 1), (15, 1), (2, 0), (38, 3)]).T
    assert convert_points(points, 3, barred).tolist() == [0, 1, 3, 0, 2, 1, 2]


@pytest.mark.slow
def test_training_learns_to_make_bids(monkeypatch):
    monkeypatch.setattr(training, "_TABLES", (7, 7))
    monkeypatch.setattr(training, "_BATCHES", (128, 512))
    monkeypatch.setattr(training, "_RATE", 0.02)
    monkeypatch.setattr(training, "WIDTHS", (training.FEATURES, 16, training.TRICK_COUNTS + 1))
    monkeypatch.setattr("oddtrick.engines.oh_hell.thumb_fitting.PLAYER_COUNTS", ())
    *_, (networks, rule) = training.train_players([score], 6, seed=1, effort=0.5)
    rounds = deal(7, 3, 200).finish(NetworkPlayer(score(3), networks))
    bidding_nothing = (rounds.won == 0).mean()
    assert (rounds.bids == rounds.won).mean() > bidding_nothing + 0.03
    assert rule.points.shape == SHAPE
