"""`oddtrick compare` prints the scorecard of each scheme in the config."""

import argparse
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from oddtrick.cli.common import Commands, add_config_option, add_json_option, print_json, print_table

if TYPE_CHECKING:
    from oddtrick.queries.designer import Designer

_ASCII = str.maketrans({"−": "-", "’": "'", "“": '"', "”": '"'})


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("compare", help="print the scorecard of each scheme")
    add_designer_options(parser, None, "default: fixed, or all that an up-to-date run has")
    parser.set_defaults(run=print_scorecard)


def add_designer_options(parser: argparse.ArgumentParser, bidders: str | None, about: str) -> None:
    parser.add_argument(
        "--bidders", type=_name_bidders, choices=("fixed", "adapting"), default=bidders, help=about
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="an earlier run to read; default: results",
    )
    add_config_option(parser)
    add_json_option(parser)


def _name_bidders(word: str) -> object:
    from oddtrick.studies.scorecard.settings import name_bidders

    return name_bidders(word.lower())


def open_designer(args: argparse.Namespace) -> "Designer":
    from oddtrick.studies.config import load_config
    from oddtrick.utils.garbage import collect_seldom

    collect_seldom()
    config = load_config(args.config)

    from oddtrick.queries.designer import Designer

    return Designer(config, args.out)


def print_paragraph(words: str) -> None:
    print(textwrap.fill(words.translate(_ASCII), 100))


def print_cells(header: list[str], rows: list[list[str]], left: int = 1) -> None:
    header, *rows = ([cell.translate(_ASCII) for cell in row] for row in (header, *rows))
    print_table(header, rows, left)


def print_scorecard(args: argparse.Namespace) -> None:
    designer = open_designer(args)
    scorecard = designer.compare(args.bidders)
    if args.json:
        print_json(scorecard.to_dicts())
        return

    from oddtrick.studies.scorecard.aims import AIMS, Standings
    from oddtrick.studies.scorecard.report.tuning.wording import HEADINGS, show_estimate
    from oddtrick.studies.scorecard.report.wording import BIDDER_TITLES, TITLES, describe_aim
    from oddtrick.studies.scorecard.rows import FIXED, FIXED_LIMIT, TRAINED
    from oddtrick.utils.words import count

    kinds = [it for it in (TRAINED, FIXED) if it in scorecard["bidders"]]
    for bidders in kinds:
        column = Standings(scorecard, bidders)
        rows = [
            [
                TITLES[it],
                describe_aim(it) if it in AIMS else "",
                *(show_estimate(column.rows[name, it]) for name in column.schemes),
            ]
            for it in HEADINGS
            if (column.schemes[0], it) in column.rows
        ]
        rows.append(
            ["Aims clearly met", "", *(f"{column.count_met(it)} of {len(AIMS)}" for it in column.schemes)]
        )
        print_cells(
            [f"{BIDDER_TITLES[bidders]}, {count(column.deals, 'deal')}", "Aim", *column.schemes], rows, left=2
        )
        print()
    advice = " Add --bidders adapting to see bidders who react to it." * (TRAINED not in kinds)
    print_paragraph(
        f"Brackets are 95% intervals. An evening is {designer.config.scorecard.evening} deals. The deals are "
        f"from {designer.origin}." + f" {FIXED_LIMIT}{advice}" * (FIXED in kinds)
    )
