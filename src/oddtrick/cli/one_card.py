"""`oddtrick one-card` prints the table of chances, or the best bid in one seat."""

import argparse
import re
from typing import TYPE_CHECKING

from oddtrick.cards.deck import SUIT_WIDTH, format_card
from oddtrick.cards.notation import parse_card
from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table
from oddtrick.errors import InputError, quote

if TYPE_CHECKING:
    from oddtrick.studies.one_card.settings import Rules


def add_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "one-card",
        help="chances and best bids in the one-card round of Oh Hell (To Hell and Back)",
        epilog="Example: oddtrick one-card --players 5 --seat 3 --card SJ --turned S4 --bids 0 1",
    )
    parser.add_argument("--players", type=int, metavar="N", help="2 to 8 (default: the config's first)")
    parser.add_argument("--seat", type=int, metavar="N", help="your seat; 1 bids first and leads")
    parser.add_argument("--card", help="your card, such as SJ, 10h or Q♦; asks for the best bid")
    parser.add_argument("--turned", metavar="CARD", help="the card turned up to name trumps")
    parser.add_argument("--bids", nargs="*", default=[], metavar="BID", help="the earlier bids, in order")
    parser.add_argument(
        "--hook",
        action=argparse.BooleanOptionalAction,
        help="bar the last seat from making the bids add up to 1",
    )
    add_config_option(parser)
    add_json_option(parser)
    parser.set_defaults(run=answer)


def answer(args: argparse.Namespace) -> None:
    from oddtrick.config.fields import read_whole
    from oddtrick.studies.config import load_config
    from oddtrick.studies.one_card.settings import PLAYER_COUNTS

    settings = load_config(args.config).one_card
    given = settings.players[0] if args.players is None else args.players
    players = read_whole("--players", given, PLAYER_COUNTS[0], PLAYER_COUNTS[-1])
    if args.seat is not None and not 1 <= args.seat <= players:
        raise InputError(
            f"there is no seat {args.seat} with {players} players. Seats run from 1 to {players}."
        )
    turned = None if args.turned is None else parse_card(args.turned)
    if args.card is None:
        if args.bids:
            raise InputError("--bids needs your --card and the --turned card")
        _print_chances(players, args.seat, turned, args.json)
        return
    if turned is None:
        raise InputError("--card needs the --turned card too, since that names trumps")
    if (card := parse_card(args.card)) == turned:
        raise InputError(f"{format_card(card)} cannot be both your card and the turned card")
    rules = settings.rules if args.hook is None else settings.rules.model_copy(update={"hook": args.hook})
    _print_bid(players, rules, card, turned, _read_bids(args.bids, args.seat, players), args.json)


def _read_bids(words: list[str], seat: int | None, players: int) -> tuple[int, ...]:
    digits = re.sub(r"[\s,;]", "", "".join(words))
    if set(digits) - {"0", "1"}:
        raise InputError(f"each of --bids must be 0 or 1, not {quote(' '.join(words))}")
    if len(digits) >= players:
        raise InputError(
            f"too many earlier bids: with {players} players, at most {players - 1} come before yours"
        )
    if seat is not None and len(digits) != seat - 1:
        problem = "too many" if len(digits) >= seat else "too few"
        raise InputError(
            f"{problem} earlier bids: seat {seat} hears {seat - 1}, and --bids gives {len(digits)}"
        )
    return tuple(map(int, digits))


def _print_chances(players: int, seat: int | None, turned: int | None, as_json: bool) -> None:
    from oddtrick.studies.one_card.chances import RANK_NAMES, RANKS, find_rank, list_chances

    cards = list(list_chances(players, None if turned is None else find_rank(turned)))
    if as_json:
        print_json({"players": players, "cards": [card for card in cards if seat in (None, card["seat"])]})
        return
    columns = {
        "Trump, any seat": (1, True),
        "Non-trump, seat 1": (1, False),
        "Non-trump, later seat": (2, False),
    }
    if seat is not None:
        columns = {"Trump": (seat, True), "Non-trump": (seat, False)}
    shown = {(card["seat"], card["is_trump"], card["rank"]): f"{card['probability']:.2%}" for card in cards}
    where = "" if seat is None else f" in seat {seat}"
    given = "averaged over the turned card" if turned is None else f"with {format_card(turned)} turned"
    print(f"The chance of winning{where} with {players} players, {given}, before any bid is heard:\n")
    rows = [
        [RANK_NAMES[r], *(shown.get((*key, r), "turned") for key in columns.values())]
        for r in reversed(RANKS)
    ]
    print_table(["Rank", *columns], rows)


def _print_bid(
    players: int, rules: "Rules", held: int, turned: int, bids: tuple[int, ...], as_json: bool
) -> None:
    from oddtrick.engines.oh_hell.one_card import Card, Solver, find_forced_bid
    from oddtrick.studies.one_card.chances import find_rank

    solver, seat = Solver(players, rules.scores), len(bids) + 1
    card = Card.from_ranks(held // SUIT_WIDTH == turned // SUIT_WIDTH, find_rank(held), find_rank(turned))
    posterior, bid = solver.find_posterior(card, bids), solver.bid(card, bids, rules.hook)
    is_forced = rules.hook and find_forced_bid(players, bids) is not None
    points = [float(solver.expect_points(choice, posterior.chance)) for choice in (0, 1)]
    assumptions = ["Earlier players are taken to make the best bid."] if bids else []
    assumptions += [
        f"No best bidder in seat {other} would bid {bids[other - 1]} here, given the cards that you see, "
        "so that bid is taken to say nothing about the card."
        for other in posterior.ignored
    ]
    if as_json:
        print_json(
            {
                "seat": seat,
                "bid": bid,
                "forced": is_forced,
                "exact": str(posterior.chance),
                "probability": float(posterior.chance),
                "expected_points": points[bid],
                "expected_points_by_bid": points,
                "assumptions": assumptions,
            }
        )
        return
    print(f"Bid {bid}{', as the hook forces you to' * is_forced}.")
    kind = "a trump" if card.is_trump else "not a trump"
    wins = f"wins {float(posterior.chance):.1%} of the time ({posterior.chance})"
    print(f"{format_card(held)} is {kind}, and {wins}", end="")
    print(f" after these bids, or {float(solver.find_prior(card, seat)):.1%} before them." if bids else ".")
    print(f"Expected points: {points[bid]:.2f}, against {points[1 - bid]:.2f} for a bid of {1 - bid}.")
    print(*assumptions, sep="\n", end="\n" * bool(assumptions))
