"""Honours: the ace, king, queen, jack and ten of trumps, or the four aces in no trump.

Declarer's side is declarer and dummy. This module avoids numpy, since the config imports it.
"""

import re
from typing import NamedTuple

from oddtrick.cards.deck import Strain
from oddtrick.errors import InputError, quote

SUIT_HONOURS, ACES = 5, 4


class Honours(NamedTuple):
    """This is what one side holds. A formula may use each field, for the side that it pays."""

    honours: int = 0
    honours_in_one_hand: int = 0


HOLDINGS = tuple(
    Honours(held, most) for held in range(SUIT_HONOURS + 1) for most in range((held + 1) // 2, held + 1)
)
"""The first is no honours."""
SPLITS = (
    (Honours(), Honours()),
    *(
        (ours, theirs)
        for ours in HOLDINGS
        for theirs in HOLDINGS
        if ours[0] + theirs[0] in (SUIT_HONOURS, ACES)
    ),
)
"""Each has declarer's side's holding and the defenders'. The first is for honours that are not counted."""
Split = tuple[Honours, Honours]
_WRITTEN = re.compile(
    r"(?:declarer|(?P<before>defen\w+|against|opp\w*))?:? ?(?P<count>\d)(?: ?\+ ?(?P<partner>\d))?"
    r"(?: (?:aces?|honou?rs?))?(?:(?:,| with) (?P<most>\d))?(?P<alone> in (?:one|1)(?: hand)?)?"
    r"(?: (?:to |for )?(?:declarer|(?P<after>defen\w+|against|opp\w*)))?"
)


def parse_honours(text: str, strain: Strain) -> Split:
    """Reads one side's honours, such as `3`, `4 in one hand`, `4+1` or `defenders 3`. The other has the rest.

    A side's honours are taken to be shared evenly between its hands, unless the text says otherwise.
    """
    words, total = " ".join(text.lower().split()), ACES if strain == Strain.NT else SUIT_HONOURS
    if words in ("", "-", "none"):
        return SPLITS[0]
    if found := _WRITTEN.fullmatch(re.sub(r"^(\d)[.,]0+$", r"\1", "2" if words.endswith("easy") else words)):
        first, second = int(found["count"]), int(found["partner"] or 0)
        count = first + second
        most = max(first, second) if found["partner"] or found["alone"] else (count + 1) // 2
        split = Honours(count, int(found["most"] or most)), Honours(total - count, (total - count + 1) // 2)
        if count <= total and split[0] in HOLDINGS:
            return (split[1], split[0]) if found["before"] or found["after"] else split
    raise InputError(
        f"{quote(text)} is not a holding of the {total} {'aces' if total == ACES else 'honours'}. Give "
        "declarer's side's as 3, '4 in one hand' or 4+1 by hand, or the other side's as 'defenders 3'."
    )
