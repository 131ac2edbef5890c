"""The parameters of a handviewer link, turned into the LIN that they stand for."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from urllib.parse import unquote_to_bytes

from trainer.bridge import Seat, Vulnerability
from trainer.formats.lin.writer import SEATS, as_lin, listed
from trainer.formats.markup import one_line
from trainer.formats.records import board_number
from trainer.support.encodings import decode
from trainer.support.errors import InputError, quoted
from trainer.support.spaces import with_plain_spaces

Warn = Callable[[str], None]

HANDS = tuple(seat.letter.lower() for seat in SEATS)
TEXTS = ("i", *(f"{seat}n" for seat in HANDS))
FRAGMENT = re.compile(r"#[^\s()|{}&#]*$")

_READ = (*HANDS, *TEXTS, "d", "v", "b", "a", "p", "k", "lin")
_ON_A_SERVER = ("linurl", "myhand", "linlocal")
# The claim, how the page looks, and what other sites add to a link.
_HARMLESS = re.compile(r"c|tbt|bbo|sf|v3[bv]|lang|utm_\w+|\w*clid|usp")
_KEY = re.compile(r"&(\w{1,20})=")
_ESCAPES = re.compile(r"(?:%[0-9A-Fa-f]{2})+")
_WIDE_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})")
_FORM_ENCODED = re.compile("%2B|%7C|%28", re.IGNORECASE)
_PLUS_FOR_BLANK = re.compile(r"(?:(?<=[^\W\d]{2})|(?<=[,.:;])|(?<=\d-\d)|(?<=\d-\d\d))\+(?=\w)")
_CONTRACT_ONLY = re.compile(r"-[1-7](?:nt?|[cdhs])(?:x{0,2}|[dr])[nesw]", re.IGNORECASE)
_CLOSING = {"(": ")", "{": "}"}


def parameters_of(query: str) -> Iterator[tuple[str, str]]:
    """Each key in lower case, with its value as it is written. An ``&`` in a note stays there."""
    _, *parts = _KEY.split("&" + FRAGMENT.sub("", query).replace("&amp;", "&").lstrip("&"))
    return ((key.lower(), value.rstrip("&")) for key, value in zip(*[iter(parts)] * 2, strict=True))


def query_as_lin(query: str, warn: Warn) -> str:
    """Raises `InputError`."""
    given: dict[str, str] = {}
    for key, written in parameters_of(query):
        value = _decoded(key, written, query)
        if given.setdefault(key, value) != value:
            warn(f"The link gives {key}= twice: {quoted(value)} is ignored.")
    has_lin = "lin" in given
    if not has_lin and not any(map(given.get, HANDS)):
        is_remote = any(key in given for key in _ON_A_SERVER)
        raise InputError(
            "The link only names a board on a server, and nothing is fetched: save it as LIN."
            if is_remote
            else "The link has no cards."
        )
    for key, value in given.items():
        is_read = key in (("lin", "i", "k") if has_lin else _READ)
        if value and not is_read and not _HARMLESS.fullmatch(key):
            warn(f"{quoted(f'{key}={value}')} in the link is not read.")
    lin = as_lin([("qx", ""), ("pn", ""), *_lesson(given)])
    if not has_lin:
        return lin + as_lin(_board(given, warn))
    return lin + one_line(given["lin"]) + "|" * (given["lin"].count("|") % 2)


def _decoded(key: str, value: str, query: str) -> str:
    """A plus sign is a blank only where it was clearly meant as one: ``5+`` is common."""
    if "+" in value and "%20" not in query and " " not in query and "|" not in value:
        is_form = _FORM_ENCODED.search(value) or "%2B" in query.upper()
        spaced, blanks = _PLUS_FOR_BLANK.subn(" ", value)
        if is_form:
            value = value.replace("+", " ")
        elif blanks > 1 or key in TEXTS:  # "hearts+minor" is not enough to go on
            value = spaced
    if "%" in value:
        value = _ESCAPES.sub(lambda found: _unescaped(found[0]), value)
        value = _WIDE_ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
        value = with_plain_spaces(value.encode("utf-8", "replace").decode())
    return value.strip()


@lru_cache(256)
def _unescaped(escapes: str) -> str:
    return decode(unquote_to_bytes(escapes))


def _talk(text: str) -> tuple[str, str]:
    return "nt", text.replace("\n", "^^")


def _lesson(given: dict[str, str]) -> Iterator[tuple[str, str]]:
    if given.get("i"):
        yield _talk(given["i"].removeprefix("{").removesuffix("}"))
    if given.get("k"):
        yield "sk", given["k"][0]


def _board(given: dict[str, str], warn: Warn) -> Iterator[tuple[str, str]]:
    number = board_number(given.get("b", ""))
    if given.get("b", "").strip("0") and number is None:
        raise InputError(f"In the link, {quoted('b=' + given['b'])} is not a board's number.")
    dealer = Seat.parse(given["d"]) if given.get("d") else Seat.dealer_of_board(number or 1)
    hands = (one_line(given.get(seat, "")).replace(",", ".") for seat in HANDS)
    yield "pn", listed(given.get(f"{seat}n", "") for seat in HANDS)
    yield "md", f"{SEATS.index(dealer) + 1}{','.join(hands)}"
    yield "ah", f"Board {number}" if number else ""
    yield "sv", one_line(given.get("v", "")) or Vulnerability.of_board(number or 1).value
    auction = given.get("a", "")
    if _CONTRACT_ONLY.fullmatch(auction):
        warn(f"{quoted('a=' + auction)} gives only the contract, so the board has no auction.")
        auction = ""
    for bracket, text in _bracketed(auction, warn):
        if bracket == "{":
            yield _talk(text)
        elif bracket:
            yield "an", one_line(text)
        else:  # a question mark at the end stands for the next call
            calls, mark = re.subn(r"(?<!\?)\?$", "", one_line(text))
            yield from [("mb", calls), ("mb", "?")][: 1 + mark]
    comments = _bracketed(given.get("p", ""), warn)
    yield from (_talk(text) for bracket, text in comments if bracket == "{")


def _bracketed(value: str, warn: Warn) -> Iterator[tuple[str, str]]:
    """The text within each pair of brackets and between them, with the bracket that opens it."""
    opened, depth, done = "", 0, 0
    for sign in re.finditer("[(){}]", value):
        if sign[0] == opened or (not opened and sign[0] in _CLOSING):
            if not depth and value[done : sign.start()].strip():
                yield "", value[done : sign.start()]
            opened, depth, done = sign[0], depth + 1, done if depth else sign.end()
        elif opened and sign[0] == _CLOSING[opened] and not (depth := depth - 1):
            yield opened, value[done : sign.start()]
            opened, done = "", sign.end()
    if opened:
        warn(f"The {opened} before {quoted(value[done:])} is never closed: is the link cut short?")
    if value[done:].strip():
        yield opened, value[done:]
