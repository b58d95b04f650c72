import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from oddtrick.cards.deck import DECK
from oddtrick.cards.shuffle import deal_hands


def deal_slowly(seed, index, attempt=0):
    """The documented method, from numpy's Philox and Python's big integers. Also counts the attempts."""
    counter = (index + (attempt << 64) - 1) % 2**256  # numpy steps the counter before it draws
    words = np.random.Philox(key=seed, counter=counter).random_raw(4).tolist()
    deck = list(DECK)
    for batch, word in enumerate(words):
        places = range(10 * batch, min(10 * batch + 10, 39))
        orders = math.prod(52 - place for place in places)
        order, low = divmod(word * orders, 2**64)
        if low < 2**64 % orders:
            return deal_slowly(seed, index, attempt + 1)
        for place in places:
            orders //= 52 - place
            offset, order = divmod(order, orders)
            deck[place], deck[place + offset] = deck[place + offset], deck[place]
    return [sum(1 << card for card in deck[start : start + 13]) for start in range(0, 52, 13)], attempt


def test_deals_follow_the_documented_method_through_rejected_draws():
    expected, attempts = zip(*(deal_slowly(1, index) for index in range(3000)), strict=True)
    assert deal_hands(1, 0, 3000).tolist() == list(expected)
    assert max(attempts) > 0


@given(seed=st.integers(0, 2**63 - 1), index=st.integers(5, 10**12))
def test_a_deal_depends_only_on_the_seed_and_its_number(seed, index):
    assert deal_hands(seed, index - 5, index + 2)[5].tolist() == deal_slowly(seed, index)[0]


def test_each_card_is_as_likely_in_each_hand():
    deals = deal_hands(7, 0, 200_000)
    counts = np.array([(deals >> card & 1).sum(axis=0) for card in DECK])
    assert (counts.sum(axis=1) == len(deals)).all()
    # Hands of exactly 13 leave 51 x 3 degrees of freedom, each with 52/51 of the usual variance.
    assert stats.chi2.sf(stats.chisquare(counts.ravel()).statistic * 51 / 52, 51 * 3) > 0.001
