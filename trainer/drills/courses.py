"""Starter courses: lessons that are dealt from a system's definitions when they are wanted."""

import random
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from trainer.bridge import Auction
from trainer.dealing.boards import Mode
from trainer.drills.building import Recipe, from_auction, from_definitions
from trainer.drills.exercises import load_systems
from trainer.drills.plain import Plain, take, take_list, take_word
from trainer.drills.sets import DrillSet, Kind, clean_name
from trainer.language import System
from trainer.language.headings import with_symbols
from trainer.language.sources import is_shipped
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.files import MEGABYTE, read_text
from trainer.support.locations import RESOURCES
from trainer.support.progress import Progress, unwatched

VERSION = 1
_BORROWED = "(Written for the system that yours is based on. You are marked by your own.)"
_KEYS = "title introduction definitions auctions question boards mode opponents asks to-the-end"


@dataclass(frozen=True)
class Lesson:
    title: str
    introduction: str
    definitions: tuple[str, ...]
    auctions: tuple[str, ...]
    kind: Kind
    boards: int
    mode: Mode
    opponents: str
    asks: tuple[str, ...]
    to_the_end: bool

    def set_id(self, system: str) -> str:
        """What the answers to this lesson are filed under, however often it is dealt."""
        return f"course:{system}:{self.title}"

    def deal(
        self, system: str, progress: Progress = unwatched, seed: int | None = None
    ) -> DrillSet:
        """The lesson on fresh hands, shared out among its auctions and its definitions."""
        systems = load_systems(system, self.opponents)
        recipe = Recipe(systems, self.boards, mode=self.mode, kind=self.kind, asks=self.asks)
        recipe = replace(recipe, to_the_end=self.to_the_end, seed=seed)
        # A system that extends the course's own may have switched some definitions off.
        known = [identity for identity in self.definitions if systems[0].find(identity)]
        sources = len(self.auctions) + bool(known)
        if not sources:
            raise InputError(f"{systems[0].title} does not play {quoted(self.title)}.")
        each = replace(recipe, count=-(-self.boards // sources))
        problems = from_definitions(each, known, progress) if known else []
        for auction in self.auctions:
            problems += from_auction(each, Auction.parse(auction).calls, progress=progress)
        if self.mode is not Mode.NEAR_MISSES:  # those come in pairs
            random.Random(seed).shuffle(problems)
        return DrillSet(
            self.title,
            system,
            tuple(problems[: self.boards]),
            self.opponents,
            introduction=self.introduction,
            id=self.set_id(system),
        )


def course_for(system: System) -> list[Lesson]:
    """The course of a shipped system, or of the one that a user's system extends; or no lessons."""
    for file in filter(is_shipped, system.files):
        if (path := RESOURCES / "courses" / f"{file.parent.name}.toml").is_file():
            lessons = read_course(path)
            return lessons if system.is_shipped else list(map(_borrowed, lessons))
    return []


def _borrowed(lesson: Lesson) -> Lesson:
    """Its words may give a range that the user has changed."""
    return replace(lesson, introduction=f"{lesson.introduction} {_BORROWED}".strip())


def read_course(path: Path) -> list[Lesson]:
    """Raises `InputError`."""
    try:
        content = tomllib.loads(read_text(path, MEGABYTE))
        if take(content, "version", int) > VERSION:
            raise InputError("It is for a newer version of this program.")
        for key in content.keys() - {"version", "lesson"}:
            raise InputError(
                f"A course has no {quoted(key)}. {suggestion(key, ['lesson'])}".strip()
            )
        return [_lesson(data) for data in take_list(content, "lesson", dict)]
    except (tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(f"{path}: {error}") from None


def _lesson(data: Plain) -> Lesson:
    for key in data.keys() - set(_KEYS.split()):
        raise InputError(f"A lesson has no {quoted(key)}. {suggestion(key, _KEYS.split())}")
    return Lesson(
        clean_name(take(data, "title", str), "lesson"),
        with_symbols(" ".join(take(data, "introduction", str, "").split())),
        tuple(take_list(data, "definitions", str)),
        tuple(take_list(data, "auctions", str)),
        take_word(data, "question", Kind, Kind.BID),
        take(data, "boards", int, 12),
        Mode.parse(take(data, "mode", str, "spread")),
        take(data, "opponents", str, ""),
        tuple(take_list(data, "asks", str)),
        take(data, "to-the-end", bool, False),
    )
