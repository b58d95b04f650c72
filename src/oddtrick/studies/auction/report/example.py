"""One real deal of the run, with its auction and its score under each scheme."""

from collections.abc import Mapping

from oddtrick.bridge.bidding import Bidding
from oddtrick.bridge.calls import BOOK
from oddtrick.bridge.outcomes import Outcome, parse_outcome
from oddtrick.bridge.payoffs import pay_exactly
from oddtrick.bridge.schemes import Scheme
from oddtrick.bridge.terms import ROLES, Role
from oddtrick.cards.boards import SEAT_NAMES
from oddtrick.cards.deck import Seat
from oddtrick.site import text
from oddtrick.site.hands import draw_deal, show_contracts
from oddtrick.site.page import Page
from oddtrick.stats.frames import Row
from oddtrick.utils.words import count


def draw_example(page: Page, deal: Row, schemes: Mapping[str, Scheme], bidding: Bidding) -> None:
    """`deal` has the columns of the datasets `deals` and `contracts`."""
    hands = {name.title(): deal[name] for name in ("north", "west", "east", "dummy")}
    bidders = [SEAT_NAMES[(Seat[deal["first_speaker"]] + turn) % len(Seat)] for turn in range(len(Seat))]
    page.block("example", draw_deal(hands, bidders, deal["auction"].split()))
    if deal["declarer"] is None:
        page.block("example", "All three pass, so the deal is thrown in and nobody scores.")
        return

    bids = [
        _explain_bid(name, hands[name], call, bidding)
        for name, call in zip(bidders, deal["auction"].split(), strict=False)
        if call[0].isdigit()
    ]
    page.block(
        "example", " ".join(bids + ["These rules then raise the winning bid."] * (bidding.extra_levels > 0))
    )
    doubles = deal["multiplier"].bit_length() - 1
    outcome = parse_outcome(f"{deal['level']}{deal['strain']}{'x' * doubles}", str(deal["tricks"]))
    declarer = SEAT_NAMES[Seat[deal["declarer"]]]
    margins = {name: pay_exactly(scheme, "margin", outcome.place)[0] for name, scheme in schemes.items()}
    leader = SEAT_NAMES[(Seat[deal["declarer"]] + 1) % len(Seat)]
    page.block(
        "example",
        f"{declarer} is declarer in {text.suits(show_contracts(outcome.contract))}. The dummy moves opposite "
        f"{declarer}, and {leader} leads. {declarer} {_describe_play(outcome)}",
    )
    page.table(
        "example",
        f"Deal {deal['deal_id']:,} of this run, chosen as [typical](#method-and-assumptions): "
        + _explain_choice(len(set(margins.values()))),
        ["Scheme", f"{declarer} scores", "Each defender", f"{declarer}'s margin"],
        [
            [
                text.name(name),
                *(_show_score(scheme, outcome, role) for role in ROLES),
                f"**{'+' * (margins[name] > 0)}{text.plain(float(margins[name]))}**",
            ]
            for name, scheme in schemes.items()
        ],
    )


def _explain_bid(name: str, hand: str, bid: str, bidding: Bidding) -> str:
    points = sum(worth * hand.count(rank) for rank, worth in bidding.hcp)
    level = sum(points >= needed for needed in bidding.level_hcp)
    strain = "no trump for an even shape" if bid.endswith("NT") else "their longest suit, however weak"
    return (
        f"{name}'s {text.suits(show_contracts(bid))} follows that table: level {level} for "
        f"{count(points, 'high-card point')}, and {strain}."
    )


def _describe_play(outcome: Outcome) -> str:
    if outcome.undertricks:
        ending = f"goes {outcome.undertricks} down"
    else:
        ending = (
            f"makes with {count(outcome.overtricks, 'overtrick')}" if outcome.overtricks else "just makes"
        )
    return (
        f"needs {BOOK + outcome.level} tricks and takes {outcome.tricks or 'none'}, so the contract {ending}."
    )


def _explain_choice(distinct_margins: int) -> str:
    if distinct_margins == 1:
        return "it has the commonest result."
    return "the schemes score it differently, by neither unusually much nor unusually little."


def _show_score(scheme: Scheme, outcome: Outcome, role: Role) -> str:
    """Returns a role's points, with the terms that add up to them in small print."""
    paid = [(term.name, term.points[outcome.place]) for term in scheme.terms if term.role == role]
    terms = ", ".join(
        f"{text.escape(name)}\u00a0{text.plain(float(points))}" for name, points in paid if points
    )
    total = text.plain(float(sum(points for _, points in paid)))
    return f"{total} {text.why(terms)}" if sum(points != 0 for _, points in paid) > 1 else total
