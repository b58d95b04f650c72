"""`oddtrick advise`: the best contracts for a hand."""

import argparse

from oddtrick.cli.bid import add_auction_option, load_bidder, read_hand
from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table
from oddtrick.errors import InputError

_SHOWN = 4
_POOR_FIT = 0.5


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("advise", help="list the best contracts for a hand")
    parser.add_argument("hand", nargs="+", help="spades, hearts, diamonds and clubs: AKQ52.J4.T98.763")
    parser.add_argument("--deals", default="2000", metavar="N", help="layouts to try (default: %(default)s)")
    parser.add_argument("--seed", help="default: the config's")
    parser.add_argument("--doubled", action="store_true", help="assume that the contract is doubled")
    add_auction_option(parser)
    add_config_option(parser)
    add_json_option(parser)
    parser.set_defaults(run=print_advice)


def print_advice(args: argparse.Namespace) -> None:
    from oddtrick.bridge.calls import BIDS
    from oddtrick.bridge.notation import parse_auction
    from oddtrick.bridge.schemes import tabulate_schemes
    from oddtrick.cards.deck import Seat, format_hand
    from oddtrick.config.fields import MAX_SEED, read_whole
    from oddtrick.studies.config import load_config

    hand, config = read_hand(args.hand), load_config(args.config)
    auction = parse_auction(args.auction, config.auction.bidding.dealer_must_bid)
    # A player who holds the contract is never next to call, unless it has been doubled.
    holds = auction.declarer == auction.turn
    bids = [bid for bid in BIDS if auction.allows(bid) or (holds and bid == auction.bid)]
    if not bids:
        raise InputError(f"no bid is left after {auction}. `oddtrick bid` weighs the other calls.")
    count = read_whole("--deals", args.deals, 30, 100_000)
    seed = config.seed if args.seed is None else read_whole("--seed", args.seed, 0, MAX_SEED)

    from oddtrick.engines.fast.play import play_declarer
    from oddtrick.statements.dealing import deal_constrained
    from oddtrick.studies.auction.advice import evaluate_contracts
    from oddtrick.studies.self_play.layouts import fit_layouts

    deals = deal_constrained({"north": format_hand(hand)}, [], seed, 0, count)
    advice, fits, tricks = {}, {}, None
    for name, scheme in tabulate_schemes(config.auction.schemes).items():
        if auction.calls:
            bidder = load_bidder(name, scheme, config)
            layouts, fits[name] = fit_layouts(bidder, deals, auction.calls, seed)
            tricks = play_declarer(layouts, Seat.N)
        elif tricks is None:
            tricks = play_declarer(deals, Seat.N)
        doubles = {bid: auction.doubles if bid == auction.bid else int(args.doubled) for bid in bids}
        advice[name] = sorted(evaluate_contracts(tricks, scheme, doubles), key=lambda row: -row["points"])
    if args.json:
        heard = {"auction": str(auction), "fit": fits} if auction.calls else {}
        print_json({"hand": format_hand(hand), "deals": count, "schemes": advice} | heard)
        return

    cards = f"that fit {auction}" if auction.calls else "of the other cards"
    print(f"{format_hand(hand)} as declarer, over {count:,} layouts {cards} (± one standard error)")
    for name, rows in advice.items():
        by_margin = sorted(rows, key=lambda row: -row["margin"])
        print(
            f"\n{name}: {rows[0]['contract']} scores most, and {by_margin[0]['contract']} has the best margin"
        )
        cells = [
            [
                row["contract"],
                f"{row['chance']:.1%} ± {100 * row['chance_se']:.1f}",
                *(f"{row[key]:.1f} ± {row[f'{key}_se']:.1f}" for key in ("points", "margin")),
            ]
            for row in rows
            if row in rows[:_SHOWN] or row in by_margin[:_SHOWN]
        ]
        print_table(["Contract", "Makes", "Points", "Margin"], cells)
        if fits.get(name, 1) < _POOR_FIT:
            print(
                f"These bidders would make those calls on only {fits[name]:.0%} of the layouts. "
                "The rest are the nearest fits."
            )
    print("\nThe margin is your points less the mean of the other two players'.")
    doubling = "doubled" if args.doubled else "undoubled"
    known = (
        "that the others called as trained bidders do" if auction.calls else "having learnt nothing from it"
    )
    print(f"This assumes that you win the auction {doubling}, {known},")
    print("and that all play as the fast engine does, seeing every card.")
