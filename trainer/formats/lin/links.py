"""Handviewer links, turned into the LIN that they stand for. Nothing is fetched."""

import re
from urllib.parse import parse_qsl, unquote, unquote_plus

from trainer.formats.markup import one_line
from trainer.formats.records import places_of

# Starting at a sign makes a search through a large file quick.
_AFTER_SIGN = r"(?i:lin=|(?<=handviewer\?)|(?<=handviewer\.html\?))"
_AFTER_BAR = r"(?<=[mM][dD]\|)"
LINK = re.compile(rf"[?&]{_AFTER_SIGN}")
DEAL = re.compile(rf"\|{_AFTER_BAR}")

_LINK_OR_DEAL = re.compile(rf"[?&|](?:{_AFTER_BAR}|(?<!\|){_AFTER_SIGN})")
_LIN_PARAMETER = re.compile(r"(?:^|&)lin=(.*?)(?:&\w{1,12}=|$)", re.IGNORECASE)
_AUCTION_PART = re.compile(r"\(([^()]*)\)|\{([^{}]*)\}|([^(){}]+)")
_DEALERS = {"s": "1", "w": "2", "n": "3", "e": "4"}


def links_as_lin(text: str) -> str:
    """The text with each line that is a link replaced by LIN. Lines keep their numbers."""
    pieces, done = list[str](), 0
    for place in places_of(_LINK_OR_DEAL, text):
        if place >= done and text[place] != "|":
            start = text.rfind("\n", done, place) + 1
            end = text.find("\n", place) % (len(text) + 1)
            pieces += text[done:start], _line_as_lin(text[start:end])
            done = end
    return "".join([*pieces, text[done:]])


def _line_as_lin(line: str) -> str:
    link = LINK.search(line)
    if link is None or "|" in line[: link.start()]:  # a link in a LIN file's chat is only chat
        return line
    query = line[line.rfind("?", 0, link.end()) + 1 :].strip().replace("&amp;", "&")
    if found := _LIN_PARAMETER.search(query):
        # A link with its bars left as they are has not had its plus signs encoded either.
        lin = unquote(found[1]) if "|" in found[1] else unquote_plus(found[1])
    else:
        lin = _parameters_as_lin(query)
    return "qx||pn||" + one_line(lin)


def _parameters_as_lin(query: str) -> str:
    given = {key.lower(): value.replace("|", " ") for key, value in parse_qsl(query)}
    number = given.get("b", "")
    hands = ",".join(given.get(seat, "") for seat in _DEALERS)
    if not hands.strip(","):
        return "md||"
    tags = [
        ("pn", ",".join(given.get(f"{seat}n", "") for seat in _DEALERS)),
        ("md", _DEALERS.get(given.get("d", "" if number else "n").lower(), "") + hands),
        ("ah", f"Board {number}" if number else ""),
        ("sv", given.get("v", "")),
    ]
    for note, comment, calls in _AUCTION_PART.findall(given.get("a", "")):
        tags.append(("mb", calls) if calls else ("an", note) if note else ("nt", comment))
    return "".join(f"{name}|{value}|" for name, value in tags)
