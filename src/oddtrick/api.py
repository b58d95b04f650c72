"""The public Python interface: the questions of the quick commands. Every other module is internal.

Each function loads what it needs when it is called, so that importing this is quick.
"""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from oddtrick.errors import InputError, quote
from oddtrick.utils.arguments import (
    as_dict,
    as_flag,
    as_list,
    as_path,
    as_text,
    as_text_or_none,
    as_text_or_whole,
    as_whole,
    parse_rows,
    refuse,
)

if TYPE_CHECKING:
    import polars as pl

    from oddtrick.cards.boards import Board
    from oddtrick.cards.splits import Vacant
    from oddtrick.queries.designer import Designer

__all__ = [
    "BestPlay",
    "InputError",
    "Score",
    "choose_calls",
    "compare_schemes",
    "deal_cards",
    "find_best_play",
    "find_chance",
    "find_contract_odds",
    "find_one_card_chances",
    "find_splits",
    "play_boards",
    "play_deals",
    "rank_bids",
    "rank_leads",
    "read_deals",
    "score_contract",
    "sweep_parameters",
    "tune_parameters",
]


class Score(NamedTuple):
    """The points of declarer, and of each defender."""

    declarer: float
    defender: float


class BestPlay(NamedTuple):
    """A line in words, with its chance. `is_proved` is always true: no line does better."""

    chance: Fraction
    steps: tuple[str, ...]
    is_proved: bool


def score_contract(
    contract: str, result: int | str, *, config: str | PathLike[str] | None = None, honours: int | str = ""
) -> dict[str, Score]:
    """What a contract such as `4Sx` pays under each scheme of a config file, or of the default config.

    `result` is declarer's tricks, or text such as `=`, `+1` or `-2`. `honours` is such as 3, `4 in one hand`
    or `defenders 3`. No bonus for a game or a rubber is added.
    """
    from oddtrick.bridge.honours import parse_honours
    from oddtrick.bridge.outcomes import TRICK_COUNTS, parse_outcome
    from oddtrick.bridge.schemes import tabulate_schemes
    from oddtrick.studies.config import Config, load_config

    written = as_text_or_whole("result", result)
    # Python cannot tell +1 from 1, so a number is always the tricks taken.
    if not isinstance(result, str) and result not in TRICK_COUNTS:
        raise InputError(f"result must be declarer's tricks from 0 to 13, or text like '-2', not {written}")
    outcome = parse_outcome(as_text("contract", contract), written)
    place, (ours, theirs) = outcome.place, parse_honours(as_text_or_whole("honours", honours), outcome.strain)
    settings = Config() if config is None else load_config(as_path("config", config))
    return {
        name: Score(float(scheme.pay("declarer", ours)[place]), float(scheme.pay("defender", theirs)[place]))
        for name, scheme in tabulate_schemes(settings.auction.schemes).items()
    }


def deal_cards(
    count: int, *, seed: int = 1, where: str | Sequence[str] = (), cards: Mapping[str, str] | None = None
) -> pl.DataFrame:
    """The first deals of a seed, as rows of the `deals` dataset.

    `where` has conditions such as `north hcp 15-17`, and `cards` has what a seat always holds, such as
    `{"north": "SA HK"}`.
    """
    from oddtrick.cards.rows import list_dealt
    from oddtrick.config.fields import MAX_SEED
    from oddtrick.formats.deals import MAX_BOARDS
    from oddtrick.statements.dealing import deal_layouts

    count, seed = _as_whole_in("count", count, 1, MAX_BOARDS), _as_whole_in("seed", seed, 0, MAX_SEED)
    conditions = _as_conditions(where)
    return _as_dataset(list_dealt(deal_layouts(_as_cards(cards), conditions, seed, count).deals), "deals")


def read_deals(
    files: str | PathLike[str] | Sequence[str | PathLike[str]], *, skip_bad_boards: bool = False
) -> pl.DataFrame:
    """The boards in PBN, LIN, CSV or Parquet files, as rows of the `deals` dataset.

    Boards with the same cards come once. A warning names any that were skipped.
    """
    from oddtrick.cards.rows import list_boards

    return _as_dataset(list_boards(_read_boards(files, skip_bad_boards)), "deals")


def play_deals(deals: pl.DataFrame, *, engine: str = "fast") -> pl.DataFrame:
    """What each declarer takes in each strain, as rows of the `tricks` dataset.

    `deals` needs the columns deal_id, north, east, west and dummy. `engine` is `fast` or `double-dummy`.
    """
    import numpy as np
    import polars as pl

    from oddtrick.engines.registry import find_engine
    from oddtrick.engines.tricks import list_tricks
    from oddtrick.formats.deal_frames import read_deal_ids, read_hands

    player = find_engine(as_text("engine", engine))
    if not isinstance(deals, pl.DataFrame):
        raise refuse("deals", "a polars DataFrame, as deal_cards and read_deals give", deals)
    deal_ids = read_deal_ids(deals)
    tricks = player.count_tricks(np.array(read_hands(deals), np.int64).reshape(-1, 4))
    return _as_dataset(list_tricks(deal_ids, engine, tricks), "tricks")


def play_boards(
    files: str | PathLike[str] | Sequence[str | PathLike[str]],
    *,
    engine: str | None = None,
    contract: str | None = None,
    declarer: str | None = None,
    keep_lead: bool = False,
    mark: bool = False,
    three_handed: bool = False,
    seed: int = 1,
    skip_bad_boards: bool = False,
) -> list[dict[str, Any]]:
    """The 52 cards of each contract in the files, as `oddtrick play --json` gives them.

    With no `engine`, a recorded play is followed and its costly cards are marked. A warning counts the games
    that have no contract to play.
    """
    from oddtrick.studies.deals.review import list_tables, play_tables

    seed, mark = as_whole("seed", seed), as_flag("mark", mark)
    tables, skipped = list_tables(
        _read_boards(files, skip_bad_boards),
        as_text_or_none("engine", engine),
        as_text_or_none("contract", contract),
        as_text_or_none("declarer", declarer),
        keep_lead=as_flag("keep_lead", keep_lead),
        three_handed=as_flag("three_handed", three_handed),
    )
    if skipped:
        warnings.warn(f"Games not played: {len(skipped):,}. The first: {skipped[0]}.", stacklevel=2)
    return play_tables(tables, seed=seed, mark=mark, three_handed=three_handed)


def find_contract_odds(
    contract: str,
    north: str,
    south: str,
    *,
    lead: str | None = None,
    where: str | Sequence[str] = (),
    layouts: int | None = None,
    three_handed: bool = False,
    seed: int = 1,
) -> dict[str, Any]:
    """The chance of South's contract with North as dummy, as `oddtrick odds contract --json` gives it."""
    from oddtrick.studies.odds.sampled.contract import find_odds
    from oddtrick.studies.odds.sampled.question import CONTRACT_LAYOUTS

    return find_odds(
        as_text("contract", contract),
        as_text("north", north),
        as_text("south", south),
        as_text_or_none("lead", lead),
        _as_conditions(where),
        layouts=CONTRACT_LAYOUTS if layouts is None else as_whole("layouts", layouts),
        seed=as_whole("seed", seed),
        three_handed=as_flag("three_handed", three_handed),
    )


def rank_leads(
    hand: str,
    contract: str,
    *,
    where: str | Sequence[str] = (),
    engine: str = "fast",
    layouts: int | None = None,
    three_handed: bool = False,
    seed: int = 1,
) -> list[dict[str, Any]]:
    """West's opening leads against South's contract, best first, as `oddtrick lead --json` gives them."""
    from oddtrick.engines.registry import find_engine
    from oddtrick.studies.odds.sampled import leads

    player = find_engine(as_text("engine", engine))
    return leads.rank_leads(
        as_text("hand", hand),
        as_text("contract", contract),
        _as_conditions(where),
        player,
        layouts=leads.count_layouts(None if layouts is None else as_whole("layouts", layouts), player),
        seed=as_whole("seed", seed),
        three_handed=as_flag("three_handed", three_handed),
    ).rows


def choose_calls(
    hands: Sequence[str], auctions: Sequence[str], *, scheme: str, config: str | PathLike[str] | None = None
) -> pl.DataFrame:
    """The calls that a scheme's trained bidder makes, as a frame of `row`, `call` and `probability`.

    Each hand, such as `AKQ52.J4.T98.763`, is next to call in its auction, such as `1H P`. An empty auction is
    for the first to speak. A row's calls come likeliest first, and those with no chance are left out.
    """
    import numpy as np
    import polars as pl

    from oddtrick.bridge.calls import CALL_NAMES
    from oddtrick.bridge.notation import parse_auction
    from oddtrick.bridge.schemes import tabulate_schemes
    from oddtrick.bridge.self_play.payoffs import pay_margins
    from oddtrick.bridge.self_play.store import find_bidder
    from oddtrick.cards.notation import parse_whole_hand
    from oddtrick.studies.config import Config, load_config
    from oddtrick.studies.self_play.queries import find_chances

    settings = Config() if config is None else load_config(as_path("config", config))
    must_bid = settings.auction.bidding.dealer_must_bid
    held, heard = (
        parse_rows("hands", hands, parse_whole_hand),
        parse_rows("auctions", auctions, lambda text: parse_auction(text, must_bid)),
    )
    if len(held) != len(heard):
        raise InputError(f"hands and auctions must be of one length, not {len(held):,} and {len(heard):,}")
    schemes = tabulate_schemes(settings.auction.schemes)
    if as_text("scheme", scheme) not in schemes:
        raise InputError(f"there is no scheme {quote(scheme)}. Accepted: {', '.join(map(quote, schemes))}.")
    bidder = find_bidder(pay_margins(schemes[scheme], must_bid), settings.self_play.training)
    chances = find_chances(bidder, held, [auction.calls for auction in heard])
    rows, calls = np.nonzero(chances)
    found = {"row": rows, "call": pl.Series(CALL_NAMES).gather(calls), "probability": chances[rows, calls]}
    return pl.DataFrame(found).sort("row", -pl.col("probability"), maintain_order=True)


def compare_schemes(
    *,
    bidders: str | None = None,
    config: str | PathLike[str] | None = None,
    out: str | PathLike[str] | None = None,
) -> pl.DataFrame:
    """The scorecard of each scheme, as rows of `tables/scorecard.parquet`.

    `bidders` is `fixed` or `adapting`. By default they are fixed, or all that an up-to-date run has.
    `out` is the folder of that run, by default `results` if there is one.
    """
    return _open_designer(config, out).compare(as_text_or_none("bidders", bidders))


def sweep_parameters(
    scheme: str,
    ranges: Mapping[str, str | Sequence[float]],
    *,
    bidders: str = "fixed",
    config: str | PathLike[str] | None = None,
    out: str | PathLike[str] | None = None,
) -> pl.DataFrame:
    """The scorecard at each value of one or two parameters, as rows of `tables/sweeps.parquet` with no name.

    `ranges` is such as `{"penalty": "10..100"}` or `{"penalty": [10, 25, 50]}`.
    """
    from oddtrick.studies.scorecard.tuning.trials import tabulate_trials

    designer = _open_designer(config, out)
    task = designer.plan_sweep(
        as_text("scheme", scheme), as_dict("ranges", ranges), as_text("bidders", bidders)
    )
    return tabulate_trials(designer.sweep(task)).drop("dispersion", strict=False)


def tune_parameters(
    scheme: str | None = None,
    ranges: Mapping[str, str | Sequence[float]] | None = None,
    *,
    aims: str | Sequence[str] = (),
    bidders: str | None = None,
    trials: int | None = None,
    config: str | PathLike[str] | None = None,
    out: str | PathLike[str] | None = None,
) -> dict[str, Any]:
    """The values that best meet aims such as `thrown in under 5%`, as `oddtrick tune --json` gives them.

    What is left out comes from the last of the config's `tuning.searches`.
    """
    from oddtrick.studies.scorecard.report.tuning.wording import summarise_search
    from oddtrick.studies.scorecard.settings import MAX_TRIALS

    designer = _open_designer(config, out)
    task = designer.plan_search(
        as_text_or_none("scheme", scheme),
        as_dict("ranges", ranges),
        [as_text("each aim", aim) for aim in as_list(aims)],
        as_text_or_none("bidders", bidders),
        None if trials is None else _as_whole_in("trials", trials, 1, MAX_TRIALS),
    )
    return summarise_search(task, designer.search(task))


def find_splits(missing: int | str, *, vacant: tuple[int, int] = (13, 13)) -> dict[tuple[int, int], Fraction]:
    """The chance of each split of the missing cards, by West's number and East's.

    `missing` says how many (6) or which (`QJxxxx`), or is one of the splits (`3-2`). `vacant` is West's and
    East's room for unknown cards.
    """
    from oddtrick.cards.splits import list_splits
    from oddtrick.studies.odds.exact import parse_split

    splits = list_splits(len(parse_split(as_text_or_whole("missing", missing))[0]), _as_vacant(vacant))
    return {(split.west, split.east): split.chance for split in splits}


def find_chance(
    statement: str,
    *,
    missing: Mapping[str, int | str] | None = None,
    vacant: tuple[int, int] = (13, 13),
    cards: Mapping[str, str] | None = None,
) -> Fraction:
    """The chance of a statement such as `hearts 3-2 and west has DK`.

    `missing` has the defenders' cards by suit, such as `{"hearts": 5, "D": "QJxxxx"}`. Or else `cards` has
    the whole hands of `north` and `south`.
    """
    from oddtrick.studies.odds import chance

    stated = [
        (suit, as_text_or_whole("each value in missing", cards))
        for suit, cards in as_dict("missing", missing).items()
    ]
    text, hands = as_text("statement", statement), _as_cards(cards)
    return chance.find_chance(text, stated, _as_vacant(vacant), hands=hands).exact


def find_best_play(
    north: str,
    south: str,
    *,
    vacant: tuple[int, int] = (13, 13),
    entries: tuple[int | str, int | str] = ("any", "any"),
    lead: str | None = None,
    west: str | None = None,
    east: str | None = None,
    played: str = "",
) -> dict[int, BestPlay]:
    """The best line in one suit, such as `AK1092` opposite `43`, for each number of tricks or more.

    The options are those of `oddtrick odds suit`. A target that no line reaches has no steps.
    """
    from oddtrick.studies.odds.suit.combination import parse_combination
    from oddtrick.studies.odds.suit.situation import make_situation
    from oddtrick.studies.odds.suit.solver import Solver

    if len(both := as_list(entries)) != 2:
        raise InputError("entries must be North's and South's, such as (1, 'any')")
    given = {"lead": lead, "west": west, "east": east}
    lead, *known = (as_text_or_none(name, text) for name, text in given.items())
    situation = make_situation(
        parse_combination(as_text("north", north), as_text("south", south)),
        _as_vacant(vacant),
        entries=[as_text_or_whole("each of entries", number) for number in both],
        lead=lead,
        known=known,
        played=as_text("played", played),
    )
    return {
        tricks: BestPlay(answer.value, answer.line.steps if answer.line else (), is_proved=True)
        for tricks, answer in Solver(situation.now, situation.vacant).solve().targets.items()
    }


def find_one_card_chances(
    players: int, *, turned: str | None = None
) -> dict[tuple[int, bool, int], Fraction]:
    """The chance that a card wins the one-card round, before any bid, by (seat, is_trump, rank).

    Seat 1 leads, and ranks run from 2 to 14. With no `turned` card, such as `S4`, it is the mean over them.
    """
    from oddtrick.cards.notation import parse_card
    from oddtrick.studies.one_card.chances import find_rank, list_chances
    from oddtrick.studies.one_card.settings import PLAYER_COUNTS

    players = _as_whole_in("players", players, PLAYER_COUNTS[0], PLAYER_COUNTS[-1])
    rank = None if turned is None else find_rank(parse_card(as_text("turned", turned)))
    return {
        (card["seat"], card["is_trump"], card["rank"]): Fraction(card["exact"])
        for card in list_chances(players, rank)
    }


def rank_bids(
    hand: str,
    *,
    turned: str,
    players: int | None = None,
    bids: Sequence[int] = (),
    hook: bool | None = None,
    scoring: str | None = None,
    others: str = "best",
    config: str | PathLike[str] | None = None,
) -> dict[str, Any]:
    """The best bid in a round of Oh Hell, and what each is worth, as `oddtrick oh-hell bid --json` gives it.

    `turned` is `NT` for no trumps, and `bids` are the earlier ones. `others` bid their `best`, or by the rule
    of `thumb`. What is not given comes from `oh_hell.rules` in a config file, or in the default config.
    """
    from oddtrick.studies.config import Config, load_config
    from oddtrick.studies.oh_hell.advice import advise_bid
    from oddtrick.studies.oh_hell.question import read_question

    settings = Config() if config is None else load_config(as_path("config", config))
    question = read_question(
        settings.oh_hell,
        as_text("hand", hand),
        None if as_text("turned", turned).upper() == "NT" else turned,
        players=None if players is None else as_whole("players", players),
        bids=[as_whole("each of bids", bid) for bid in as_list(bids)],
        hook=None if hook is None else as_flag("hook", hook),
        scoring=as_text_or_none("scoring", scoring),
        others=as_text("others", others),
    )
    return advise_bid(question)


def _open_designer(config: object, out: object) -> Designer:
    from oddtrick.queries.designer import Designer
    from oddtrick.studies.config import Config, load_config

    return Designer(
        Config() if config is None else load_config(as_path("config", config)),
        None if out is None else as_path("out", out),
    )


def _read_boards(files: object, skip_bad_boards: object) -> list[Board]:
    from oddtrick.formats.deals import read_boards

    skip = as_flag("skip_bad_boards", skip_bad_boards)
    if not (paths := [as_path("each file", file) for file in as_list(files)]):
        raise InputError("files is empty. Name at least one.")
    reading = read_boards(paths, skip, "pass skip_bad_boards=True")
    if reading.skipped or reading.warnings:
        warnings.warn(reading.describe(), stacklevel=3)
    return reading.boards


def _as_dataset(rows: pl.DataFrame, dataset: str) -> pl.DataFrame:
    from oddtrick.studies.deals.datasets import DATASETS

    return DATASETS[dataset].as_of(1).fit(rows)  # a caller may rely on the released width


def _as_whole_in(name: str, value: object, least: int, most: int) -> int:
    from oddtrick.config.fields import read_whole

    return read_whole(name, as_whole(name, value), least, most)


def _as_conditions(where: object) -> list[str]:
    return [as_text("each condition", condition) for condition in as_list(where)]


def _as_cards(value: object) -> dict[str, str]:
    return {seat: as_text("each hand in cards", hand) for seat, hand in as_dict("cards", value).items()}


def _as_vacant(value: object) -> Vacant:
    from oddtrick.cards.splits import Vacant

    if len(places := as_list(value)) != 2:
        raise InputError("vacant must be West's and East's vacant places, such as (9, 5)")
    return Vacant(*(as_whole("each number in vacant", number) for number in places))
