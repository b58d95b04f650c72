"""`oddtrick tune` finds round values of a scheme's parameters that meet stated aims."""

import argparse
from collections.abc import Collection, Mapping
from typing import Any

from oddtrick.cli.common import Commands, print_json
from oddtrick.cli.compare import add_designer_options, open_designer, print_cells, print_paragraph
from oddtrick.cli.sweep import add_ranges, pair_ranges


def add_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "tune",
        help="find the parameters that meet your aims",
        usage="oddtrick tune [SCHEME [PARAMETER RANGE]...] [--aims TEXT] [options]",
        epilog="What you leave out comes from the last of the config's tuning.searches. For example: "
        'oddtrick tune modified penalty 10..60 book 0..6 --aims "thrown in under 5%, made 60 to 70%"',
    )
    parser.add_argument("scheme", nargs="?", metavar="SCHEME")
    add_ranges(parser, "*")
    parser.add_argument(
        "--aims", action="append", default=[], metavar="TEXT", help="rows of the scorecard, with bounds"
    )
    parser.add_argument("--trials", metavar="N", help="try at most so many schemes; default: 20")
    add_designer_options(parser, None, "default: adapting, which take some seconds for each trial")
    parser.set_defaults(run=print_search)


def print_search(args: argparse.Namespace) -> None:
    from oddtrick.config.fields import read_whole
    from oddtrick.studies.scorecard.settings import MAX_TRIALS

    ranges = pair_ranges(args.ranges)
    trials = None if args.trials is None else read_whole("--trials", args.trials, 1, MAX_TRIALS)
    designer = open_designer(args)
    task = designer.plan_search(args.scheme, ranges, args.aims, args.bidders, trials)
    outcome, aims = designer.search(task), task.aims

    from oddtrick.site import text
    from oddtrick.studies.scorecard.report.tuning import wording
    from oddtrick.studies.scorecard.report.wording import TITLES
    from oddtrick.studies.scorecard.rows import FIXED, FIXED_LIMIT
    from oddtrick.studies.scorecard.tuning.search import judge, list_trade_offs
    from oddtrick.utils.words import count, join

    if args.json:
        print_json(wording.summarise_search(task, outcome))
        return
    print_paragraph("{}. {}".format(*wording.state_search(task, outcome, str, is_brief=True)))
    print(f"\n{wording.write_yaml(task, outcome.winner.point)}\n")
    if heirs := _list_heirs(designer.config.auction.schemes, task.scheme, outcome.winner.point):
        print_paragraph(
            f"That also changes {join(heirs)}, by way of extends. To keep a scheme as it is, give it the "
            f"present {wording.name_point(outcome.before.point, str)}."
        )
        print()
    verdicts, checked = judge(outcome.winner, aims), (outcome.before, outcome.winner)
    rows = [
        [
            TITLES[it.measure],
            it.describe(),
            *(wording.show_estimate(one.rows[it.measure]) for one in checked),
            verdicts[it.measure],
        ]
        for it in aims
    ]
    print_cells(["Measure", "Aim", "Now", "Tuned", ""], rows, left=2)
    if len(choices := list_trade_offs(task, outcome.trials)) > 1:
        print("\nThe trade-off, on the search's own deals. A star marks an aim that is not clearly met.")
        rows = [
            [
                *map(text.plain, trial.point.values()),
                *(
                    wording.show_estimate(trial.rows[it]) + " *"[verdict != "met"]
                    for it, verdict in judge(trial, aims).items()
                ),
            ]
            for trial in choices
        ]
        print_cells(
            [*task.values, *(wording.HEADINGS.get(it.measure, TITLES[it.measure]) for it in aims)],
            rows,
            left=0,
        )
    print()
    print_paragraph(
        f"The search tried {count(len(outcome.trials), 'scheme')}, with {wording.name_bidders(task)}. The "
        f"winner was then checked on {count(outcome.winner.rows['made']['deals'], 'deal')} that the search "
        "did not see, "
        f"from {designer.origin}. Brackets are 95% intervals." + f" {FIXED_LIMIT}" * (task.bidders == FIXED)
    )


def _list_heirs(rules: Mapping[str, Any], scheme: str, parameters: Collection[str]) -> list[str]:
    """Returns the schemes that inherit any of these parameters from this one."""
    from oddtrick.bridge.schemes import list_ancestry

    heirs = []
    for name in rules:
        if scheme in (ancestry := list_ancestry(name, rules))[:-1]:
            later = ancestry[ancestry.index(scheme) + 1 :]
            if set(parameters).difference(*(rules[author].parameters for author in later)):
                heirs.append(name)
    return heirs
