"""Larger pieces of layout: forms, notices, and columns that give way to large type."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFormLayout, QLayout, QPushButton, QTabWidget, QWidget

from trainer.gui.widgets.layout import GAP, MARGIN, Flow, Panel, column, holding, row, scrolling
from trainer.gui.widgets.text import Text


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    """Labelled fields; a label goes above its field when there is no room beside it."""
    layout = QFormLayout()
    layout.setSpacing(GAP)
    layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for label, field in rows:
        field.setAccessibleName(label)
        layout.addRow(label, field)
    return layout


def tabs(*pages: tuple[str, QWidget]) -> QTabWidget:
    made = QTabWidget(documentMode=True)
    made.tabBar().setDrawBase(False)
    made.tabBar().setExpanding(False)
    for name, page in pages:
        made.addTab(page, name)
    return made


class Notice(Panel):
    """What an empty page says: what belongs here, and how to get it."""

    def __init__(self, heading: str, text: str, *buttons: QPushButton) -> None:
        super().__init__()
        self.heading, self.text = Text(heading, "title"), Text(text, "muted")
        middle = holding(column(self.heading, self.text, Flow(*buttons), gap=MARGIN))
        centred = row(None, middle, None)
        centred.setStretch(1, 5)
        page = column(None, centred, None)
        page.setStretch(2, 2)
        area = scrolling(page)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.body.addWidget(area)

    def tell(self, heading: str, text: str) -> None:
        self.heading.set_text(heading)
        self.text.set_text(text)


class Columns(QWidget):
    """Parts side by side, or one above another when large type leaves too little width."""

    def __init__(self, *parts: tuple[QWidget | QLayout, int], lines: int = 48) -> None:
        """Each part comes with its share of the width. `lines` of type is the width needed."""
        super().__init__()
        self._lines = lines
        self._shares = [share for _, share in parts]
        self._box = row(*(part for part, _ in parts), gap=MARGIN)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._box)
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def _arrange(self) -> None:
        is_wide = self.width() >= self._lines * self.fontMetrics().height()
        way = QBoxLayout.Direction
        self._box.setDirection(way.LeftToRight if is_wide else way.TopToBottom)
        for place, share in enumerate(self._shares):
            self._box.setStretch(place, share)


def heading_row(title: QWidget, tools: QLayout) -> QBoxLayout:
    """A page's title, with its buttons at the right."""
    layout = row(title, tools, gap=MARGIN)
    layout.setStretch(0, 1)
    return layout


def toolbar(tools: QLayout) -> QWidget:
    """Controls that stay smaller than very large type in a small window, to leave it room."""
    made = holding(tools)
    made.setObjectName("toolbar")
    return made
