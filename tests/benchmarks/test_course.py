"""Dealing each part of every lesson. Times are CPU times."""

import time

import pytest

from trainer.course.course import course_for
from trainer.language import DEFAULT_SYSTEM, load_system, shipped_names
from trainer.language.sources import library_files

TARGET_SECONDS = 2


def seconds_to_deal(course, lesson):
    for stage in lesson.stages[1:-1]:
        began = time.process_time()
        course.deal(lesson, stage, seed=1)
        yield time.process_time() - began, f"{lesson.id}, {stage}"


def judge(benchmark, capsys, subject, lessons):
    times = benchmark.pedantic(lambda: sorted(t for it in lessons for t in seconds_to_deal(*it)))
    (median, _), (longest, part) = times[len(times) // 2], times[-1]
    with capsys.disabled():
        print(f"\n{subject}: median {median:.1f} s, longest {longest:.1f} s ({part})")
    assert [each for each in times if each[0] > TARGET_SECONDS] == []


@pytest.mark.parametrize("name", shipped_names())
def test_every_lesson_deals_in_time(benchmark, capsys, name):
    course = course_for(load_system(name))
    judge(benchmark, capsys, name, ((course, lesson) for lesson in course.lessons))


def test_every_ticked_conventions_lesson_deals_in_time(benchmark, capsys, written):
    def lessons():
        for name in library_files():
            course = course_for(written(f'system "Ours" extends {DEFAULT_SYSTEM}\non {name}'))
            yield course, next(each for each in course.lessons if name in each.conventions)

    judge(benchmark, capsys, "The conventions", lessons())
