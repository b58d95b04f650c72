"""Dealing beside Debian's `dealer` on one core, reading files, and the one-card kernel."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

from timing import ODDTRICK, time_call, time_command

from oddtrick.auction.bidding import HonourPoints
from oddtrick.cards.features import count_hcp
from oddtrick.cards.ordering import deal_to_order
from oddtrick.cards.shuffle import deal_hands
from oddtrick.files.deals import read_boards
from oddtrick.one_card.settings import Rules
from oddtrick.one_card.simulation import chart_bids, play_rounds

DEALS, SHARD, ORDERED, BOARDS, ROUNDS = 5_000_000, 50_000, 100_000, 100_000, 5_000_000
DEALER = shutil.which("dealer", path=f"{os.environ['PATH']}:/usr/games")
ORDER = ["north hcp 15-17", "north balanced"]
DEALERS_ORDER = (
    "condition hcp(north) >= 15 and hcp(north) <= 17 and shape(north, any 4333 + any 4432 + any 5332)"
)


def deal_and_count() -> None:
    for start in range(0, DEALS, SHARD):
        count_hcp(deal_hands(1, start, start + SHARD)[:, 0], dict(HonourPoints())).mean()


def compare(task: str, deals: int, ours: float, script: str) -> None:
    line = f"{task}: {deals / ours / 1e6:.2f} million deals a second"
    if DEALER is None:
        print(f"{line}. Install dealer to compare.")
        return
    theirs = time_command(DEALER, stdin=f"generate 2000000000\nproduce {deals}\n{script}\n", repeats=3)
    print(f"{line}, against dealer's {deals / theirs / 1e6:.2f} ({theirs / ours:.1f} times as fast)")


def main() -> None:
    action = "action average hcp(north)"
    compare("Dealing and counting North's HCP", DEALS, time_call(deal_and_count), action)
    ordering = time_call(lambda: deal_to_order({}, ORDER, 1, 0, ORDERED))
    compare(f"Dealing to order ({', '.join(ORDER)})", ORDERED, ordering, f"{DEALERS_ORDER}\n{action}")

    with tempfile.TemporaryDirectory() as folder:
        for kind in ("pbn", "lin"):
            file = Path(folder, f"boards.{kind}")
            time_command(*ODDTRICK, "deals", "--count", str(BOARDS), "--force", "-o", str(file), repeats=1)
            reading = time_call(partial(read_boards, [file], skip_bad=False), repeats=3)
            whole = time_command(*ODDTRICK, "deals", str(file), "--json", repeats=3)
            print(f"Reading {BOARDS:,} boards of {kind}: {reading:.1f} s, or {whole:.1f} s with JSON output")

    chart = chart_bids(5, Rules())
    seconds = time_call(lambda: play_rounds(5, chart, 1, 0, ROUNDS))
    print(f"Five-player one-card rounds: {ROUNDS / seconds / 1e6:.0f} million a second")


if __name__ == "__main__":
    main()
