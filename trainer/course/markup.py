"""The text of a lesson page, read into a `Draft`. docs/course.md describes it.

The text may be anybody's. It is only ever data, and its size is limited.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import Enum

from trainer.bridge import Auction, Call, Hand, Seat, Vulnerability, parse_calls
from trainer.language import System, shipped_names
from trainer.language.sources import MAIN_FILE, library_files, shipped_folder
from trainer.support.errors import InputError, naming, quoted, suggestion

MOST_CHARACTERS = 40_000
MOST_BLOCKS = 120
MOST_ROWS = 80
_LONGEST_AUCTION = 40
_DIRECTIVES = ("@table", "@hand", "@mistake", "@if", "@else", "@end")
_ROW = re.compile(r"([^\[\]|]*)(?:\[([^\[\]|]*)\]\s*)?(?:\|(.*))?")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\ud800-\udfff]")

Line = tuple[int, str]


class Style(Enum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    BULLET = "bullet"


@dataclass
class Words:
    text: str
    style: Style = Style.PARAGRAPH
    line: int = 0


@dataclass(frozen=True)
class RowDraft:
    calls: tuple[Call, ...]
    text: str = ""
    """In place of the system's own words."""
    meanings: tuple[str, ...] = ()
    """The ids of the definitions that it is about; none for all of its calls' meanings."""
    line: int = 0


@dataclass
class TableDraft:
    auction: Auction
    caption: str = ""
    rows: list[RowDraft] = field(default_factory=list)
    line: int = 0


@dataclass
class HandDraft:
    auction: Auction
    hand: Hand
    call: Call
    vulnerability: Vulnerability = Vulnerability.NONE
    is_mistake: bool = False
    """Whether `call` is the wrong one."""
    text: str = ""
    line: int = 0
    tempting: Call | None = None
    """A call that a student might make instead."""
    remedy: Call | None = None
    """For a mistake, the right call, if its words depend on that."""


Draft = list[Words | TableDraft | HandDraft]


def parse_page(text: str, system: System) -> Draft:
    """The page as it reads for this system. Raises `InputError`, with the line."""
    return draft_of(numbered(text), system)


def numbered(text: str) -> list[Line]:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The page is too long: the limit is {MOST_CHARACTERS:,} characters.")
    lines = _INVISIBLE.sub("", text).splitlines()
    return [(number, " ".join(line.split())) for number, line in enumerate(lines, 1)]


def at_line(number: int) -> AbstractContextManager[None]:
    return naming(f"Line {number}")


def auction_for_south(text: str) -> Auction:
    """Every call so far, from whichever dealer puts South on turn."""
    calls = () if text.strip().lower() in ("", "-", "opening") else parse_calls(text)
    if len(calls) > _LONGEST_AUCTION:
        raise InputError(f"An auction on a page may have at most {_LONGEST_AUCTION} calls.")
    return Auction.up_to(Seat.SOUTH, calls)


def family_of(system: System) -> str:
    """The shipped system that this one is or extends; empty if there is none."""
    folders = (shipped_folder(file) for file in system.files if file.name == MAIN_FILE)
    return next(filter(None, folders), "")


def chosen_lines(lines: Iterable[Line], system: System) -> Iterator[Line]:
    """Those that ``@if`` and ``@else`` leave for this system."""
    opened: list[tuple[int, bool]] = []
    for number, line in lines:
        word, _, rest = line.lower().partition(" ")
        with at_line(number):
            if word == "@if":
                opened.append((number, _holds(rest.replace(",", " ").split(), system)))
            elif word in ("@else", "@end"):
                if rest:
                    raise InputError(f"{word} stands alone on its line.")
                if not opened:
                    raise InputError(f"This {word} has no @if.")
                start, held = opened.pop()
                opened += [(start, not held)] * (word == "@else")
            elif all(held for _, held in opened):
                yield number, line
    if opened:
        raise InputError(f"Line {opened[-1][0]}: This @if has no @end.")


def _holds(names: list[str], system: System) -> bool:
    if names[:1] == ["not"]:
        return not _any_played(names[1:], system)
    return _any_played(names, system)


def _any_played(names: list[str], system: System) -> bool:
    if not names:
        raise InputError("Name a system or a convention after @if.")
    played = {name.lower(): each.on for name, each in system.switches.items()}
    played[family_of(system)] = True
    for name in set(names) - played.keys():
        known = [*shipped_names(), *map(str.lower, library_files()), *played]
        if name not in known:
            hint = suggestion(name, known)
            raise InputError(f"There is no system or convention {quoted(name)}. {hint}".strip())
    return any(played.get(name) for name in names)


def draft_of(lines: Iterable[Line], system: System) -> Draft:
    draft: Draft = []
    is_open, rows = False, 0
    for number, line in chosen_lines(lines, system):
        if not line:
            is_open = False
            continue
        last = draft[-1] if is_open else None
        with at_line(number):
            if block := _block(line, number):
                draft.append(block)
            elif isinstance(last, TableDraft):
                last.rows.append(_row(line, number, last.auction))
                rows += 1
            elif last is not None:
                last.text = f"{last.text} {line}".strip()
            else:
                draft.append(Words(line, line=number))
            if len(draft) > MOST_BLOCKS or rows > MOST_ROWS:
                raise InputError(
                    f"A page may have at most {MOST_BLOCKS} parts, and {MOST_ROWS} rows of tables."
                )
        is_open = not line.startswith("#")
    for table in draft:
        if isinstance(table, TableDraft) and not table.rows:
            raise InputError(f"Line {table.line}: Put the table's calls directly under it.")
    return draft


def _block(line: str, number: int) -> Words | TableDraft | HandDraft | None:
    word, _, rest = line.partition(" ")
    if word in ("#", "##", "###"):
        return Words(rest, Style.HEADING, number)
    if word in ("-", "*", "•", "–"):
        return Words(rest, Style.BULLET, number)
    if not word.startswith("@"):
        return None
    word, fields = word.lower(), [each.strip() for each in rest.split("|")]
    if word not in _DIRECTIVES:
        hint = suggestion(word, _DIRECTIVES) or "Use @table, @hand, @mistake or @if."
        raise InputError(f"A page has no {quoted(word)}. {hint}")
    auction = auction_for_south(fields[0])
    if auction.is_over:
        raise InputError("That auction is over. Stop before the call in question.")
    if word == "@table":
        return TableDraft(auction, " | ".join(fields[1:]), line=number)
    if len(fields) not in (3, 4):
        raise InputError(f"Write it like this: {word} 1NT P | K82.Q74.AJ32.Q62 | 3NT")
    made, instead, better = fields[2].lower().partition(" instead of ")
    if instead and word == "@hand":
        raise InputError("Only a @mistake is made instead of another call.")
    call, remedy = Call.parse(made), Call.parse(better) if instead else None
    auction.after(call)
    vulnerability = Vulnerability.parse(fields[3].removeprefix("vul ") if fields[3:] else "none")
    hand, is_mistake = Hand.parse(fields[1]), word == "@mistake"
    return HandDraft(auction, hand, call, vulnerability, is_mistake, line=number, remedy=remedy)


def _row(line: str, number: int, auction: Auction) -> RowDraft:
    found = _ROW.fullmatch(line)
    try:
        calls = parse_calls(found[1]) if found else ()
    except InputError as error:
        raise InputError(f"{error} Leave an empty line after a table.") from None
    if not found or not calls:
        raise InputError("A row of a table is a call, and then perhaps | and your own words.")
    for call in calls:
        auction.after(call)
    meanings = tuple((found[2] or "").split())
    return RowDraft(tuple(dict.fromkeys(calls)), (found[3] or "").strip(), meanings, number)
