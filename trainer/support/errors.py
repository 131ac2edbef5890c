"""The error that means "the user can mend this"."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show as it is."""


def quoted(text: object, limit: int = 60) -> str:
    """The user's text in quotes, cut short so that a message stays readable."""
    shown = str(text)
    return f"'{shown if len(shown) <= limit else shown[:limit] + '...'}'"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    by_lower = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower()[:100], by_lower, n=1, cutoff=0.7)
    return f"Did you mean '{by_lower[nearest[0]]}'?" if nearest else ""
