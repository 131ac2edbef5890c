"""Cutting LIN into its ``name|value|`` pairs, wherever its lines have been broken."""

import re
from collections.abc import Iterator
from functools import cached_property

from trainer.formats.mail import Wrapping, line_breaks
from trainer.formats.records import Reading
from trainer.support.errors import quoted

AFTER_DEAL_BAR = r"(?:(?<=[mM][dD]\|)|(?<=[mM]\n[dD]\|)|(?<=[mM][dD]\n\|))"
DEAL = re.compile(rf"\|{AFTER_DEAL_BAR}")

_BREAK = r"(?:[ \t]*+\n\s*+)?"
_NAME = rf"[a-z3]{_BREAK}[a-z]{_BREAK}"
# A value normally ends at a bar, but a line's last bar is often missing. The "st|" of a wrapped
# "strongest|" is told from a new pair by the name that follows it.
_PAIR = re.compile(
    rf"""(?<![a-z0-9])({_NAME})\|
    ([^|\n]*+(?:\n(?!(?:qx|pn|md|st|vg|mb)\|(?!\s*+(?:{_NAME}\||\Z)))[^|\n]*+)*+)\|?""",
    re.IGNORECASE | re.VERBOSE,
)
_ONE_LINE = ("an", "pn", "vg", "ah")
_MANY_LINES = ("nt", "at")
_WITHOUT_BLANKS = ("md", "mb", "sv", "qx", "pc", "mc", "ub", "sk")
_READ = (*_ONE_LINE, *_MANY_LINES, *_WITHOUT_BLANKS)
_HARMLESS = (
    "pg up rs mp pw bn mn zz"  # pauses, the play, the results and the list of boards
    " 3d bg bm bt cg cp cq cr cs d3 fb ha hb hc hf hs ht ia ih lb lc lf ls pa pf rc rh sa sb se st"
    " tc tu va wt"  # how a movie looks
)
_KNOWN = frozenset((*_READ, *_HARMLESS.split()))
_LEFT_OVER = re.compile(r"[^\n\w]*\w|[^|]*\|")


class Pairs:
    """Each name in lower case, with its value, its line and whether it starts that line.

    What is not a pair is reported.
    """

    def __init__(self, text: str, reading: Reading) -> None:
        self._text = text
        self._reading = reading
        self._reported = 0
        """The last line that was."""

    def __iter__(self) -> Iterator[tuple[str, str, int, bool]]:
        text, line, done, known = self._text, 1, 0, set(_KNOWN)
        for pair in _PAIR.finditer(text):
            start, name, value = pair.start(), pair[1].lower(), pair[2]
            starts_line = start != done and text.find("\n", done, start) >= 0
            if start != done:
                self._check_gap(done, start, line)
                line += text.count("\n", done, start)
            done, breaks = pair.end(), 0
            if len(name) > 2 or "\n" in value:
                name, breaks = "".join(name.split()), pair[0].count("\n")
                value = self._unwrapped(name, pair, line)
            if name not in known:
                known.add(name)
                self._reading.warn(line, f"{quoted(f'{name}|{value}|')} is not LIN that is read.")
            yield name, value.strip(), line, starts_line
            line += breaks
        self._check_gap(done, len(text), line)

    def _check_gap(self, start: int, end: int, line: int) -> None:
        """Lines of plain text between boards are harmless."""
        found = _LEFT_OVER.match(self._text, start, end)
        if not found or not (start or "|" in found[0]):
            return
        line += found[0].count("\n")
        if line != self._reported:
            at = max(start, self._text.rfind("\n", start, found.end()) + 1)
            rest = self._text[at : min(end, at + 100)].partition("\n")[0]
            self._reading.warn(line, f"{quoted(rest)} is not read: a bar is missing or misplaced.")
            self._reported = line

    def _unwrapped(self, name: str, pair: re.Match[str], line: int) -> str:
        if "\n" not in pair[2] or name not in (*_ONE_LINE, *_MANY_LINES):
            return "".join(part.strip() for part in pair[2].split("\n"))
        if name == "ah" and pair[2].replace("\n", "").strip().rpartition(" ")[2].isdigit():
            return pair[2].replace("\n", "")
        value, doubt = self._wrapping.rejoined(*pair.span(2), " " if name in _ONE_LINE else "\n")
        if doubt:
            self._reading.warn(line, doubt)
        return value

    @cached_property
    def _wrapping(self) -> Wrapping:
        text = self._text
        cuts, breaks, others = list[int](), list[int](), list[int]()
        for pair in _PAIR.finditer(text):
            if "\n" not in pair[0]:
                continue
            name = "".join(pair[1].lower().split())
            for at in line_breaks(text, *pair.span()):
                is_in_word = text[at - 1].isalnum() and text[at + 1].isalnum()
                if at < pair.start(2) or (name in _WITHOUT_BLANKS and is_in_word):
                    cuts += [at] * (at >= pair.start())
                elif at < pair.end(2) and name in (*_ONE_LINE, *_MANY_LINES):
                    (breaks if name in _ONE_LINE else others).append(at)
        return Wrapping(text, cuts, breaks, others)
