"""Lists with columns, whose cells are plain text or bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QTreeWidget,
    QTreeWidgetItem,
)

from trainer.gui import theme
from trainer.gui.widgets.painting import LEFT, draw_box, draw_text
from trainer.gui.widgets.text import rich

Index = QModelIndex | QPersistentModelIndex
VALUE = Qt.ItemDataRole.UserRole
_BAR = Qt.ItemDataRole.UserRole + 1
_BAR_LINES = 5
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
    """Rows with some air in them, and bars where an item has one."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size, line = super().sizeHint(option, index), option.fontMetrics.height()
        extra = _BAR_LINES * line if index.data(_BAR) else 0
        return QSize(size.width() + extra + line, size.height() + 6 + line // 4)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.data(_BAR):
            option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if bar := index.data(_BAR):
            line, cell = option.fontMetrics.height(), QRectF(option.rect).adjusted(4, 0, 0, 0)
            track = QRectF(
                cell.x(), cell.center().y() - line / 4, (_BAR_LINES - 0.5) * line, line / 2
            )
            painter.save()
            draw_bar(painter, track, bar)
            words = cell.adjusted(_BAR_LINES * line, 0, 0, 0)
            draw_text(painter, words, bar.words, option.font, theme.current().text, LEFT)
            painter.restore()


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


class Table(QTreeWidget):
    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__()
        self.setHeaderLabels(list(headings))
        dress(self, name)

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
            elif len(cell) > 24:  # it may be cut short
                item.setToolTip(place, rich(cell))
        return item

    def stretch(self, column: int) -> None:
        """Let one column take the spare width, and be cut short when there is none."""
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    def rows(self) -> list[list[str]]:
        """The text of the top level."""
        root, columns = self.invisibleRootItem(), range(self.columnCount())
        items = map(root.child, range(root.childCount()))
        return [[item.text(place) for place in columns] for item in items if item]
