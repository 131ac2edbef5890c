"""The System screen: the partnership's workbench."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from trainer.agreements.survey.written import base_of
from trainer.bidding import Position
from trainer.bridge import Hand
from trainer.drills.results import Results
from trainer.gui import dialogs
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.system import exchange
from trainer.gui.system.browser import BrowsePage
from trainer.gui.system.card_dialog import open_card_dialog
from trainer.gui.system.checking import CheckPage
from trainer.gui.system.comparing import ComparePage
from trainer.gui.system.conventions import ConventionsPage
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.editing import EditPage
from trainer.gui.system.forms import MakeOurOwnDialog
from trainer.gui.system.matches import MatchPage
from trainer.gui.system.quiz import QuizPage
from trainer.gui.system.reviewing import ReviewPage
from trainer.gui.widgets.actions import action, button_for, separator
from trainer.gui.widgets.layout import MARGIN, Flow, button, column
from trainer.gui.widgets.parts import tabs, toolbar
from trainer.gui.widgets.pickers import SystemPicker
from trainer.gui.widgets.text import Text, set_tone
from trainer.language import System
from trainer.language.sources import main_file
from trainer.support.file_types import BML, WITH_AUCTIONS, file_filter

_NOTICES_IN_VIEW = 3


class SystemScreen(Screen):
    help_page = "workbench.md"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.current = current = CurrentSystem(services)
        self.browser, self.editing = BrowsePage(current), EditPage(current)
        self.checking, self.comparing = CheckPage(current), ComparePage(current)
        self.reviewing, self.matches, self.quiz = (
            ReviewPage(current),
            MatchPage(current),
            QuizPage(current),
        )
        self.conventions = ConventionsPage(current, self.editing)
        self.tabs = tabs(
            ("Browse", self.browser),
            ("Conventions", self.conventions),
            ("Edit", self.editing),
            ("Check", self.checking),
            ("Compare", self.comparing),
            ("Review", self.reviewing),
            ("Match", self.matches),
            ("Quiz", self.quiz),
        )
        self._make_actions()
        self.picker = SystemPicker(services.settings, current.name)
        self.own_button = button_for(self._own_action)
        self.complaint = Text()
        set_tone(self.complaint, "wrong")
        self.notices = Text()
        set_tone(self.notices, "also")
        notes = button("Card and notes", lambda: None)
        notes.setObjectName("menu")
        notes.setMenu(menu := QMenu(notes))
        menu.addActions(self._notes_actions)
        heading = Flow(self.picker, self.own_button, notes, button_for(self._import_action))
        parts = toolbar(heading), self.complaint, self.notices, self.tabs
        self.setLayout(column(*parts, margin=MARGIN, gap=6))
        self.picker.picked.connect(self.open_system)
        current.change_wanted.connect(self.editing.change)
        current.rules_wanted.connect(self.editing.give_rules)
        self.editing.own_wanted.connect(self.make_our_own)
        self.conventions.own_wanted.connect(self.make_our_own)
        current.browse_wanted.connect(self._browse)
        services.quiz_requested.connect(self._show_quiz)
        services.change_requested.connect(self._change)
        current.changed.connect(self._follow_system)
        services.notices_changed.connect(self._show_notices)
        self._follow_system()
        self._show_notices()

    def _make_actions(self) -> None:
        self._own_action = action(self, "&Make our own…", self.make_our_own)
        self._import_action = action(self, "&Import BML…", self._choose_bml)
        self._notes_actions = [
            action(
                self,
                "System &notes…",
                lambda: exchange.export_notes(self, self.current),
            ),
            action(
                self,
                "Convention c&ard…",
                lambda: open_card_dialog(self, self.services, self.current.system),
            ),
        ]
        self._actions = [
            self._own_action,
            self._import_action,
            action(self, "&Save", self.editing.save, QKeySequence.StandardKey.Save),
            action(self, "&Find", self._find, QKeySequence.StandardKey.Find),
            action(self, "&Check", self._check, "F7"),
            separator(self),
            *self._notes_actions,
        ]

    def menu_actions(self) -> list[QAction]:
        return self._actions

    def help_section(self) -> str:
        return self.tabs.tabText(self.tabs.currentIndex()).lower()

    def refresh(self) -> None:
        self.editing.notice_outside_edits()

    def can_close(self) -> bool:
        return self.editing.may_leave()

    def wants(self, path: Path) -> bool:
        return self.tabs.currentWidget() is self.reviewing and path.suffix.lower() in WITH_AUCTIONS

    def open_file(self, path: Path) -> None:
        if self.wants(path):
            self.reviewing.open_file(path)
        elif path.suffix.lower() == BML:
            self._import_bml(path)
        else:
            self.open_system(str(main_file(path)))

    def open_system(self, name: str) -> None:
        if self.editing.may_leave():
            self.current.open(name)
        self._follow_system()

    def show_source(self, path: Path, line: int) -> None:
        self.tabs.setCurrentWidget(self.editing)
        self.editing.show_source(path, line)

    def make_our_own(self, then: Callable[[], object] | None = None) -> None:
        """Ask for a name, start the file and play it. `then` is the change that was wanted."""

        def take(system: System) -> None:
            self.current.open(system.name)
            self.services.say(f"You now play {system.title}.")
            if then:
                QTimer.singleShot(0, self, then)  # once this dialog has closed
            elif self.tabs.currentWidget() is not self.conventions:
                self.tabs.setCurrentWidget(self.editing)

        if self.editing.may_leave():
            base = self.current.loaded and base_of(self.current.loaded)
            MakeOurOwnDialog(self, base.name if base else self.current.name, take).open()

    def _choose_bml(self) -> None:
        settings, kinds = self.services.settings, file_filter("BML", BML, ".txt", ".org")
        if path := dialogs.file_to_open(self, settings, "Import BML notes", kinds):
            self._import_bml(path)

    def _import_bml(self, path: Path) -> None:
        if self.editing.may_leave():
            self.tabs.setCurrentWidget(self.browser)
            exchange.import_bml(self, self.current, path)

    def _find(self) -> None:
        if self.tabs.currentWidget() is self.editing:
            self.editing.find_field.setFocus()
        elif self.tabs.currentWidget() is self.conventions:
            self.conventions.search_field.setFocus()
        else:
            self.tabs.setCurrentWidget(self.browser)
            self.browser.search_field.setFocus()

    def _check(self) -> None:
        self.tabs.setCurrentWidget(self.checking)
        self.checking.start()

    def _show_quiz(self, first: Results, second: Results) -> None:
        self.tabs.setCurrentWidget(self.quiz)
        self.quiz.compare(first, second)

    def _change(self, system: str, identity: str, then: Callable[[], object]) -> None:
        self.open_system(system)
        if self.current.name == system:
            self.editing.change(identity, then)

    def _browse(self, position: Position, hand: Hand) -> None:
        self.tabs.setCurrentWidget(self.browser)
        self.browser.show_position(position, hand)

    def _show_notices(self) -> None:
        lines = [f"{e.file.name}, line {e.line}: {e.problem}" for e in self.services.notices]
        shown, more = lines[:_NOTICES_IN_VIEW], lines[_NOTICES_IN_VIEW:]
        self.notices.show_text("\n".join(shown) + f" And {len(more)} more." * bool(more))
        self.notices.setToolTip("\n".join(more))

    def _follow_system(self) -> None:
        current = self.current
        self.picker.set_value(current.name)
        first_line = current.problem.partition("\n")[0]
        self.complaint.show_text(first_line and f"{first_line} It cannot be played as it is.")
        if current.problem:
            self.tabs.setCurrentWidget(self.editing)
