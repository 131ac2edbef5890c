from dataclasses import replace

import pytest

from tests.helpers import position
from trainer.drills.courses import course_for, read_course
from trainer.drills.exercises import Exercise, load_systems
from trainer.language import load_system
from trainer.support.errors import InputError
from trainer.support.locations import RESOURCES

COURSES = sorted(path.stem for path in (RESOURCES / "courses").glob("*.toml"))


@pytest.mark.parametrize("name", COURSES)
def test_every_lesson_names_what_the_system_defines(name):
    system = load_system(name)
    lessons = course_for(system)
    assert len({lesson.title for lesson in lessons}) == len(lessons) >= 5
    for lesson in lessons:
        assert [each for each in lesson.definitions if not system.find(each)] == []
        assert set(lesson.asks) <= {"hcp", *"SHDC", *system.shown}
        for auction in lesson.auctions:
            assert position(system, auction, opponents=lesson.opponents or None).options, auction


def test_every_lesson_of_the_natural_course_can_be_dealt():
    """The larger systems' courses take longer, and are dealt in the benchmarks."""
    for lesson in course_for(load_system("natural")):
        [problem] = replace(lesson, boards=1).deal("natural", seed=1).problems
        exercise = Exercise(problem, *load_systems("natural", lesson.opponents))
        assert (problem.kind, exercise.change) == (lesson.kind, None), lesson.title


def test_a_system_that_extends_a_shipped_one_has_its_course(written, system):
    ours = course_for(written('system "Ours" extends natural'))
    for own, shipped in zip(ours, course_for(load_system("natural")), strict=True):
        assert replace(own, introduction=shipped.introduction) == shipped
        assert "marked by your own" in own.introduction.removeprefix(shipped.introduction)
    assert course_for(system) == []


def test_a_lesson_to_the_end_shows_partners_last_bid(tmp_path, system):
    path = tmp_path / "course.toml"
    path.write_text(
        'version = 1\n[[lesson]]\ntitle = "T"\nauctions = ["P P"]\nquestion = "read"\n'
        'to-the-end = true\nboards = 6\nopponents = "silent"'
    )
    for problem in read_course(path)[0].deal(system.name, seed=2).problems:
        later = problem.calls[problem.key + 4 :: 4]
        assert problem.auction.seat_of(problem.key) is problem.seat.partner
        assert not any(call.is_bid for call in later)


def test_a_misspelt_key_is_named(tmp_path):
    (tmp_path / "c.toml").write_text('version = 1\n[[lesson]]\ntitle = "T"\nauction = ["1N P"]')
    with pytest.raises(InputError, match=r"c\.toml.*Did you mean 'auctions'"):
        read_course(tmp_path / "c.toml")
