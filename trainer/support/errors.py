"""The error that means "the user can mend this"."""

import difflib
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MANY_NAMES = 500
_NEIGHBOURS = 25


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show as it is."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put the file, line or seat at fault before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def quoted(text: object, limit: int = 60) -> str:
    """The user's text in quotes, cut short so that a message stays readable."""
    whole = str(text)
    shown = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], whole[:limit])
    return f"'{shown}{'...' * (len(whole) > limit)}'"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    word, (by_lower, forwards, backwards) = word[:100].lower(), _indexed(tuple(known))
    names = forwards
    if len(names) > _MANY_NAMES:  # comparing is slow: try those that begin or end most like it
        names = [*_around(word, forwards), *(it[::-1] for it in _around(word[::-1], backwards))]
    nearest = difflib.get_close_matches(word, names, n=1, cutoff=0.7) or [
        name for name in names if len(name) == len(word) and sorted(name) == sorted(word)
    ]
    return f"Did you mean '{by_lower[nearest[0]]}'?" if nearest else ""


@lru_cache(2)
def _indexed(known: tuple[str, ...]) -> tuple[dict[str, str], list[str], list[str]]:
    """The names by their lower case; those in order; and those spelt backwards, in order."""
    by_lower = {name.lower(): name for name in known}
    return by_lower, sorted(by_lower), sorted(name[::-1] for name in by_lower)


def _around(word: str, ordered: list[str]) -> list[str]:
    place = bisect(ordered, word)
    return ordered[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]
