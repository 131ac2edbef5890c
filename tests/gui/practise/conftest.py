import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

from tests.tables import SYSTEM
from trainer.bridge import Call
from trainer.drills.sets import Problem
from trainer.gui.services import Services
from trainer.gui.widgets.text import Text
from trainer.judgement import solver
from trainer.table.sessions import Session


class Student:
    """Uses the window as a person does: with the mouse, the keys and their eyes."""

    def __init__(self, qtbot, window, settle, system):
        self.qtbot, self.window, self.settle, self.system = qtbot, window, settle, system
        self.services = window.services

    @property
    def screen(self):
        return self.window.practise

    @property
    def view(self):
        return self.screen.board

    def sit(self, *boards, **session):
        problems = [each if isinstance(each, Problem) else Problem(each) for each in boards]
        self.services.practise(Session("Lesson", problems, self.system.name, **session))
        self.settle()

    def call(self, text):
        self._click(self.view.felt.bidding.box.buttons[Call.parse(text)])

    def press(self, text):
        buttons = self.window.findChildren(QAbstractButton)
        [found] = [each for each in buttons if each.isVisible() and each.text() == text]
        assert found.isEnabled()
        self._click(found)

    def type(self, keys, modifier=Qt.NoModifier):
        for key in keys:
            focus = QApplication.focusWidget()
            self.qtbot.keyClick(focus, Qt.Key_Return if key == "\n" else key, modifier)
            self.settle()

    def click_call(self, index, grid=None):
        grid = grid or self.view.felt.bidding.auction
        self.qtbot.mouseClick(grid, Qt.LeftButton, pos=grid.place_of(index).center().toPoint())
        self.settle()

    @property
    def dialog(self):
        [found] = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return found

    @property
    def auction(self):
        felt = self.view.felt
        return str((felt.review.own if felt.review.isVisible() else felt.bidding.auction).auction)

    @property
    def sees(self):
        """All the words on the screen."""
        return "\n".join(each.plain for each in self.window.findChildren(Text) if each.isVisible())

    @property
    def hand(self):
        return self.view.felt.bidding.fan.hand

    @property
    def answers(self):
        stored = self.services.store.answers(self.services.student)
        return sorted((each.given, each.expected, str(each.mark)) for each in stored)

    def _click(self, widget):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.LeftButton)
        self.settle()


@pytest.fixture
def student(qtbot, window, settle, written, monkeypatch):
    # The same solver, without starting a process for each test.
    monkeypatch.setattr(Services, "double_dummy", solver)
    return Student(qtbot, window, settle, written(SYSTEM))
