"""Which of the lines after a link are the rest of it, when mail has wrapped it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, takewhile

from trainer.formats.lin.auctions import CALL
from trainer.formats.lin.parameters import HANDS, TEXTS, Warn, parameters_of
from trainer.formats.mail import Wrapping
from trainer.support.errors import quoted

_SYNTAX = re.compile(r"&(?:amp;)?\w{1,20}=|%[0-9A-Fa-f]{2}")
_WITH_BARS = re.compile(rf"{_SYNTAX.pattern}|\|")
_ANOTHER = re.compile(r"://|^\s*www\.")
_RULE = re.compile(r"[-=_*]{4,}|--")
_ENDINGS = {
    key: re.compile(pattern, re.IGNORECASE)
    for keys, pattern in {
        HANDS: r"[SHDC.\-]*+(?:(?:10|[AKQJT2-9x])[SHDC.\-]*+){13}",
        "d": "[nesw]|north|east|south|west",
        "v": "[-0onesbw]|ns|ew|none|both|all",
        "k": "[nesw]",
        "b": r"\d{1,3}",
        "a": rf"(?:{CALL}|[-!*?\s])*+",
    }.items()
    for key in keys
}
_PROSE = re.compile(
    rf"(?:\([^()]*|\{{[^{{}}]*|&(?:{'|'.join(TEXTS)})=[^&]*|\b(?:an|nt|at|pn|vg)\|[^|]*)[^\s(|=]\Z"
)
_LONGEST_PROSE = 500
_LONGEST_END = 200
_MOST_LINES = 2000


def unwrapped(text: str, start: int, limit: int, warn: Warn) -> tuple[str, int]:
    """The query that starts here, on one line, and where it ends."""
    lines = text[start:limit].split("\n")
    if not "".join(lines[1:]).strip():
        return lines[0], start + len(lines[0])
    count = _sure_lines(lines)
    margin = start - text.rfind("\n", 0, start) - 1
    count += _last_lines(lines[:count], lines[count : count + _LONGEST_END], margin, warn)
    ends = [start + end - 1 for end in accumulate(len(line) + 1 for line in lines[:count])]
    first = start - margin
    joints = _joints(text[first : ends[-1]], [end - first for end in ends[:-1]], margin, warn)
    return lines[0].strip() + "".join(
        map(str.__add__, joints, map(str.strip, lines[1:count]))
    ), ends[-1]


def _sure_lines(lines: list[str]) -> int:
    """As many as hold the link's last parameter or escape, and close its brackets."""
    has_bars = "lin=" in (head := "".join(lines[:40])) and "%7c" not in head.lower()
    stop = next((n for n, line in enumerate(lines) if n and _ANOTHER.search(line)), len(lines))
    bare = [line.strip() for line in lines[: len(lines) if has_bars else stop]]
    joined = "".join(bare)
    signs = (_WITH_BARS if has_bars else _SYNTAX).finditer("&" + joined)
    end = max((sign.end() - 1 for sign in signs), default=0)
    ends = list(accumulate(map(len, bare)))
    count = bisect_left(ends, end) + 1
    while (bracket := _open_bracket(joined, ends[count - 1])) and (
        at := joined.find(bracket, ends[count - 1], ends[count - 1] + 4 * _LONGEST_PROSE)
    ) > 0:
        count = bisect_left(ends, at + 1) + 1
    return count


def _open_bracket(text: str, end: int) -> str:
    """The bracket that is still to be closed, if any."""
    start = max(0, end - 4 * _LONGEST_PROSE)
    for opening, closing in ("()", "{}"):
        at = text.find(opening, start, end)
        if at >= 0 and text.count(opening, at, end) > text.count(closing, at, end):
            return closing
    return ""


def _last_lines(sure: list[str], later: list[str], margin: int, warn: Warn) -> int:
    """How many more lines it takes to finish the last parameter."""
    *_, (key, value) = ("", ""), *parameters_of("".join(map(str.strip, sure)))
    later = later[: next((n for n, line in enumerate(later) if _is_apart(line)), len(later))]
    if key in _ENDINGS:
        endings = takewhile(
            lambda more: len(more) < _LONGEST_END, accumulate(map(str.strip, later))
        )
        value = value[-_LONGEST_PROSE:]
        whole = (n for n, more in enumerate(endings, 1) if _is_complete(key, value + more))
        return max(whole, default=0)
    is_open = key in TEXTS or (key == "lin" and len(re.findall(r"\||%7[cC]", value)) % 2 == 1)
    if not later or not is_open:
        return 0
    width = margin + len(sure[0])
    before = [width, *map(len, [*sure[1:], *later])][len(sure) - 1 :]
    if before[0] < width:
        return 0
    has_blanks = len(sure) > 1 or " " in value.strip()
    count = 0
    while count < len(later) and before[count] >= width >= len(later[count].rstrip()):
        if not has_blanks and " " in later[count].strip():
            break
        count += 1
    warn(f"{quoted(later[0].strip())} is {'' if count else 'not '}taken as the rest of the link.")
    return count


def _is_apart(line: str) -> bool:
    return not line.strip() or bool(_RULE.fullmatch(line.strip()) or _ANOTHER.search(line))


def _is_complete(key: str, value: str) -> bool:
    """Whether it is a whole value of its kind, once its notes and what ends a link are left out."""
    bare = re.sub(r"^.*(?:[)}](?!$)|%29|%7D)|\([^()]*\)$|\{[^{}]*\}$", "", value, flags=re.I)
    bare = re.sub(r"#\S*$|[>\"').,;\]]+$", "", bare)
    return bool(_ENDINGS[key].fullmatch(re.sub("%2[01]|%3F", "", bare, flags=re.IGNORECASE)))


def _joints(link: str, breaks: list[int], margin: int, warn: Warn) -> Iterator[str]:
    """A blank can have been dropped only in the prose of a link that leaves its blanks bare."""
    prose = set()
    is_encoded = re.search("%20|%7C|%28", link.replace("\n", ""), re.IGNORECASE)
    for at in () if is_encoded else breaks[:_MOST_LINES]:
        before = link[max(margin, at - _LONGEST_PROSE) : at].replace("\n", "")
        if _PROSE.search("&" + before.rstrip()) and link[at + 1] not in ")}|&":
            prose.add(at)
    wrapping = Wrapping(link, [at for at in breaks if at not in prose], sorted(prose))
    for at in breaks:
        joint, doubt = wrapping.joint(at, " ") if at in prose else ("", "")
        if doubt:
            warn(doubt)
        yield " " if at in prose and " " in link[at - 1 : at + 2] else joint
