"""The result tables of the equilibrium study.

A solve's files are named `TABLE-OBJECTIVE-RUN`, where TABLE is a digest of what the scheme pays, and RUN is
the number of the start, or `paper` for the paper's solver.
"""

from pathlib import Path

import polars as pl

from oddtrick.auction.payoffs import OBJECTIVES
from oddtrick.equilibrium.conclusions import tabulate_claims, tabulate_survival
from oddtrick.equilibrium.tables import Solved, tabulate_games
from oddtrick.pipeline.parquet import read_tables, write_tables, write_work
from oddtrick.schemas.equilibrium import EQUILIBRIUM_TABLES
from oddtrick.stamp import Stamp


def tabulate_equilibria(
    checks: list[Path],
    measures: list[Path],
    strategies: list[Path],
    fixed: list[Path],
    tables: list[Path],
    schemes: dict[str, str],
    baseline: str,
    starts: int,
    stamp: Stamp,
) -> None:
    """`schemes` gives each name's table."""
    checked = read_tables(checks)
    solved = _gather(checked, measures, strategies)
    stems: dict[tuple[str, str], str] = {
        (name, objective): f"{table}-{objective}"
        for name, table in schemes.items()
        for objective in OBJECTIVES
    }
    games = {
        (*game, start): solved[f"{stem}-{start}"] for game, stem in stems.items() for start in range(starts)
    }
    comparisons = {
        (*game, 0): checked[run] for game, stem in stems.items() if (run := f"{stem}-paper") in checked
    }
    survival = tabulate_survival(games, baseline, read_tables(fixed))
    found = tabulate_games(games, comparisons, baseline) | {"equilibrium_survival": survival}
    write_tables(found, EQUILIBRIUM_TABLES, tables, stamp)


def judge_claims(checks: list[Path], measures: list[Path], strategies: list[Path], claims: Path) -> None:
    """Each list has the paper's traditional scheme, and then its modified one."""
    write_work(tabulate_claims(*_gather(read_tables(checks), measures, strategies).values()), claims)


def _gather(
    checks: dict[str, pl.DataFrame], measures: list[Path], strategies: list[Path]
) -> dict[str, Solved]:
    listed = read_tables(strategies)
    return {stem: Solved(checks[stem], rows, listed[stem]) for stem, rows in read_tables(measures).items()}
