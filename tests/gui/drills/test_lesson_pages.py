import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.drills.lessons import PROBLEM, SYSTEM
from tests.tables import INVITATION
from trainer.bridge import parse_calls
from trainer.drills.sets import DrillSet, Problem
from trainer.gui.drills.page_writer import PageWriter


@pytest.fixture
def writer(teacher, written):
    problems = (PROBLEM, Problem(INVITATION, calls=parse_calls("1N P 2N"), key=2))
    teacher.services.store.create_set(DrillSet("Raises", written(SYSTEM).name, problems))
    teacher.visit("drills")
    teacher.press("Lesson page…")
    return teacher.window.findChild(PageWriter)


def write(teacher, writer, text):
    writer.text.setPlainText(text)
    writer.pause.timeout.emit()
    teacher.settle()


def test_a_page_goes_from_the_teacher_to_the_students_table(teacher, writer, computer, tmp_path):
    write(teacher, writer, "<b>Partner has {hcp: 1N}.")
    writer.add_outline()
    teacher.settle()
    assert writer.text.toPlainText().endswith("\n\n@table 1N P\n2N\n3N")
    teacher.qtbot.keyClick(writer, Qt.Key_Escape)
    teacher.settle()
    teacher.will_choose(file := tmp_path / "raises.drill")
    teacher.press("Share…")
    assert json.loads(file.read_text(encoding="utf-8"))["version"] == 1

    student = computer("student")
    student.visit("drills").open_file(file)
    student.settle()
    student.press("Read the lesson")
    assert "<b>Partner has 15" in student.sees
    assert "Game raise" in student.sees
    student.press("Try the boards")
    assert student.window.at_hand.isVisible()
    assert student.window.at_hand.view.page.title == "Raises"
    student.visit("drills")
    student.press("Start as an exam")
    assert not student.window.at_hand.isVisible()
    assert student.warnings == teacher.warnings == []


def test_faults_are_named_and_a_page_that_cannot_be_read_spares_the_boards(teacher, writer):
    write(teacher, writer, "Hello.\n\n@hand 1N P | K43.AQ2.K54.7652 | 2N")
    assert "Line 3: Club teaching calls 3NT here, not 2NT." in writer.faults.plain
    write(teacher, writer, "Hello.\n\n@tabel")
    assert "will not see the page:\nLine 3" in writer.faults.plain
    writer.accept()
    teacher.settle()
    assert "The lesson page is left out. Line 3" in teacher.sees
    teacher.press("Start")
    assert teacher.window.front is teacher.window.practise


def test_a_page_that_cannot_be_saved_stays_open(teacher, writer):
    store = teacher.services.store
    drill = store.load_set("Raises")
    store.update_set(drill, replace(drill, page="Another window's."))
    write(teacher, writer, "Mine.")
    writer.accept()
    assert writer.isVisible()
    assert "not saved. 'Raises' was changed elsewhere" in writer.faults.plain
