"""Cutting PBN text into games: tags, each with the text and comments that follow it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.formats.records import PART_LIMIT, too_large

# After the standard's own form of a value come a lazy one, since many programs do not escape the
# quotes inside it and word processors curl them, one that mail has wrapped, and one with no
# quotes at all.
_TOKEN = re.compile(
    r"""(?P<space>\s*)(?:
        \[[ \t]*+(?P<tag>\w+)[ \t]*+(?:
            "(?P<value>[^"\\\n]*(?:\\.[^"\\\n]*){0,500})"[ \t]*
          | ["“”„'‘](?P<loose>[^\n]{0,2000}?)["“”'’][ \t]*
          | "(?P<wrapped>[^"\n\[\]]{0,255}\n[^"\n\[\]]{0,255})"
          | (?<=[ \t])(?P<bare>[^\s"“'‘\[\]][^\n"\[\]]*)
        )\]
      | \[(?P<broken>[^\n]*)
      | (?P<brace>\{)
      | [%;][^\n]*
      | (?P<text>[^\n\[{;]+)
      | \Z
    )""",
    re.VERBOSE,
)
_NAME = re.compile(r"\s*(\w*)")
_TAG_LINE = re.compile(r'\n\[\w+ "')
_OPENING_TAGS = frozenset(("event", "site", "date", "board", "dealer", "vulnerable", "deal"))


class Piece(NamedTuple):
    """A line of a section, or a comment."""

    text: str
    is_comment: bool
    after_gap: bool


@dataclass(slots=True)
class Tag:
    name: str
    """In lower case; empty for what comes before the first tag."""
    value: str
    line: int
    is_broken: bool = False
    pieces: list[Piece] = field(default_factory=list)


Game = list[Tag]


def games(text: str) -> Iterator[Game]:
    """The games in order.

    The standard ends a game at an empty line, but real files have those inside games and lack
    them between games. So a paragraph starts a game only if it repeats a tag of the last one.
    """
    game: Game = []
    names: set[str] = set()
    for paragraph in _paragraphs(text):
        own = {tag.name for tag in paragraph} - {"", "note"}
        if own & names or (game and own and not names):
            yield game
            game, names = [], set()
        if game and not paragraph[0].name:
            game[-1].pieces += paragraph.pop(0).pieces
        game += paragraph
        names |= own
    if game:
        yield game


def _paragraphs(text: str) -> Iterator[Game]:
    paragraph: Game = []
    seen: dict[str, str] = {}
    for item, line, after_gap in _items(text):
        repeats = (
            isinstance(item, Tag)
            and item.name in seen
            and ("deal" in seen or seen[item.name] != item.value)
        )
        if paragraph and (after_gap or repeats):
            yield paragraph
            paragraph, seen = [], {}
        if isinstance(item, Tag):
            paragraph.append(item)
            if item.name in _OPENING_TAGS:
                seen[item.name] = item.value
        elif paragraph:
            paragraph[-1].pieces.append(item)
        else:
            paragraph.append(Tag("", "", line, pieces=[item]))
    if paragraph:
        yield paragraph


def _items(text: str) -> Iterator[tuple[Tag | Piece, int, bool]]:
    """Each tag, comment and line of a section, its line, and whether an empty line precedes it."""
    at, line, gap, closing, parts = 0, 1, False, -1, 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        assert match is not None
        at = match.end()
        space, name, value, loose, wrapped, bare, broken, brace, words = match.groups()
        breaks = space.count("\n")
        line += breaks
        gap = gap or breaks > 1
        parts = 0 if name and name.lower() == "deal" else parts + 1
        if parts > PART_LIMIT:
            raise too_large(line)
        if wrapped:
            yield Tag(name.lower(), " ".join(wrapped.split()), line), line, gap
            line += 1
        elif name:
            yield Tag(name.lower(), value or loose or bare or "", line), line, gap
        elif words:
            yield Piece(words, False, gap), line, gap
        elif broken is not None:
            named = _NAME.findall(broken[:100])[0].lower()
            yield Tag(named or "?", f"[{broken}", line, is_broken=True), line, gap
        elif brace:
            if closing < at:
                closing = text.find("}", at) % (len(text) + 1)
            end = _comment_end(text, at, closing)
            yield Piece(text[at:end], True, gap), line, gap
            line += text.count("\n", at, end)
            at = end + (end == closing)
        else:
            continue
        gap = False


def _comment_end(text: str, start: int, closing: int) -> int:
    """Where a comment ends. One that was never closed must not swallow the boards after it."""
    tag = _TAG_LINE.search(text, start, closing)
    if tag and (closing == len(text) or text.find("{", tag.start(), closing) >= 0):
        return tag.start()
    return closing
