"""``lessons``."""

from itertools import groupby

import click

from trainer.cli import shared
from trainer.cli.conventions import example_answer
from trainer.course.course import Course, course_for
from trainer.course.lessons import LEVELS, Lesson
from trainer.language import DEFAULT_SYSTEM, load_system
from trainer.language.conventions import Example


@click.command("lessons")
@shared.options(shared.system_option, shared.json_option, shared.unused_db_option)
def lessons_command(system: str | None, as_json: bool) -> None:
    """List the lessons of a system's course."""
    course = course_for(load_system(system or DEFAULT_SYSTEM))
    if as_json:
        answers = []
        with shared.progress_bar("lessons") as progress:
            for done, lesson in enumerate(course.lessons):
                progress(done, len(course.lessons))
                answers.append(_answer(course, lesson))
        shared.print_json(answers)
        return
    if not course.lessons:
        print(f"{course.system.title} has no lessons, and plays none of the conventions.")
    for level, lessons in groupby(course.lessons, lambda each: each.level):
        print(f"Level {level}: {LEVELS[level]} (--system {course.system_at(level)})")
        for lesson in lessons:
            print(f"  {lesson.id:40} {lesson.title}")


def _answer(course: Course, lesson: Lesson) -> shared.Answer:
    examples = (
        Example(e.auction, e.vulnerability, e.hand, e.call) for e in course.examples(lesson)
    )
    return {
        "id": lesson.id,
        "title": lesson.title,
        "level": lesson.level,
        "system": course.system_at(lesson.level),
        "topic": lesson.topic,
        "examples": list(map(example_answer, examples)),
    }
