"""`oddtrick tricks`: what each declarer takes in each strain."""

import argparse
import sys
from typing import Any

from oddtrick.cards.deck import Seat, Strain, format_deal
from oddtrick.cli.common import Commands, add_json_option, count_cores, print_json, print_table
from oddtrick.cli.deals import add_file_arguments, read_files


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("tricks", help="play the deals in a file, for each declarer and strain")
    add_file_arguments(parser, "+")
    parser.add_argument(
        "--engine",
        choices=("fast", "double-dummy"),
        default="fast",
        help="double-dummy is exact, and takes about half a second a deal (default: fast)",
    )
    add_json_option(parser)
    parser.set_defaults(run=print_tricks)


def print_tricks(args: argparse.Namespace) -> None:
    boards = read_files(args)
    deals = [board.hands for board in boards]
    tables = _play(deals) if args.engine == "fast" else _solve(deals)
    if args.json:
        print_json(
            [
                {
                    "deal": format_deal(hands),
                    "tricks": {
                        seat.name: dict(zip(Strain.__members__, table[seat], strict=True)) for seat in Seat
                    },
                }
                for hands, table in zip(deals, tables, strict=True)
            ]
        )
        return
    for number, (board, table) in enumerate(zip(boards, tables, strict=True), 1):
        print(f"Board {board.label or number}: {format_deal(board.hands)}")
        print_table(["Declarer", *Strain.__members__], [[seat.name, *table[seat]] for seat in Seat])
        print()
    print(f"Declarer's tricks by the {args.engine} engine. South is the dummy, and moves opposite declarer.")


def _play(deals: list[tuple[int, ...]]) -> list[Any]:
    import numpy as np

    from oddtrick.play.fast import play_deals

    # In parts, since compiled code does not hear Ctrl-C.
    parts = (np.array(deals[start : start + 2000]) for start in range(0, len(deals), 2000))
    return [table for part in parts for table in play_deals(part).tolist()]


def _solve(deals: list[tuple[int, ...]]) -> list[Any]:
    import multiprocessing
    import signal

    from tqdm import tqdm

    from oddtrick.pipeline.solved import describe_wait
    from oddtrick.play.corpus import index_corpus

    known = index_corpus()
    if fresh := [hands for hands in deals if hands not in known]:
        from oddtrick.play.double_dummy import solve_deal

        cores = min(count_cores(), len(fresh))
        print(describe_wait(len(fresh), cores), file=sys.stderr)
        deaf = signal.SIGINT, signal.SIG_IGN  # this process hears Ctrl-C for them all
        with multiprocessing.get_context("spawn").Pool(cores, signal.signal, deaf) as pool:
            solved = tqdm(
                pool.imap(solve_deal, fresh), total=len(fresh), unit="deal", leave=False, disable=None
            )
            known.update(zip(fresh, solved, strict=True))
    return [known[hands].tolist() for hands in deals]
