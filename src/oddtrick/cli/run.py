"""`oddtrick run`: the whole pipeline."""

import argparse
import sys
from pathlib import Path

from oddtrick.cli.common import Commands, add_config_option, count_cores, read_whole
from oddtrick.errors import InputError, quote, suggest

TARGETS = {"site": "site/index.html", "tables": "tables", "data": "data"}


def add_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "run",
        help="deal, play, score and write the reports",
        usage="oddtrick run [--config FILE] [--out DIR] [--cores N] [TARGET ...] [-- SNAKEMAKE ARGS]",
        epilog="What follows -- goes to Snakemake, which then prints its own log: oddtrick run -- --dry-run",
    )
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="how far to go: data (the datasets alone), tables (with result tables) or site (the default)",
    )
    add_config_option(parser)
    parser.add_argument("--out", type=Path, default=Path("results"), metavar="DIR", help="default: results")
    parser.add_argument("--cores", default="all", metavar="N", help="default: all")
    parser.set_defaults(run=run_pipeline)


def run_pipeline(args: argparse.Namespace) -> int:
    from oddtrick.config.model import check_config, find_config

    targets = args.targets or ["site"]
    for target in targets:
        if target not in TARGETS:
            raise InputError(f"there is no target {quote(target)}. {suggest(target, TARGETS)}")
    cores = count_cores() if args.cores == "all" else read_whole("--cores", args.cores, 1, 100_000)
    file = find_config(args.config)
    check_config(file)

    from oddtrick.pipeline.launch import occupy, run_quietly, run_snakemake
    from oddtrick.pipeline.quarto import find_quarto

    product = args.out.absolute() / next(path for target, path in TARGETS.items() if target in targets)
    with occupy(args.out):
        if args.passed_on:
            return run_snakemake(file.settings, targets, cores, args.passed_on)
        if "site" in targets:
            find_quarto()  # now, so that a machine which cannot get it hears before the long work
        if not run_quietly(file.settings, targets, cores):
            print("Nothing to do: the results are up to date.", file=sys.stderr)
    print(product)
    return 0
