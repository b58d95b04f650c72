"""`oddtrick bid`: the call for a hand, and what the other calls are worth."""

import argparse
import math
import sys
from typing import TYPE_CHECKING, Any

from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table
from oddtrick.errors import InputError, quote

if TYPE_CHECKING:
    from oddtrick.bridge.schemes import Scheme
    from oddtrick.bridge.self_play.bidder import LearnedBidder
    from oddtrick.studies.config import Config

_SHOWN = 4
_BLUFF_TRICKS = 1.5
"""A bid that should fail is a bluff if another strain would take this many more tricks."""


def add_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "bid",
        help="choose the call for a hand",
        epilog="Bidders are shipped for the two default schemes. For a scheme that pays otherwise, the first "
        "query adapts one, which takes as long as self_play.effort says, and later queries and runs reuse "
        "it.",
    )
    parser.add_argument("hand", nargs="+", help="spades, hearts, diamonds and clubs: AKQ52.J4.T98.763")
    add_auction_option(parser)
    add_config_option(parser)
    add_json_option(parser)
    parser.set_defaults(run=print_calls)


def add_auction_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--auction",
        default="",
        metavar="CALLS",
        help='the calls before your turn, such as "1H P": P, X, XX, 1C to 7NT',
    )


def read_hand(words: list[str]) -> int:
    from oddtrick.cards.notation import parse_whole_hand

    try:
        return parse_whole_hand(" ".join(words))
    except InputError as error:
        if words[0].count(".") < 3 or not words[1:]:
            raise
        raise InputError(f"{error}. Calls go after --auction.") from None


def load_bidder(name: str, scheme: "Scheme", config: "Config") -> "LearnedBidder":
    """Says on standard error if there will be a wait."""
    from oddtrick.bridge.self_play.payoffs import pay_margins
    from oddtrick.bridge.self_play.store import find_bidder

    settings, payoffs = config.self_play, pay_margins(scheme, config.auction.bidding.dealer_must_bid)
    notice = (
        f"No bidder is shipped for what {quote(name)} pays, so one is adapting to it, with the effort "
        f"'{settings.training}'. It is kept for next time."
    )
    return find_bidder(payoffs, settings.training, announce=lambda: print(notice, file=sys.stderr))


def _explain_bluff(call: str, tricks: list[float]) -> str:
    """Returns a line, or nothing if the call is no bluff. `tricks` are those expected in each strain."""
    from oddtrick.bridge.calls import BIDS, BOOK, CALL_NAMES, split_bid
    from oddtrick.cards.deck import STRAIN_NAMES, Strain

    if (bid := CALL_NAMES.index(call)) not in BIDS:
        return ""
    (level, strain), best = split_bid(bid), max(Strain, key=lambda it: tricks[it])
    if tricks[strain] > min(BOOK + level - 0.5, tricks[best] - _BLUFF_TRICKS):
        return ""
    return (
        f"{call} is a bluff: it expects {tricks[strain]:.1f} tricks there and {tricks[best]:.1f} in "
        f"{STRAIN_NAMES[best]}, and counts on the auction going on.\n"
    )


def print_calls(args: argparse.Namespace) -> None:
    from oddtrick.bridge.calls import CALL_NAMES
    from oddtrick.bridge.notation import parse_auction
    from oddtrick.bridge.schemes import tabulate_schemes
    from oddtrick.cards.deck import format_hand
    from oddtrick.studies.config import load_config
    from oddtrick.studies.self_play.queries import seat_hands

    hand, config = read_hand(args.hand), load_config(args.config)
    auction = parse_auction(args.auction, config.auction.bidding.dealer_must_bid)
    seated = seat_hands([hand], [auction.calls])
    answers: dict[str, list[dict[str, Any]]] = {}
    bluffs = {}
    for name, scheme in tabulate_schemes(config.auction.schemes).items():
        bidder = load_bidder(name, scheme, config)
        chances, values = bidder.choose_calls(*seated)[0].tolist(), bidder.value_calls(*seated)[0].tolist()
        legal = [call for call, value in enumerate(values) if math.isfinite(value)]
        answers[name] = [
            {"call": CALL_NAMES[call], "probability": chances[call], "value": values[call]}
            for call in sorted(legal, key=lambda call: (-chances[call], -values[call]))
        ]
        bluffs[name] = _explain_bluff(answers[name][0]["call"], bidder.forecast_tricks(*seated)[0].tolist())
    if args.json:
        print_json(answers)
        return

    print(f"{format_hand(hand)}, " + (f"after {auction}" if auction.calls else "first to speak"))
    for name, calls in answers.items():
        print(f"\n{name}: {calls[0]['call']}")
        rows = [
            [it["call"], f"{it['probability']:.0%}", f"{round(it['value'], 1) + 0:+,.1f}"]
            for rank, it in enumerate(calls)
            if rank < _SHOWN or it["probability"] or it["call"] == "Pass"
        ]
        print_table(["Call", "Chosen", "Worth"], rows)
        print(bluffs[name], end="")
    print(
        "\nA call's worth is the bidder's estimate of your margin on the deal: your points less the mean of "
        "the"
    )
    print("other two players', if all three go on to bid as it does. Where calls are close, it mixes them.")
