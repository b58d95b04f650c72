"""Simulating a shard of one-card rounds."""

from pathlib import Path

from oddtrick.datasets import write_dataset, write_table
from oddtrick.one_card.counts import count_rounds
from oddtrick.one_card.settings import Rules
from oddtrick.one_card.simulation import simulate_rounds


def play_rounds(
    rounds: Path,
    pairs: Path,
    trumps: Path,
    scores: Path,
    players: int,
    rules: Rules,
    seed: int,
    span: tuple[int, int],
) -> None:
    rows = simulate_rounds(players, rules, seed, *span)
    write_dataset(rows, "one_card", rounds)
    counts = count_rounds(rows)
    for name, path in {"pairs": pairs, "trumps": trumps, "scores": scores}.items():
        write_table(counts[name].sort(counts[name].columns), path)
