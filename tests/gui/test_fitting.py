"""Every page and dialog at 1280 x 720, with the type changed to its largest after it was built."""

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QScrollArea,
    QTabBar,
    QTabWidget,
    QWidget,
)

from tests.drills.lessons import PROBLEM, SYSTEM
from trainer.bridge import Auction, Seat, Vulnerability
from trainer.drills.editing import asking
from trainer.drills.sets import DrillSet, Kind
from trainer.gui.sidebar import SCREENS
from trainer.gui.system.detail import Item
from trainer.gui.widgets.tables import shared_out

NAME = "Responding to one notrump: the second lesson for the Tuesday class"


def faults_in(top):
    """Only Qt's own idea of each control's size is used, so that any font will do."""
    for each in filter(QWidget.isVisible, top.findChildren(QWidget)):
        if each.window() is not top:
            continue
        name = f"{type(each).__name__} {getattr(each, 'plain', each.property('text'))!r}"
        if isinstance(each, QScrollArea) and each.widget().width() > each.viewport().width():
            yield f"{type(each.widget()).__name__} in {type(each.parent()).__name__} is too wide"
        if isinstance(each, QTabBar) and each.font() != QApplication.font():
            yield f"the tab {each.tabText(0)!r} has not followed the type"
        if not isinstance(each, QAbstractButton | QLabel | QComboBox | QLineEdit):
            continue
        least = each.minimumSizeHint()
        height = each.heightForWidth(each.width()) if each.hasHeightForWidth() else least.height()
        if not each.parentWidget().rect().contains(each.geometry()):
            yield f"{name} sticks out"
        elif each.parentWidget().layout() and (
            each.width() < least.width() or each.height() < height
        ):
            yield f"{name} is squeezed"


@pytest.fixture
def look(window, settle):
    def faults(top=window):
        for _ in range(4):  # a layout takes a few turns of the loop to come to rest
            settle()
            QApplication.processEvents()
        assert window.size().toTuple() == (1280, 720)
        assert top.width() <= 1280
        assert top.height() <= 720
        return list(faults_in(top))

    return faults


def test_every_page_fits(window, services, written, look):
    system = written(SYSTEM).name
    services.settings.set("system", system)
    drill = services.store.create_set(DrillSet(NAME, system, (PROBLEM,), introduction=NAME * 5))
    for name in SCREENS:
        window.go_to(name)
    services.settings.set("type size", 200)

    def every_tab():
        assert look() == []
        for tabs in filter(QWidget.isVisible, window.front.findChildren(QTabWidget)):
            for place in range(tabs.count()):
                tabs.setCurrentIndex(place)
                assert look() == [], tabs.tabText(place)

    for name in SCREENS:
        window.go_to(name)
        every_tab()
    drills = window.go_to("drills")
    drills.new_set()
    every_tab()
    drills.edit(drill)
    every_tab()
    drills.start(DrillSet(NAME, system, (asking(PROBLEM, Kind.READ, 0),)), False)
    every_tab()
    drills.reading.go_on()
    every_tab()


def test_a_finding_with_its_deal_and_auctions_fits(window, services, look):
    services.settings.set("type size", 200)
    screen, deal, auction = window.go_to("system"), PROBLEM.board.deal, Auction.parse("1N P P P")
    situation = auction.first(0), Vulnerability.BOTH, deal[Seat.NORTH], None, deal
    item = Item(("+1",), NAME, NAME, *situation, tables={"Here": auction, "There": auction})
    screen.tabs.setCurrentWidget(screen.matches)
    screen.matches.show_items([item], "", ("", ""))
    assert look() == []
    assert screen.matches.detail.grids[1].isVisible()
    areas = filter(QWidget.isVisible, screen.matches.findChildren(QScrollArea))
    scrolled = [each.widget() for each in areas if each.verticalScrollBar().maximum()]
    assert scrolled == [screen.matches.detail]


def test_every_dialog_fits_and_starts_in_its_first_field(window, services, written, look):
    services.settings.set("system", written('system "Ours" extends natural').name)
    services.settings.set("type size", 200)
    system = window.go_to("system")
    for open_it, first in (
        (window.practise.choose_table, "seat"),
        (window.practise.board.add_to_set, "name"),
        (window.practise.choose_set, ""),
        (system.make_our_own, "title"),
        (lambda: system.editing.change("open.1S"), "name"),  # a dozen ranges
        (system.quiz.meanings_button.click, ""),
        (window.show_help, ""),
    ):
        open_it()
        look()
        (dialog,) = filter(QWidget.isVisible, window.findChildren(QDialog))
        assert look(dialog) == []
        assert not first or dialog.focusWidget() is getattr(dialog, first)
        dialog.reject()


def test_a_long_message_leaves_its_buttons_on_the_screen(window, services):
    services.settings.set("type size", 200)
    text = "Skipped line 44: the deal has two aces of spades.\n" * 30
    services.warn(text)
    box = window.findChild(QMessageBox)
    assert box.height() < window.screen().availableSize().height()
    assert box.detailedText() == text


@pytest.mark.parametrize(
    ("room", "widths"),
    [(700, [50, 100, 550]), (400, [50, 100, 250]), (210, [50, 80, 80]), (100, [50, 60, 60])],
)
def test_the_widest_column_gives_way_first(room, widths):
    assert shared_out(room, [50, 100, 500], elastic=(1, 2), least=60) == widths
