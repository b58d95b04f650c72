"""The tables of contract odds."""

from pathlib import Path

from oddtrick.datasets import write_tables
from oddtrick.odds.contract_tables import tabulate_article, tabulate_contracts
from oddtrick.odds.settings import ContractProblem, SuitProblem
from oddtrick.odds.suit_tables import tabulate_suits
from oddtrick.odds.tables import tabulate_basics


def tabulate_odds(tables: list[Path]) -> None:
    write_tables(tabulate_basics() | tabulate_article(), tables)


def work_problems(
    tables: list[Path], contracts: dict[str, ContractProblem], suits: dict[str, SuitProblem]
) -> None:
    write_tables(tabulate_contracts(contracts) | tabulate_suits(suits), tables)
