"""The error that means "the user can mend this"."""

import difflib
import re
from bisect import bisect
from collections.abc import Collection, Iterable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MANY_NAMES = 500


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show as it is."""


def quoted(text: object, limit: int = 60) -> str:
    """The user's text in quotes, cut short so that a message stays readable."""
    whole = str(text)
    shown = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], whole[:limit])
    return f"'{shown}{'...' * (len(whole) > limit)}'"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    word, by_lower = word[:100].lower(), {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word, _shortlist(word, by_lower), n=1, cutoff=0.7)
    return f"Did you mean '{by_lower[nearest[0]]}'?" if nearest else ""


def _shortlist(word: str, names: Collection[str]) -> Collection[str]:
    """Of very many names, those that begin or end most like the word: comparing is slow."""
    if len(names) <= _MANY_NAMES:
        return names
    found = []
    for step in (1, -1):
        ordered = sorted([name[::step] for name in names])
        place = bisect(ordered, word[::step])
        found += [name[::step] for name in ordered[max(0, place - 25) : place + 25]]
    return found
