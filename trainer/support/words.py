"""Small turns of English that several parts of the program need."""

import re
from collections.abc import Iterable


def counted(count: int, thing: str, none: str = "0") -> str:
    """``1 board`` or ``1,200 boards``. `none` stands for zero, as in ``No boards``."""
    return f"{f'{count:,}' if count else none} {thing}{'s' * (count != 1)}"


def signed(value: float, digits: int = 0) -> str:
    """``+420``, ``0``, or ``−1.5`` with a true minus sign."""
    return f"{value:+.{digits}f}".replace("-", "−") if round(value, digits) else "0"


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves ``HCP`` and ``1NT`` alone."""
    return text[:1].upper() + text[1:]


def searchable(text: str) -> str:
    """As a search compares it, so that ``2c`` finds 2♣, ``1n`` 1NT, and ``dont`` D.O.N.T."""
    plain = text.translate(str.maketrans("♣♦♥♠", "CDHS", ".'’")).casefold()
    return re.sub(r"(?<=\d)nt\b", "n", plain)


def listed(items: Iterable[str], last: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
