import numpy as np
from support import make_hand

from oddtrick.cards.columns import format_hands, parse_hands
from oddtrick.cards.shuffle import deal_hands


def test_hands_survive_the_trip_through_text():
    deals = np.vstack([deal_hands(3, 0, 500), [[0x1FFF << 16 * suit for suit in range(4)]]])
    text = format_hands(deals)
    assert [list(map(make_hand, row)) for row in text.rows()] == deals.tolist()
    assert text.row(-1)[0] == "...AKQJT98765432"
    assert parse_hands(text).tolist() == deals.tolist()
