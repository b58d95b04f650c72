"""Training a challenger against one scheme's bidder, and measuring its gain on the run's deals."""

from pathlib import Path

from oddtrick.bridge.calls import TURNS
from oddtrick.bridge.self_play.challenges import challenge
from oddtrick.bridge.self_play.payoffs import Margins
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.bridge.self_play.store import load_bidder
from oddtrick.pipeline.parquet import write_work
from oddtrick.pipeline.shards import read_first_deals
from oddtrick.stats.frames import make_table
from oddtrick.studies.self_play.measures import ROUGH, judge_gain
from oddtrick.studies.self_play.settings import SHIPPED, TRIAL


def challenge_bidder(
    deals: list[Path],
    tricks: list[Path],
    adapted: list[Path],
    challenges: Path,
    margins: Margins,
    count: int,
    effort: str,
    seed: int,
) -> None:
    payoffs, shard = margins.read(), read_first_deals(deals, tricks, count)
    found = challenge(load_bidder(payoffs, adapted), effort, seed, shard.hands, shard.tricks)
    training, scale = SHIPPED if find_shipped(payoffs) else effort, found.mean_absolute_margin
    rows = (
        {"seat": seat, "training": training, "effort": effort, "deals": found.deals}
        | {"mean_absolute_margin": scale, "verdict": ROUGH if training == TRIAL else judge_gain(gain, scale)}
        | gain._asdict()
        for seat, gain in zip(TURNS, found.gains, strict=True)
    )
    write_work(make_table(rows), challenges)
