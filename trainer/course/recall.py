"""What the shipped lessons teach, kept from one run to the next: a level's take a second."""

import hashlib
import json
from contextlib import suppress
from functools import reduce
from operator import or_
from pathlib import Path

from trainer import __version__
from trainer.course.course import Course
from trainer.course.lessons import Lesson
from trainer.course.taught import Taught
from trainer.language.levels import level_files
from trainer.support.errors import InputError
from trainer.support.files import write_atomically
from trainer.support.locations import cache_folder


def recalled(course: Course, lessons: list[Lesson]) -> Taught:
    """As `Course.taught_by`."""
    if not course.system.is_shipped:
        return course.taught_by(lessons)
    path = cache_folder() / "taught" / f"{course.system.name}.json"
    written = [lesson.path for lesson in course.lessons if lesson.path]
    stamp = _stamp([*course.system.files, *level_files().values(), *written])
    known = _read(path, stamp)
    if missing := [lesson for lesson in lessons if lesson.id not in known]:
        known |= {lesson.id: course.new_in(lesson).ids for lesson in missing}
        with suppress(OSError, InputError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, json.dumps({stamp: known}, default=sorted))
    return reduce(or_, (Taught(known[each.id], each.teaches) for each in lessons), Taught())


def _stamp(files: list[Path]) -> str:
    times = [(file.name, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((__version__, times)).encode()).hexdigest()


def _read(path: Path, stamp: str) -> dict[str, frozenset[str]]:
    """By lesson; nothing if the file is damaged or out of date."""
    try:
        return {key: frozenset(ids) for key, ids in json.loads(path.read_bytes())[stamp].items()}
    except (OSError, ValueError, TypeError, AttributeError, KeyError):
        return {}
