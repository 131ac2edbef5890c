import pytest

from trainer.coach.marks import Mark
from trainer.course.course import course_for
from trainer.course.lessons import Stage
from trainer.course.studies import Studies
from trainer.drills.answers import Answer, Tally
from trainer.drills.store import Store
from trainer.language import load_system


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "t.db") as made:
        yield made


def studies_in(store):
    return Studies(course_for(load_system("acol")), store, "Ann")


def right(set_id, problem_id="", system="acol"):
    blank = dict.fromkeys(("definition", "definition_name", "given", "expected"), "")
    place = {"set_id": set_id, "problem_id": problem_id}
    return Answer(student="Ann", system=system, mark=Mark.RIGHT, **blank, **place)


def test_a_lesson_goes_on_where_it_stopped(store):
    studies = studies_in(store)
    first, second = studies.course.lessons[:2]
    assert studies.next_lesson is first
    assert "open.1N" not in studies.taught()
    studies.finish(store, second, Stage.PAGE)
    drill = studies.deal(second, Stage.QUESTIONS)
    answers = [right(drill.id, each.id, drill.system) for each in drill.problems[:3]]
    store.record_all(answers)
    studies.take_answers(store, second, Stage.QUESTIONS, drill, answers)
    studies = studies_in(store)
    assert studies.next_lesson is second
    assert studies.state(second).score == Tally(3, 3)
    assert len(studies.deal(second, Stage.QUESTIONS).problems) == 5
    assert "open.1N" in studies.taught()


def test_only_a_passed_check_ends_a_lesson_and_nothing_undoes_it(store):
    lesson = studies_in(store).course.lessons[0]
    studies_in(store).finish(store, lesson, Stage.CHECK, Tally(3, 5))
    assert studies_in(store).state(lesson).advice.startswith("Not yet: 3 of 5")
    studies_in(store).finish(store, lesson, Stage.CHECK, Tally(4, 5))
    studies_in(store).finish(store, lesson, Stage.CHECK, Tally(0, 5))
    studies_in(store).finish(store, lesson, Stage.QUESTIONS)
    assert studies_in(store).state(lesson).advice == "Passed, with 4 of 5 right in the check."


def test_scores_under_an_old_title_carry_over(store):
    store.record_all(right("course:acol:Responding to 1NT") for _ in range(8))
    studies = studies_in(store)
    state = studies.state(studies.course.lesson("responding-to-1nt"))
    assert (state.score, state.is_done) == (Tally(8, 8), True)


def test_a_placement_skips_what_is_known(store):
    studies = studies_in(store)
    studies.excuse(store, [each for each in studies.course.lessons if each.level == 1])
    assert studies_in(store).next_lesson.id == "stayman"


def test_a_contrasting_question_is_never_a_try_for_slam():
    course = course_for(load_system("standard-american"))
    drill = course.deal(course.lesson("total-tricks"), count=24, seed=1)
    assert "4N" not in {each.calls[-1].text for each in drill.problems}
