"""scripts/check_lessons.py and the benchmarks go through every lesson in full."""

import json
import random

import pytest
from click.testing import CliRunner

from trainer.bidding import choose
from trainer.bridge import PASS, Hand
from trainer.cli.grade import grade_command
from trainer.cli.lessons import lessons_command
from trainer.coach.marks import Mark
from trainer.course.course import course_for
from trainer.course.dealer import is_freak
from trainer.course.lessons import Stage
from trainer.course.markup import HandDraft
from trainer.course.page import CallTable, WorkedHand
from trainer.course.proofing import page_faults, untaught_calls
from trainer.course.studies import Studies
from trainer.course.teaching import holds
from trainer.drills.answers import Answer
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.store import Store
from trainer.language import load_system, shipped_names
from trainer.support.progress import unwatched
from trainer.table.learnt import LearntSitting

LEVELLED = ("standard-american", "two-over-one", "acol")
_ALL = "Opening the bidding; Responding to 1NT; Opener's rebid"
_SUITS = f"{_ALL}; Responding to a minor; Responder's second bid; Overcalls and doubles"
_TEXTBOOK = f"{_SUITS}; Responding to a major; Strong and weak twos; Blackwood"
OLD_TITLES = {
    "standard-american": _TEXTBOOK,
    "acol": _TEXTBOOK,
    "two-over-one": f"{_SUITS}; Raising partner's major; Two over one, or the forcing notrump?; "
    "Key cards and slams; What has partner shown?",
    "natural": f"{_ALL}; Answering Stayman and transfers; The first response to one of a suit; "
    "Raising with a fit; Overcalls and takeout doubles; What has partner shown?",
    "kaplan-sheinwold": "Opening the bidding; Responding to the weak notrump; Responding to one "
    "of a minor; Opener's rebid after a minor; Checkback after the 1NT rebid; Responding to one of "
    "a major; Short-suit game tries; Showing controls over 2♣; When they overcall",
    "moscito": "Opening the bidding; Responding to the strong club; Answer the relays: two suits; "
    "Answer the relays: one suit, three suits and flat hands; Answer the relays; Decode them; "
    "Denial cue bids; Breaking the chain; Relays over the limited openings",
}


@pytest.mark.parametrize("name", OLD_TITLES)
def test_a_score_under_each_old_title_carries_over(name, tmp_path):
    titles = OLD_TITLES[name].split("; ")
    blank = dict.fromkeys(("definition", "definition_name", "given", "expected"), "")
    course = course_for(load_system(name))
    with Store(tmp_path / "t.db") as store:
        for title in titles:  # each has a student of its own, who takes its name
            filed = {"student": title, "system": name, "set_id": f"course:{name}:{title}"}
            store.record_all([Answer(mark=Mark.RIGHT, **filed, **blank)])
            assert any(each.score.right for each in Studies(course, store, title).states), title


@pytest.mark.parametrize("name", LEVELLED)
def test_a_main_course_has_thirty_written_lessons_in_three_levels(name):
    levels = [e.level for e in course_for(load_system(name)).lessons if not e.is_generated]
    assert len(levels) >= 30
    assert min(map(levels.count, (1, 2, 3))) >= 8


@pytest.mark.parametrize("name", shipped_names())
def test_every_written_hand_holds_and_grade_marks_each_example_right(name):
    course = course_for(load_system(name))
    for lesson in (each for each in course.lessons if not each.is_generated):
        for worked in (each for each in course.draft(lesson) if isinstance(each, HandDraft)):
            assert holds(course.played(lesson), worked), (lesson.id, worked.line)
    lessons = json.loads(CliRunner().invoke(lessons_command, f"--system {name} --json").output)
    assert [each["id"] for each in lessons if len(each["examples"]) < 3] == []
    requests = [{**e, "system": each["system"]} for each in lessons for e in each["examples"]]
    batch = "\n".join(map(json.dumps, requests))
    marks = CliRunner().invoke(grade_command, "--brief --batch -", input=batch).output.splitlines()
    assert [json.loads(each)["grade"] for each in marks] == ["right"] * len(requests)


@pytest.mark.parametrize("name", LEVELLED)
def test_each_level_has_fewer_conventions_than_the_next(name):
    course = course_for(load_system(name))
    systems = [load_system(course.system_at(level)) for level in (1, 2, 3)]
    first, second, third = ({k for k, s in each.switches.items() if s.on} for each in systems)
    assert first < second < third
    assert "stayman" in second - first
    assert course_for(systems[0]) is course


@pytest.mark.parametrize("name", LEVELLED)
def test_at_the_first_level_nobody_makes_an_untaught_call(name):
    course = course_for(load_system(name))
    lesson = course.lesson("responding-to-1nt")
    assert list(page_faults(course, lesson)) == []
    for stage in (Stage.QUESTIONS, Stage.BOARDS):
        drill = course.deal(lesson, stage, seed=5)
        assert len(drill.problems) == course.size(lesson, stage)
        assert list(untaught_calls(course, lesson, drill)) == []


@pytest.mark.parametrize("name", LEVELLED)
def test_free_practice_at_the_first_level_has_no_untaught_call(name, tmp_path):
    course = course_for(load_system(name))
    first = [each for each in course.lessons if each.level == 1]
    with Store(tmp_path / "t.db") as store:
        Studies(course, store, "Ann").excuse(store, first)
    sitting = LearntSitting(f"{name}-level-1", "Ann", tmp_path / "t.db", random.Random(1))
    taught = course.taught_by(first)
    for number in range(1, 13):
        exercise = sitting.board(number, unwatched).exercise
        for step in (each for each in exercise.model.steps if each.call is not PASS):
            option = choose(step.before, exercise.problem.board.deal[step.seat]).option
            assert option.definition.id in taught, exercise.model.auction


def test_a_beginners_questions_have_no_freak_hands():
    course = course_for(load_system("acol"))
    problems = course.deal(course.lessons[0], count=60, seed=1).problems
    assert len(problems) == 60
    assert not any(is_freak(each.board.deal[each.seat]) for each in problems)
    assert is_freak(Hand.parse("AKJ82.KT9754.J.Q"))


def test_free_boards_keep_to_the_lessons_given():
    course = course_for(load_system("acol"))
    drill = course.free_boards(course.lessons[:2], 4, seed=1)
    used = {
        choose(step.before, problem.board.deal[step.seat]).option.definition.id
        for problem in drill.problems
        for step in Exercise(problem, *load_systems(drill.system)).model.steps[: len(problem.calls)]
        if step.call is not PASS
    }
    assert (drill.system, len(drill.problems)) == ("acol-level-1", 4)
    assert used <= {"open.1N", "open.four-card-major"}


def test_a_ticked_convention_brings_its_lesson_and_an_unticked_one_takes_it_away(written):
    course = course_for(written('system "Ours" extends acol\non landy\noff stayman'))
    assert "stayman" not in [each.id for each in course.lessons]
    [lesson] = course.search("Landy")
    blocks = course.page(lesson).blocks
    hands = [each for each in blocks if isinstance(each, WorkedHand)]
    assert any(isinstance(each, CallTable) for each in blocks)
    assert sum(each.mistake is None for each in hands) >= 3
    assert hands[-1].mistake is not None
    assert len(course.deal(lesson, seed=1).problems) == 8


def test_the_command_has_its_keys():
    lessons = json.loads(CliRunner().invoke(lessons_command, "--system natural --json").output)
    assert {"id", "title", "level", "system", "examples"} <= lessons[0].keys()
    assert lessons[0]["examples"][0].keys() == {"dealer", "vul", "auction", "hand", "call"}


def test_a_users_own_lesson_joins_the_course_and_tells_of_its_faults(written):
    system = written('system "Ours" extends natural')
    folder = system.files[0].with_suffix(".lessons")
    folder.mkdir()
    text = "title: Mine\norder: 0\n---\n@hand opening | K84.J75.J9632.73 | 1N\n"
    (folder / "mine.lesson").write_text(text)
    course = course_for(system)
    assert course.lessons[0].id == "mine"
    assert (
        course.page(course.lessons[0]).blocks[-1].text.startswith("Left out of mine.lesson. Line 4")
    )
