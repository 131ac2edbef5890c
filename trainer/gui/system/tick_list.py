"""A convention card: a tick box for each convention, in the sections of a printed card."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QTreeWidgetItem, QWidget

from trainer.agreements.library import Entry
from trainer.gui.widgets.layout import column, holding, scrolling
from trainer.gui.widgets.parts import Columns
from trainer.gui.widgets.tables import INK, VALUE, Table, WrappedCells
from trainer.gui.widgets.text import Text, rich
from trainer.language.conventions import SECTIONS

OTHER, NOT_ON_OFFER = "other", "not on offer"
_LINES_FOR_TWO_COLUMNS = 30
_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_KEYS = (
    "Up and Down move through the conventions, Left and Right through the sections. Space ticks."
)


class _Section(Table):
    """As tall as its rows. `left` carries 1 or -1, and whether to go to the first row there."""

    left = Signal(int, bool)

    def __init__(self, heading: str) -> None:
        super().__init__(heading, (heading,))
        self.setAccessibleDescription(_KEYS)
        self.setHeaderHidden(True)
        self.setItemDelegate(WrappedCells(self))
        self.setUniformRowHeights(False)
        self.header().setStretchLastSection(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.items: list[QTreeWidgetItem] = []
        self.panel = holding(column(Text(heading, "heading"), self, gap=2))

    def sizeHint(self) -> QSize:
        rows = sum(map(self.sizeHintForRow, range(len(self.items))))
        return QSize(0, rows + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.doItemsLayout()
            self.updateGeometry()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, place = event.key(), self.currentIndex().row()
        if key == Qt.Key.Key_Right or (key == Qt.Key.Key_Down and place == len(self.items) - 1):
            self.left.emit(1, True)
        elif key == Qt.Key.Key_Left or (key == Qt.Key.Key_Up and place == 0):
            self.left.emit(-1, key == Qt.Key.Key_Left)
        else:
            super().keyPressEvent(event)


class TickList(QWidget):
    """Signals, with a convention's name: `selected`; `ticked`, with its new setting too.

    The whole card is one stop for Tab, so that the keyboard leaves it with the selection kept.
    """

    selected = Signal(str)
    ticked = Signal(str, bool)

    def __init__(self, head: QWidget) -> None:
        super().__init__()
        self.name = ""
        """Of the convention that is selected."""
        self.items: dict[str, QTreeWidgetItem] = {}
        self._rows: list[tuple[str, str, str]] = []
        self.sections = {
            key: _Section(key.capitalize()) for key in (*SECTIONS, OTHER, NOT_ON_OFFER)
        }
        self.nothing = Text(role="muted")
        *panels, last = (each.panel for each in self.sections.values())
        half = len(SECTIONS) // 2
        self._sides = {
            holding(column(*each, None)): each for each in (panels[:half], panels[half:])
        }
        columns = Columns(*((side, 1) for side in self._sides), lines=_LINES_FOR_TWO_COLUMNS)
        self._area = scrolling(column(head, self.nothing, columns, last, None))
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._area))
        for section in self.sections.values():
            section.panel.hide()
            section.currentItemChanged.connect(self._follow_selection)
            section.itemChanged.connect(self._follow_tick)
            section.left.connect(partial(self._leave_section, section))

    def show_entries(self, entries: Sequence[Entry], name: str) -> None:
        """With this one selected. Rows that are already there stay, lest a click be lost."""
        had_keyboard = any(each.hasFocus() for each in self.sections.values())
        rows = [(_section_of(e), e.switch.name, e.switch.title) for e in entries]
        if rows != self._rows:
            self._rows = rows
            self._build(entries)
        self._mark(name)
        if had_keyboard:
            self.take_keyboard()

    def _build(self, entries: Sequence[Entry]) -> None:
        self.items = {}
        for key, section in self.sections.items():
            with QSignalBlocker(section):
                section.clear()
                section.items = [self._add(section, e) for e in entries if _section_of(e) == key]
                section.panel.setVisible(bool(section.items))
            section.updateGeometry()
        for side, panels in self._sides.items():
            side.setHidden(all(each.isHidden() for each in panels))

    def show_ticks(self, settings: Mapping[str, bool]) -> None:
        for name, on in settings.items():
            if (item := self.items.get(name)) and _has_a_box(item):
                with QSignalBlocker(item.treeWidget()):
                    item.setCheckState(0, _STATES[on])

    def select(self, name: str) -> None:
        self._mark(name)
        if not QApplication.mouseButtons():  # or the box would slide from under the pointer
            self.reveal()
        self.selected.emit(name)

    def reveal(self) -> None:
        """Scroll to the convention that is selected."""
        if item := self.items.get(self.name):
            section = item.treeWidget()
            box = section.visualItemRect(item)
            centre = section.mapTo(self._area.widget() or self, box.center())
            self._area.ensureVisible(0, centre.y(), 0, 2 * box.height())

    def take_keyboard(self) -> None:
        if stop := self.stop:
            stop.setFocus()

    @property
    def stop(self) -> QWidget | None:
        """Where Tab comes to."""
        return self.items[self.name].treeWidget() if self.name in self.items else None

    def _add(self, section: _Section, entry: Entry) -> QTreeWidgetItem:
        switch = entry.switch
        item = self.items[switch.name] = section.add([switch.title], switch.name)
        item.setToolTip(0, switch.convention.card and rich(switch.convention.card))
        item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, switch.convention.about)
        if entry.available:
            item.setCheckState(0, _STATES[entry.on])
        else:
            item.setData(0, INK, "muted")
        return item

    def _mark(self, name: str) -> None:
        self.name, item = name, self.items.get(name)
        for section in self.sections.values():
            is_here = item is not None and item.treeWidget() is section
            policy = Qt.FocusPolicy.StrongFocus if is_here else Qt.FocusPolicy.ClickFocus
            section.setFocusPolicy(policy)
            with QSignalBlocker(section):
                if item is None or not is_here:
                    section.selectionModel().clear()
                elif item is not section.currentItem() or not item.isSelected():
                    section.setCurrentItem(item)

    def _follow_selection(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self.select(item.data(0, VALUE))

    def _follow_tick(self, item: QTreeWidgetItem) -> None:
        self.ticked.emit(item.data(0, VALUE), item.checkState(0) is Qt.CheckState.Checked)

    def _leave_section(self, section: _Section, step: int, to_first: bool) -> None:
        shown = [each for each in self.sections.values() if each.items]
        place = shown.index(section) + step
        if 0 <= place < len(shown):
            self.select(shown[place].items[0 if to_first else -1].data(0, VALUE))
            self.take_keyboard()


def _section_of(entry: Entry) -> str:
    return (entry.switch.convention.section or OTHER) if entry.available else NOT_ON_OFFER


def _has_a_box(item: QTreeWidgetItem) -> bool:
    return item.data(0, Qt.ItemDataRole.CheckStateRole) is not None
