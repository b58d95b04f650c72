"""`oddtrick efg`: the auction as a game that Gambit and OpenSpiel can read."""

import argparse
from pathlib import Path
from typing import Any

from oddtrick.cli.common import Commands, add_config_option
from oddtrick.errors import InputError


def add_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "efg",
        help="export the auction as a Gambit .efg game",
        description="Writes the game that the config's `equilibrium` section describes. The default game is "
        "too large for this format, so give a config with a lower top level or fewer hand types.",
    )
    parser.add_argument("file", type=Path, help="where to write it, such as auction.efg")
    parser.add_argument("--scheme", metavar="NAME", help="default: the config's baseline")
    parser.add_argument(
        "--objective",
        choices=("points", "margin"),
        default="points",
        help="own points, or those less the mean of the other two players' (default: %(default)s)",
    )
    add_config_option(parser)
    parser.set_defaults(run=export_game)


def export_game(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from oddtrick.bridge.payoffs import pay_outcomes
    from oddtrick.bridge.schemes import explain_no_scheme, tabulate_schemes
    from oddtrick.studies.config import load_config
    from oddtrick.studies.deals.plan import Plan
    from oddtrick.studies.equilibrium.auction_game import build_game, grow_auction
    from oddtrick.studies.equilibrium.export import count_fresh_deals, export_auction, refuse_huge_export

    config = load_config(args.config)
    schemes, settings = tabulate_schemes(config.auction.schemes), config.equilibrium.game
    name = config.auction.baseline_scheme if args.scheme is None else args.scheme
    if name not in schemes:
        raise InputError(f"--scheme: {explain_no_scheme(name, schemes)}")
    refuse_huge_export(settings)
    source = Plan(config.deals, config.seed).source

    try:
        # Opened before the cards are played, so that a bad path fails at once.
        file = args.file.open("x", encoding="ascii", newline="\n")
    except FileExistsError:
        raise InputError(f"{args.file} exists already. Move it, or name another file") from None
    except OSError as error:
        raise InputError(f"{args.file}: {error.strerror}") from None
    try:
        with file:
            with tqdm(desc="Playing", total=source.count, unit=" deals", disable=None, leave=False) as bar:

                def list_hands(deals: range) -> list[Any]:
                    bar.update(deals.start - bar.n)
                    return source.list_hands(deals)

                counts = count_fresh_deals(list_hands, source.count, settings.types, config.auction.bidding)
            tree = grow_auction(settings.turns, settings.top_level, config.auction.bidding.dealer_must_bid)
            game = build_game(tree, counts, pay_outcomes(schemes[name].for_bidders, args.objective))
            file.writelines(export_auction(game, settings.types, f"Auction bridge: {name}, {args.objective}"))
    except BaseException as error:
        args.file.unlink()  # half a game would pass for a whole one
        if isinstance(error, OSError):
            raise InputError(f"{args.file}: {error.strerror}") from None
        raise
    print(f"Wrote {args.file}")
