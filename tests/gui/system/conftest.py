import pytest
from PySide6.QtWidgets import QDialog


@pytest.fixture
def first_screen():
    return "system"


@pytest.fixture
def screen(window):
    return window.screens["system"]


@pytest.fixture
def dialog(qtbot, window):
    """A function that waits for a dialog of some class to be open, and returns it."""

    def find(kind):
        def opened():
            return [
                d for d in window.findChildren(QDialog) if isinstance(d, kind) and d.isVisible()
            ]

        qtbot.waitUntil(lambda: bool(opened()))
        return opened()[0]

    return find


@pytest.fixture
def own(screen, settle, tmp_path):
    """A function that saves a system's text and opens it on the screen."""

    def open_text(text):
        path = tmp_path / "ours.bid"
        path.write_text(text, "utf-8")
        screen.open_file(path)
        settle()
        return path

    return open_text
