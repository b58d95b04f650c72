"""`oddtrick score`: what one contract pays under each scheme."""

import argparse
from typing import TYPE_CHECKING

from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table

if TYPE_CHECKING:
    from oddtrick.auction.formula import Points


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("score", help="score a contract under each scheme")
    parser.add_argument("contract", help="such as 3H, 3NT, 4Sx (doubled) or 4Sxx (redoubled)")
    parser.add_argument("tricks", help="declarer's tricks, 0 to 13, or the result: =, +1, -2")
    add_config_option(parser)
    add_json_option(parser)
    parser.set_defaults(run=print_score)


def print_score(args: argparse.Namespace) -> None:
    from oddtrick.auction.outcomes import parse_outcome
    from oddtrick.auction.schemes import tabulate_schemes
    from oddtrick.config.model import load_config

    outcome = parse_outcome(args.contract, args.tricks)
    schemes = tabulate_schemes(load_config(args.config).auction.schemes)
    place = outcome.place
    scores = {
        name: {"declarer": _simplify(scheme.declarer[place]), "defender": _simplify(scheme.defender[place])}
        for name, scheme in schemes.items()
    }
    if args.json:
        print_json(scores)
        return

    made = f"made with {outcome.overtricks} over" if outcome.overtricks else "made exactly"
    print(f"{outcome}: {made if outcome.is_made else f'down {outcome.undertricks}'}\n")
    rows = []
    for name, scheme in schemes.items():
        paid = [term for term in scheme.terms if term.points[place]]
        terms = ", ".join(f"{term.name} {_simplify(term.points[place]):.10g}" for term in paid)
        rows.append([name, terms or "nothing", *(f"{points:.10g}" for points in scores[name].values())])
    print_table(["Scheme", "Terms", "Declarer", "Each defender"], rows, left=2)


def _simplify(points: "Points") -> int | float:
    return int(points) if points.denominator == 1 else float(points)
