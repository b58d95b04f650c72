"""The `oddtrick` command.

Each module here adds one subcommand. They import heavy libraries only once they run, so that help and quick
queries start at once.
"""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from oddtrick import __version__
from oddtrick.cli import (
    advise,
    audit,
    bid,
    compare,
    deals,
    efg,
    init,
    lead,
    odds,
    oh_hell,
    one_card,
    play,
    run,
    score,
    sweep,
    tricks,
    tune,
    verify,
)
from oddtrick.cli.parser import Parser
from oddtrick.errors import InputError, RunError, quote

COMMANDS: tuple[ModuleType, ...] = (
    run,
    init,
    verify,
    score,
    compare,
    sweep,
    tune,
    audit,
    efg,
    deals,
    tricks,
    play,
    lead,
    bid,
    advise,
    odds,
    oh_hell,
    one_card,
)


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(prog="oddtrick", description="The rules and odds of trick-taking games.")
    parser.add_argument("--version", action="version", version=f"oddtrick {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_command(commands)
    return parser


def parse_arguments(words: list[str]) -> argparse.Namespace:
    # argparse can neither hand on what follows `--`, nor gather targets from between options.
    is_run = words[:1] == ["run"]
    cut = words.index("--") if is_run and "--" in words else len(words)
    args, rest = build_parser().parse_known_args(words[:cut])
    if is_run and not any(word.startswith("-") for word in rest):
        args.targets += rest
        args.passed_on = words[cut + 1 :]
    elif rest:
        args.parser.error(f"unexpected {quote(' '.join(rest))}")
    return args


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every encoding has ♠, or a file's words
    args = parse_arguments(list(sys.argv[1:] if argv is None else argv))
    logger, notices = logging.getLogger("oddtrick"), logging.StreamHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(notices)
    try:
        status = args.run(args) or 0
        sys.stdout.flush()
    except (InputError, RunError) as error:
        print(f"oddtrick: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    finally:
        logger.removeHandler(notices)
    return status
