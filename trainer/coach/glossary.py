"""The terms of the game, each with a line for a beginner. They are the manual's own page."""

import re
from functools import cache

from trainer.support.files import read_text
from trainer.support.locations import DOCS

_ROW = re.compile(r"^\| \*\*(.+?)\*\*(.*?) \| (.+) \|$", re.MULTILINE)


@cache
def _entries() -> dict[str, tuple[str, str]]:
    """For each spelling, in small letters: the term and its meaning."""
    return {
        spelling.strip().lower(): (term, meaning)
        for term, others, meaning in _ROW.findall(read_text(DOCS / "glossary.md"))
        for spelling in (term, *others.split(",")[1:])
    }


@cache
def _terms() -> re.Pattern[str]:
    longest_first = sorted(_entries(), key=len, reverse=True)
    choices = "|".join(map(re.escape, longest_first))
    return re.compile(rf"(?<![\w-])({choices})s?(?![\w-])", re.IGNORECASE | re.ASCII)


def meaning_of(term: str) -> str:
    name, meaning = _entries()[term.lower()]
    return f"{name}: {meaning}"


def pieces(text: str) -> list[tuple[str, str]]:
    """The whole text in pieces, each with the term that it is, if it is the first use of one."""
    found, seen, start = [], set(), 0
    for match in _terms().finditer(text):
        term = _entries()[match[1].lower()][0]
        if term not in seen:
            seen.add(term)
            found += [(text[start : match.start()], ""), (match[0], term)]
            start = match.end()
    return [piece for piece in (*found, (text[start:], "")) if piece[0]]
