"""What a student types to practise one thing: an auction, or the name of a convention or a call."""

import difflib
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass

from trainer.agreements.library import Entry, entries
from trainer.bridge import Seat, parse_calls
from trainer.bridge.shorthand import auction_before
from trainer.dealing.boards import boards_for_definitions
from trainer.drills.sets import Problem
from trainer.language import System
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched
from trainer.support.words import searchable
from trainer.table.conventions import BOARDS, practice_for
from trainer.table.sessions import Session, Topic

SUGGESTIONS = 8
_LIKENESS = 0.8
_PLACEHOLDER = re.compile(r"\b[b-z]\b(?<!['’]s)")
_SAME_AS = {"2": "two", "3": "three", "4": "four", "4th": "fourth", "nt": "notrump", "x": "double"}


@dataclass(frozen=True)
class Subject:
    title: str
    convention: Entry | None = None
    definitions: tuple[str, ...] = ()
    """The ids of those with this name, if it is not a convention's."""


def conventions_of(system: System) -> list[Subject]:
    """Those that it plays."""
    played = (each for each in system.switches.values() if each.on)
    return [Subject(each.title, Entry(system, each, "")) for each in played]


def subjects_of(system: System) -> list[Subject]:
    """Its conventions, and then the names of its calls. This compiles the whole system."""
    conventions = conventions_of(system)
    taken = {_words(each.title) for each in conventions}
    named: dict[str, list[str]] = {}
    for each in system.definitions:
        if not (each.optional or each.text_only or _PLACEHOLDER.search(each.name)):
            named.setdefault(each.name, []).append(each.id)
    calls = (Subject(name, None, tuple(ids)) for name, ids in named.items())
    return [*conventions, *(each for each in calls if _words(each.title) not in taken)]


def suggestions(subjects: Iterable[Subject], text: str) -> list[Subject]:
    """Best first. Words may be unfinished, plural or, if nothing else fits, slightly misspelt."""
    wanted, titled = _words(text), [(each, _words(each.title)) for each in subjects]
    if not wanted:
        return []
    found = [pair for pair in titled if _begins(wanted, pair[1])]
    if not found:
        known = {word for _, words in titled for word in words}
        wanted = tuple(
            next(iter(difflib.get_close_matches(word, known, 1, _LIKENESS)), word)
            for word in wanted
        )
        found = [pair for pair in titled if _begins(wanted, pair[1])]

    def rank(pair: tuple[Subject, tuple[str, ...]]) -> tuple[tuple[bool, ...], int, str]:
        subject, words = pair
        merits = (
            words == wanted,
            subject.convention is not None,
            set(wanted) <= set(words),
            "".join(words).startswith("".join(wanted)),
        )
        return tuple(not each for each in merits), len(words), subject.title

    return [subject for subject, _ in sorted(found, key=rank)[:SUGGESTIONS]]


def practice_of(
    text: str, system: System, seat: Seat, rng: random.Random, progress: Progress = unwatched
) -> Session | Topic:
    """Boards for whatever was typed. Raises `InputError`."""
    if not text.strip():
        raise InputError("Type a name, such as Stayman, or the calls before yours, such as 1NT-2C.")
    try:
        parse_calls(text)
    except InputError as error:
        subject = _named(text, system, error)
    else:
        return Topic(system.name, auction=auction_before(text, seat))
    if subject.convention:
        return practice_for(subject.convention, seat, rng, progress)
    return _from_both_sides(subject, system, seat, rng, progress)


def _from_both_sides(
    subject: Subject, system: System, seat: Seat, rng: random.Random, progress: Progress
) -> Session:
    """Whole boards on which the student or partner makes the call, so the title is no answer."""
    definitions = [system.definition(each) for each in subject.definitions]
    seed = rng.getrandbits(32)
    dealt = boards_for_definitions(
        system, None, definitions, BOARDS, seat, seed=seed, progress=progress
    )
    problems = [
        Problem(each.board.turned(2) if place % 2 else each.board, seat, each.auction.calls)
        for place, each in enumerate(dealt.boards)
    ]
    rng.shuffle(problems)
    return Session(subject.title, problems, system.name)


def _named(text: str, system: System, not_an_auction: InputError) -> Subject:
    wanted = _words(text)
    for subject in conventions_of(system):  # which spares compiling it all
        if _words(subject.title) == wanted:
            return subject
    unplayed = [Subject(each.switch.title, each) for each in entries(system) if not each.on]
    played = subjects_of(system)
    best = suggestions([*played, *unplayed], text)
    if not best and text.lstrip("( ")[:1].isdigit():
        raise not_an_auction
    if not best:
        raise InputError(
            f"{system.title} has nothing called {quoted(text.strip())}. Type a name, such as "
            "Stayman, or the calls before yours, such as 1NT-2C."
        )
    is_exact = _words(best[0].title) == wanted
    subject = best[0] if is_exact else next((each for each in best if each in played), best[0])
    if (entry := subject.convention) and not entry.on:
        remedy = "Tick it under System, on the Conventions page." if entry.available else ""
        raise InputError(f"“{subject.title}” is not part of {system.title}. {remedy}".strip())
    return subject


def _words(text: str) -> tuple[str, ...]:
    plain = re.sub(r"\bno[ -]trump", "notrump", searchable(text))
    plain = re.sub(r"\b(pre|take|over)[ -](?=empt|out|call)", r"\1", plain)
    words = re.findall(r"\w+", plain)
    singular = (word.removesuffix("s") if len(word) > 3 else word for word in words)
    return tuple(_SAME_AS.get(word, word) for word in singular)


def _begins(wanted: tuple[str, ...], words: tuple[str, ...]) -> bool:
    """Whether each word that is wanted begins one of these, a run of them or their initials."""
    runs = ["".join(words[start:]) for start in range(len(words))]
    if len(words) > 2 and wanted == ("".join(word[0] for word in words),):
        return True
    return all(any(run.startswith(word) for run in runs) for word in wanted)
