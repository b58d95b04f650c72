"""What the bidders and the statistics cannot see of a scheme with honours or rubbers."""

from collections.abc import Mapping

from oddtrick.bridge.schemes import Scheme
from oddtrick.site import text
from oddtrick.utils.words import join


def list_caveats(schemes: Mapping[str, Scheme]) -> list[str]:
    """Returns the paragraphs of a note, or none."""
    paragraphs = []
    for name, scheme in schemes.items():
        if rubber := scheme.rubber:
            worth = text.number(float(rubber.game_worth), 0)
            paragraphs.append(
                f"**Under {text.name(name)}, no bidder adapts to the state of the rubber.** They value a "
                f"game at {worth} points, its average worth, and a part score in proportion. The scorecard "
                "counts the real bonuses, and the small game that average. They belong to no one deal, so "
                "the auction study’s other figures leave them out."
            )
    if counting := [text.name(name) for name, scheme in schemes.items() if scheme.counts_honours]:
        paragraphs.append(
            f"**Under {join(counting)}, no bidder bids for honours.** They are scored as they were dealt. "
            "The example deals, the audit, the small game, the matches and the play with hands hidden "
            "leave them out."
        )
    return ["::: note", *paragraphs, ":::"] if paragraphs else []
