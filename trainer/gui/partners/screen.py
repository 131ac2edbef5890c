"""The Partners screen."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.gui import dialogs
from trainer.gui.partners.lobby import Lobby
from trainer.gui.partners.playing import MatchPage
from trainer.gui.partners.starting import SitDownDialog, StartPage
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.actions import action, separator
from trainer.gui.widgets.layout import MARGIN, column
from trainer.partners.finding import invitation_at, known_matches, match_for
from trainer.partners.folders import Stamp, is_match_file, stamp
from trainer.partners.match import Match, Standing
from trainer.partners.sheets import Sheet
from trainer.support.file_types import MATCH, file_filter

WATCH_MILLISECONDS = 100
"""The folders are asked, since not every service or network drive announces its changes."""
_RETRY_SECONDS = 5


class PartnersScreen(Screen):
    help_page = "partners.md"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._stamps: dict[Path, Stamp] = {}
        self._known: set[str] | None = None
        self._looked = time.monotonic()
        start = action(self, "&Start a match…", self.start)
        open_file = action(self, "&Open partner's file…", self._choose_file)
        self._leave = action(self, "All &matches", self.show_lobby, "Alt+Left")
        self.lobby, self.page = Lobby(start, open_file), MatchPage(services, self._leave, open_file)
        self.starting: StartPage | None = None
        page = self.page
        self._for_a_match = [
            page.onward,
            page.sum_up,
            page.send,
            page.card,
            page.adopt,
            self._leave,
        ]
        self._actions = [start, open_file, separator(self), *self._for_a_match]
        self._stack = QStackedWidget()
        self._stack.addWidget(self.lobby)
        self._stack.addWidget(self.page)
        self.setLayout(column(self._stack, margin=MARGIN))
        self._watch = QTimer(self, interval=WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._look)
        self.lobby.chosen.connect(self.open_match)
        self.lobby.unwanted.connect(self._put_away)
        self.page.started.connect(self._show_match)
        self._bring(self.lobby)

    def menu_actions(self) -> list[QAction]:
        return self._actions

    def refresh(self) -> None:
        self._list_matches()
        if self._is_in_a_match:
            self.page.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._watch.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch.stop()

    def can_close(self) -> bool:
        self.page.finish()
        return True

    def wants(self, path: Path) -> bool:
        return is_match_file(path)

    def open_file(self, path: Path) -> None:
        """A file of partner's, or a folder with one in it."""

        folder = path if path.is_dir() else path.parent

        def find() -> tuple[Sheet, Match | None]:
            sheet = invitation_at(path)
            match = match_for(sheet)
            return sheet, match and match.found_in(folder)

        def take(found: tuple[Sheet, Match | None]) -> None:
            sheet, match = found

            def sit(match: Match) -> None:
                self._open(lambda: match.receive(sheet))

            if match:
                sit(match)
            else:
                SitDownDialog(self, self.services, sheet, folder, sit).open()

        self.services.tasks.run(lambda _: find(), take)

    def open_match(self, match: Match) -> None:
        self._open(match.refresh)

    def start(self) -> None:
        if self.starting is not None:
            self._stack.removeWidget(self.starting)
            self.starting.deleteLater()
        self.starting = StartPage(self.services)
        self.starting.started.connect(self._show_match)
        self.starting.left.connect(self.show_lobby)
        self._stack.addWidget(self.starting)
        self._bring(self.starting)
        self.starting.name.setFocus()

    def show_lobby(self) -> None:
        self._bring(self.lobby)
        self.lobby.table.setFocus()
        self.refresh()

    @property
    def _is_in_a_match(self) -> bool:
        return self._stack.currentWidget() is self.page

    def _bring(self, page: QWidget) -> None:
        if page is not self.page:
            self.page.leave()
        self._stack.setCurrentWidget(page)
        for each in self._for_a_match:
            each.setEnabled(page is self.page)

    def _open(self, work: Callable[[], Standing]) -> None:
        self.services.tasks.run(lambda _: work(), self._show_match, "Opening the match…")

    def _show_match(self, standing: Standing) -> None:
        self._stamps.setdefault(standing.match.folder, {})
        self._known = self._known and self._known | {standing.match.id}
        self._bring(self.page)
        self.page.open(standing)

    def _choose_file(self) -> None:
        settings, kinds = self.services.settings, file_filter("Matches", MATCH)
        if path := dialogs.file_to_open(self, settings, "Open partner's file", kinds):
            self.open_file(path)

    def _put_away(self, match: Match) -> None:
        def done(_: Standing) -> None:
            self.services.say("The match is put away. To have it back, open one of its files.")
            self.refresh()

        self.services.tasks.run(lambda _: match.put_away(), done)

    def _take_list(self, standings: list[Standing]) -> None:
        for each in standings:
            terms = each.sheet.terms
            self._stamps.setdefault(each.match.folder, {})
            if self._known and terms.id not in self._known and terms.host == each.sheet.partner:
                self.services.say(f"{terms.host} has started a new match: see Matches.")
        self._known = {each.match.id for each in standings}
        self.lobby.show_matches(standings)

    def _look(self) -> None:
        """A file that could not be read or written is tried again, even if nothing has changed."""
        link = self.page.link if self._is_in_a_match else None
        is_due = time.monotonic() > self._looked + _RETRY_SECONDS
        for folder in [link.match.folder] if link else list(self._stamps):
            before, now = self._stamps[folder], stamp(folder)
            self._stamps[folder] = now
            if link and (now != before or (is_due and link.standing.notices)):
                self._looked = time.monotonic()
                link.refresh()
            if now.keys() != before.keys() if link else now != before:
                self._list_matches()

    def _list_matches(self) -> None:
        self.services.tasks.run(lambda _: known_matches(), self._take_list, lane="matches")
