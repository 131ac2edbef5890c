"""The Conventions page: the card, a search, and the convention in view."""

import random
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from trainer.agreements.editing.ticks import Edit, chosen, taken_out, ticked
from trainer.agreements.library import Entry, entries, system_options
from trainer.gui.practise.setup import setup_in
from trainer.gui.system.choices import Choices
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.editing import EditPage
from trainer.gui.system.entry_panel import EntryPanel
from trainer.gui.system.tick_list import TickList
from trainer.gui.widgets.actions import action, button_for
from trainer.gui.widgets.fields import Field
from trainer.gui.widgets.layout import GAP, Flow, Panel, column, scrolling
from trainer.gui.widgets.parts import Columns, toolbar
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.text import Text, set_tone
from trainer.language import System
from trainer.support.errors import InputError
from trainer.table.conventions import practice_for

_LAYOUT_MILLISECONDS = 50
_VIEWS = {"offered": "All on offer", "played": "Those we play", "others": "Not on offer"}
_EMPTY = {
    "offered": "This system has no conventions to tick. Choose “Not on offer” to read about them.",
    "played": "No convention is ticked.",
    "others": "Every convention is on offer in this system.",
}

Editor = Callable[[Path, str], Edit]
"""From the main file and its text, to the new text."""
Then = Callable[[], object] | None


class ConventionsPage(QWidget):
    """It does no work until it is seen.

    `own_wanted` carries what to do once the user has made a system of their own.
    """

    own_wanted = Signal(object)

    def __init__(self, current: CurrentSystem, editing: EditPage) -> None:
        super().__init__()
        self._current, self._editing, self._tasks = current, editing, current.services.tasks
        self.entries: dict[str, Entry] = {}
        self._listed: System | None = None
        self._waiting: deque[tuple[Editor, Then, str]] = deque()
        """Each with the convention that it ticks, if any. The first is being worked out."""
        self._done: list[tuple[str, str, str]] = []
        """For Undo: the name of the system, and its text before and after."""
        self.search_field = Field("Search the conventions", "Search, e.g. Stayman")
        self.search_field.setClearButtonEnabled(True)
        self.view = Picker("Which conventions to show", _VIEWS)
        self.undo_action = action(self, "Undo", self.undo, QKeySequence.StandardKey.Undo)
        self.undo_action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.addAction(self.undo_action)
        self.undo_button = button_for(self.undo_action)
        self.undo_action.setEnabled(False)
        self.count = Text(role="muted", wrap=False)
        self.choices, self.head = Choices(), Panel()
        self.head.body.addWidget(self.choices)
        self.head.hide()
        self.card, self.panel = TickList(self.head), EntryPanel(self._tasks)
        self.news, self._news_panel = Text(), Panel()
        self._news_panel.body.addWidget(self.news)
        set_tone(self._news_panel, "note")
        self._area = scrolling(column(self._news_panel, self.panel))
        self._area.setAccessibleName("The convention in view")
        tools = toolbar(Flow(self.search_field, self.view, self.undo_button, self.count))
        sides = Columns((self.card, 6), (self._area, 5), lines=24)
        layout = column(tools, sides)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(layout)
        self.panel.hide()
        self._tell("")
        self._listen()

    def _listen(self) -> None:
        self._current.changed.connect(self._follow_system)
        self.search_field.textChanged.connect(self._search)
        self.search_field.returnPressed.connect(self.card.take_keyboard)
        self.view.picked.connect(self._change_view)
        self.card.selected.connect(self._select)
        self.card.ticked.connect(self.tick)
        self.panel.ticked.connect(lambda on: self.tick(self.card.name, on))
        self.panel.practice_wanted.connect(self._practise)
        self.panel.removal_wanted.connect(self._take_out)
        for choices in (self.choices, self.panel.choices):
            choices.chosen.connect(self.choose)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_system()

    def tick(self, name: str, on: bool, then: Then = None) -> None:
        self._edit(partial(ticked, name=name, on=on), then, name)

    def choose(self, key: str, value: str) -> None:
        option = self._current.system.options.get(key)
        if option is not None and option.value != value:
            self._edit(partial(chosen, key=key, value=value))

    def undo(self) -> None:
        """Take back the last change made here, unless the file has been edited since."""
        if self._waiting or not self._done:
            return
        _, before, after = self._done.pop()
        if self._editing.main_text() == after:
            self._editing.rewrite(lambda _: before)
            self._tell("Your last change is undone.")
        else:
            self._done.clear()
            self._tell("The file has been edited since. See Earlier versions, under Edit.")
        self.undo_action.setEnabled(bool(self._done))

    def _take_out(self) -> None:
        switch = self.entries[self.card.name].switch
        self._edit(lambda _, text: taken_out(text, switch))

    def _edit(self, editor: Editor, then: Then = None, name: str = "") -> None:
        if self._current.system.is_shipped:
            self._show_settings()  # as they were, until there is a file to write in
            self.own_wanted.emit(lambda: self._edit(editor, then, name))
            return
        self._waiting.append((editor, then, name))
        if len(self._waiting) == 1:
            self._start_edit()

    def _start_edit(self) -> None:
        editor, *_ = self._waiting[0]
        text = None if self._current.problem else self._editing.main_text()
        if text is None:
            self._give_up()
            return
        main = self._current.system.files[0]
        done = partial(self._finish_edit, self._current.name, text)
        self._tasks.run(
            lambda _: editor(main, text),
            done,
            "Changing the card…",
            self._give_up,
            stopped=self._give_up,
        )

    def _finish_edit(self, name: str, before: str, edit: Edit) -> None:
        if name != self._current.name or self._current.problem:
            self._give_up()
        elif self._editing.main_text() != before:
            self._start_edit()
        else:
            try:
                is_saved = self._editing.rewrite(lambda _: edit.text)
            except InputError as error:
                self._give_up(error)
            else:
                if is_saved:
                    self._go_on(before, edit)
                else:
                    self._give_up()

    def _go_on(self, before: str, edit: Edit) -> None:
        _, then, _ = self._waiting.popleft()
        if edit.text != before:
            self._done.append((self._current.name, before, edit.text))
            self.undo_action.setEnabled(True)
            self._tell(edit.report)
        self._show_settings()
        if self._waiting:
            self._start_edit()
        if then:
            then()

    def _give_up(self, error: InputError | None = None) -> None:
        self._waiting.clear()
        self._show_settings()
        if error:
            self._current.services.warn(str(error))

    def _practise(self) -> None:
        name = self.card.name
        switch = self._current.system.switches.get(name)
        if switch and switch.on:
            self._deal(name)
        else:
            self.tick(name, True, partial(self._deal, name))

    def _deal(self, name: str) -> None:
        services, system = self._current.services, self._current.system
        entry, seat = Entry(system, system.switches[name], ""), setup_in(services.settings).seat
        work = partial(practice_for, entry, seat, random.Random())
        self._tasks.run(work, services.practice_requested.emit, "Dealing…", lane="practise this")

    def _follow_system(self) -> None:
        system = self._current.loaded
        self.setEnabled(not self._current.problem)
        if self._done and self._done[-1][0] != self._current.name:
            self._done.clear()
            self.undo_action.setEnabled(False)
        if system is None or not self.isVisible() or system is self._listed:
            return
        if self._listed is None or self._listed.name != system.name:
            self.count.set_text("Reading the conventions…")
            self._tell("")
        self._listed = system
        self._tasks.run(lambda _: entries(system), self._take_entries, lane="conventions")

    def _take_entries(self, found: list[Entry]) -> None:
        self.entries = {each.switch.name: each for each in found}
        offered = [each for each in found if each.available]
        played = f"You play {sum(each.on for each in offered)} of {len(offered)}."
        is_shipped = self._listed is not None and self._listed.is_shipped
        self.count.set_text(played + " A tick starts a copy of your own." * is_shipped)
        self._fill(self.card.name)
        self._show_settings()

    def _show_settings(self) -> None:
        """Put the boxes and the lists as the system has them, but undo no click that waits."""
        if (system := self._current.loaded) is None:
            return
        clicked, switches = {name for *_, name in self._waiting}, system.switches.items()
        self.card.show_ticks({name: each.on for name, each in switches if name not in clicked})
        if not self._waiting:
            self.panel.show_settings(system)
            self.choices.show_options(options := system_options(system))
            self.head.setVisible(bool(options))
            self._order_stops()

    def _order_stops(self) -> None:
        """Qt would put a list of options, being new, after everything else in the window."""
        tools = self.search_field, self.view, self.undo_button, *self.choices.pickers.values()
        stops = filter(None, (*tools, self.card.stop, *self.panel.stops, self._area))
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)

    def _in_view(self) -> list[Entry]:
        """A search looks everywhere. What the user wrote to no effect is never out of sight."""
        every, view = self.entries.values(), self.view.value
        if search := self.search_field.text().strip():
            return [each for each in every if each.matches(search)]
        if view == "others":
            return [each for each in every if not each.available]
        return [
            each
            for each in every
            if (each.available and (each.on or view == "offered"))
            or (not each.available and (each.is_named or each.is_own))
        ]

    def _fill(self, name: str) -> None:
        """With that convention selected if it is in view, and otherwise the best match."""
        shown, search = self._in_view(), self.search_field.text().strip()
        if all(each.switch.name != name for each in shown):
            titled = [each for each in shown if search and each.matches(search, in_title=True)]
            titled.sort(key=lambda each: (not each.available, len(each.switch.title)))
            name = next((each.switch.name for each in (*titled, *shown)), "")
        self.card.show_entries(shown, name)
        nothing = f"No convention matches “{search}”." if search else _EMPTY[self.view.value]
        self.card.nothing.show_text("" if shown else nothing)
        self.panel.show_entry(self.entries.get(name))
        self._order_stops()

    def _search(self) -> None:
        self._tell("")
        self._fill("" if self.search_field.text().strip() else self.card.name)
        QTimer.singleShot(_LAYOUT_MILLISECONDS, self, self.card.reveal)

    def _change_view(self) -> None:
        self.search_field.clear()
        self._search()

    def _select(self, name: str) -> None:
        if self.panel.entry is not self.entries[name]:
            self._tell("")
            self.panel.show_entry(self.entries[name])
            self._order_stops()

    def _tell(self, news: str) -> None:
        self.news.set_text(news)
        self._news_panel.setVisible(bool(news))
        self._area.verticalScrollBar().setValue(0)
        if news:
            self._current.services.say(news)
