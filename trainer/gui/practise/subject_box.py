"""The box that takes a name or an auction to practise, and suggests names as they are typed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QStyledItemDelegate

from trainer.gui.services import Services
from trainer.support.progress import Progress

if TYPE_CHECKING:
    from trainer.table.subjects import Subject


class SubjectBox(QLineEdit):
    """Signals: `entered` with the text. No name is looked up until something is typed."""

    entered = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__(placeholderText="Practise Stayman, weak twos, 1NT-2C…", maxLength=400)
        self.setAccessibleName("A name or an auction to practise")
        self.setToolTip(
            "Type the name of a convention or a call, or the calls before yours, "
            "as 1NT-2C or 1C-(1S), and press Enter"
        )
        self._services = services
        self._subjects: list[Subject] | None = None
        self.suggested = QStringListModel(self)
        self._list: QCompleter | None = None
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(self._enter)
        services.system_changed.connect(self._forget)

    def _enter(self) -> None:
        self._services.tasks.cancel("names")
        if self._subjects is not None and all(each.convention for each in self._subjects):
            self._subjects = None  # the names of the calls are still to come
        self._offer([])
        self.entered.emit(self.text())

    def _forget(self) -> None:
        self._services.tasks.cancel("names")
        self._subjects = None

    def _suggest(self) -> None:
        is_auction = not any(word.isalpha() and len(word) > 1 for word in self.text().split())
        if self._subjects is None and not is_auction:
            self._subjects = []
            self._find_names(in_full=False)
        elif self._subjects:
            from trainer.table.subjects import suggestions

            found = [] if is_auction else suggestions(self._subjects, self.text())
            self._offer([each.title for each in found])

    def _find_names(self, *, in_full: bool) -> None:
        """The conventions come at once, and the names of all the calls a moment later."""
        services, name = self._services, self._services.system_name

        def find(_progress: Progress) -> list[Subject]:
            from trainer.table.subjects import conventions_of, subjects_of

            return (subjects_of if in_full else conventions_of)(services.system(name))

        def take(subjects: list[Subject]) -> None:
            self._subjects = subjects
            popup = self._list and self._list.popup()
            if self.hasFocus() and not (popup and popup.selectionModel().hasSelection()):
                self._suggest()
            if not in_full:
                self._find_names(in_full=True)

        services.tasks.run(find, take, failed=id, lane="names")  # the table says why it failed

    def _offer(self, titles: list[str]) -> None:
        if self._list is None and titles:
            self._list = QCompleter(self.suggested, self, maxVisibleItems=10)
            self._list.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            names = QListView()
            names.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
            names.setAccessibleName("Suggestions")
            self._list.setPopup(names)
            names.setItemDelegate(QStyledItemDelegate(names))  # which obeys the style sheet
            names.setObjectName("suggestions")
            self.setCompleter(self._list)
            names.clicked.connect(self._enter)
        self.suggested.setStringList(titles)
        if self._list and (popup := self._list.popup()):
            if titles:
                self._list.complete()
            else:
                popup.hide()
