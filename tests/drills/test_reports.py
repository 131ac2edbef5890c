import contextlib
import csv
import json
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from trainer.coach.marks import Mark
from trainer.drills.answers import Answer, Tally
from trainer.drills.reports import class_report, compare_partners, read_many, write_csv
from trainer.drills.results import Results, read_results, write_results
from trainer.drills.sets import DrillSet
from trainer.support.errors import InputError

DRILL = DrillSet("Raises", "natural")
START = datetime(2026, 3, 2, 19, 0, tzinfo=UTC)
QUESTIONS = [("Single raise", "2H"), ("Single raise", "2H"), ("Limit raise", "3H"), ("Game", "4H")]


def results(student, calls, later=0):
    answers = [
        Answer(
            student=student,
            system="/home/somebody/ours.bid",
            definition=name.lower(),
            definition_name=name,
            given=given,
            expected=right,
            mark=Mark.RIGHT if given == right else Mark.WRONG,
            hand=f"hand {place}",
            set_id=DRILL.id,
            at=START + timedelta(later),
        )
        for place, ((name, right), given) in enumerate(zip(QUESTIONS, calls.split(), strict=True))
    ]
    return Results.of(DRILL, student, answers)


def test_a_results_file_keeps_the_answers_but_not_the_students_folders(tmp_path):
    sent = results("Zoë", "2H 3H 3H 4H")
    write_results(sent, tmp_path / "z.results")
    assert read_results(tmp_path / "z.results") == sent
    assert "somebody" not in (tmp_path / "z.results").read_text("utf-8")


def test_the_class_by_student_and_by_definition():
    report = class_report(
        [results("Cy", "P 3H 3H 4H"), results("Ann", "2H 3H 3H 4H"), results("bo", "2H 2H 4H 4H")]
    )
    assert [(row.name, row.tally) for row in report.students] == [
        ("Ann", Tally(3, 4)),
        ("bo", Tally(3, 4)),
        ("Cy", Tally(2, 4)),
    ]
    assert [(row.name, row.tally, row.mistake, row.concerning) for row in report.definitions] == [
        ("Single raise", Tally(3, 6), "3♥ for 2♥, twice", ("Cy", "Ann")),
        ("Limit raise", Tally(2, 3), "4♥ for 3♥, once", ("bo",)),
        ("Game", Tally(3, 3), "", ()),
    ]
    assert [(each.question.hand, each.row.concerning) for each in report.missed] == [
        ("hand 1", ("Cy", "Ann")),
        ("hand 0", ("Cy",)),
        ("hand 2", ("bo",)),
    ]


def test_only_first_attempts_count_however_often_a_file_is_sent():
    first = results("Ann", "P P 3H 4H")
    again = replace(first, answers=first.answers + results("Ann", "2H 2H 3H 4H", later=1).answers)
    assert [row.tally for row in class_report([again, first, first]).students] == [Tally(2, 4)]


def test_two_students_with_one_name_stay_apart():
    report = class_report([results("Student", "P P P P"), results("Student", "2H 2H 3H 4H")])
    assert [(row.name, row.tally.right) for row in report.students] == [
        ("Student", 0),
        ("Student (2)", 4),
    ]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2", "@SUM(A1)", '\t=HYPERLINK("x"), y'])
def test_a_name_that_looks_like_a_formula_stays_text(tmp_path, name):
    write_csv(class_report([results(name, "=2H 2H 3H 4H")]), tmp_path / "class.csv")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[1][:6] == ["student", "'" + name.strip(), "4", "3", "75", "'=2H"]
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t"))]


def test_partners_see_where_they_differ_from_each_other_and_from_the_notes():
    quiz = compare_partners(results("Ann", "3H 2H 3H P"), results("Bo", "3H 2H 4H 3H"))
    assert quiz.in_common == 4
    assert [(each.first.hand, each.verdict) for each in quiz.disagreements] == [
        ("hand 2", "Bo differs from the notes"),
        ("hand 3", "You differ, and neither follows the notes"),
        ("hand 0", "You agree with each other, but not with the notes"),
    ]
    with pytest.raises(InputError, match="no question in common"):
        compare_partners(results("Ann", "P P P P"), Results("Bo", "", "", ()))


def test_one_bad_file_does_not_spoil_the_class(tmp_path):
    write_results(results("Ann", "P P P P"), tmp_path / "ANN.RESULTS")
    text = (tmp_path / "ANN.RESULTS").read_text("utf-8")
    (tmp_path / "cut.results").write_text(text[:400])
    (tmp_path / "deep.results").write_text(text[:60] + '"a": ' + "[" * 99_999)
    (tmp_path / "new.results").write_text(text.replace('"version": 1', '"version": 2'))
    found, faults = read_many([tmp_path])
    assert [each.student for each in found] == ["Ann"]
    assert "cut.results is damaged at line 8" in faults[0]
    assert "deep.results is damaged" in faults[1]
    assert "newer version" in faults[2]


def test_mangled_results_raise_nothing_but_input_errors(tmp_path):
    path = tmp_path / "a.results"
    write_results(results("Ann", "P 2H P P"), path)
    original, rng, survivors = path.read_text("utf-8"), random.Random(3), 0
    for _ in range(200):
        content = json.loads(original)
        target = rng.choice([content, *content["answers"]])
        odd = [None, -1, 1e400, "", "\ud800", [], [[]], {}, True, "0001-01-01T00:00+05:00"]
        target[rng.choice(list(target))] = rng.choice(odd)
        path.write_text(json.dumps(content))
        with contextlib.suppress(InputError):
            write_csv(class_report([read_results(path)]), tmp_path / "class.csv")
            survivors += 1
    assert 20 < survivors < 180


@pytest.mark.parametrize(
    ("calls", "mistake"), [("P P P 4H", "Pass for 2♥ or 3♥, 3 times"), ("P P P P", "Pass, 4 times")]
)
def test_one_wrong_call_is_not_counted_against_a_single_right_one(calls, mistake):
    assert class_report([results("Cy", calls)]).students[0].mistake == mistake


def test_a_close_call_is_written_so_that_a_reader_of_three_marks_counts_it_correct(tmp_path):
    sent = results("Ann", "2H 3H 3H 4H")
    first, second, *others = sent.answers
    sent = replace(sent, answers=(first, replace(second, mark=Mark.CLOSE), *others))
    write_results(sent, tmp_path / "ann.results")
    written = json.loads((tmp_path / "ann.results").read_text("utf-8"))["answers"]
    assert [(each["mark"], each["grade"]) for each in written[:2]] == [
        ("right", "right"),
        ("also", "close"),
    ]
    assert read_results(tmp_path / "ann.results").answers[1].mark is Mark.CLOSE
    assert class_report([sent]).students[0].score == "4 of 4 (1 close)"
