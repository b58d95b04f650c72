"""Challenges each shipped bidder at length, and compares the conclusions of the three seeds."""

from learning_trials import (
    SCHEMES,
    compare_conclusions,
    measure_scorecard,
    play_test_deals,
    print_row,
    show_shares,
    time_cpu,
)

from oddtrick.bridge.self_play.challenges import challenge_with
from oddtrick.bridge.self_play.efforts import SHIPPED, SPOT_CHECK
from oddtrick.bridge.self_play.payoffs import pay_margins
from oddtrick.bridge.self_play.shipped import SEEDS, find_shipped


def challenge_shipped(name: str, seed: int) -> None:
    bidder, test = find_shipped(pay_margins(SCHEMES[name]), seed), play_test_deals()
    for title, effort in [("quick", SPOT_CHECK), ("long", SHIPPED)]:
        found, seconds = time_cpu(challenge_with, bidder, effort, 0, test)
        print_row(name, seed, title, f"{found.mean_absolute_margin:.1f}", *show_shares(found), seconds)


def compare_seeds() -> None:
    print("The second scheme less the first, by seed")
    first, second = (
        [measure_scorecard(find_shipped(pay_margins(scheme), seed), scheme) for seed in range(SEEDS)]
        for scheme in SCHEMES.values()
    )
    compare_conclusions(list(zip(second, first, strict=True)))


def main() -> None:
    print("Scheme, seed, challenger, mean absolute margin, the gain in each seat as a percentage of it, CPU")
    for seed in range(SEEDS):
        for name in SCHEMES:
            challenge_shipped(name, seed)
    compare_seeds()


if __name__ == "__main__":
    main()
