from hypothesis import given, seed, settings
from hypothesis import strategies as st

from oddtrick.cards.deck import DECK, Seat, Strain, order_of_play
from oddtrick.cards.shuffle import deal_hands
from oddtrick.play.fast import play_cards, play_deals


def referee(deal, declarer, strain, cards):
    """Declarer's tricks, having checked that each card was held and followed suit if it could."""
    hands = [{card for card in DECK if int(deal[hand]) >> card & 1} for hand in order_of_play(declarer)]
    leader, won = 1, 0
    for start in range(0, 52, 4):
        trick = [int(card) for card in cards[start : start + 4]]
        led = trick[0] // 16
        for place, card in enumerate(trick):
            hand = hands[(leader + place) % 4]
            assert card // 16 == led or all(held // 16 != led for held in hand)
            hand.remove(card)
        best = max(trick, key=lambda card: (card // 16 == strain, card // 16 == led, card))
        leader = (leader + trick.index(best)) % 4
        won += leader % 2 == 0
    assert not any(hands)
    return won


@seed(1)
@settings(deadline=None, database=None)
@given(st.integers(0, 10**9), st.sampled_from(Seat), st.sampled_from(Strain))
def test_the_cards_played_are_legal_and_take_the_tricks_counted(index, declarer, strain):
    deals = deal_hands(2, index, index + 1)
    cards = play_cards(deals[0], declarer, strain)
    assert referee(deals[0], declarer, strain, cards) == play_deals(deals)[0, declarer, strain]
