"""A set's lesson page, as a student reads it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.course.page import Page
from trainer.gui.course.page_view import PageView
from trainer.gui.widgets.layout import Flow, button, column
from trainer.gui.widgets.parts import heading_row
from trainer.gui.widgets.text import Text


class LessonPage(QWidget):
    closed = Signal()
    start_wanted = Signal()

    def __init__(self, page: Page, *, has_boards: bool) -> None:
        super().__init__()
        self.view = PageView()
        self.view.show_page(page)
        start = button("Try the boards", self.start_wanted.emit, primary=True)
        start.setEnabled(has_boards)
        tools = Flow(button("Close", self.closed.emit), start)
        layout = column(heading_row(Text(page.title[:200], "title"), tools), self.view)
        layout.setStretch(1, 1)
        self.setLayout(layout)
