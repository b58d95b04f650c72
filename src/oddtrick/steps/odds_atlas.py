"""The atlas of suit combinations."""

from pathlib import Path

from oddtrick.datasets import write_table
from oddtrick.odds.suit.atlas import tabulate_atlas


def build_atlas(atlas: Path, size: int) -> None:
    write_table(tabulate_atlas(size), atlas)
