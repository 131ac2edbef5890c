"""Telling whether two spellings are of one student's name."""

import re
import unicodedata
from difflib import SequenceMatcher

_NEARLY = 0.85
_NAMESAKE = re.compile(r" \(\d+\)$")


def spelling(name: str) -> str:
    """What is left without letter case, accents on Latin letters, punctuation and word order."""
    plain = re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['\u2019]", "", _decomposed(name))
    words = "".join(" " if unicodedata.category(c)[0] in "PZ" else c for c in plain).split()
    return " ".join(sorted(words)) or name


def _decomposed(name: str) -> str:
    return unicodedata.normalize("NFKD", name.casefold())


def family(name: str) -> str:
    """The spelling that ``Ann`` shares with her namesake ``Ann (2)``."""
    return spelling(_NAMESAKE.sub("", name))


def are_alike(one: str, other: str) -> bool:
    """Whether one could be the other mistyped or cut short, as ``Ann S`` for ``Anne Smith``."""
    one, other = family(one), family(other)
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    fewer, more = sorted((one.split(), other.split()), key=len)
    for word in sorted(fewer, key=len, reverse=True):
        match = next((each for each in more if _is_much_the_same(word, each)), None)
        if match is None:
            return one.replace(" ", "") == other.replace(" ", "") or _is_nearly(one, other)
        more.remove(match)
    return True


def _is_much_the_same(word: str, other: str) -> bool:
    shorter, longer = sorted((word, other), key=len)
    return longer.startswith(shorter) or (len(shorter) > 2 and _is_nearly(word, other, 0.75))


def _is_nearly(one: str, other: str, least: float = _NEARLY) -> bool:
    matcher = SequenceMatcher(None, one, other)
    return matcher.quick_ratio() >= least and matcher.ratio() >= least
