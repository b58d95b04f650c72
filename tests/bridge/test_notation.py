import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddtrick.bridge.calls import CALL_NAMES, Auction
from oddtrick.bridge.notation import parse_auction
from oddtrick.errors import InputError


@pytest.mark.parametrize(
    "text", ["1H P 1NT X", " 1♥️ - pass - 1n - Dbl\n", "(1h), NB, 1nt, *", "1H\u00a0P\t1N ×", "1H P 1NTx"]
)
def test_an_auction_is_read_as_people_write_it(text):
    assert str(parse_auction(text)) == "1H Pass 1NT X"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("1H 1C", "call 2 .* higher than 1H"),
        ("P X", "call 2 .* nobody has bid"),
        ("1H X X", "call 3 .* already doubled"),
        ("1H X XX", "call 3 .* only the player who bid 1H"),
        ("1H XX", "call 2 .* has not been doubled"),
        ("1H X P XX XX", "call 5 .* already redoubled"),
        ("1H 8S", "call 2 .* is not a call"),
        ("1H P P 2S", "call 4 .* after the end"),
        ("P P P", "over at call 3"),
    ],
)
def test_a_bad_auction_is_named_at_the_call_where_it_goes_wrong(text, named):
    with pytest.raises(InputError, match=named):
        parse_auction(text)


@given(st.lists(st.sampled_from([0, 3, 9, 35, 35, 36, 37]), max_size=6))
def test_it_accepts_just_what_the_rules_allow(calls):
    auction, text = Auction(0), " ".join(CALL_NAMES[call] for call in calls)
    for call in calls:
        auction = auction.after(call) if auction and auction.allows(call) else None
    if auction is None or auction.is_over:
        with pytest.raises(InputError):
            parse_auction(text)
    else:
        assert parse_auction(text) == auction
