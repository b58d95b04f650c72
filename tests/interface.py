"""Describes the public interface, so that a release can be recorded and later code held to it.

`python tests/interface.py > tests/release/interface-VERSION.json` records the code as it stands.
"""

import argparse
import contextlib
import functools
import inspect
import io
import json
import re
import shlex
import tempfile
from pathlib import Path

import yaml

from oddtrick import api
from oddtrick.cli import build_parser, main

DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
FILES = {
    "deal.pbn": f'[Board "1"]\n[Dealer "N"]\n[Deal "{DEAL}"]\n',
    "small.yaml": "deals: {count: 300}\n",
    "sheet.csv": "declarer,contract,tricks\nAnn,3H,11\nBo,4Sx,8\nCy,1NT,7\n",
}
QUERIES = [
    "score 3H 11",
    "score sheet.csv",
    "audit",
    "deals deal.pbn",
    "deals --count 2",
    "tricks deal.pbn --play N S",
    "advise AKQ52.J4.T98.763 --deals 30",
    "odds split 6 --vacant 9 5",
    "odds split QJxx --holding Qx",
    "odds chance 'hearts 3-2 and (west has DK or spades 3-3)'",
    "odds suit AK1092 43",
    "odds suit AKJxx xxxx --tricks 5 --line 'cash A, finesse J' --layouts",
    "one-card --players 5",
    "one-card --players 4 --turned S4",
    "one-card --players 5 --seat 3 --card SJ --turned S4 --bids 0 1",
    "bid AKQ52.J4.T98.763 --auction '1H P'",
    "advise AKQ52.J4.T98.763 --deals 30 --auction '1H P'",
    "odds suit AQ2 543 --entries any 0 --goal matchpoints",
    "odds contract 4H AK32.543.AQ2.A32 654.AKQ62.543.54 --layouts 10",
    "lead KQJ4.T73.A82.965 3NT --layouts 30",
    "play deal.pbn --contract 7S --declarer N --mark",
    "compare",
    "sweep modified book 0,6",
    "tune modified book 0,6 --bidders fixed --aims 'made over 50%' --config small.yaml",
    "oh-hell bid 'SA S9 HK' --turned S4 --players 5 --seat 3 --bids 1 0",
]


def run_command(words):
    """Returns what a command prints when it is run among the sample files."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        with contextlib.redirect_stdout(io.StringIO()) as out:
            assert main(shlex.split(words)) == 0
        return Path("config.yaml").read_text(encoding="utf-8") if words == "init" else out.getvalue()


def list_fields(value, path=""):
    """Lists the path and the JSON type of everything in a value, such as `.targets[].exact: string`."""
    match value:
        case dict():
            return {field for key, item in value.items() for field in list_fields(item, f"{path}.{key}")}
        case list():
            return {field for item in value for field in list_fields(item, f"{path}[]")}
    kinds = {str: "string", bool: "boolean", int: "number", float: "number", type(None): "null"}
    return {f"{path}: {kinds[type(value)]}"}


@functools.cache
def describe_json(query):
    return sorted(list_fields(json.loads(run_command(f"{query} --json"))))


def describe_commands(parser):
    """Maps each command to its flags and their choices, and to its arguments in order."""
    flags, arguments, commands = {}, [], {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                commands |= describe_commands(command)
        elif action.option_strings:
            takes = {"values": action.nargs, "choices": list(action.choices or [])}
            flags |= dict.fromkeys(action.option_strings, takes)
        else:
            arguments.append(action.nargs)
    return {re.sub(r"\[.*\] ", "", parser.prog): {"flags": flags, "arguments": arguments}} | commands


def describe_api(name):
    """Lists the fields of a tuple, the bases of an error, or the parameters of a function."""
    thing = getattr(api, name)
    if inspect.isclass(thing):
        return list(getattr(thing, "_fields", [base.__name__ for base in thing.__bases__]))
    parameters = inspect.signature(thing).parameters.values()
    return [f"{p.kind.name.lower()} {p.replace(annotation=p.empty)}" for p in parameters]


if __name__ == "__main__":
    interface = {
        "commands": describe_commands(build_parser()),
        "json": {query: describe_json(query) for query in QUERIES},
        "api": {name: describe_api(name) for name in api.__all__},
        "config": yaml.safe_load(run_command("init")),
    }
    print(json.dumps(interface, indent=1, ensure_ascii=False))
