"""The networks' inputs: a row for each move, which describes what the player would know after making it.

Cards are described by the unseen cards above and below them, and the plain suits are sorted, so that one
network serves every turned card, hand size and table size. The features are looked up in tables, so that a
move takes few calls of numpy and nothing has to be compiled.
"""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oddtrick.cards.deck import RANKS, SUIT_WIDTH, WHOLE_SUIT
from oddtrick.engines.oh_hell.holdings import PATTERNS, describe_holdings, find_patterns, split_suits
from oddtrick.engines.oh_hell.limits import MAX_CARDS, PLAYER_COUNTS
from oddtrick.engines.oh_hell.rounds import Floats, Ints, Turn, View, beats

Features = NDArray[np.float32]
STEPS = 128
"""Each feature is a whole number of these parts of 1."""
FEATURES = 189
_SLOTS = 5
"""The last slot is for trumps, and the rest for plain suits. One of the five is always empty."""
_PER_OPPONENT = 7
_COUNTS = np.arange(len(RANKS) + 1)
_NEEDS = range(-1, 9)
"""An opponent's need is -1 once they are over their bid. The last value stands for no bid yet."""
_BIDS, _WON = np.ogrid[: MAX_CARDS + 2, : MAX_CARDS + 1]
_KINDS = 16 * np.where(_BIDS > MAX_CARDS, len(_NEEDS) - 1, np.clip(_BIDS - _WON + 1, 0, len(_NEEDS) - 2))
_KINDS += 8 * (_BIDS == 0)
"""A player's row in `_tabulate_players` starts from their bid and their tricks. The last bid is `NONE`."""
_LACKS = np.arange(16)[:, None] >> np.arange(_SLOTS) & 1
_LACKS_TRUMPS, _LACKS_LED = 4 * _LACKS, 2 * _LACKS
_SUIT_DIGITS = _LACKS[:, :4] @ (1 << SUIT_WIDTH * np.arange(4))
"""This spreads a bit for each suit over the four quarters of a word, in which they can be added up."""
_LED_DIGITS = np.array([*(8 << SUIT_WIDTH * np.arange(4)), 0])
_TRUMP_MARKS = (np.eye(_SLOTS) * 2**30).astype(np.int64)


class Setting(NamedTuple):
    """This is what the networks are told of the scoring and of the other players."""

    overtrick: int
    """This is the sign of what a trick pays once the bid is overshot."""
    others_by_thumb: bool


class _Tables(NamedTuple):
    """These depend only on the turn and the setting."""

    seats: Features
    pooling: Features
    chances: Features
    needs: Features
    order: Ints


def describe_moves(view: View, rows: Ints, moves: Ints, setting: Setting) -> Features:
    """`rows` has each move's round."""
    turn, tables = view.turn, _tabulate_turn(view.turn, setting)
    order = tables.order.take(view.seat, axis=0) + np.arange(0, view.bids.size, turn.players)[:, None]
    bids, won, voids = view.bids.take(order), view.won.take(order), view.voids.take(order)
    table = _describe_players(view, bids, won, voids) @ tables.pooling + tables.seats.take(view.seat, axis=0)
    marks = np.add.reduce(_SUIT_DIGITS.take(voids[:, 1:]), axis=1).take(rows)

    kept, unseen, trumps = view.hand.take(rows), view.unseen.take(rows), view.trumps.take(rows)
    if turn.is_bidding:
        need, trick = moves, np.zeros((len(rows), _tabulate_tricks(0, 0).shape[1]), np.float32)
    else:
        need, led = (bids - won)[rows, 0], view.led.take(rows) if turn.place else moves // SUIT_WIDTH
        trick = _describe_trick(turn, moves, view.best.take(rows), led, trumps, unseen)
        kept ^= 1 << moves
        marks += _LED_DIGITS.take(led)
    suits = _describe_suits(kept, unseen, trumps, marks, tables.chances)
    return np.concatenate([*suits, table.take(rows, axis=0), tables.needs.take(need, axis=0), trick], axis=1)


def _describe_players(view: View, bids: Ints, won: Ints, voids: Ints) -> Features:
    """The columns go round the table from the player on turn."""
    turn = view.turn
    if turn.is_bidding:
        kinds = _KINDS[bids, 0]
    else:
        kinds = _KINDS[bids, won] + _LACKS_TRUMPS[voids, view.trumps[:, None]]
        if turn.place:
            kinds += _LACKS_LED[voids, view.led[:, None]]
            kinds[np.arange(len(kinds)), view.winner - view.seat] += 1
    return _tabulate_players().take(kinds, axis=0).reshape(len(kinds), -1)


def _describe_suits(
    hands: Ints, unseen: Ints, trumps: Ints, marks: Ints, chances: Features
) -> list[Features]:
    """Each quarter of `marks` counts the opponents who are void in a suit, plus 8 if it was led."""
    sort_keys, holdings, counts, mark_features = _tabulate_suits()
    keys = _TRUMP_MARKS.take(trumps, axis=0)
    keys[:, :4] += sort_keys.take(find_patterns(hands, unseen)) + split_suits(marks)
    keys.sort(axis=1)
    patterns = keys >> 4 & PATTERNS - 1
    parts = (
        holdings.take(patterns, axis=0),
        chances.take(counts.take(patterns, axis=0)),
        mark_features.take(keys & 15, axis=0),
    )
    return [part.reshape(len(keys), -1) for part in parts]


def _describe_trick(turn: Turn, cards: Ints, best: Ints, led: Ints, trumps: Ints, unseen: Ints) -> Features:
    if turn.place:
        is_ahead = beats(cards, best, trumps)
        best = np.where(is_ahead, cards, best)
        kinds = is_ahead * 4 + (best // SUIT_WIDTH == trumps) * 2 + (cards // SUIT_WIDTH == led)
    else:
        best, kinds = cards, (led == trumps) * 2 + 5
    higher = np.bitwise_count(unseen >> best & WHOLE_SUIT >> best % SUIT_WIDTH)
    followers = np.bitwise_count(unseen >> SUIT_WIDTH * led & WHOLE_SUIT)
    table = _tabulate_tricks(turn.later, round(64 * turn.tricks_left / turn.unseen))
    return table.take((kinds * len(_COUNTS) + higher) * len(_COUNTS) + followers, axis=0)


@lru_cache(maxsize=1024)
def _tabulate_turn(turn: Turn, setting: Setting) -> _Tables:
    players, left, seats = turn.players, turn.tricks_left, np.arange(turn.players)
    # These are the chances that an unseen card is in a given other hand, and in any other hand.
    share = left / turn.unseen
    dealt = ((players - 1) * left - (0 if turn.is_bidding else turn.place)) / turn.unseen
    fair_share = turn.is_bidding * turn.later * turn.cards / players
    general = [
        (fair_share + left / players - left) / 2,
        *(players == count for count in PLAYER_COUNTS),
        *(left / 5 - 1, 2 / left, left == 2, (turn.cards - left) / 5, 2 * dealt - 1),
        *(turn.later / 3, turn.later == 0, turn.place == 0, turn.hook, turn.has_trumps),
        *(setting.overtrick > 0, setting.overtrick < 0, setting.others_by_thumb),
    ]
    pooling = _pool_players(players, turn.later)
    room = [0] * (_PER_OPPONENT * PLAYER_COUNTS[-1])
    by_seat = _round([[*room, *general, seat / (players - 1), seat == players - 1] for seat in seats])
    return _Tables(
        by_seat,
        np.pad(pooling, ((0, 0), (0, by_seat.shape[1] - pooling.shape[1]))),
        _round([*_list_powers(1 - dealt), *_list_powers(1 - share)]),
        _tabulate_needs(left),
        (seats[:, None] + seats) % players,
    )


@cache
def _pool_players(players: int, later: int) -> Features:
    """Maps the players to half the sum of those yet to move, to each opponent, and to their total need."""
    slots = np.zeros((players, PLAYER_COUNTS[-1]), np.float32)
    slots[1:, 1:players] = np.eye(players - 1)
    slots[1 : later + 1, 0] = 0.5
    needed = np.zeros((players, _PER_OPPONENT), np.float32)
    needed[1:, 1] = 1
    return np.column_stack([np.kron(slots, np.eye(_PER_OPPONENT, dtype=np.float32)), needed.ravel()])


@cache
def _tabulate_players() -> Features:
    """The flags are: bid 0, void in trumps, void in the suit led, and winning the trick."""
    return _round(
        [
            [need == 0, max(need, 0) / 2, need < 0, *flags] if need != _NEEDS[-1] else [0] * _PER_OPPONENT
            for need, *flags in product(_NEEDS, *[(0, 1)] * 4)
        ]
    )


@cache
def _tabulate_needs(left: int) -> Features:
    """The last rows are for negative needs, which are all alike."""
    return _round(
        [
            [*(min(need, 4) == kind for kind in range(-1, 5)), max(need, 0) / 3, need == left, need > left]
            for need in (*range(MAX_CARDS + 1), *[-1] * MAX_CARDS)
        ]
    )


@cache
def _tabulate_suits() -> tuple[Ints, Features, Ints, Features]:
    """Suits are sorted by their length, and then by their top card.

    The counts pick the chances that nobody else holds a card above the top one, that nobody holds one below
    the bottom one, and that a given opponent is void.
    """
    (features, counts), patterns = describe_holdings(), np.arange(PATTERNS)
    strength = np.bitwise_count(patterns).astype(np.int64) * 16 + len(RANKS) - counts[:, 0]
    keys = (strength * PATTERNS + patterns) << 4
    marks = _round([[mark >> 3, mark % 8 / 2] for mark in range(16)])
    return keys, _round(features), counts + np.array([0, 0, len(_COUNTS)]), marks


@cache
def _tabulate_tricks(later: int, share: int) -> Features:
    """`share` is the chance, in 64ths, that an unseen card is in a given other hand."""
    is_ahead, is_trump, has_followed, higher, followers = np.indices((2, 2, 2, len(_COUNTS), len(_COUNTS)))
    unbeaten = _list_powers(1 - min(later * share / 64, 1))[higher]
    void = _list_powers(1 - share / 64)[followers]
    columns = [
        *(is_ahead, is_trump, 1 - has_followed, is_ahead * (later == 0)),
        *(is_ahead * unbeaten, (1 - is_ahead) * unbeaten),
        is_ahead * has_followed * np.maximum(1 - higher / (followers + 1), 0),
        is_ahead * is_trump / (1 + higher),
        is_ahead * later * void * (1 - is_trump),
        is_ahead * later * void * is_trump,
    ]
    return _round(np.stack(columns, axis=-1).reshape(-1, len(columns)))


def _list_powers(base: float) -> Floats:
    """Products, unlike `pow`, give the same bits on every machine."""
    return np.where(_COUNTS > 0, base, 1.0).cumprod()


def _round(values: ArrayLike) -> Features:
    return np.rint(np.array(values, np.float32) * STEPS)
