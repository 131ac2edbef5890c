"""The main window: a sidebar, the screen in front, and the habits of a desktop program."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox, QStackedWidget

from trainer import PRODUCT, __version__
from trainer.gui import dialogs, theme
from trainer.gui.menus import add_menus
from trainer.gui.messages import show_message
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.sidebar import Sidebar, build_screen
from trainer.gui.status import StatusBar
from trainer.gui.widgets.layout import holding, row
from trainer.language.sources import MAIN_FILE
from trainer.support.errors import InputError
from trainer.support.file_types import BML, MATCH, OUR_OWN, RESULTS, SHARED, SYSTEM, file_filter
from trainer.support.locations import user_folder
from trainer.table.sessions import Session, Topic
from trainer.table.welcome import Knowledge, Question

if TYPE_CHECKING:  # these are slow to import
    from trainer.course.page import Page
    from trainer.gui.course.at_hand import PageAtHand
    from trainer.gui.course.screen import CourseScreen
    from trainer.gui.drills.screen import DrillsScreen
    from trainer.gui.partners.screen import PartnersScreen
    from trainer.gui.practise.screen import PractiseScreen
    from trainer.gui.today.screen import TodayScreen
    from trainer.gui.today.welcome import Welcome
    from trainer.partners.match import Match

USUAL_SIZE = QSize(1280, 760)
FRAME = QSize(16, 48)
"""Room for the title bar and borders, whose size is not known until the window is shown."""
LINES_FOR_COMFORT = 34
"""A window that is fewer lines high than this is cramped."""


class MainWindow(QMainWindow):
    def __init__(self, services: Services, first_screen: str = "practise") -> None:
        super().__init__()
        self.services = services
        self.screens: dict[str, Screen] = {}
        self.at_hand: PageAtHand | None = None
        self.welcome: Welcome | None = None
        self.sidebar = Sidebar()
        self.resize((self.screen().availableSize() - FRAME).boundedTo(USUAL_SIZE))
        remembered = services.settings.get("window", "").encode("ascii", "ignore")
        self._is_placed = self.restoreGeometry(QByteArray.fromBase64(remembered))
        self._apply_look()
        self._stack = QStackedWidget()
        self._row = row(self.sidebar, self._stack, gap=0)
        self._row.setStretch(1, 1)
        self.setCentralWidget(holding(self._row))
        self.status = StatusBar(services)
        self.setStatusBar(self.status)
        self._screen_menu = add_menus(self.menuBar(), self, services.settings)
        self.setWindowIcon(theme.icon("bidtrainer"))
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 520)  # past this, screens scroll; large type never forces more
        self._listen()
        self.go_to(first_screen)

    def ask(self, question: Question) -> None:
        """Lay the questions of a first start over the table."""
        from trainer.gui.today.welcome import Welcome

        self.welcome = Welcome(self.practise, self.services, question)
        self.welcome.answered.connect(self._take_knowledge)

    def present(self) -> None:
        """Show it. The first time, it fills a small screen, or its foot would be cut off."""
        if self._is_placed or self.size() == USUAL_SIZE:
            self.show()
        else:
            self.showMaximized()

    def _listen(self) -> None:
        self.sidebar.chosen.connect(self.go_to)
        self.sidebar.help_wanted.connect(self.show_help)
        self.services.screen_requested.connect(self.go_to)
        self.services.practice_requested.connect(self._practise)
        self.services.source_requested.connect(self._show_source)
        self.services.lesson_requested.connect(self._open_lesson)
        self.services.match_requested.connect(self._open_match)
        self.services.set_requested.connect(self._open_set)
        self.services.warned.connect(self._warn)
        self.services.settings.changed.connect(self._apply_look)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_look)

    @property
    def practise(self) -> PractiseScreen:
        return cast("PractiseScreen", self._built("practise"))

    @property
    def front(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def _built(self, name: str) -> Screen:
        if name not in self.screens:
            self.screens[name] = build_screen(name, self.services)
            self._stack.addWidget(self.screens[name])
            if name == "practise":
                self.practise.page_changed.connect(self._keep_at_hand)
        return self.screens[name]

    def go_to(self, name: str) -> Screen:
        """Bring a screen to the front, building it if this is the first visit."""
        screen = self._built(name)
        if self.welcome is not None and self.welcome.isVisible():
            self.welcome.put_away()
        # Qt would give the keyboard to the first list, where an arrow key changes the system.
        focused = screen.focusWidget()
        self._stack.setCurrentWidget(screen)
        self._arrange_page()
        (focused if focused is not None and focused.isVisible() else screen).setFocus()
        self.sidebar.buttons[name].setChecked(True)
        self.setWindowTitle(f"{name.title()} – {PRODUCT}")
        for item in self._screen_menu.actions():
            self._screen_menu.removeAction(item)
        self._screen_menu.setTitle(f"&{name.title()}")
        self._screen_menu.addActions(screen.menu_actions())
        self._screen_menu.menuAction().setVisible(not self._screen_menu.isEmpty())
        screen.refresh()
        return screen

    def choose_file(self) -> None:
        kinds = file_filter("Bridge files", *OUR_OWN, *SHARED)
        if path := dialogs.file_to_open(self, self.services.settings, "Open", kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """Hand the file to the screen that knows its kind."""
        try:
            if not path.exists():
                raise InputError(f"Cannot open {path}: there is no such file.")
            is_system = path.is_dir() or path.suffix.lower() in (SYSTEM, BML)
            if _is_a_match(path):
                self.go_to("partners")
            elif not self.front.wants(path):
                self.go_to("system" if is_system else "drills")
            self.front.open_file(path)
        except (InputError, OSError) as error:
            self._warn(str(error))
        else:
            self.services.settings.remember("recent files", path)

    def open_text(self, text: str) -> None:
        """Pasted boards are imported on the Drills screen; from anywhere else they are bid."""
        in_drills = self.front is self.screens.get("drills")
        try:
            self.go_to("drills" if in_drills else "practise").open_text(text)
        except InputError as error:
            self._warn(str(error))

    def paste(self) -> None:
        self._open_data(QApplication.clipboard().mimeData())

    def show_help(self, page: str = "", section: str = "") -> None:
        """By default, the page about the screen in front."""
        from trainer.gui.manual import Manual

        if not page:
            page, section = self.front.help_page, self.front.help_section()
        (self.findChild(Manual) or Manual(self)).show_page(page, section)

    def show_about(self) -> None:
        text = (
            f"{PRODUCT} {__version__}\n\nOne written system bids, explains, grades and deals.\n\n"
            "Double-dummy results come from the DDS solver, through endplay. The window uses Qt "
            f"and PySide6, under the LGPL.\n\nYour data is in {user_folder()}"
        )
        show_message(self, text, icon=QMessageBox.Icon.Information)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._open_data(event.mimeData())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._apply_look()

    def closeEvent(self, event: QCloseEvent) -> None:
        screens = self.screens.values()
        if not all(each.can_close() for each in screens) or not self.services.recorder.may_close():
            event.ignore()
            return
        self.services.settings.set("window", bytes(self.saveGeometry().toBase64().data()).decode())
        self.services.close()

    def _open_data(self, data: QMimeData | None) -> None:
        links = data.urls() if data else []
        files = [Path(link.toLocalFile()) for link in links if link.isLocalFile()]
        results = [path for path in files if path.suffix.lower() == RESULTS]
        together = set(results) if len(results) > 1 else set()
        for path in files:
            if path not in together:
                self.open_file(path)
        if together:  # one at a time, the report would be made again for each
            try:
                self.go_to("drills").open_results(results)
            except InputError as error:
                self._warn(str(error))
        if not files:
            self.open_text(links[0].toString() if links else data.text() if data else "")

    def _practise(self, request: Session | Topic) -> None:
        origin = next(name for name, screen in self.screens.items() if screen is self.front)
        self.go_to("practise")
        self.practise.begin(request, origin)

    def _take_knowledge(self, knowledge: Knowledge) -> None:
        cast("TodayScreen", self._built("today")).take_knowledge(knowledge)
        if knowledge is not Knowledge.CLUB:
            self.go_to("today")

    def _open_lesson(self, identity: str) -> None:
        is_days_work = self.front is self.screens.get("today")
        course = cast("CourseScreen", self.go_to("course"))
        course.is_days_work = is_days_work
        course.open_lesson(identity)

    def _open_match(self, match: Match) -> None:
        cast("PartnersScreen", self.go_to("partners")).open_match(match)

    def _open_set(self, name: str) -> None:
        cast("DrillsScreen", self.go_to("drills")).go_home(name)

    def _keep_at_hand(self, page: Page | None, starts_open: bool) -> None:
        if self.at_hand is None and page is not None:
            from trainer.gui.course.at_hand import PageAtHand

            self.at_hand = PageAtHand(self.practise)
            self._row.addWidget(self.at_hand, 1)
            self.at_hand.toggled.connect(self._arrange_page)
        if self.at_hand is not None:
            self.at_hand.offer(page, starts_open=starts_open)
            self._arrange_page()

    def _arrange_page(self) -> None:
        if self.at_hand is not None:
            is_wanted = self.front is self.practise and self.at_hand.view.page is not None
            self.at_hand.setVisible(is_wanted)
            self._stack.setVisible(self.at_hand.arrange() or not is_wanted)

    def _show_source(self, path: Path, line: int) -> None:
        self.go_to("system").show_source(path, line)

    def _warn(self, text: str) -> None:
        show_message(self, text)

    def _apply_look(self) -> None:
        settings = self.services.settings
        size = settings.get("type size", 100)
        theme.apply(
            settings.get("theme", "desktop"),
            settings.get("four colours", False),
            size,
            cramped=self.height() * 100 < LINES_FOR_COMFORT * theme.NORMAL_PIXELS * size,
        )
        line = QFontMetrics(QApplication.font()).height()
        bars = 2 * line + 24  # the menus and the foot
        self.sidebar.fit(self.size() - QSize(0, bars), line)
        self._arrange_page()


def _is_a_match(path: Path) -> bool:
    """A file from partner, or a folder that holds one and is not a system."""
    if path.is_dir():
        return any(path.glob(f"*{MATCH}")) and not (path / MAIN_FILE).exists()
    return path.suffix.lower() == MATCH
