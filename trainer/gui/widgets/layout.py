"""Panels, rows, columns and buttons, spaced alike on every screen."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from trainer.gui.widgets.text import Text

GAP = 8
_LAYOUT_MILLISECONDS = 50
MARGIN = 12
_AREA_LINES = 7

Item = QWidget | QLayout | None
"""None is a stretch of empty space."""


def row(*items: Item, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def column(*items: Item, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def _fill(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margin: int) -> None:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def holding(layout: QLayout) -> QWidget:
    """A widget around a layout, so that it can be hidden or scrolled as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def button(
    text: str, slot: Callable[[], object], *, primary: bool = False, flat: bool = False
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("primary", primary)
    made.setFlat(flat)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard where it was
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: slot())
    return made


class _ModestArea(QScrollArea):
    """It asks for little height, or a page around it would scroll as well."""

    def sizeHint(self) -> QSize:
        usual = super().sizeHint()
        return QSize(usual.width(), min(usual.height(), _AREA_LINES * self.fontMetrics().height()))


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """A frameless area that scrolls when large type or a small window leaves too little room."""
    widget = content if isinstance(content, QWidget) else holding(content)
    area = _ModestArea(widgetResizable=True)
    area.setObjectName("plain")
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.viewport().setObjectName("viewport")
    widget.setObjectName(widget.objectName() or "scrolled")
    area.setWidget(widget)
    return area


def bring_into_view(widget: QWidget) -> None:
    """Scroll until a widget is in sight, or else starts at the top, once the layout is at rest."""

    def scroll() -> None:
        area = widget.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area is not None:
            top, bar = widget.mapTo(area.viewport(), QPoint()).y(), area.verticalScrollBar()
            hidden = top + widget.height() + GAP - area.viewport().height()
            if top < 0:
                bar.setValue(bar.value() + top)
            elif top > area.viewport().height() / 2 and hidden > 0:
                bar.setValue(bar.value() + min(top, hidden))

    QTimer.singleShot(_LAYOUT_MILLISECONDS, widget, scroll)


class Panel(QFrame):
    """A rounded card with a small title. Add to `body`."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setAccessibleName(title)
        self.title = Text(title, "caption")
        self.body = column(self.title, gap=6, margin=MARGIN)
        self.setLayout(self.body)
        self.title.setVisible(bool(title))


class Flow(QLayout):
    """A row that wraps onto more lines when it runs out of width."""

    def __init__(self, *widgets: QWidget, gap: int = GAP) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self._heights: dict[int, int] = {}
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._heights = {}

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:  # Qt asks again and again
            bottoms = (place.bottom() + 1 for _, place in self._places(width))
            self._heights[width] = max(bottoms, default=0)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def sizeHint(self) -> QSize:
        places = [place for _, place in self._places(1 << 20)]
        return (
            QSize(places[-1].right() + 1, self.heightForWidth(1 << 20)) if places else QSize(0, 0)
        )

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [item for item in self._items if not item.isEmpty()]
        height = max((item.sizeHint().height() for item in shown), default=0)
        places, x, y = [], 0, 0
        for item in shown:
            wanted = min(item.sizeHint().width(), width)
            if x and x + wanted > width:
                x, y = 0, y + height + self._gap
            places.append((item, QRect(QPoint(x, y), QSize(wanted, height))))
            x += wanted + self._gap
        return places
