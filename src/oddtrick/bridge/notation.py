"""Reading an auction as people type it, and saying where it breaks the rules."""

import re

from oddtrick.bridge.calls import BIDS, CALL_NAMES, DOUBLE, PASS, REDOUBLE, Auction
from oddtrick.cards.notation import spell_plainly
from oddtrick.errors import InputError, quote

_SPELLINGS = {
    PASS: ("P", "PASS", "NB"),
    DOUBLE: ("X", "*", "×", "D", "DBL", "DOUBLE"),
    REDOUBLE: ("XX", "**", "××", "R", "RDBL", "REDBL", "REDOUBLE"),
} | {bid: (CALL_NAMES[bid], CALL_NAMES[bid].removesuffix("T")) for bid in BIDS}
_CALLS = {word: call for call, words in _SPELLINGS.items() for word in words}
# Bridge books put dashes between calls, and brackets round the opponents'. 1Hx is a bid and its double.
_WORD = re.compile(r"[1-7][^\s,;()–—xX×*-]+(?=[xX×*](?![xX×*]))|[^\s,;()–—-]+")


def parse_auction(text: str, dealer_must_bid: bool = False) -> Auction:
    """Reads the calls so far, such as `1H P` or `1♥-Pass`, with North first. It must not be over."""
    auction = Auction(0)
    for number, word in enumerate(_WORD.findall(text), 1):
        call = _CALLS.get(word)
        if call is None:
            call = _CALLS.get(spell_plainly(word))
        if call is None or not auction.allows(call):
            raise InputError(
                f"call {number} of the auction {quote(text)}, {quote(word)}, {_explain(auction, call)}"
            )
        if dealer_must_bid and (number, call) == (1, PASS):
            raise InputError(
                f"call 1 of the auction {quote(text)} is illegal: in this config the dealer must bid."
            )
        auction = auction.after(call)
    if auction.is_over:
        raise InputError(
            f"the auction {quote(text)} is over at call {len(auction.calls)}, since {_explain_end(auction)}. "
            "Give only the calls before your turn."
        )
    return auction


def _explain(auction: Auction, call: int | None) -> str:
    if call is None:
        return "is not a call. Accepted: P, X, XX, and 1C to 7NT, with spaces between them."
    if auction.is_over:
        return f"comes after the end, since {_explain_end(auction)}."
    if auction.bid is None:
        return "is illegal: nobody has bid yet."
    bid = CALL_NAMES[auction.bid]
    if call in BIDS:
        return f"is illegal: a bid must be higher than {bid}."
    if auction.doubles > (call == REDOUBLE):
        return f"is illegal: {bid} is already {'re' * (auction.doubles - 1)}doubled."
    if call == DOUBLE:
        return f"is illegal: a player cannot double their own {bid}."
    if not auction.doubles:
        return f"is illegal: {bid} has not been doubled."
    return f"is illegal: only the player who bid {bid} may redouble, and with three players this is another."


def _explain_end(auction: Auction) -> str:
    return "three passes throw the deal in" if auction.bid is None else "with three players two passes end it"
