"""In the one-card round, Bayes' rule gives the best bid in every seat, exactly.

A player's information set is their card and the earlier bids. Each earlier bid confines its maker's card to a
set, so

    P(win | card, bids) = (deals that fit the bids, in which the card wins) / (deals that fit the bids)

Bids do not change who wins, so the seats are solved in order, each as a best response to those before it.

Whichever trump is turned, the rest keep their order and the game is the same. So a card is known here by its
relative rank, with the turned card taken out, and one solution serves every turned card.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import perm
from typing import NamedTuple

Bids = tuple[int, ...]


class Card(NamedTuple):
    is_trump: bool
    relative_rank: int
    """How many cards of its suit are lower, not counting the turned card."""

    @classmethod
    def from_ranks(cls, is_trump: bool, rank: int, turned: int) -> "Card":
        return cls(is_trump, rank - 2 - (is_trump and turned < rank))

    @property
    def higher(self) -> int:
        """Counts the higher cards of its suit in a full deck, leaving out the turned card."""
        return 12 - self.is_trump - self.relative_rank


class Posterior(NamedTuple):
    chance: Fraction
    """The chance of winning the trick, given the card and the earlier bids."""
    likelihood: Fraction
    """The chance of those bids, given the card."""
    ignored: tuple[int, ...]
    """The seats whose bids fit no card that they could hold, and so are taken to say nothing."""


def find_forced_bid(players: int, bids: Bids) -> int | None:
    """Returns the only bid that the hook leaves the last seat, since the bids may not add up to one."""
    return sum(bids) if len(bids) == players - 1 and sum(bids) < 2 else None


class Solver:
    """All the players bid by one strategy. Smaller decks are for checking by brute force.

    A set of cards is a bit mask, which runs through the plain suits and then the trumps.
    """

    def __init__(
        self,
        players: int,
        scores: Sequence[Sequence[Fraction]],
        strategy: str = "best",
        suits: int = 4,
        ranks: int = 13,
    ) -> None:
        """`scores` is indexed by bid and tricks."""
        self.players, self.suits, self.ranks, self._scores = players, suits, ranks, scores
        self._strategy = STRATEGIES[strategy]
        self._deck = (1 << (suits * ranks - 1)) - 1
        self.find_posterior = cache(self._find_posterior)
        self.find_prior = cache(self._find_prior)
        self.bid = cache(self._bid)
        self._gains_of_bidding_one = scores[1][1] - scores[0][1], scores[1][0] - scores[0][0]
        self._mask_bidders = cache(self._mask_cards_that_bid)

    @cached_property
    def cards(self) -> list[Card]:
        """Lists one card of each kind: the plain cards, and then the trumps."""
        return [Card(is_trump, rank) for is_trump in (False, True) for rank in range(self.ranks - is_trump)]

    def expect_points(self, bid: int, chance: Fraction) -> Fraction:
        if_lost, if_won = self._scores[bid][:2]
        return if_lost + chance * (if_won - if_lost)

    def choose_best_bid(self, chance: Fraction) -> int:
        """A tie bids 0."""
        if_won, if_lost = self._gains_of_bidding_one
        return int(chance * (if_won - if_lost) > -if_lost)

    def find_reach(self, card: Card, bids: Bids) -> Fraction:
        """Returns the reach probability: that the next seat holds this kind of card and hears these bids."""
        likelihood = self.find_posterior(card, bids).likelihood
        return likelihood * self._mask_kind(card).bit_count() / self._deck.bit_count()

    def list_histories(self, bids: Bids = ()) -> Iterator[Bids]:
        """Yields every sequence of earlier bids that the strategy can produce."""
        if len(bids) < self.players and any(self.find_reach(card, bids) for card in self.cards):
            yield bids
            for bid in (0, 1):
                yield from self.list_histories((*bids, bid))

    def expect_by_seat(self, hook: bool) -> list[Fraction]:
        points = [Fraction()] * self.players
        for bids in self.list_histories():
            for card in self.cards:
                if reach := self.find_reach(card, bids):
                    chance = self.find_posterior(card, bids).chance
                    points[len(bids)] += reach * self.expect_points(self.bid(card, bids, hook), chance)
        return points

    def _bid(self, card: Card, bids: Bids, hook: bool = False) -> int:
        forced = find_forced_bid(self.players, bids) if hook else None
        return self._strategy(self, card, bids) if forced is None else forced

    def _find_prior(self, card: Card, seat: int) -> Fraction:
        """Returns the chance of winning before any bid is heard."""
        return self._find_chance(card, [self._deck & ~self._mask_card(card)] * (seat - 1))

    def _find_posterior(self, card: Card, bids: Bids) -> Posterior:
        unseen = self._deck & ~self._mask_card(card)
        holdings: list[int] = []
        ignored = []
        for seat, bid in enumerate(bids):
            holdings.append(self._mask_bidders(bids[:seat], bid) & unseen)
            if not count_deals(holdings):
                holdings[-1] = unseen
                ignored.append(seat + 1)
        likelihood = Fraction(0 if ignored else count_deals(holdings), perm(unseen.bit_count(), len(bids)))
        return Posterior(self._find_chance(card, holdings), likelihood, tuple(ignored))

    def _find_chance(self, card: Card, holdings: list[int]) -> Fraction:
        """`holdings` has the cards that each earlier seat may hold."""
        own = self._mask_card(card)
        # Our plain card is in the last plain suit, so any card beats just those with lower bits.
        beaten, bottom_of_suit = own - 1, own >> card.relative_rank
        losing = [holding & beaten for holding in holdings]
        if holdings and not card.is_trump:
            losing[0] &= own - bottom_of_suit  # the lead must be a lower card of our suit
        if not (ways := count_deals(losing)):
            return Fraction()
        earlier, later = len(holdings), self.players - 1 - len(holdings)
        wins = ways * perm(beaten.bit_count() - earlier, later)
        return Fraction(wins, count_deals(holdings) * perm(self._deck.bit_count() - 1 - earlier, later))

    def _mask_cards_that_bid(self, bids: Bids, bid: int) -> int:
        return sum(self._mask_kind(card) for card in self.cards if self.bid(card, bids) == bid)

    def _mask_card(self, card: Card) -> int:
        suit = self.suits - 2 + card.is_trump
        return 1 << (suit * self.ranks + card.relative_rank)

    def _mask_kind(self, card: Card) -> int:
        """Returns the card, and for a plain card its equals in the other plain suits."""
        alike = range(1 if card.is_trump else self.suits - 1)
        return sum(self._mask_card(card) >> (suit * self.ranks) for suit in alike)


STRATEGIES: dict[str, Callable[[Solver, Card, Bids], int]] = {
    "always_zero": lambda solver, card, bids: 0,
    "any_trump": lambda solver, card, bids: int(card.is_trump),
    "own_card": lambda solver, card, bids: solver.choose_best_bid(solver.find_prior(card, len(bids) + 1)),
    "best": lambda solver, card, bids: solver.choose_best_bid(solver.find_posterior(card, bids).chance),
}


def count_deals(holdings: list[int]) -> int:
    """Counts the ways to give each player a different card from their set, by inclusion and exclusion."""
    return _count_sorted(tuple(sorted(holdings)))


@cache
def _count_sorted(holdings: tuple[int, ...]) -> int:
    if not holdings or not holdings[0]:
        return int(not holdings)
    # Give the last player any card, then take away the deals in which another player has it too.
    *rest, last = holdings
    clashes = sum(
        rest.count(other) * count_deals([*rest[: (at := rest.index(other))], other & last, *rest[at + 1 :]])
        for other in set(rest)
    )
    return last.bit_count() * count_deals(rest) - clashes
