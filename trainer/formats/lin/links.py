"""Finding the handviewer links in a text, to put LIN in their place. Nothing is fetched."""

import re
from collections.abc import Iterator
from functools import partial

from trainer.formats.lin.continuation import unwrapped
from trainer.formats.lin.pairs import AFTER_DEAL_BAR
from trainer.formats.lin.parameters import query_as_lin
from trainer.formats.records import Reading, places_of
from trainer.support.errors import InputError, quoted

LINK = re.compile(r"[?&](?i:lin=|(?<=handviewer\?)|(?<=handviewer\.html\?))")

# Starting at a sign makes a search through a large file quick.
_QUERY_OR_DEAL = re.compile(
    rf"[?&|](?:{AFTER_DEAL_BAR}|(?<=&)(?i:lin=)|(?<=\?)(?=&?(?:\s{{0,9}}\w){{1,12}}\s{{0,9}}=))"
)
_SCHEME = re.compile(r"\s{0,9}".join([*"http", "s?", ":", "/", "/"]), re.IGNORECASE)
_ADDRESS = re.compile(r"(?:[\w./:%~-]++|[ \t]*+\n\s*+)*+")
_WORD = re.compile(r"[\w./:%~-]*")
_CHAT = re.compile(r"(?<![a-z0-9])(?:n\n?t|a\n?[nt])\n?\Z", re.IGNORECASE)
_PAIR = re.compile(r"\|(?<=[a-zA-Z]{2}\|)")
_OTHER_LINK = re.compile(r"https?://\S+")
_CLOSING = {"<": ">", '"': '"', "'": "'", "“": "”", "(": ")", "[": "]"}
_LONGEST_ADDRESS = 200
_LONGEST_CHAT = 2000


def links_as_lin(text: str, reading: Reading) -> str:
    """The text with LIN for each link. Lines keep their numbers, and a bad link is reported."""
    links = list(_links(text))
    if not links:
        return text
    pieces, done, line = list[str](), 0, 1
    for (start, query_at), limit in zip(
        links, [*(at for at, _ in links[1:]), len(text)], strict=True
    ):
        pieces.append(_between(text[done:start], line, reading))
        line += text.count("\n", done, start)
        warn = partial(reading.warn, line)
        next_line = text.rfind("\n", query_at, limit)
        limit = next_line if next_line >= 0 and limit < len(text) else limit
        query, done = unwrapped(text, query_at + 1, limit, warn)
        query = _trimmed(query, text[start - 1 : start])
        address = "".join(text[start:query_at].split())
        if "handviewer" in address.lower() or LINK.search(f"?{query}"):
            try:
                pieces.append(f" {query_as_lin(query, warn)}")
            except InputError as error:
                reading.skip(line, error)
        else:
            warn(_not_read(address))
        breaks = text.count("\n", start, done)
        pieces.append("\n" * breaks)
        line += breaks
    return "".join([*pieces, _between(text[done:], line, reading)])


def _links(text: str) -> Iterator[tuple[int, int]]:
    """Where each link starts, and where the sign before its parameters is."""
    last = -1
    for at in places_of(_QUERY_OR_DEAL, text):
        if text[at] == "|" or (text[at] == "&" and last >= 0 and not _is_parted(text, last, at)):
            continue
        earliest = max(last + 1, at - _LONGEST_ADDRESS)
        schemes = [found.start() for found in _SCHEME.finditer(text, earliest, at)]
        if schemes and _ADDRESS.fullmatch(text, schemes[-1], at):
            start = schemes[-1]
        elif LINK.match(text, at):
            start = at - len(_WORD.findall(text[earliest:at][::-1])[0])
        else:
            continue
        is_inside = last >= 0 and text[start - 1] == "=" and not _is_parted(text, last, start)
        if not is_inside and not _is_chat(text, start):
            yield start, at
            last = at


def _is_parted(text: str, start: int, end: int) -> bool:
    return end - start > _LONGEST_CHAT or any(sign in text[start:end] for sign in ("\n\n", " "))


def _is_chat(text: str, at: int) -> bool:
    bar = text.rfind("|", max(0, at - _LONGEST_CHAT), at)
    return bar > 0 and bool(_CHAT.search(text, max(0, bar - 4), bar))


def _trimmed(query: str, before: str) -> str:
    """Without the bracket or quote that closes the link, or the punctuation after it."""
    closing, depth = _CLOSING.get(before), 0
    for at, sign in enumerate(query) if closing else ():
        if sign == closing and not depth:
            return query[:at]
        depth += (sign in "({") - (sign in ")}" and depth > 0)
    query = re.sub(r"\s\|$", "", query.strip())
    return query if re.search(r"(?:^|&)i=[^&]*$", query) else query.rstrip(".,; ")


def _between(text: str, line: int, reading: Reading) -> str:
    """LIN is kept. In a list of links, one of another kind was probably meant as a board too."""
    if _PAIR.search(text):
        return text
    for offset, words in enumerate(text.split("\n") if "://" in text else ()):
        for other in _OTHER_LINK.findall(words):
            reading.warn(line + offset, _not_read(other))
    return "\n" * text.count("\n")


def _not_read(address: str) -> str:
    return f"{quoted(address)} is not a handviewer link that holds the cards, and is not read."
