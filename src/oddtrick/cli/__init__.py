"""The `oddtrick` command.

Each module here adds one subcommand. They import heavy libraries only once they run, so that help and quick
queries start at once.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from oddtrick import __version__
from oddtrick.cli import init, score
from oddtrick.errors import InputError

COMMANDS: tuple[ModuleType, ...] = (init, score)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="oddtrick", description="The rules and odds of trick-taking games.")
    parser.add_argument("--version", action="version", version=f"oddtrick {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_command(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    try:
        status = args.run(args) or 0
        sys.stdout.flush()
    except InputError as error:
        print(f"oddtrick: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
