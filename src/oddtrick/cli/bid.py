"""`oddtrick bid`: the call for a hand, and what the other calls are worth."""

import argparse
import math
import sys
from typing import TYPE_CHECKING, Any

from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table
from oddtrick.errors import quote

if TYPE_CHECKING:
    from oddtrick.bridge.schemes import Scheme
    from oddtrick.bridge.self_play.bidder import LearnedBidder
    from oddtrick.studies.config import Config

_SHOWN = 4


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


def print_calls(args: argparse.Namespace) -> None:
    from oddtrick.bridge.calls import CALL_NAMES
    from oddtrick.bridge.notation import parse_auction
    from oddtrick.bridge.schemes import tabulate_schemes
    from oddtrick.cards.deck import format_hand
    from oddtrick.cards.notation import parse_whole_hand
    from oddtrick.studies.config import load_config
    from oddtrick.studies.self_play.queries import seat_hands

    hand, config = parse_whole_hand(" ".join(args.hand)), load_config(args.config)
    auction = parse_auction(args.auction, config.auction.bidding.dealer_must_bid)
    seated = seat_hands([hand], [auction.calls])
    answers: dict[str, list[dict[str, Any]]] = {}
    for name, scheme in tabulate_schemes(config.auction.schemes).items():
        bidder = load_bidder(name, scheme, config)
        chances, values = bidder.choose_calls(*seated)[0].tolist(), bidder.value_calls(*seated)[0].tolist()
        legal = [call for call, value in enumerate(values) if math.isfinite(value)]
        answers[name] = [
            {"call": CALL_NAMES[call], "probability": chances[call], "value": values[call]}
            for call in sorted(legal, key=lambda call: (-chances[call], -values[call]))
        ]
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
    print(
        "\nA call's worth is the bidder's estimate of your margin on the deal: your points less the mean of "
        "the"
    )
    print("other two players', if all three go on to bid as it does. Where calls are close, it mixes them.")
