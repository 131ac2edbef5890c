import re
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDropEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QMessageBox,
    QScrollArea,
    QWidget,
)

from trainer.bridge import Hand
from trainer.gui import theme
from trainer.gui.manual import Manual
from trainer.gui.messages import reporting_errors
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
from trainer.support.errors import InputError
from trainer.support.locations import DOCS
from trainer.support.log import log_path
from trainer.table.sessions import Session

LINK = (
    "https://www.bridgebase.com/tools/handviewer.html?d=s&s=sAKQJh432d432c432"
    "&w=s432hAKQJd765c765&n=s765h765dAKQJcT98&a=1sppp"
)


class Taker(Screen):
    taken = None
    is_saved = True

    def open_file(self, path):
        self.taken = path.name

    def show_source(self, path, line):
        self.taken = path.name, line

    def can_close(self):
        return self.is_saved


@pytest.fixture
def takers(monkeypatch):
    """Stands in for the other screens, before the window is made."""
    from trainer.gui.sidebar import build_screen

    def build(name, services):
        return build_screen(name, services) if name == "practise" else Taker(services)

    monkeypatch.setattr("trainer.gui.window.build_screen", build)


def messages(window):
    return [box.text() for box in window.findChildren(QMessageBox) if box.isVisible()]


def test_a_screen_is_built_on_its_first_visit_and_takes_over_the_keys(
    takers, window, qtbot, settle
):
    assert list(window.screens) == ["practise"]
    play = window.practise.board.play
    qtbot.keyClick(window, "3", Qt.ControlModifier)
    assert window.screens["progress"].isVisible()
    qtbot.keyClick(window, "n", Qt.ControlModifier)
    settle()
    assert window.practise.board.play is play


def test_dropped_files_go_to_their_screens_and_are_remembered(takers, window, tmp_path):
    data, paths = QMimeData(), [tmp_path / "ours.BID", tmp_path / "leçon 1.pbn"]
    for path in paths:
        path.touch()
    data.setUrls([QUrl.fromLocalFile(path) for path in (*paths, tmp_path / "gone.pbn")])
    window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    assert [window.screens[name].taken for name in ("system", "drills")] == [p.name for p in paths]
    assert window.services.settings.paths("recent files") == [p.resolve() for p in paths[::-1]]
    assert "gone.pbn: there is no such file" in messages(window)[0]


def test_a_definition_leads_to_its_line_and_unsaved_work_stops_a_close(takers, window):
    window.services.show_source("openings.bid", 12)
    assert window.screens["system"].taken == ("openings.bid", 12)
    window.screens["system"].is_saved = False
    assert not window.close()
    window.screens["system"].is_saved = True


def test_a_pasted_link_is_dealt_to_the_table(window, qtbot, settle):
    QApplication.clipboard().setText(LINK)
    qtbot.keyClick(window.practise, "v", Qt.ControlModifier)
    settle()
    assert window.practise.board.felt.bidding.fan.hand == Hand.parse("AKQJ.432.432.432")
    QApplication.clipboard().setText("a shopping list")
    window.paste()
    settle()
    assert "has no boards" in messages(window)[0]


def test_what_a_pasted_board_loses_is_said_at_the_table(tmp_path):
    deal = '[Deal "N:AKQJ.432.432.432 T98.AKQJ.765.765 765.T98.AKQJ.T98 432.765.T98.AKQJ"]\n'
    board = f'[Dealer "N"]\n[Vulnerable "None"]\n[Vulnerable "All"]\n{deal}\n'
    session = Session.of_pasted(board * 5, "natural", tmp_path / "t.db", lambda *_: None)
    lines = session.introduction.splitlines()
    assert "this one is ignored" in lines[0]
    assert lines[3].startswith("And 2 more.")


def test_the_window_and_its_look_are_remembered(window, qtbot):
    window.resize(800, 600)
    qtbot.keyClick(window, "=", Qt.ControlModifier)
    window.services.settings.set("theme", "dark")
    larger = QApplication.font().pointSizeF()
    window.close()
    theme.apply("light")
    assert QApplication.font().pointSizeF() < larger
    again = MainWindow(Services(window.services.db_path))
    qtbot.addWidget(again)
    assert again.height() == 600
    assert (QApplication.font().pointSizeF(), theme.current()) == (
        larger,
        theme.load("dark", False),
    )


@pytest.mark.parametrize("size", [100, 150])
def test_nothing_is_pushed_off_a_small_screen(window, settle, size):
    window.services.settings.set("type size", size)
    settle()
    QApplication.processEvents()
    assert window.size().toTuple() == (1280, 720)
    assert window.practise.minimumSizeHint().width() <= window.practise.width()
    assert window.practise.minimumSizeHint().height() <= window.practise.height()
    for area in window.findChildren(QScrollArea):
        assert not area.isVisible() or area.horizontalScrollBar().maximum() == 0


def test_every_button_has_a_name_for_a_screen_reader(window):
    buttons = [each for each in window.findChildren(QAbstractButton) if each.isVisible()]
    assert len(buttons) > 38
    assert all(each.text() or each.accessibleName() for each in buttons)


def test_an_unexpected_error_is_shown_once_and_logged(window):
    with reporting_errors(window):
        for error in (KeyError("<b>♠"), KeyError("<b>♠"), InputError("Mend line 3.")):
            sys.excepthook(type(error), error, None)
    fault, refusal = messages(window)
    assert str(log_path()) in fault
    assert refusal == "Mend line 3."
    log = log_path().read_text("utf-8")
    assert "KeyError: '<b>♠'" in log
    assert "Mend" not in log


def test_help_opens_the_guide_and_follows_its_links(window, qtbot):
    qtbot.keyClick(window, Qt.Key_F1)
    manual = window.findChild(Manual)
    assert "Bidding a board" in manual.page.toPlainText()
    manual.page.anchorClicked.emit(QUrl("language.md#limits"))
    assert manual.page.toPlainText().startswith("The system language")
    assert manual.page.verticalScrollBar().value() > 0


def test_help_opens_with_the_worked_paths_and_lists_every_page(window):
    help_menu = window.menuBar().actions()[-1].menu()
    for row, path in enumerate(help_menu.actions()[:3], 1):
        path.trigger()
        assert window.findChild(Manual).contents.currentRow() == row
    contents = window.findChild(Manual).contents
    items = [contents.item(row) for row in range(contents.count())]
    titles = [page.read_text("utf-8").partition("\n")[0][2:] for page in DOCS.rglob("*.md")]
    assert items[0].text() == "Start here"
    assert sorted(it.text() for it in items if it.flags() & Qt.ItemIsEnabled) == sorted(titles)


def test_help_finds_words_on_another_page(window, qtbot):
    window.show_help()
    manual = window.findChild(Manual)
    qtbot.keyClicks(manual.search, "reg busch\r")
    assert manual.contents.currentItem().text().startswith("Rulings")
    assert manual.page.textCursor().selectedText() == "Reg Busch"
    assert not manual.not_found.isVisible()
    qtbot.keyClicks(manual.search, "xyz\r")
    assert manual.not_found.isVisible()


def test_help_follows_links_between_folders(window):
    window.show_help()
    manual = window.findChild(Manual)
    manual.page.anchorClicked.emit(QUrl("systems/kaplan-sheinwold.md"))
    assert "Kaplan" in manual.contents.currentItem().text()
    manual.page.anchorClicked.emit(QUrl("../language.md"))
    assert manual.contents.currentItem().text() == "The system language"


def test_help_opens_at_the_screen_in_front(window, qtbot):
    window.go_to("rulings")
    qtbot.keyClick(window, Qt.Key_F1)
    assert window.findChild(Manual).page.toPlainText().startswith("Rulings")


def test_neither_an_arrow_key_nor_the_wheel_changes_the_system(window, qtbot, settle):
    picker = window.go_to("system").picker
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key_Down)
    turn = (QPoint(), QPoint(0, -120), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False)
    QApplication.sendEvent(picker, QWheelEvent(QPointF(), QPointF(), *turn))
    settle()
    assert window.services.system_name == picker.value == "natural"


def test_a_saved_page_can_be_opened_and_any_other_file_found(window, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    for name in ("handout.pdf", "lesson.drill"):
        window.services.wrote(tmp_path / name)
        assert window.status.open_button.isVisible()
        window.status.open_button.click()
    assert opened == [QUrl.fromLocalFile(each) for each in (tmp_path / "handout.pdf", tmp_path)]
    window.services.say("Something else")
    assert not window.status.open_button.isVisible()


def test_a_first_start_fills_a_small_screen_and_later_ones_keep_their_size(qtbot, services):
    first = MainWindow(services)
    qtbot.addWidget(first)
    assert first.screen().availableSize().width() < 1280 + 16
    first.present()
    assert first.isMaximized()
    first.showNormal()
    first.close()
    again = MainWindow(Services(services.db_path))
    qtbot.addWidget(again)
    again.present()
    assert not again.isMaximized()


def test_the_style_does_not_reach_the_parts_of_qts_own_dialogs(window):
    chooser = QFileDialog(window, options=QFileDialog.Option.DontUseNativeDialog)
    theirs = {each.objectName() for each in chooser.findChildren(QWidget)}
    assert "sidebar" in theirs
    assert not theirs & set(re.findall(r"\w#(\w+)", QApplication.instance().styleSheet()))


@pytest.mark.parametrize("name", ["drills", "progress", "system"])
def test_help_has_a_section_for_every_page(window, name):
    screen = window.go_to(name)
    headings = re.findall(r"^## (.+)", (DOCS / screen.help_page).read_text("utf-8"), re.MULTILINE)
    sections = {"", *(each.lower().replace(" ", "-") for each in headings)}
    for place in range(screen.tabs.count() if hasattr(screen, "tabs") else 0):
        screen.tabs.setCurrentIndex(place)
        assert screen.help_section() in sections
    window.show_help()
    assert window.findChild(Manual).page.verticalScrollBar().value() > 0
