"""Undoing what e-mail does to a file that is pasted into a message."""

import quopri
import re
from collections.abc import Iterator, Sequence

from trainer.support.encodings import decode
from trainer.support.errors import quoted

_LONGEST_HEAD = 20_000
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)
_QUOTED = re.compile(
    r"\A\s*>[^\n]*\n\s*>|^>[^\n]{0,999}?(?:\[deal\b|md\||handviewer|[?&]lin=)",
    re.MULTILINE | re.IGNORECASE,
)
_SAYS_ENCODED = re.compile(r"^content-transfer-encoding: *quoted-printable", re.MULTILINE | re.I)
_ENCODED = re.compile(r"=3D|^[^\n]{70,75}=\n", re.MULTILINE)
_NOT_ENCODED = re.compile(r"=(?![0-9A-F]{2}|\n)")
_LINE_BREAK = re.compile(r"(?<=[^\n])\n(?=[^\n])")
_TWO_WORDS = re.compile(r"\d\n[^\W\d]{3}|[a-z]\n[A-Z]|[,.;:?]\n[^\W\d]")
_AFTER_HYPHEN = re.compile(r"(?<=\w-)\n\w")
_LAST_WORD = re.compile(r"[^\s|\"{]{0,20}\Z")
_FIRST_WORD = re.compile(r"[^\s|\"}]{0,20}")


def as_sent(text: str) -> str:
    """As `unquoted`, and not in quoted-printable."""
    head = text[:_LONGEST_HEAD]
    if _SAYS_ENCODED.search(head) or (_ENCODED.search(head) and not _NOT_ENCODED.search(head[:-2])):
        text = decode(quopri.decodestring(text.encode("utf-8", "replace")))
    return unquoted(text)


def unquoted(text: str) -> str:
    """The text without a reply's ``>`` marks."""
    return _QUOTE_MARKS.sub("", text) if _QUOTED.search(text, 0, _LONGEST_HEAD) else text


def line_breaks(text: str, start: int, end: int) -> Iterator[int]:
    """Where lines end within a stretch of the text. An empty line is not the work of mail."""
    return (found.start() for found in _LINE_BREAK.finditer(text, max(0, start - 1), end + 1))


class Wrapping:
    """How a text was wrapped, as far as its line breaks tell.

    Some programs break a line at a blank, which they drop, and others cut it at a column,
    whatever is there. In prose the two look alike, so the other breaks of the file must decide.
    """

    def __init__(
        self, text: str, cuts: Sequence[int], breaks: Sequence[int], others: Sequence[int] = ()
    ) -> None:
        """`cuts` are the line breaks where no blank can have been, and `breaks` those in text
        that was written on one line. The `others` may be the writer's own.
        """
        self._text = text
        self._is_wrapped = bool(cuts or breaks)
        breaks = breaks if self._is_wrapped else others
        self._width = max((len(self._line(at)) for at in cuts or breaks), default=0)
        self._drops_blanks = not all(map(self._is_full, (*cuts, *breaks)))
        self._keeps_blanks = not self._drops_blanks and any(text[at + 1] == " " for at in breaks)
        self._cuts_words = bool(cuts) or (
            bool(breaks)
            and not self._drops_blanks
            and not re.search(rf"(?m)^[^\n]{{{self._width + 1}}}", text)
        )

    def rejoined(self, start: int, end: int, otherwise: str) -> tuple[str, str]:
        """A stretch of prose as it was written, and a warning if some joint is a guess.

        `otherwise` takes the place of a line break that is not the work of mail.
        """
        text, pieces, doubts = self._text, list[str](), list[str]()
        for at in line_breaks(text, start, end):
            if start < at < end - 1:
                joint, doubt = self.joint(at, otherwise)
                pieces += text[start:at], joint
                doubts += [doubt] * bool(doubt)
                start = at + 1
        return "".join([*pieces, text[start:end]]), "".join(doubts[:1])

    def joint(self, at: int, otherwise: str) -> tuple[str, str]:
        """What a line break in prose stands for, and a warning if that is a guess."""
        if self._cuts_words and self._is_full(at):
            if self._keeps_blanks or self._is_at_blank(at):
                return "", ""
            joint = (" " if self._is_wrapped else otherwise) if self._parts_words(at) else ""
            return joint, self._doubt(at, joint)
        length = len(self._line(at))
        if self._is_wrapped and _AFTER_HYPHEN.match(self._text, at):
            return "", ""
        if self._is_wrapped and length <= self._width < length + 1 + len(self._word_after(at)):
            return "" if self._is_at_blank(at) else " ", ""
        return otherwise, ""

    def _word_after(self, at: int) -> str:
        return "".join(self._text[at + 1 : at + 2 + min(self._width, 300)].split(maxsplit=1)[:1])

    def _line(self, end: int) -> str:
        return self._text[self._text.rfind("\n", 0, end) + 1 : end]

    def _is_full(self, at: int) -> bool:
        line = self._line(at)
        return len(line) == self._width or len(line.encode("utf-8", "replace")) == self._width

    def _is_at_blank(self, at: int) -> bool:
        return " " in self._text[at - 1 : at + 2]

    def _parts_words(self, at: int) -> bool:
        # A program that breaks at blanks cuts only a word that is longer than a line.
        word = self._line(at).rpartition(" ")[2] + self._word_after(at)
        if self._drops_blanks and len(word) <= self._width:
            return True
        return bool(_TWO_WORDS.match(self._text, at - 1))

    def _doubt(self, at: int, joint: str) -> str:
        before = _LAST_WORD.findall(self._text[max(0, at - 20) : at])[0]
        after = _FIRST_WORD.findall(self._text[at + 1 : at + 21])[0]
        return (
            f"The line seems to have been wrapped between {quoted(before)} and {quoted(after)}, "
            f"which are taken as {'two words' if joint else 'one word'}."
        )
