"""`oddtrick score` prints what one contract, or a sheet of games, pays under each scheme."""

import argparse
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table
from oddtrick.errors import InputError, quote

if TYPE_CHECKING:
    from oddtrick.bridge.outcomes import Outcome
    from oddtrick.bridge.schemes import Scheme
    from oddtrick.config.formula import Points
    from oddtrick.formats.score_sheets import ScoreSheet


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("score", help="score a contract, or a sheet of games, under each scheme")
    parser.add_argument("contract", help="such as 3NT, 4Sx (doubled) or 4Sxx; or a CSV file of games")
    parser.add_argument("tricks", nargs="?", help="declarer's tricks, 0 to 13, or the result: =, +1, -2")
    parser.add_argument(
        "--players", nargs=3, default=[], metavar="NAME", help="if one in a sheet never declared"
    )
    parser.add_argument(
        "--honours",
        "--honors",
        default="",
        metavar="HELD",
        help="such as 3, '4 in one hand' or 'defenders 3'",
    )
    parser.add_argument("--csv", action="store_true", help="print a sheet's totals as CSV")
    add_config_option(parser)
    add_json_option(parser)
    parser.set_defaults(run=print_score)


def print_score(args: argparse.Namespace) -> None:
    from oddtrick.bridge.outcomes import parse_outcome, split_result
    from oddtrick.bridge.schemes import tabulate_schemes
    from oddtrick.studies.config import load_config

    schemes = tabulate_schemes(load_config(args.config).auction.schemes)
    contract, result = args.contract, args.tricks
    if result is None and not Path(contract).exists() and re.fullmatch(r"\d[^./]{1,9}", contract):
        contract, result = split_result(contract)
        if not result:
            raise InputError(f"give the tricks after {contract}, as in 'score 3H 11'")
    if result is not None:
        if args.players or args.csv:
            raise InputError("--players and --csv are for a sheet of games")
        _print_outcome(parse_outcome(contract, result), args.honours, schemes, args.json)
        return

    from oddtrick.formats.score_sheets import DEALER, HONOURS, read_sheet

    if len({name.casefold() for name in args.players}) < len(args.players):
        raise InputError("--players must be three different names")
    if args.honours:
        raise InputError("--honours is for one contract. A sheet has them in a column 'honours'")
    wanted = [HONOURS] * any(it.counts_honours for it in schemes.values())
    wanted += [DEALER] * any(len(set(it.thrown_in)) > 1 for it in schemes.values())
    _print_sheet(read_sheet(Path(args.contract), args.players, wanted), schemes, args.json, args.csv)


def _print_outcome(outcome: "Outcome", honours: str, schemes: dict[str, "Scheme"], as_json: bool) -> None:
    from oddtrick.bridge.honours import parse_honours
    from oddtrick.bridge.terms import ROLES

    place, held = outcome.place, dict(zip(ROLES, parse_honours(honours, outcome.strain), strict=True))
    scores = {
        name: {role: _simplify(scheme.pay(role, held[role])[place]) for role in ROLES}
        for name, scheme in schemes.items()
    }
    if as_json:
        print_json(scores)
        return

    made = f"made with {outcome.overtricks} over" if outcome.overtricks else "made exactly"
    print(f"{outcome}: {made if outcome.is_made else f'down {outcome.undertricks}'}\n")
    rows = []
    for name, scheme in schemes.items():
        paid = [(term.name, term.pay(held[term.role])[place]) for term in scheme.terms]
        terms = ", ".join(f"{term} {_simplify(points):.10g}" for term, points in paid if points)
        rows.append([name, terms or "nothing", *(f"{points:.10g}" for points in scores[name].values())])
    print_table(["Scheme", "Terms", "Declarer", "Each defender"], rows, left=2)
    for name, scheme in schemes.items():
        notes = ["No honours are counted: give them with --honours."] * (
            scheme.counts_honours and not honours
        )
        if scheme.rubber and (points := scheme.rubber.trick_points[place]):
            notes.insert(
                0, f"{_simplify(points):.10g} count towards a game of {_simplify(scheme.rubber.game):.10g}."
            )
        if notes:
            print(f"\n{name}: {' '.join(notes)}")


def _print_sheet(sheet: "ScoreSheet", schemes: dict[str, "Scheme"], as_json: bool, as_csv: bool) -> None:
    from oddtrick.formats.sheets import write_rows
    from oddtrick.studies.auction.sheet import add_up

    if sheet.ignored:
        print(f"Columns not read: {', '.join(map(quote, sheet.ignored))}", file=sys.stderr)
    sums = {name: add_up(sheet, scheme) for name, scheme in schemes.items()}
    totals = {
        name: {player: _simplify(it) for player, it in added.points.items()} for name, added in sums.items()
    }
    rows = [(player, [totals[name][player] for name in schemes]) for player in sheet.players]
    if as_json:
        print_json(totals)
    elif as_csv:
        sys.stdout.writelines(
            write_rows([["player", *schemes], *([player, *points] for player, points in rows)])
        )
    else:
        print(
            f"Games: {len(sheet.games):,}, with {sum(not game.outcome for game in sheet.games):,} thrown in\n"
        )
        print_table(
            ["Player", *schemes], [[player, *(f"{x:,.10g}" for x in points)] for player, points in rows]
        )
        for name, (_, games, rubbers, last) in sums.items():
            if last:
                print()
                standing = [
                    [
                        it,
                        rubbers[it],
                        games[it],
                        last.games.get(it, 0),
                        _simplify(last.part_scores.get(it, 0)),
                    ]
                    for it in sheet.players
                ]
                print_table(
                    [name, "Rubbers won", "Games won", "Games in this rubber", "Part score"], standing
                )


def _simplify(points: "Points") -> int | float:
    return int(points) if points.denominator == 1 else float(points)
