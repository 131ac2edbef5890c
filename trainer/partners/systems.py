"""A match's system beside the one that the user practises, which may be another version of it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from trainer.agreements.editing.ranges import ranges_of
from trainer.agreements.survey.written import base_of
from trainer.drills.packed_systems import packed, unpacked
from trainer.drills.sets import new_id
from trainer.language import Definition, System, load_system
from trainer.language.printing import printed
from trainer.language.sources import is_shipped
from trainer.partners.terms import PackedSystem, Terms
from trainer.support.errors import InputError
from trainer.support.locations import user_folder


def how_it_differs(terms: Terms, played: str) -> str:
    """A sentence, unless the match's system is the one that the user plays."""
    if _is_the_same(terms, played):
        return ""
    if is_outdated(terms, played):
        return "Our system has changed since this match began."
    is_akin = _own_version(terms.systems()[0], played)
    return f"Alone, you practise another {'version of our ' * bool(is_akin)}system."


def is_outdated(terms: Terms, played: str) -> bool:
    """Whether the user's version of the match's system dates from after the match began."""
    own = _own_version(terms.systems()[0], played)
    with suppress(OSError, ValueError, OverflowError):
        return bool(own and any(it.stat().st_mtime > _began(terms) for it in _own_files(own)))
    return False


def _began(terms: Terms) -> float:
    return datetime.fromisoformat(terms.started).timestamp()


def _own_files(system: System) -> list[Path]:
    return [file for file in system.files if not is_shipped(file)]


def system_to_adopt(terms: Terms) -> str:
    """The match's system, as a copy of the user's own. No file that they have is written over."""
    home = user_folder() / "systems"
    copy = unpacked(terms.system, home)
    if not _is_the_same(terms, copy):
        copy = unpacked(terms.system, home / new_id())
    with suppress(OSError, ValueError, OverflowError):
        for file in _own_files(load_system(copy)):  # so that a later match's is seen to be newer
            os.utime(file, (min(_began(terms), file.stat().st_mtime),) * 2)
    return copy


def _is_the_same(terms: Terms, name: str) -> bool:
    def text(system: PackedSystem) -> object:
        return system if isinstance(system, str) else [it["text"] for it in system["files"]]

    try:
        return text(packed(name)) == text(terms.system)
    except InputError:
        return False


def system_to_change(terms: Terms, played: str) -> str:
    """Where a change of agreement belongs, given the system that the user now plays.

    That is their own file if it is the match's system or is built on it, and otherwise a copy that
    is theirs to edit. The match goes on with the system as it was.
    """
    own = _own_version(terms.systems()[0], played)
    return own.name if own else unpacked(terms.system, user_folder() / "systems")


def system_to_drill(terms: Terms, played: str, definitions: Sequence[str]) -> System:
    """The match's; or the user's own version of it, if that has changed one of these agreements."""
    ours = terms.systems()[0]
    own = _own_version(ours, played)
    if own is None or not set(definitions) <= {each.id for each in own.definitions}:
        return ours
    is_same = all(_rules(ours.definition(it)) == _rules(own.definition(it)) for it in definitions)
    return ours if is_same else own


def _rules(definition: Definition) -> tuple[object, ...]:
    """A range that an option sets can change while its text does not."""
    texts = [[printed(rule.node) for rule in rules] for rules in definition.clauses.rule_sets]
    return definition.name, texts, [each.bounds for each in ranges_of(definition)]


def _own_version(ours: System, played: str) -> System | None:
    try:
        system = load_system(played)
    except InputError:
        return None
    base = base_of(system)
    is_akin = system.title == ours.title or (base and base.name == ours.name)
    return system if is_akin and not system.is_shipped else None
