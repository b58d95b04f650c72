"""Adapts a bidder to two example rules, quickly and thoroughly, and compares what the two conclude."""

from pathlib import Path

from learning_trials import (
    SCHEMES,
    compare_conclusions,
    measure_scorecard,
    play_test_deals,
    print_row,
    show_shares,
    time_cpu,
)

from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.self_play.challenges import challenge
from oddtrick.bridge.self_play.learning import adapt
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.studies.config import load_config

EXAMPLES = Path(__file__).parents[2] / "examples"


def compare_efforts(example: str) -> None:
    auction, test = load_config(EXAMPLES / f"{example}.yaml").auction, play_test_deals()
    scheme, baseline = tabulate_schemes(auction.schemes)[example.replace("-", " ")], SCHEMES[auction.baseline]
    before, pairs = measure_scorecard(adapt(pay_margins(baseline), "quick"), baseline), []
    print(f"{example}: effort, CPU, challenger, its percentage gain in each seat, CPU")
    for effort in ("quick", "thorough"):
        bidder, adapting = time_cpu(adapt, pay_margins(scheme), effort)
        for challenger in dict.fromkeys([effort, "thorough"]):
            found, challenging = time_cpu(challenge, bidder, challenger, 0, *test)
            print_row(effort, adapting, challenger, *show_shares(found), challenging)
        pairs.append((measure_scorecard(bidder, scheme), before))
    print(f"{example} less {auction.baseline}: quick, thorough")
    compare_conclusions(pairs)


if __name__ == "__main__":
    compare_efforts("penalty-50")
    compare_efforts("full-overtricks")
