"""A lesson, and the reading of its file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path

from trainer.bridge import Auction
from trainer.course.markup import (
    MOST_CHARACTERS,
    Draft,
    Line,
    at_line,
    auction_for_south,
    chosen_lines,
    draft_of,
    numbered,
)
from trainer.dealing.modes import Mode
from trainer.drills.sets import Kind, clean_name
from trainer.language import System
from trainer.language.headings import with_symbols
from trainer.support.errors import InputError, naming, quoted, suggestion
from trainer.support.files import read_text

SUFFIX = ".lesson"
LEVELS = {1: "First steps", 2: "Everyday conventions", 3: "Club standard"}
_KEYS = (
    "title level order topic names was systems conventions ask boards teaches opponents read asks"
)
_RULE = re.compile(r"[-–—]{3,}|—")


class Stage(StrEnum):
    """The parts of a lesson, in their order."""

    PAGE = "page"
    QUESTIONS = "questions"
    BOARDS = "boards"
    CHECK = "check"
    DONE = "done"


@dataclass(frozen=True)
class OpenDrill:
    """Boards that are dealt as a drill set's are, whatever has been taught."""

    definitions: tuple[str, ...] = ()
    auctions: tuple[str, ...] = ()
    kind: Kind = Kind.BID
    boards: int = 12
    mode: Mode = Mode.SPREAD
    asks: tuple[str, ...] = ()
    to_the_end: bool = False


@dataclass(frozen=True, eq=False)
class Lesson:
    id: str
    title: str
    write: Callable[[System], Draft] = field(repr=False)
    """Its page, for the system that is played. Raises `InputError`."""
    level: int = 1
    order: int = 0
    topic: str = ""
    names: tuple[str, ...] = ()
    """What else a student might call it."""
    was: tuple[str, ...] = ()
    """The titles under which its scores used to be filed."""
    conventions: tuple[str, ...] = ()
    """Those that it teaches. A system that lacks one of them does not have the lesson."""
    ask: tuple[Auction, ...] = ()
    """Where its questions arise; none for wherever its tables and hands are."""
    boards: tuple[Auction, ...] | None = ()
    """How its whole boards start; empty for as its questions do, and None if it has no boards."""
    teaches: tuple[str, ...] = ()
    """Patterns for the ids of definitions that its words teach, beyond its tables and hands."""
    opponents: str = ""
    drill: OpenDrill | None = None
    is_generated: bool = False
    """Whether it was made from a convention's file."""
    path: Path | None = None

    @property
    def set_id(self) -> str:
        """What its answers are filed under."""
        return f"lesson:{self.id}"

    @property
    def stages(self) -> tuple[Stage, ...]:
        has_boards = self.boards is not None and self.drill is None
        return tuple(each for each in Stage if has_boards or each is not Stage.BOARDS)

    def after(self, stage: Stage) -> Stage:
        later = list(Stage)[list(Stage).index(stage) + 1 :]
        return next((each for each in later if each in self.stages), Stage.DONE)


def read_lesson(path: Path, system: System, family: str = "") -> Lesson | None:
    """None if the file is for systems other than `family`. Raises `InputError`."""
    text = read_text(path, 4 * MOST_CHARACTERS)
    with naming(path):
        lines = numbered(text)
        rule = next((at for at, (_, line) in enumerate(lines) if _RULE.fullmatch(line)), None)
        if rule is None:
            raise InputError("Put a line of three dashes between the heading lines and the page.")
        heading = _heading(chosen_lines(lines[:rule], system))
        systems = _listed(heading.get("systems", (0, ""))[1], ";, ")
        if systems and family not in systems:
            return None
        return _lesson(path, heading, partial(_page, path, lines[rule + 1 :]))


def _page(path: Path, lines: list[Line], system: System) -> Draft:
    with naming(path):
        return draft_of(lines, system)


def _heading(lines: Iterable[Line]) -> dict[str, Line]:
    """A key that is given again adds to its list."""
    heading: dict[str, Line] = {}
    for number, line in lines:
        if not line or line.startswith("#"):
            continue
        key, _, value = (part.strip() for part in line.partition(":"))
        key = key.lower()
        with at_line(number):
            if key not in _KEYS.split():
                hint = suggestion(key, _KEYS.split()) or "Write a key, a colon and its value."
                raise InputError(f"A lesson has no {quoted(key)}. {hint}")
            if key in heading and key in ("title", "level", "order", "topic", "opponents"):
                raise InputError(f"'{key}' is given twice.")
        heading[key] = (number, f"{heading[key][1]}; {value}" if key in heading else value)
    return heading


def _listed(text: str, separators: str = ";") -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(f"[{separators}]", text))))


def _lesson(path: Path, heading: dict[str, Line], write: Callable[[System], Draft]) -> Lesson:
    def text(key: str) -> str:
        return heading.get(key, (0, ""))[1]

    def whole(key: str, default: int, allowed: range) -> int:
        number, value = heading.get(key, (0, str(default)))
        if not (value.isdecimal() and len(value) < 9 and int(value) in allowed):
            raise InputError(f"Line {number}: '{key}' runs from {allowed[0]} to {allowed[-1]}.")
        return int(value)

    def auctions(key: str) -> tuple[Auction, ...]:
        with at_line(heading.get(key, (0, ""))[0]):
            found = tuple(map(auction_for_south, _listed(text(key))))
            if key != "boards" and any(each.is_over for each in found):
                raise InputError("That auction is over. Stop before the call in question.")
            return found

    if text("opponents").lower() not in ("", "silent"):
        raise InputError(f"Line {heading['opponents'][0]}: 'opponents' can only be 'silent'.")
    read, asks = tuple(map(str, auctions("read"))), _listed(text("asks"), ";, ")
    return Lesson(
        path.stem,
        with_symbols(clean_name(text("title"), "lesson")),
        write,
        whole("level", 1, range(1, len(LEVELS) + 1)),
        whole("order", 500, range(1000)),
        text("topic"),
        _listed(text("names")),
        _listed(text("was")),
        _listed(text("conventions"), ";, "),
        auctions("ask"),
        None if text("boards").lower() == "none" else auctions("boards"),
        _listed(text("teaches"), ";, "),
        text("opponents").lower(),
        OpenDrill((), read, Kind.READ, 8, Mode.VARIED, asks) if read else None,
        path=path,
    )
