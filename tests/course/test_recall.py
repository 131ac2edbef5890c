import pytest

from trainer.course import recall
from trainer.course.course import Course, course_for
from trainer.course.recall import recalled
from trainer.language import load_system


@pytest.fixture
def course():
    return course_for(load_system("acol"))


def test_what_lessons_teach_is_worked_out_once(course, monkeypatch):
    expected = [course.taught_by(course.lessons[:count]) for count in (2, 3)]
    assert [recalled(course, course.lessons[:count]) for count in (2, 3)] == expected
    monkeypatch.delattr(Course, "new_in")
    assert [recalled(course, course.lessons[:count]) for count in (2, 3)] == expected


@pytest.mark.parametrize("text", ["", "[1]", '{"a": 1}', "\xff{"])
def test_a_damaged_file_is_written_afresh(course, user_folder, text):
    recalled(course, course.lessons[:2])
    [path] = (user_folder / "cache" / "taught").iterdir()
    sound = path.read_bytes()
    path.write_text(text, "latin-1")
    assert recalled(course, course.lessons[:2]) == course.taught_by(course.lessons[:2])
    assert path.read_bytes() == sound


def test_another_release_does_not_believe_the_file(course, user_folder, monkeypatch):
    lessons = course.lessons[:2]
    recalled(course, lessons)
    [path] = (user_folder / "cache" / "taught").iterdir()
    path.write_text(path.read_text("utf-8").replace('["', '["old-'), "utf-8")
    assert recalled(course, lessons) != course.taught_by(lessons)
    monkeypatch.setattr(recall, "__version__", "0")
    assert recalled(course, lessons) == course.taught_by(lessons)
