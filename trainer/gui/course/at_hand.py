"""A lesson's page beside the table, while its questions are being answered."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QToolButton, QWidget

from trainer.course.page import Page
from trainer.gui import theme
from trainer.gui.course.page_view import PageView
from trainer.gui.widgets.actions import action
from trainer.gui.widgets.layout import GAP, button, column, holding, row
from trainer.gui.widgets.parts import heading_row
from trainer.gui.widgets.text import Text

_PAGE_LINES = 22
_LINES_FOR_BOTH = 68
"""In a window that is fewer lines of type wide, the open page takes the table's place."""


class PageAtHand(QWidget):
    """`toggled`: it has been opened or put away."""

    toggled = Signal()

    def __init__(self, table: QWidget) -> None:
        super().__init__()
        self._table = table
        self.is_open = self._was_beside = self._started_open = False
        self.view = PageView()
        self.title = Text(role="heading")
        self.close_button = button("Hide", self.toggle)
        self.open_button = QToolButton()
        self.open_button.setText("Page")
        self.open_button.setIcon(theme.icon("course"))
        self.open_button.setIconSize(QSize(28, 28))
        self.open_button.setAccessibleName("Show the lesson's page")
        self.open_button.setToolTip("Show the lesson's page (F3)")
        self.open_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.open_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.open_button.clicked.connect(self.toggle)
        self._strip = QFrame()
        self._strip.setObjectName("screens")
        self._strip.setLayout(column(self.open_button, None, margin=2))
        top = heading_row(self.title, row(self.close_button))
        self._pane = holding(column(top, self.view, margin=GAP))
        self.setLayout(row(self._pane, self._strip, gap=0))
        self.addAction(action(self, "The lesson's page", self.toggle, "F3"))

    def offer(self, page: Page | None, *, starts_open: bool = True) -> None:
        """It starts open only if there is room for the table as well."""
        if page is not self.view.page or starts_open is not self._started_open:
            self._started_open = starts_open
            self.title.set_text(page.title if page else "")
            self.view.show_page(page)
            self.is_open = starts_open and self._has_room

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self.toggled.emit()
        (self._table if self._table.isVisible() else self.view).setFocus()

    def arrange(self) -> bool:
        """Fit the window. Returns whether the table is to be seen.

        If there is no longer room for both, as with larger type, it is the page that gives way.
        """
        if self._was_beside and not self._has_room:
            self.is_open = False
        self._pane.setVisible(self.is_open)
        self._strip.setVisible(not self.is_open)
        self._was_beside = is_beside = self.is_open and self._has_room
        width = _PAGE_LINES * _line() if is_beside else self._strip.sizeHint().width()
        is_whole = self.is_open and not is_beside
        self.setMinimumWidth(0 if is_whole else width)
        self.setMaximumWidth(self.window().width() if is_whole else width)
        self.close_button.setText("Hide" if is_beside else "Back to the table")
        return not is_whole

    @property
    def _has_room(self) -> bool:
        return self.window().width() >= _LINES_FOR_BOTH * _line()


class WithPage(QWidget):
    """Questions that are not asked at the table, with their lesson's page if it is allowed."""

    def __init__(self, questions: QWidget, page: Page | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._questions = questions
        self.at_hand = PageAtHand(questions)
        both = row(gap=0)
        both.addWidget(questions, 1)
        both.addWidget(self.at_hand, 1)
        self.setLayout(both)
        self.at_hand.offer(page)
        self.at_hand.setVisible(page is not None)
        self.at_hand.toggled.connect(self._arrange)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if self.at_hand.view.page is not None:
            self._questions.setVisible(self.at_hand.arrange())


def _line() -> int:
    return QFontMetrics(QApplication.font()).height()
