from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.drills.lessons import PROBLEM
from tests.drills.test_duplicate import TIMID
from trainer.bridge import Seat
from trainer.drills.sets import DrillSet
from trainer.formats.boards import read_boards
from trainer.gui.drills.room import Room


@pytest.fixture
def page(teacher, written):
    problems = tuple(replace(PROBLEM, id=str(number)) for number in range(4))
    teacher.services.store.create_set(DrillSet("<b>Raises", written(TIMID).name, problems))
    drills = teacher.visit("drills")
    teacher.press("Take to class")
    return drills.to_class


def test_from_nothing_to_the_class_folder(teacher, tmp_path, monkeypatch):
    drills = teacher.visit("drills")
    teacher.press("New set…")
    [raise_] = drills.builder.definitions.tree.findItems("Game raise", Qt.MatchRecursive)
    raise_.setCheckState(0, Qt.Checked)
    teacher.fill(drills.builder.name, "Raises")
    drills.builder.count.setValue(2)
    teacher.press("Deal the boards")
    teacher.press("Take to class")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    teacher.press("Save all in a folder…")
    suffixes = sorted(path.suffix[1:] for path in (tmp_path / "Raises").iterdir())
    assert " ".join(suffixes) == "bri dlm dup lin pbn pdf pdf pdf pdf txt"
    (tmp_path / "Raises/Raises.dup").write_text("mine")
    teacher.will_say(False)
    teacher.press("Save all in a folder…")
    assert (tmp_path / "Raises/Raises.dup").read_text() == "mine"
    assert teacher.warnings == []


def test_a_redeal_is_offered_and_the_boards_are_the_same_next_time(teacher, page, tmp_path):
    assert "East's 3NT becomes 2NT" in teacher.sees
    teacher.press("Redeal the changed boards")
    assert "Dealt again: board 4." in teacher.sees
    teacher.will_choose(tmp_path / "club")
    teacher.press("Machine file…")
    teacher.press("Done")
    teacher.press("Take to class")
    again = teacher.window.screens["drills"].to_class
    again.boards.setCurrentItem(again.boards.topLevelItem(3))
    teacher.press("Copy BBO link")
    [linked] = read_boards(QApplication.clipboard().text()).records
    assert linked.board == read_boards(tmp_path / "club.dup").records[3].board


def test_a_paper_is_previewed_and_printed(teacher, page, tmp_path, monkeypatch):
    def choose_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return True

    page.preview.papers.setCurrentIndex(3)
    teacher.pick(page.preview.sizes, "Letter")
    assert "Page 1 of 4" in teacher.sees
    assert page.preview.sheet.picture.size().toTuple() == (2 * 612, 2 * 792)
    monkeypatch.setattr(QPrintDialog, "exec", choose_a_file)
    teacher.press("Print…")
    assert (tmp_path / "printed.pdf").read_bytes().count(b"/MediaBox") == 4


def test_the_room_is_worked_from_the_keyboard(teacher, page, qtbot):
    def face_up():
        return [seat for seat, each in room.diagram.hands.items() if each.hand]

    teacher.press("Show to the room")
    room = page.findChild(Room)
    assert (room.isFullScreen(), face_up(), len(room.grid.auction)) == (True, [Seat.SOUTH], 0)
    qtbot.keyClicks(room, " n")
    assert (face_up(), str(room.grid.auction)) == ([Seat.NORTH, Seat.SOUTH], "1N")
    qtbot.keyClicks(room, "a ")
    assert (room.heading.plain[:7], face_up()) == ("Board 2", [Seat.WEST])
    qtbot.keyClick(room, Qt.Key_Escape)
    assert not room.isVisible()
