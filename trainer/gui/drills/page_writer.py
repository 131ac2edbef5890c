"""The dialog in which a teacher writes a set's lesson page, and sees it as a student will."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSizePolicy, QWidget

from trainer.course.page import Page
from trainer.course.set_pages import outline, page_for
from trainer.drills.editing import Editor
from trainer.drills.sets import DrillSet
from trainer.gui.course.page_view import PageView
from trainer.gui.services import Services
from trainer.gui.widgets.form_dialog import fit
from trainer.gui.widgets.layout import MARGIN, Flow, button, column, row
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError

PAUSE_MILLISECONDS = 400
_LANES = _PREVIEW, _OUTLINE = "write page", "outline page"
_SHOWN_FAULTS = 3
_EXAMPLE = """\
Write in plain words. An empty line ends a paragraph, a table or a hand.

# A heading
- A point in a list

@table 1N P
2N
3N | Your own words, in place of the system's

@hand 1N P | K84.J75.AK962.73 | 3N
Why it is right. Leave this out for the system's reason.

@mistake 1N P | K84.J75.AK962.73 | 2N

Partner's 1NT shows {hcp: 1N} HCP."""


class PageWriter(QDialog):
    """However it is closed, the page is saved, even with faults. It then deletes itself."""

    def __init__(
        self, parent: QWidget, services: Services, editor: Editor, changed: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lesson page")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._tasks, self._editor, self._changed = services.tasks, editor, changed
        self._refused: str | None = None
        self.text = QPlainTextEdit(editor.drill.page, tabChangesFocus=True)
        self.text.setPlaceholderText(_EXAMPLE)
        self.text.setAccessibleName("The page's text")
        self.view, self.faults = PageView(), Text()
        set_tone(self.faults, "wrong")
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self.pause.timeout.connect(self._preview)
        self.text.textChanged.connect(self.pause.start)
        sides = row(self.text, self.view, gap=MARGIN)
        for side in (self.text, self.view):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            sides.setStretchFactor(side, 1)
        tools = Flow(
            button("Add the set's calls", self.add_outline),
            button("Help", self._show_help),
            button("Done", self.accept, primary=True),
        )
        layout = column(Text("Lesson page", "heading"), sides, self.faults, tools, margin=MARGIN)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.faults.hide()
        fit(self, 70, 44)
        self.text.setFocus()
        self._preview()

    @property
    def _drill(self) -> DrillSet:
        return replace(self._editor.drill, page=self.text.toPlainText().rstrip())

    def add_outline(self) -> None:
        work = partial(outline, self._drill)
        self._tasks.run(work, self._append, failed=self._complain, lane=_OUTLINE)

    def _append(self, text: str) -> None:
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.insertPlainText("\n\n" * bool(self._drill.page) + text)
        self.text.setFocus()

    def _preview(self) -> None:
        work = partial(page_for, self._drill)
        self._tasks.run(work, self._show, failed=self._complain, lane=_PREVIEW)

    def _show(self, page: Page) -> None:
        """A half-typed line leaves the last page in sight."""
        faults = [fault[:300] for fault in page.faults[:_SHOWN_FAULTS]]
        if faults:
            more = len(page.faults) - len(faults)
            faults += [f"And {more} more."] * bool(more)
            lost = "these parts" if page.blocks else "the page"
            faults.insert(0, f"Students will not see {lost}:")
        self.faults.show_text("\n".join(faults))
        if page.blocks or not faults:
            place = self.view.verticalScrollBar().value()
            self.view.show_page(page)
            QTimer.singleShot(0, self, partial(self.view.verticalScrollBar().setValue, place))

    def _complain(self, error: object) -> None:
        self.faults.show_text(str(error)[:600])

    def _show_help(self) -> None:
        from trainer.gui.manual import Manual

        (self.findChild(Manual) or Manual(self)).show_page("course.md", "writing-a-page")

    def done(self, result: int) -> None:
        self.pause.stop()
        for lane in _LANES:
            self._tasks.cancel(lane)
        drill = self._drill
        try:
            self._editor.change("the lesson page", drill)
        except InputError as error:
            if self._refused != drill.page:
                self._refused = drill.page
                self._complain(f"It is not saved. {error} Close it again to give it up.")
                return
        super().done(result)
        self._changed()
