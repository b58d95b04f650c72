"""The one error that means "the user can fix this"."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The command line prints the message alone and exits with status 2."""


def suggest(word: str, accepted: Iterable[str]) -> str:
    """A sentence that offers the nearest accepted word, and lists them all."""
    by_lower = {name.lower(): name for name in accepted}
    nearest = difflib.get_close_matches(word.lower(), by_lower, n=1)
    guess = f"Did you mean '{by_lower[nearest[0]]}'? " if nearest else ""
    return f"{guess}Accepted: {', '.join(by_lower.values()) or 'nothing'}."
