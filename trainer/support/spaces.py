"""Characters that look like a space or a line end, or like nothing."""

import re

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}m")  # copied from a terminal
# From web pages, word processors and fixed-width exports.
_ODD_SPACES = {
    **dict.fromkeys("\0\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\v\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u200b\u200e\u2060", ""),
}


def with_plain_spaces(text: str) -> str:
    """Text with ordinary spaces and line ends for their look-alikes, and no invisible ones."""
    for odd, space in _ODD_SPACES.items():
        text = text.replace(odd, space)
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text
