"""The bid tool looks its answers up in one table, which this module packs."""

from typing import Any

import polars as pl

from oddtrick.engines.oh_hell.one_card import Card
from oddtrick.site import text
from oddtrick.studies.one_card.chances import RANKS
from oddtrick.studies.one_card.report.bid_cards import describe_scoring
from oddtrick.studies.one_card.settings import Rules


def index_advice(advice: pl.DataFrame, rules: Rules) -> dict[str, Any]:
    """Many situations share an answer, so `situations[players][earlier bids][kind]` indexes `answers`.

    `kinds[is_trump][turned rank][rank]` gives a card's kind, with ranks counted from 0. Numbers are rounded
    here, since JavaScript and the command would round a tie differently.
    """
    answers: dict[tuple[Any, ...], int] = {}
    situations: dict[int, dict[str, list[int]]] = {}
    for row in advice.sort("players", "earlier_bids", "is_trump", "higher").iter_rows(named=True):
        chances = text.percent(row["prior"]), text.percent(row["probability"])
        points = text.number(row["points_for_0"]), text.number(row["points_for_1"])
        answer = *chances, *points, row["bid"], row["forced_bid"], row["ignored_seats"]
        by_kind = situations.setdefault(row["players"], {}).setdefault(row["earlier_bids"], [])
        by_kind.append(answers.setdefault(answer, len(answers)))
    kinds = [
        [
            [is_trump * len(RANKS) + Card.from_ranks(is_trump, rank, turned).higher for rank in RANKS]
            for turned in RANKS
        ]
        for is_trump in (False, True)
    ]
    settings = {"hook": rules.hook, "scoring": describe_scoring(rules)}
    return settings | {"kinds": kinds, "situations": situations, "answers": list(answers)}
