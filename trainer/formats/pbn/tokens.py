"""Cutting PBN text into tags, comments and the lines of sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from trainer.formats.mail import Wrapping, line_breaks
from trainer.formats.records import PART_LIMIT, Reading, too_large

# After the standard's own form of a value come a lazy one, since many programs do not escape the
# quotes inside it and word processors curl them, one that mail has wrapped, and one with no
# quotes at all. Five tags that every exported board has, and that are not read, are passed over.
_TOKEN = re.compile(
    r"""(?P<idle>(?:\n\[(?:Site|Date|Scoring|Declarer|Result)[ ]"[^"\\\n]*+"\](?=\n\[)){0,5}+)
    (?P<space>\s*+)(?:
        \[\s*+(?P<tag>\w++(?:\n\w++){0,3}?)(?:
            \s*+(?:
                "(?P<value>[^"\\\n]*+(?:\\.[^"\\\n]*+){0,500})"
              | ["“”„'‘](?P<loose>[^\n]{0,2000}?)["“”'’]
              | ["“”„](?P<wrapped>(?:[^"“”\\]|\\[\s\S]){0,2000}+)["“”]
            )\s*+
          | [ \t]++(?P<bare>[^\s"“'‘\[\]][^\n"\[\]]*+)
        )\]
      | \[(?P<broken>[^\n]*)
      | (?P<brace>\{)
      | ;(?P<aside>[^\n]*)
      | %[^\n]*
      | (?P<text>[^\n\[{;]+)
      | \Z
    )""",
    re.VERBOSE,
)
_NAME = re.compile(r"\s*(\w*)")
_TAG_LINE = re.compile(r'\n\[\w+ "')
_WRAPPED_TAG = re.compile(
    r'\[\n?([\w\n]{1,40}+)\s{0,9}"((?:[^"\n\\]|\\.){0,2000}+\\?\n(?:[^"\\]|\\[\s\S]){0,2000}+)"\s*+\]'
)
_COMMENT = re.compile(r"\{[^{}]*+\}")
_WHOLE_HAND = re.compile(r"[\s:](?:\w{0,13}\.){3}\w{0,13}\Z")
_WITHOUT_BLANKS = ("dealer", "vulnerable", "board", "auction", "student", "room", "contract")


class Piece(NamedTuple):
    """A line of a section, or a comment."""

    text: str
    line: int
    after_gap: bool
    """Whether an empty line precedes it."""
    is_comment: bool = False
    is_aside: bool = False
    """Whether it is what follows a semicolon, which is for the reader of the file only."""


@dataclass(slots=True)
class Tag:
    name: str
    """In lower case; empty for what comes before the first tag."""
    value: str
    line: int
    after_gap: bool = False
    is_broken: bool = False
    pieces: list[Piece] = field(default_factory=list)


class Tokens:
    def __init__(self, text: str, reading: Reading) -> None:
        self._text = text
        self._reading = reading

    def __iter__(self) -> Iterator[Tag | Piece]:
        text = self._text
        at, line, gap, closing, parts = 0, 1, False, -1, 0
        while at < len(text):
            match = _TOKEN.match(text, at)
            assert match is not None
            idle, space, name, value, loose, wrapped, bare, broken, brace, aside, words = (
                match.groups()
            )
            breaks = space.count("\n")
            line += breaks + idle.count("\n") if idle else breaks
            gap = gap or breaks > 1
            parts += 1
            if parts > PART_LIMIT:
                raise too_large(line)
            start, at = match.end("space"), match.end()
            if name:
                name = name.lower()
                if inner := text.count("\n", start, at):
                    name = name.replace("\n", "")
                    value = self._unwrapped(name, match, line) if wrapped else value
                parts = 0 if name == "deal" else parts
                yield Tag(name, value or loose or bare or "", line, gap)
                line += inner
            elif words:
                yield Piece(words, line, gap)
            elif broken is not None:
                named = _NAME.findall(broken[:100])[0].lower()
                yield Tag(named or "?", f"[{broken}", line, gap, is_broken=True)
            elif brace:
                if closing < at:
                    closing = text.find("}", at) % (len(text) + 1)
                end = _comment_end(text, at, closing)
                inner = text.count("\n", at, end)
                comment = self._prose(at, end, "\n", line) if inner else text[at:end]
                if end != closing or end == len(text):
                    self._reading.warn(line, "The { here is never closed.")
                yield Piece(comment, line, gap, is_comment=True)
                line += inner
                at = end + (end == closing)
            else:
                if aside and not gap:
                    yield Piece(aside, line, gap, is_aside=True)
                continue
            gap = False

    def _unwrapped(self, name: str, match: re.Match[str], line: int) -> str:
        if name in _WITHOUT_BLANKS:
            return match["wrapped"].replace("\n", "")
        if name == "deal":  # its cards are counted to find where each hand ends
            return match["wrapped"]
        return " ".join(self._prose(*match.span("wrapped"), " ", line).split())

    def _prose(self, start: int, end: int, otherwise: str, line: int) -> str:
        text, doubt = self._wrapping.rejoined(start, end, otherwise)
        if doubt:
            self._reading.warn(line, doubt)
        return text

    @cached_property
    def _wrapping(self) -> Wrapping:
        text, cuts, breaks = self._text, list[int](), list[int]()
        for tag in _WRAPPED_TAG.finditer(text):
            for at in line_breaks(text, *tag.span(2)):
                hand = _WHOLE_HAND.search(text, max(0, at - 20), at)
                is_between = text[at - 1] in " -" or (hand and len(hand[0]) == len(" ...") + 13)
                is_deal = tag[1].replace("\n", "").lower() == "deal"
                (cuts if is_deal and not is_between else breaks).append(at)
        # Commentary has line breaks of its own, so a single one within a sentence proves nothing.
        within = (at for it in _COMMENT.finditer(text) for at in line_breaks(text, *it.span()))
        others = [at for at in within if text[at - 1].isalpha() and text[at + 1].islower()]
        return Wrapping(text, cuts, breaks, others if len(others) > 1 else ())


def _comment_end(text: str, start: int, closing: int) -> int:
    """Where a comment ends. One that was never closed must not swallow the boards after it."""
    tag = _TAG_LINE.search(text, start, closing)
    if tag and (closing == len(text) or text.find("{", tag.start(), closing) >= 0):
        return tag.start()
    return closing
