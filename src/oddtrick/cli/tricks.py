"""`oddtrick tricks` prints what each declarer takes in each strain."""

import argparse
import sys
from typing import Any

from oddtrick.cards.boards import CLOCKWISE, list_seats
from oddtrick.cards.deck import Seat, Strain, format_card, format_deal
from oddtrick.cli.common import Commands, add_json_option, count_cores, print_json, print_table
from oddtrick.cli.deals import add_file_arguments, read_files
from oddtrick.engines.protocol import Engine
from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES, EXACT_ENGINE, find_engine
from oddtrick.errors import InputError, quote
from oddtrick.utils.words import count, describe_time, join

_LONG_SECONDS = 2
_THREE_HANDED = (
    ". South is the dummy, and moves opposite declarer.\nFor ordinary bridge, add --four-declarers."
)


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("tricks", help="play the deals in a file, for each declarer and strain")
    add_file_arguments(parser, "+")
    parser.add_argument(
        "--engine",
        choices=list(ENGINES),
        default=DEFAULT_ENGINE,
        help="double-dummy is exact, and takes about half a second a deal (default: %(default)s)",
    )
    parser.add_argument(
        "--four-declarers",
        action="store_true",
        help="ordinary bridge: South declares too, and no hand moves (default: the three-handed game)",
    )
    parser.add_argument(
        "--play",
        nargs=2,
        type=str.upper,
        metavar=("DECLARER", "STRAIN"),
        help="also show the 52 cards for one play, such as: N NT",
    )
    add_json_option(parser)
    parser.set_defaults(run=print_tricks)


def print_tricks(args: argparse.Namespace) -> None:
    declarers = list(CLOCKWISE if args.four_declarers else Seat.__members__)
    if args.play and not (args.play[0] in declarers and args.play[1] in Strain.__members__):
        raise InputError(
            f"--play takes {join(declarers, 'or')}, then C, D, H, S or NT, not {quote(' '.join(args.play))}"
        )
    boards = read_files(args)

    deals = [board.hands for board in boards]
    engines = _choose_engines(args.engine, deals)
    tables = _count_tricks(engines, deals, args.four_declarers)
    answers: list[dict[str, Any]] = [
        {
            "deal": format_deal(hands),
            "tricks": {
                seat: dict(zip(Strain.__members__, row, strict=True))
                for seat, row in zip(declarers, table, strict=True)
            },
            "engine": engine.name,
        }
        | ({"play": _list_cards(engine, hands, args)} if args.play else {})
        for engine, hands, table in zip(engines, deals, tables, strict=True)
    ]
    if args.json:
        print_json(answers)
        return
    for number, (board, answer) in enumerate(zip(boards, answers, strict=True), 1):
        print(f"Board {board.label or number}: {answer['deal']}")
        rows = [[seat, *tricks.values()] for seat, tricks in answer["tricks"].items()]
        print_table(["Declarer", *Strain.__members__], rows)
        if answer["engine"] != args.engine:
            print("This is a freak deal, so it was solved double dummy.")
        if args.play:
            print(
                f"{' in '.join(args.play)}, each trick from its lead:",
                ", ".join(map(" ".join, answer["play"])),
            )
        print()
    used = join([f"the {name} engine" for name in dict.fromkeys(engine.name for engine in engines)])
    print(f"Declarer's tricks by {used}{'.' if args.four_declarers else _THREE_HANDED}")


def _choose_engines(name: str, deals: list[tuple[int, ...]]) -> list[Engine]:
    import numpy as np

    from oddtrick.engines.freaks import find_freaks

    freaks = find_freaks(np.array(deals)) & (name == DEFAULT_ENGINE)
    return [find_engine(EXACT_ENGINE if is_freak else name) for is_freak in freaks]


def _count_tricks(engines: list[Engine], deals: list[tuple[int, ...]], four_declarers: bool) -> list[Any]:
    import numpy as np

    tables = np.zeros((len(deals), 4 if four_declarers else 3, len(Strain)), int)
    for engine in dict.fromkeys(engines):
        rows = [row for row, chosen in enumerate(engines) if chosen is engine]
        share, cores = np.array(deals)[rows], min(count_cores(), len(rows))
        if four_declarers:
            play, seconds = engine.count_four_declarers, len(rows) * engine.seconds_per_deal * 4 / 3 / cores
        else:
            play, seconds = engine.count_tricks, engine.estimate_seconds(share) / cores
        if seconds >= _LONG_SECONDS:
            wait = describe_time(seconds)
            print(f"Playing {count(len(rows), 'deal')} will take about {wait}.", file=sys.stderr)
        tables[rows] = play(share, cores)
    return list(tables.tolist())


def _list_cards(engine: Engine, hands: tuple[int, ...], args: argparse.Namespace) -> list[list[str]]:
    from oddtrick.engines.seating import put_declarer_north, seat_players

    declarer, strain = args.play
    deal = put_declarer_north(seat_players(hands, list_seats(declarer, not args.four_declarers)))
    cards = list(map(format_card, engine.play_cards(deal.tolist(), Seat.N, Strain[strain])))
    return [cards[lead : lead + 4] for lead in range(0, len(cards), 4)]
