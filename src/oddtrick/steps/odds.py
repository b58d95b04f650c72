"""The tables of contract odds."""

from pathlib import Path

from oddtrick.odds.contract_tables import tabulate_article, tabulate_contracts
from oddtrick.odds.settings import ContractProblem, SuitProblem
from oddtrick.odds.suit_tables import tabulate_suits
from oddtrick.odds.tables import tabulate_basics
from oddtrick.pipeline.parquet import read_table, write_tables
from oddtrick.schemas.odds import ATLAS, FIXED_ODDS, WORKED_ODDS
from oddtrick.stamp import Stamp


def tabulate_odds(atlas: Path, tables: list[Path], stamp: Stamp) -> None:
    found = tabulate_basics() | tabulate_article() | {"suit_atlas": read_table(atlas)}
    write_tables(found, FIXED_ODDS | ATLAS, tables, stamp)


def work_problems(
    tables: list[Path], contracts: dict[str, ContractProblem], suits: dict[str, SuitProblem], stamp: Stamp
) -> None:
    write_tables(tabulate_contracts(contracts) | tabulate_suits(suits), WORKED_ODDS, tables, stamp)
