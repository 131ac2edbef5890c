"""One lesson: its page, its parts, and the way on."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.course.lessons import Stage
from trainer.course.page import Page
from trainer.course.studies import State
from trainer.gui.course.page_view import PageView
from trainer.gui.widgets.layout import Flow, Panel, button, column
from trainer.gui.widgets.parts import heading_row, toolbar
from trainer.gui.widgets.text import Text, set_tone

_PARTS = {Stage.QUESTIONS: "Questions", Stage.BOARDS: "Boards", Stage.CHECK: "Check"}
_TIPS = {
    Stage.QUESTIONS: "Single calls, with this page beside you",
    Stage.BOARDS: "Whole auctions, with this page beside you",
    Stage.CHECK: "A few calls without the page or hints. Pass it to finish the lesson.",
}
_ONWARD = {
    Stage.PAGE: "Try the questions",
    Stage.QUESTIONS: "Go on with the questions",
    Stage.BOARDS: "Bid whole boards",
    Stage.CHECK: "Take the check",
}


class LessonView(QWidget):
    """Signals: `stage_wanted` with a `Stage`, which is `DONE` for the next lesson; `closed`."""

    stage_wanted = Signal(object)
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._onward = Stage.QUESTIONS
        self.title, self.result = Text(role="title"), Text()
        self.page = PageView()
        self._banner = Panel()
        self._banner.body.addWidget(self.result)
        self.parts = {
            stage: button(name, partial(self.stage_wanted.emit, stage))
            for stage, name in _PARTS.items()
        }
        for stage, part in self.parts.items():
            part.setToolTip(_TIPS[stage])
        self.go_button = button("", self.go_on, primary=True)
        back = toolbar(Flow(button("All lessons", self.closed.emit)))
        foot = heading_row(
            toolbar(Flow(*self.parts.values())), column(toolbar(Flow(self.go_button)))
        )
        layout = column(heading_row(self.title, column(back)), self._banner, self.page, foot)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def show_lesson(self, state: State, page: Page, after: str) -> None:
        """`after` is the way on from a lesson that is done."""
        order = list(Stage)
        self._onward = max(state.stage, Stage.QUESTIONS, key=order.index)
        self.title.set_text(state.lesson.title)
        self.page.show_page(page)
        for stage, part in self.parts.items():
            is_behind = order.index(stage) < order.index(state.stage)
            part.setText("✓ " * is_behind + _PARTS[stage])
            part.setVisible(stage in state.lesson.stages)
        self.go_button.setText(after if state.is_done else _ONWARD[state.stage])
        self.result.set_text(state.advice)
        self._banner.setVisible(bool(state.advice))
        set_tone(self._banner, "right" if state.is_done else "note")

    def go_on(self) -> None:
        self.stage_wanted.emit(self._onward)
