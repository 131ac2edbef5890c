from dataclasses import replace
from datetime import timedelta

import pytest

from trainer.bridge import Call
from trainer.coach.marks import Mark
from trainer.course.attainment import BEYOND, Attainment, Grasp, lessons_done
from trainer.course.course import course_for
from trainer.course.day import REVIEW_ID, Activity, Day, deal_review
from trainer.course.habits import costliest_habits, deal_for, fault_of
from trainer.course.lessons import Stage
from trainer.course.placement import HANDS, Placement, lessons_below
from trainer.course.studies import Studies
from trainer.drills.answers import Answer, Tally, now
from trainer.drills.exercises import Exercise
from trainer.drills.mastery import Overview
from trainer.drills.store import Store
from trainer.judgement import simulation
from trainer.language import load_system
from trainer.support.errors import InputError

NOTRUMP = "KQ4.AJ7.Q983.J62"


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "t.db") as made:
        yield made


def studies_in(store, system="acol"):
    return Studies(course_for(load_system(system)), store, "Ann")


def day_in(store, later=0, system="acol"):
    return Day.of(studies_in(store, system), store, now() + timedelta(later), at_level=True)


def answer(definition="open.1N", given="P", expected="1N", hand=NOTRUMP, **more):
    mark = Mark.RIGHT if given == expected else Mark.WRONG
    names = {"definition": definition, "definition_name": definition}
    calls = {"given": given, "expected": expected, "hand": hand}
    return Answer(student="Ann", system="acol-level-1", mark=mark, **names, **calls, **more)


def boards(count, set_id):
    return [answer("", "1N", set_id=set_id, problem_id=str(n)) for n in range(count)]


def test_a_first_day_is_one_lesson_and_tomorrow_starts_with_its_mistakes(store):
    day = day_in(store)
    first, second = day.studies.course.lessons[:2]
    assert (day.next_step.verb, day.headline) == ("Start the lesson", "About 8 minutes today")
    missed = ("open.four-card-major", "P", "1S", "AKJ832.K7.Q98.62")
    store.record_all([answer(*missed), *boards(15, first.set_id)])
    day.studies.finish(store, first, Stage.CHECK, Tally(5, 5))
    day = day_in(store)
    assert (day.is_done, day.next_step.verb) == (True, "One more lesson")
    assert day.outlook == f"Tomorrow: a short review, then “{second.title}”."

    day = day_in(store, 1)
    assert [each.activity for each in day.steps] == [Activity.REVIEW, Activity.LESSON]
    assert list(day.calendar.values())[-3:] == [False, True, False]
    drill = deal_review(day.studies, store, day.system, day.to_review)
    assert (drill.system, drill.problems[0].definition) == ("acol-level-1", "open.four-card-major")
    store.record(answer(*missed, set_id=drill.id, at=day.overview.moment))  # missed again
    day = day_in(store, 1)
    assert day.next_step.title == f"Lesson 2: {second.title}"
    assert day.attendance == "You have practised on 2 days in a row."


def test_it_resumes_and_the_end_of_a_lesson_is_not_a_whole_day(store):
    studies = studies_in(store)
    first = studies.next_lesson
    studies.finish(store, first, Stage.PAGE)
    store.record_all(boards(3, first.set_id))
    [step] = day_in(store, 1).steps
    assert step.detail == "You stopped at the questions. 5 to go."
    studies.finish(store, first, Stage.BOARDS)
    assert [each.title[:8] for each in day_in(store, 1).steps] == ["Lesson 1", "Lesson 2"]
    studies.finish(store, first, Stage.CHECK, Tally(5, 5))
    assert [each.is_done for each in day_in(store).steps] == [True, False]


def test_a_backlog_leaves_room_for_the_lesson_and_lost_definitions_are_found(store):
    store.record_all([answer(), *(answer(f"gone.{n}") for n in range(30))])
    day = day_in(store, 9)
    assert len(day.to_review) == 8
    assert day.sifted().to_review == ("open.1N",)
    store.record_all(replace(each, at=day.overview.moment) for each in boards(8, REVIEW_ID))
    assert day_in(store, 9).next_step.activity is Activity.LESSON


def test_a_beginners_review_waits_for_the_lesson_that_teaches_the_call(store):
    store.record(answer())
    studies = studies_in(store)
    studies.excuse(store, [studies.course.lesson("counting-points")])
    assert day_in(store, 1).sifted().due == attainment_in(store).due == ()
    with pytest.raises(InputError, match="taught so far"):
        deal_review(studies_in(store), store, day_in(store, 1).system, [])
    studies.excuse(store, [studies.course.lesson("opening-1nt")])
    assert day_in(store, 1).sifted().due == attainment_in(store).due == ("open.1N",)


def test_after_the_course_a_day_is_a_few_boards(store):
    studies = studies_in(store)
    studies.excuse(store, studies.course.lessons)
    assert (day_in(store).next_step.activity, day_in(store).is_done) == (Activity.BOARDS, False)
    store.record_all(boards(8, ""))
    assert day_in(store).is_done


def test_only_a_course_with_levels_has_lessons_that_a_player_knows_already():
    assert {each.level for each in lessons_below(course_for(load_system("acol")), 3)} == {1, 2}
    assert lessons_below(course_for(load_system("moscito")), 3) == []


@pytest.fixture(scope="module")
def placement():
    return Placement.deal(course_for(load_system("standard-american")), seed=1)


def test_a_placement_has_ten_hands_whose_answers_are_right_at_any_level(placement):
    course = placement.course
    assert len(placement.questions) == HANDS
    for lesson, problem in placement.questions:
        for system in (course.system, course.played(lesson)):
            exercise = Exercise(problem, system)
            assert exercise.grade(exercise.start, problem.calls[-1]).mark in (Mark.RIGHT, Mark.ALSO)


@pytest.mark.parametrize(
    ("marks", "reach"),
    [("", 0), ("-+--------", 0), ("+++----+--", 3), ("++-+++----", 6), ("+++++", 5), ("++~~", 2)],
)
def test_a_placement_is_not_moved_by_a_guess_or_a_slip(placement, marks, reach):
    pairs = list(zip(placement.questions, marks, strict=False))
    signs = {"+": Mark.RIGHT, "~": Mark.CLOSE, "-": Mark.WRONG}
    given = [replace(answer(problem_id=q.id), mark=signs[it]) for (_, q), it in pairs]
    known = placement.known(given)
    assert known[-1:] == [lesson for lesson, _ in placement.questions[:reach][-1:]]
    assert not {lesson for (lesson, _), mark in pairs if mark == "-"}.intersection(known)


def test_a_placement_says_why_the_course_goes_back_to_an_early_lesson(placement, store):
    marks = [Mark.CLOSE, *[Mark.RIGHT] * 9]
    pairs = zip(placement.questions, marks, strict=True)
    given = [replace(answer(problem_id=q.id), mark=mark) for (_, q), mark in pairs]
    news = placement.settle(Studies(placement.course, store, "Ann"), store, given)
    assert news.startswith("You had 9 of the 10 hands right and 1 close, so you skip")
    assert f"First comes “{placement.questions[0][0].title}”, since" in news


def attainment_in(store):
    overview = Overview.of(store, "Ann", "acol", now())
    return Attainment.of(studies_in(store), overview, load_system("acol-level-1"))


def test_progress_counts_only_what_has_been_taught_or_met(store):
    store.record_all([answer(), answer("gone")])
    assert [each.tally for each in attainment_in(store).topics] == [Tally(0, 1)]
    studies = studies_in(store)
    lesson = studies.course.lesson("opening-1nt")
    studies.excuse(store, [lesson])
    found = attainment_in(store)
    [topic] = found.topics
    assert topic.name != BEYOND
    assert [(each.name, each.grasp) for each in topic.parts] == [(lesson.title, Grasp.SHAKY)]
    assert lessons_done(found.studies)[0] == "1 done"
    assert "open.1N" in {each.definition for each in found.deal(topic).problems}
    store.record(answer(given="1N"))
    assert attainment_in(store).topics[0].grasp is Grasp.GROWING


def test_habits_go_by_cost_are_costed_once_and_can_be_mended(store, monkeypatch):
    store.record_all([answer(given="1C"), answer(given="1D"), answer(given="7N")])

    def habits(later=0):
        moment = now() + timedelta(later)
        return costliest_habits(studies_in(store), store, moment, {"open.1N": "Opening"})

    worst, other = habits()
    assert (worst.name, len(other.mistakes)) == ("Bidding too high (Opening)", 2)
    assert worst.imps > 5
    monkeypatch.delattr(simulation, "cost")
    assert habits() == [worst, other]
    assert habits(30) == []
    drill = deal_for(worst, "acol-level-1", attainment_in(store).taught, seed=1)
    assert [each.definition for each in drill.problems] == ["open.1N"] * 8
    store.record_all([answer(given="1N") for _ in range(3)])
    assert habits() == []


@pytest.mark.parametrize(
    ("given", "expected", "fault"),
    [
        ("P", "X", "passing when you should double"),
        ("X", "2H", "doubling when you should bid"),
        ("P", "XX", "passing when you should redouble"),
        ("XX", "P", "redoubling when you should pass"),
        ("3S", "P", "bidding when you should pass"),
        ("2S", "4S", "bidding too low"),
        ("3N", "4H", "bidding notrump when you should bid a suit"),
        ("1C", "1H", "bidding the wrong suit"),
    ],
)
def test_a_mistake_is_named_by_its_kind(given, expected, fault):
    assert fault_of(Call.parse(given), Call.parse(expected)) == fault
