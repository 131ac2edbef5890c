"""Work that the database refuses is kept, and the user is told."""

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication

from tests.drills.disks import full_disk
from tests.drills.lessons import PROBLEM, answer
from trainer.drills.classes import intake
from trainer.drills.editing import Editor, with_note
from trainer.drills.results import Results, write_results
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.gui.drills import classroom
from trainer.gui.practise import recorder


@pytest.fixture
def page(teacher):
    services = teacher.services
    services.store.create_set(DrillSet("Raises", services.system_name, (PROBLEM,), "silent"))
    drills = teacher.visit("drills")
    teacher.press("Edit boards")
    return drills.set_editor


def notes(user):
    store = user.services.store
    return {e.name: store.load_set(e.name).problems[0].remark(2).note for e in store.list_sets()}


def write_elsewhere(user):
    with Store(user.services.db_path) as store:
        Editor(store.load_set("Raises"), store.update_set).put(
            "", 0, with_note(PROBLEM, 2, "Theirs")
        )


def test_a_note_outlasts_a_full_disk(teacher, page):
    with full_disk():
        teacher.fill(page.board.note, "Count")
        teacher.press("Done")
        assert "are not saved" in teacher.sees
        assert "disk is full" in teacher.sees
        assert not teacher.window.close()
    assert (page.board.note.text(), notes(teacher)) == ("Count", {"Raises": ""})
    page.unsaved.retry_button.click()
    assert (page.unsaved.isVisible(), notes(teacher)) == (False, {"Raises": "Count"})


def test_a_full_disk_does_not_keep_the_window_open_for_ever(teacher, page):
    with full_disk():
        teacher.fill(page.board.note, "Count")
        assert [teacher.window.close(), teacher.window.close()] == [False, True]
    assert "Close the window again" in teacher.warnings[0]


@pytest.mark.parametrize(
    ("choice", "shown", "kept"),
    [
        ("Save as a new set", "Mine", {"Raises": "Theirs", "Raises (2)": "Mine"}),
        ("Discard my changes", "Theirs", {"Raises": "Theirs"}),
    ],
)
def test_two_windows_that_edit_one_board(teacher, page, choice, shown, kept):
    write_elsewhere(teacher)
    teacher.fill(page.board.note, "Mine")
    teacher.press("Done")
    assert "changed elsewhere" in teacher.sees
    teacher.press(choice)
    assert page.board.note.text() == shown
    teacher.press("Done")
    assert notes(teacher) == kept


def test_the_teacher_is_told_where_a_later_note_has_gone(teacher, page):
    teacher.fill(page.board.note, "Ten is enough")
    page.board.select(0)
    teacher.pick(page.board.answer, "Pass")
    assert "Ten is enough" in page.board.commentary.toPlainText()
    assert "now in the commentary" in teacher.sees


def test_an_answer_is_tried_again_without_waiting_for_another(teacher, qtbot, monkeypatch):
    monkeypatch.setattr(recorder, "RETRY_MILLISECONDS", 1)
    store, given = teacher.services.store, answer()
    with full_disk():
        teacher.services.recorder.record(given)
        qtbot.waitUntil(lambda: bool(teacher.warnings))
    qtbot.waitUntil(lambda: store.answers("Ann") == [given])
    assert len(teacher.warnings) == 1


@pytest.mark.parametrize("has_room", [True, False])
def test_answers_outlast_closing_the_window_on_a_full_disk(teacher, has_room):
    path, given = teacher.services.store.path, answer()
    with full_disk(room_for_a_small_file=has_room):
        teacher.services.recorder.record(given)
        teacher.settle()
        assert teacher.window.close() is has_room
    if not has_room:
        assert "1 answer could not be saved" in teacher.warnings[-1]
        assert teacher.window.close()
    with Store(path) as store:
        assert store.answers("Ann") == [given]


def test_many_results_files_make_one_report(teacher, tmp_path, monkeypatch):
    drills, paths, made = teacher.visit("drills"), [], []
    for number in range(30):
        paths.append(tmp_path / f"{number}.results")
        write_results(Results(f"Student {number}", "set", "Raises", (answer(),)), paths[-1])

    def take(store, group, files, progress):
        made.append(len(files))
        return intake.take_files(store, group, files, progress)

    monkeypatch.setattr(classroom, "take_files", take)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    monkeypatch.setattr(type(QApplication.clipboard()), "mimeData", lambda _: data)
    teacher.window.paste()
    teacher.settle()
    assert (made, drills.classroom.view.students.topLevelItemCount()) == ([30], 30)
