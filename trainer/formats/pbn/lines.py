"""Keeping to the 255 characters of a PBN line, in a way that reading undoes."""

import re
from collections.abc import Iterator

CUT = "…"
"""Ends a word or a tag's value that goes on, and starts the rest of it."""
FLOWED = "%Comments: a line that ends with a blank goes on in the next"
ROOM = 245
"""Bytes of text, which leaves enough for braces, two cuts and the line's end."""

# Some readers take a line that starts with % for an escape, and one with [ for a tag.
_BLANKS = re.compile(r"(?<= )(?=[^ %\[])")


def fitting(text: str, room: int) -> str:
    """As much of the start of the text as takes so many bytes."""
    return text[:room].encode("utf-8", "replace")[:room].decode("utf-8", "ignore")


def broken(line: str) -> Iterator[str]:
    """A line of a comment, in as many lines as it needs."""
    while len(head := fitting(line, ROOM)) < len(line):
        blanks = [found.start() for found in _BLANKS.finditer(head)]
        end = blanks[-1] if blanks else len(head)
        yield line[:end] + CUT * (not blanks)
        line = CUT * (not blanks) + line[end:]
    yield line


def unbroken(comment: str) -> str:
    return comment.replace(f"{CUT}\n{CUT}", "").replace(" \n", " ")
