"""Which lessons a system has, and in what order."""

from collections.abc import Iterator
from pathlib import Path

from trainer.course.conventions import conventions_played, lesson_on
from trainer.course.lessons import SUFFIX, Lesson, read_lesson
from trainer.course.markup import family_of
from trainer.course.version_1 import read_course
from trainer.language import System
from trainer.language.sources import is_shipped
from trainer.support.locations import RESOURCES

COURSES = RESOURCES / "courses"


def lesson_files(system: System) -> list[Path]:
    """A later file takes the place of an earlier one with the same name."""
    family = family_of(system)
    folders = [COURSES / "shared", COURSES / family] if family else []
    courses = [COURSES / f"{family}.toml"]  # where the first release looked
    if system.files and not is_shipped(main := system.files[0]):
        folders.append(main.with_suffix(".lessons"))
        courses.append(main.with_suffix(".toml"))
    files = [path for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))]
    return files + [path for path in courses if path.is_file()]


def lessons_of(system: System) -> list[Lesson]:
    """The written ones, and then one for each convention that those leave out."""
    played = conventions_played(system)
    on = {name for name, switch in system.switches.items() if switch.on}
    by_id = {lesson.id: lesson for lesson in _written(system)}
    lessons = [lesson for lesson in by_id.values() if on.issuperset(lesson.conventions)]
    covered = {name for lesson in lessons for name in lesson.conventions}
    lessons += (lesson_on(switch, system) for switch in played if switch.name not in covered)
    return sorted(lessons, key=lambda lesson: (lesson.level, lesson.order))


def _written(system: System) -> Iterator[Lesson]:
    family = family_of(system)
    for path in lesson_files(system):
        if path.suffix != SUFFIX:
            yield from read_course(path)
        elif lesson := read_lesson(path, system, family):
            yield lesson
