"""Lists with columns, whose cells are plain text or bars."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPalette,
    QResizeEvent,
    QShowEvent,
    QTextDocument,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QTreeWidget,
    QTreeWidgetItem,
)

from trainer.bridge import Strain
from trainer.gui import theme
from trainer.gui.widgets.painting import LEFT, draw_box
from trainer.gui.widgets.text import rich

Index = QModelIndex | QPersistentModelIndex
VALUE = Qt.ItemDataRole.UserRole
_BAR = Qt.ItemDataRole.UserRole + 1
INK = Qt.ItemDataRole.UserRole + 2
"""The name of a colour in the theme, for a cell's words."""
_BAR_LINES = 4
_NARROWEST_LINES = 4
_SUIT = re.compile("([♣♦♥♠])")
_GOOD, _FAIR = 0.8, 0.6


@dataclass(frozen=True)
class Bar:
    """A cell with a bar and, since colour alone must mean nothing, words that say the same."""

    parts: tuple[tuple[float, str], ...]
    """Each part's share of the whole, and the name of its colour in the theme."""
    words: str

    @classmethod
    def of(cls, share: float) -> "Bar":
        """A score from 0 to 1, as a percentage."""
        colour = "right" if share >= _GOOD else "highlight" if share >= _FAIR else "wrong"
        return cls(((share, colour),), f"{share:.0%}")


def draw_bar(painter: QPainter, track: QRectF, bar: Bar) -> None:
    colours, radius = theme.current(), track.height() / 2
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_box(painter, track, colours.border, radius=radius)
    reach = sum(share for share, _ in bar.parts)
    for share, colour in reversed(bar.parts):
        if share:
            part = QRectF(track)
            part.setWidth(max(track.width() * reach, track.height()))
            draw_box(painter, part, getattr(colours, colour), radius=radius)
        reach -= share


class RoomyCells(QStyledItemDelegate):
    """Rows with some air in them, coloured suit symbols, and bars where an item has one."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size, line = super().sizeHint(option, index), option.fontMetrics.height()
        extra = _BAR_LINES * line if index.data(_BAR) else 0
        return QSize(size.width() + extra + line, size.height() + 6 + line // 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = QStyleOptionViewItem(option)
        self.initStyleOption(cell, index)
        style, line = cell.widget.style(), cell.fontMetrics.height()
        box = QRectF(style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, cell, cell.widget))
        text, cell.text = cell.text, ""
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, cell, painter, cell.widget)
        is_ticked = index.data(Qt.ItemDataRole.CheckStateRole) is not None
        box.adjust(line * (0.6 if is_ticked else 1 / 3), 0, 0, 0)
        painter.save()
        painter.setClipRect(cell.rect, Qt.ClipOperation.IntersectClip)
        if bar := index.data(_BAR):
            middle = box.center().y() - line / 4
            draw_bar(painter, QRectF(box.x(), middle, (_BAR_LINES - 0.5) * line, line / 2), bar)
            box.adjust(_BAR_LINES * line, 0, 0, 0)
        _draw_words(painter, box, " ".join(text[:500].splitlines()), cell, index.data(INK))
        painter.restore()


class WrappedCells(QStyledItemDelegate):
    """For a view of one column, whose words go on to a second line and are never cut short."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        cell, _, words = self._laid_out(option, index)
        return QSize(0, round(words.size().height()) + 6 + cell.fontMetrics.height() // 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, left, words = self._laid_out(option, index)
        cell.text = ""
        cell.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, cell, painter, cell.widget
        )
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette(cell.palette)
        if colour := index.data(INK):
            palette.setColor(QPalette.ColorRole.Text, getattr(theme.current(), colour))
        context.palette = palette
        painter.save()
        painter.translate(left, QRectF(cell.rect).center().y() - words.size().height() / 2)
        words.documentLayout().draw(painter, context)
        painter.restore()

    def _laid_out(
        self, option: QStyleOptionViewItem, index: Index
    ) -> tuple[QStyleOptionViewItem, float, QTextDocument]:
        """The cell, where its words start, and the words."""
        cell, view = QStyleOptionViewItem(option), self.parent()
        assert isinstance(view, QTreeView)
        self.initStyleOption(cell, index)
        line = cell.fontMetrics.height()
        is_ticked = index.data(Qt.ItemDataRole.CheckStateRole) is not None
        left = line * 1.2 + 10 if is_ticked else line / 3
        words = QTextDocument(documentMargin=0, defaultFont=cell.font)
        words.setHtml(rich(cell.text[:500]))
        words.setTextWidth(max(view.viewport().width() - left - 4, _NARROWEST_LINES * line))
        return cell, left, words


def _draw_words(
    painter: QPainter, box: QRectF, text: str, cell: QStyleOptionViewItem, colour: str | None
) -> None:
    colours, metrics = theme.current(), QFontMetricsF(cell.font)
    ink = getattr(colours, colour) if colour else cell.palette.color(QPalette.ColorRole.Text)
    painter.setFont(cell.font)
    for part in _SUIT.split(metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())):
        painter.setPen(colours.suit(Strain.parse(part)) if _SUIT.fullmatch(part) else ink)
        painter.drawText(box, int(LEFT), part)
        box.adjust(metrics.horizontalAdvance(part), 0, 0, 0)


def dress(view: QTreeView, name: str) -> None:
    """Give a view the look that all these lists share."""
    view.setAccessibleName(name)
    view.setItemDelegate(RoomyCells(view))
    view.setUniformRowHeights(True)
    view.setAllColumnsShowFocus(True)
    view.setRootIsDecorated(False)
    view.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    view.header().setResizeContentsPrecision(50)
    view.header().setSectionsMovable(False)
    view.header().setTextElideMode(Qt.TextElideMode.ElideRight)


def shared_out(room: int, wanted: Sequence[int], elastic: Sequence[int], least: int) -> list[int]:
    """Widths that fill the room. The widest elastic column is cut first, but not below `least`."""
    widths = list(wanted)
    left = room - sum(width for place, width in enumerate(wanted) if place not in elastic)
    for done, place in enumerate(sorted(elastic, key=wanted.__getitem__)):
        widths[place] = min(wanted[place], max(least, left // (len(elastic) - done)))
        left -= widths[place]
    widths[elastic[-1]] += max(0, left)
    return widths


class Table(QTreeWidget):
    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__()
        self.setHeaderLabels(list(headings))
        dress(self, name)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header().setStretchLastSection(False)
        self._elastic: tuple[int, ...] = ()
        self._spare: dict[int, int] = {}
        self._wanted: list[int] = []
        self._measuring = QTimer(self, singleShot=True)
        self._measuring.timeout.connect(self._measure)
        model = self.model()
        for change in (model.rowsInserted, model.dataChanged, model.headerDataChanged):
            change.connect(self._measure_soon)
        self.expanded.connect(self._measure_soon)

    def add(
        self,
        cells: Sequence[str | Bar],
        value: object = None,
        parent: QTreeWidgetItem | None = None,
    ) -> QTreeWidgetItem:
        """A new row, which carries the value in its first cell."""
        item = QTreeWidgetItem(parent or self.invisibleRootItem())
        item.setData(0, VALUE, value)
        for place, cell in enumerate(cells):
            item.setText(place, cell.words if isinstance(cell, Bar) else cell)
            if isinstance(cell, Bar):
                item.setData(place, _BAR, cell)
            elif len(cell) > 8:  # it may be cut short
                item.setToolTip(place, rich(cell))
        return item

    def stretch(self, *columns: int) -> None:
        """Let these columns, and not the last, take spare width or be cut short for lack of it."""
        self._elastic = columns

    def spare(self, column: int, *, lines: int) -> None:
        """Leave it out while the table is fewer lines of type wide. It must be told elsewhere."""
        self._spare[column] = lines

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure_soon()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _measure_soon(self) -> None:
        self._measuring.start()

    def _measure(self) -> None:
        if self.isVisible():
            self.setIndentation(self.fontMetrics().height() + 2)
            self._wanted = [
                max(self.sizeHintForColumn(place), self.header().sectionSizeHint(place))
                for place in range(self.columnCount())
            ]
            self._share_width()

    def _share_width(self) -> None:
        if self._wanted:
            for place, lines in self._spare.items():
                self.setColumnHidden(place, self.width() < lines * self.fontMetrics().height())
            elastic = [at for at in self._elastic if not self.isColumnHidden(at)]
            elastic = elastic or [len(self._wanted) - 1]
            wanted = [0 if self.isColumnHidden(at) else it for at, it in enumerate(self._wanted)]
            least = _NARROWEST_LINES * self.fontMetrics().height()
            widths = shared_out(self.viewport().width(), wanted, elastic, least)
            for place, width in enumerate(widths):
                self.setColumnWidth(place, width)

    def rows(self) -> list[list[str]]:
        """The text of the top level."""
        root, columns = self.invisibleRootItem(), range(self.columnCount())
        items = map(root.child, range(root.childCount()))
        return [[item.text(place) for place in columns] for item in items if item]


class TickTable(Table):
    """A click anywhere on a row ticks it, since the box itself is a small target."""

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__(name, headings)
        self._when_pressed = Qt.CheckState.Unchecked
        self.setExpandsOnDoubleClick(False)
        self.itemClicked.connect(self._tick)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            self._when_pressed = item.checkState(0)
        super().mousePressEvent(event)

    def _tick(self, item: QTreeWidgetItem) -> None:
        if item.checkState(0) is self._when_pressed:  # or the click was on the box
            is_ticked = self._when_pressed is Qt.CheckState.Checked
            item.setCheckState(0, Qt.CheckState.Unchecked if is_ticked else Qt.CheckState.Checked)
