import csv
import shutil
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.drills.lessons import BOARD, PROBLEM, answer
from trainer.bridge import Call
from trainer.coach.marks import Mark
from trainer.drills.answers import Tally
from trainer.drills.classes import costing, folder
from trainer.drills.classes.folder import hand_in, tray_for
from trainer.drills.classes.homework import from_mistakes, set_homework, set_own_homework
from trainer.drills.classes.intake import collect, take_files
from trainer.drills.classes.spreadsheet import write_term
from trainer.drills.classes.term import term_of
from trainer.drills.editing import overruled
from trainer.drills.names import are_alike, spelling
from trainer.drills.results import Results, write_results
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store, restore
from trainer.support.errors import InputError

START = datetime(2026, 1, 5, tzinfo=UTC)
TWELVE = {"hand": "K43.AQ2.K54.7652", "auction": "1N P"}
NINE = {"hand": "K43.AQ2.954.7652", "auction": "1N P", "expected": "2N", "definition": "invite"}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "teacher.db") as opened:
        yield opened


@pytest.fixture
def group(store, tmp_path):
    (tmp_path / "shared").mkdir()
    return store.save_class("Tuesday", tmp_path / "shared")


def results(name, marks, week=1, hours=0):
    """An answer for each letter: r is right and w is wrong."""
    at = START + timedelta(weeks=week, hours=hours)
    wrong = {"mark": Mark.WRONG, "given": "P"}
    answers = (
        answer(hand=f"hand {n}", problem_id=str(n), at=at, **wrong if mark == "w" else {})
        for n, mark in enumerate(marks)
    )
    return Results(name, f"set {week}", f"Week {week}", tuple(answers))


def scores(store, group):
    return {s.name: (s.tally.right, s.tally.asked) for s in term_of(store, group).students}


def test_a_file_counts_once_under_any_name(store, group):
    path = hand_in(results("Ann", "rrw"), group.folder)
    assert collect(store, group).students == ["Ann"]
    shutil.copy(path, group.folder / "Week 1 - Ann (Ann's conflicted copy).results")
    (group.folder / "x.RESULTS.conflict1").write_text(path.read_text(), "utf-16", newline="\r\n")
    path.rename(group.folder / "renamed.results")
    again = collect(store, group)
    assert (again.students, again.repeats, again.faults) == ([], 3, {})
    assert collect(store, group).repeats == 0
    assert scores(store, group) == {"Ann": (2, 3)}


def test_a_file_cut_anywhere_is_said_to_stop_short(store, group):
    path = hand_in(results("Ann", "w"), group.folder)
    whole = path.read_text("utf-8").rstrip()
    for length in range(40, len(whole)):
        path.write_text(whole[:length], "utf-8")
        [fault] = collect(store, group).faults.values()
        assert "stops short" in fault, whole[:length]
    path.write_text(whole.replace(",", "", 1), "utf-8")
    [fault] = collect(store, group).faults.values()
    assert "stops short" not in fault


def test_a_folder_of_too_many_files_is_refused_until_it_is_cleared(store, group, monkeypatch):
    monkeypatch.setattr(folder, "FILE_LIMIT", 3)
    hand_in(results("Ann", "r"), group.folder)
    (photos := group.folder / "Photos").mkdir()
    for number in range(3):
        (photos / f"{number}.jpg").touch()
    with pytest.raises(InputError, match="more than 3 files"):
        collect(store, group)
    (photos / "0.jpg").unlink()
    assert collect(store, group).students == ["Ann"]


def test_a_half_written_file_is_tried_again_and_the_rest_go_on(store, group):
    path = hand_in(results("Ann", "rrw"), group.folder)
    whole = path.read_bytes()
    path.write_bytes(whole[:300])
    hand_in(results("Bo", "r"), group.folder)
    first = collect(store, group)
    [fault] = first.faults.values()
    assert (first.students, fault.startswith("Week 1 - Ann.results is damaged")) == (["Bo"], True)
    path.write_bytes(whole)
    second = collect(store, group)
    assert (second.students, second.faults) == (["Ann"], {})


def test_a_folder_that_has_gone_is_named_and_no_two_classes_share_one(store, group):
    with pytest.raises(InputError, match="folder of 'Tuesday'"):
        store.save_class("Friday", group.folder)
    inner = group.folder / "Friday"
    inner.mkdir()
    hand_in(results("Ann", "r"), store.save_class("Friday", inner).folder)
    assert collect(store, group).students == []
    shutil.rmtree(group.folder)
    with pytest.raises(InputError, match="cannot be found"):
        collect(store, group)


@pytest.mark.parametrize("step", [1, -1])
def test_handing_in_again_adds_new_boards_and_first_attempts_stand(store, group, step):
    first = results("Ann", "ww")
    later = replace(first, answers=first.answers + results("Ann", "rrr", hours=1).answers)
    store.take_results(group, [first, later][::step])
    assert scores(store, group) == {"Ann": (1, 3)}


def test_a_second_hand_in_replaces_the_first_file_but_not_a_namesakes(group):
    first = results("Ann/..", "w")
    path = hand_in(first, group.folder)
    assert hand_in(replace(first, answers=(*first.answers, answer())), group.folder) == path
    assert hand_in(results("Ann/..", "r"), group.folder) != path
    assert path.parent == group.folder


def test_spellings_of_a_name(store, group):
    names = ("José O'Neil", "jose  oneil", "O’Neil, José")
    store.take_results(group, [results(name, "r", week) for week, name in enumerate(names)])
    assert scores(store, group) == {"José O'Neil": (3, 3)}
    assert spelling("राम") != spelling("रमा")
    assert all(
        are_alike("Anne Smith", each) for each in ("Ann Smith", "A. Smith", "Anne", "Anne Smyth")
    )
    assert not any(are_alike("Anne Smith", each) for each in ("Bob Smith", "Anne Jones"))
    assert not are_alike("Student 1", "Student 12")
    assert not are_alike("Hal", "Al Brown")


def test_a_near_spelling_is_put_to_the_teacher_and_the_answer_is_kept(store, group):
    store.take_results(group, [results("Ann Smith", "r"), results("Anne Smith", "w", 2)])
    [(new, known)] = term_of(store, group).doubts
    assert (new.name, known.name) == ("Anne Smith", "Ann Smith")
    store.merge_members(new, known)
    store.take_results(group, [results("Anne Smith", "r", 3)])
    assert (scores(store, group), term_of(store, group).doubts) == ({"Ann Smith": (2, 3)}, [])


def test_the_same_answers_under_another_name(store, group):
    first = results("Ann", "rw")
    store.take_results(group, [first, *(replace(first, student=n) for n in ("Ann Smith", "Bo"))])
    assert scores(store, group) == {"Ann": (1, 2), "Bo": (1, 2)}
    [(new, _)] = term_of(store, group).doubts
    store.keep_apart(new)
    assert (new.name, term_of(store, group).doubts) == ("Bo", [])


def test_homework_done_afresh_under_one_name_may_be_a_namesakes(store, group):
    files = [results("Ann", "ww"), results("Ann", "rr", hours=1)]
    store.take_results(group, files * 2)
    assert scores(store, group) == {"Ann": (0, 2), "Ann (2)": (2, 2)}
    store.merge_members(*term_of(store, group).doubts[0])
    assert store.take_results(group, files) == []
    assert scores(store, group) == {"Ann": (0, 2)}


def test_who_has_not_handed_in_and_who_is_improving(store, group):
    store.enrol(group, "Cy")
    marks = {"Ann": ("wwwwwrrr", "rrrrrrrr"), "Bo": ("rrrrrrrw", "rrrrrrww"), "Di": ("r",)}
    store.take_results(
        group, [results(n, each, week) for n in marks for week, each in enumerate(marks[n], 1)]
    )
    term = term_of(store, group)
    assert [(s.trend.words, [h.title for h in s.missing]) for s in term.students] == [
        ("Improving: 38% to 100%", []),
        ("Steady", []),
        ("", ["Week 1", "Week 2"]),
        ("", ["Week 2"]),
    ]
    assert term_of(store, group, term.homework[1].homework.number).tally == Tally(14, 16)


def test_a_deleted_student_leaves_no_trace_and_does_not_come_back(store, group):
    path = hand_in(results("Zebedee", "rw"), group.folder)
    collect(store, group)
    store.delete_member(store.member_named(group, "zebedee"))
    assert b"zebedee" not in store.path.read_bytes().lower()
    shutil.copy(path, group.folder / "copy.results")
    collect(store, group)
    assert (scores(store, group), store.questions(group)) == ({}, [])
    assert take_files(store, group, [path]).students == ["Zebedee"]


def test_a_back_up_holds_the_class(store, group, tmp_path):
    store.take_results(group, [results("Ann", "rw")])
    before = term_of(store, group)
    store.back_up(tmp_path / "copy.db")
    store.delete_class(group)
    assert store.classes() == []
    restore(tmp_path / "copy.db", store.path)
    assert term_of(store, store.class_named("TUESDAY")) == before


@pytest.fixture
def marked(store, group, system):
    """Two students bid 3NT on nine points, and one passed with twelve."""
    drill = store.create_set(DrillSet("Raises", system.name, (PROBLEM,), "silent"))
    assert tray_for(set_homework(store, group, drill, date(2026, 1, 12))).name == "Handed in"
    for name, given in (("Ann", {**TWELVE, "given": "P"}), ("Bo", NINE), ("Cy", NINE)):
        made = answer(mark=Mark.WRONG, **given)
        hand_in(Results(name, drill.id, "Raises", (made,)), group.folder)
    collect(store, group)
    return drill


def test_the_costliest_mistake_comes_first_and_is_costed_once(store, group, marked, monkeypatch):
    assert [each.given for each in term_of(store, group).mistakes] == ["3N", "P"]
    store.take_results(group, [replace(results("Di", "w"), set_id=marked.id)])  # with no real hand
    assert costing.work_out_costs(store, group, 1) == 2
    assert costing.work_out_costs(store, group) == 0
    monkeypatch.setattr("trainer.judgement.simulation.cost", None)
    costing.work_out_costs(store, group)
    term = term_of(store, group)
    assert (term.mistakes[0].words, term.mistakes[0].imps > 3) == ("Pass instead of 3NT", True)
    assert term.mistakes[-1].imps is None
    assert term.to_teach_again == (marked.system, ["game", "invite"])


def test_homework_from_each_students_own_mistakes(store, group, marked):
    store.enrol(group, "Di")
    term = term_of(store, group)
    ann, bo, *_ = term.students
    assert all(p.hand.hcp >= 10 for p in from_mistakes(store, term, ann, 3).problems)
    assert [p.hand.hcp in (8, 9) for p in from_mistakes(store, term, bo, 3).problems] == [True] * 3
    sent = set_own_homework(store, term, term.students, 1)
    assert (len(set(sent.files)), sent.left_out) == (3, {"Di": "No results yet."})
    assert [len(each.missing) for each in term_of(store, group).students] == [1, 1, 1, 1]
    store.delete_member(ann.member)
    assert len(store.homework(group)) == 3


def test_a_missed_call_of_the_teachers_own_is_asked_again(store, group, systems):
    problem = overruled(PROBLEM, 2, Call.parse("6N"), systems)
    drill = store.create_set(DrillSet("Slams", systems[0].name, (problem,)))
    missed = answer(**TWELVE, definition="", mark=Mark.WRONG, problem_id=problem.id)
    store.take_results(group, [Results("Ann", drill.id, "Slams", (missed,))])
    term = term_of(store, group)
    [again] = from_mistakes(store, term, term.students[0], 8).problems
    assert (again.board, again.calls[again.key].text) == (BOARD, "6N")


def test_homework_never_overwrites_another_set(store, group, marked):
    first = set_homework(store, group, marked)
    assert set_homework(store, group, replace(marked, id="other")) != first
    assert (first.name, len(store.homework(group))) == ("Raises.drill", 2)


def test_names_stay_text_in_the_spreadsheet(store, group, tmp_path):
    names = ("007", "=cmd()", "Al;=1+1", "June 3", "May")
    for name in names:
        write_results(replace(results(name, "rw"), title="@Week"), tmp_path / "one.results")
        take_files(store, group, [tmp_path / "one.results"])
    write_term(term_of(store, group), tmp_path / "term.csv")
    head, *rows = csv.reader((tmp_path / "term.csv").read_text("utf-8-sig").splitlines())
    assert [row[0] for row in rows[:5]] == ["'007", "'=cmd()", "Al;'=1+1", "'June 3", "May"]
    assert (head[-1], rows[0][-1]) == ("'@Week", "50")
