import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.drills.lessons import SYSTEM
from tests.gui.practise.conftest import Student
from trainer.gui import dialogs
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
from trainer.judgement import solver


class User(Student):
    """Somebody at their own computer, who also answers file dialogs and questions."""

    def __init__(self, qtbot, window, monkeypatch):
        def settle():
            qtbot.waitUntil(lambda: window.services.tasks.is_idle, timeout=60_000)

        super().__init__(qtbot, window, settle, None)
        self._monkeypatch = monkeypatch
        self.warnings = []
        self.services.warned.connect(self.warnings.append)
        settle()

    def visit(self, name):
        self.window.activateWindow()
        self._click(self.window.sidebar.buttons[name])
        return self.window.screens[name]

    def fill(self, field, text):
        field.setFocus()
        field.clear()
        self.qtbot.keyClicks(field, text)

    def pick(self, picker, text):
        picker.setCurrentIndex(picker.findText(text, Qt.MatchStartsWith))
        picker.activated.emit(picker.currentIndex())
        self.settle()

    def will_choose(self, *paths):
        names = list(map(str, paths))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        for question in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, question, lambda *_: (names[0], ""))

    def will_say(self, answer):
        self._monkeypatch.setattr(dialogs, "ask_name", lambda *_: answer)
        self._monkeypatch.setattr(dialogs, "confirm", lambda *_: bool(answer))

    def choose_from_menu(self, screen, text):
        [found] = [each for each in screen.menu_actions() if each.text().replace("&", "") == text]
        found.trigger()
        self.settle()


@pytest.fixture
def computer(qtbot, tmp_path, monkeypatch):
    """Makes a user with a window, settings and a database of their own."""
    monkeypatch.setattr(Services, "double_dummy", solver)

    def make(name, system="natural"):
        monkeypatch.setenv("BIDTRAINER_HOME", str(tmp_path / name))
        services = Services(tmp_path / name / "trainer.db")
        services.settings.set("system", system)
        services.settings.set("theme", "light")
        window = MainWindow(services, "rulings")  # the quickest to build
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.show()
        return User(qtbot, window, monkeypatch)

    return make


@pytest.fixture
def teacher(computer, written):
    return computer("teacher", written(SYSTEM).name)
