"""`oddtrick oh-hell bid` gives the best bid in any round of Oh Hell."""

import argparse
import re
from typing import Any

from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table
from oddtrick.errors import InputError

_RARE = 0.005
"""A bid that is made less often than this is not printed."""


def add_command(commands: Commands) -> None:
    game = commands.add_parser("oh-hell", help="the best bid in any round of Oh Hell (To Hell and Back)")
    parser = game.add_subparsers(title="questions", metavar="QUESTION", required=True).add_parser(
        "bid",
        help="the best bid, with the chance of making each bid and its expected score",
        epilog='Example: oddtrick oh-hell bid "SA S9 HK D4 C2" --turned S4 --players 5 --seat 3 --bids 1 0',
    )
    parser.add_argument("hand", nargs="+", metavar="CARD", help="your cards, such as SA 10h Q♦ or A9.K.4.2")
    trumps = parser.add_mutually_exclusive_group()
    trumps.add_argument("--turned", metavar="CARD", help="the card turned up to name trumps")
    trumps.add_argument("--no-trumps", action="store_true", help="the round has no trumps")
    parser.add_argument("--players", type=int, metavar="N", help="3 to 7 (default: the config's)")
    parser.add_argument("--seat", type=int, metavar="N", help="1 bids first and leads, and the last deals")
    parser.add_argument("--bids", nargs="*", default=[], metavar="BID", help="the earlier bids, in order")
    parser.add_argument(
        "--hook",
        action=argparse.BooleanOptionalAction,
        help="bar the dealer from making the bids add up to the tricks",
    )
    parser.add_argument(
        "--scoring", help="a name from the config, such as wizard, or a formula of bid, tricks and cards"
    )
    parser.add_argument(
        "--others",
        default="best",
        metavar="best|thumb",
        help="whether the others bid as well as this, or by the rule of thumb (default: best)",
    )
    add_config_option(parser)
    add_json_option(parser)
    parser.set_defaults(run=answer)


def answer(args: argparse.Namespace) -> None:
    from oddtrick.engines.oh_hell.limits import leaves_a_card
    from oddtrick.studies.config import load_config
    from oddtrick.studies.oh_hell.advice import advise_bid
    from oddtrick.studies.oh_hell.question import read_question

    settings = load_config(args.config).oh_hell
    question = read_question(
        settings,
        " ".join(args.hand),
        args.turned,
        players=args.players,
        bids=re.findall(r"[^\s,;]+", " ".join(args.bids)),
        hook=args.hook,
        scoring=args.scoring,
        others=args.others,
    )
    if args.seat is not None:
        _check_seat(args.seat, question.players, len(question.bids))
    has_trumps = settings.rules.trumps and leaves_a_card(question.players, question.hand.bit_count())
    if has_trumps and args.turned is None and not args.no_trumps:
        raise InputError("give the --turned card, which names trumps, or say --no-trumps")
    (print_json if args.json else _print_advice)(advise_bid(question))


def _check_seat(seat: int, players: int, heard: int) -> None:
    if not 1 <= seat <= players:
        raise InputError(f"there is no seat {seat} with {players} players. Seats run from 1 to {players}.")
    if heard != seat - 1:
        problem = "too many" if heard >= seat else "too few"
        raise InputError(f"{problem} earlier bids: seat {seat} hears {seat - 1}, and --bids gives {heard}")


def _print_advice(advice: dict[str, Any]) -> None:
    barred = "" if advice["barred"] is None else f" The hook bars {advice['barred']}."
    agrees = "agrees" if advice["thumb"] == advice["best"] else f"says {advice['thumb']}"
    print(f"Bid {advice['best']}.{barred} The rule of thumb {agrees}.\n")
    # An estimate does not earn the further digit.
    places = int(advice["is_exact"])
    shown = [row for row in advice["bids"] if row["chance"] >= _RARE or row["bid"] == advice["best"]]
    print_table(
        ["Bid", "Chance of making it", "Expected score"],
        [[row["bid"], f"{row['chance']:.{places}%}", f"{row['score']:z.{places + 1}f}"] for row in shown],
        left=0,
    )
    print()
    if len(shown) < len(advice["bids"]):
        print(f"Any other bid is made less than {_RARE:.1%} of the time.")
    print(*advice["assumptions"], sep="\n")
