"""The markup that bridge programs put in notes and commentary."""

import html
import re

_SYMBOLS = dict(zip("SHDCshdc", "♠♥♦♣" * 2, strict=True))
# "!S", "@HQ" and "5!Ss" are suits; "Wow!Such", "me@Home" and "C:\Data" are not.
_SUIT = re.compile(
    r"(?<![A-Za-z]{2})[!@]([SHDC](?![a-rt-wyz])(?!s[a-z])|[shdc](?![a-rt-z])(?!s[a-z]))"
    r"|\\([SHDC])(?![a-rt-wyz])"
)
_STYLE = re.compile(r"</?(?:b|i|u|em|strong|span|font|a|center|sup|sub)(?:\s[^<>]{0,300})?>", re.I)
_BREAK = re.compile(r"<br\s?/?>|</?p>", re.I)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{1,6});")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_EMPTY_LINES = re.compile(r"\n{3,}")


def plain(text: str) -> str:
    """Text with suit codes as symbols, and without style tags or blanks at the ends of lines."""
    text = _BREAK.sub("\n", _STYLE.sub("", text))
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    text = _SUIT.sub(lambda match: _SYMBOLS[match[1] or match[2]], _CONTROL.sub("", text))
    return _EMPTY_LINES.sub("\n\n", "\n".join(map(str.rstrip, text.split("\n")))).strip()


def one_line(text: str) -> str:
    return " ".join(text.split())
