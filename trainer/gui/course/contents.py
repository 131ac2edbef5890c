"""The list of a course's lessons, by level."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from trainer.course.lessons import LEVELS, Lesson
from trainer.course.studies import State, Studies
from trainer.gui.services import Services
from trainer.gui.students import StudentPicker
from trainer.gui.widgets.fields import Field
from trainer.gui.widgets.layout import Flow, button, column
from trainer.gui.widgets.parts import Notice, heading_row, toolbar
from trainer.gui.widgets.pickers import SystemPicker
from trainer.gui.widgets.tables import INK, VALUE, Bar, Table
from trainer.gui.widgets.text import Text
from trainer.support.words import counted

_TOPIC, _LINES_FOR_TOPICS = 1, 50
"""The column, and the width that it needs in heights of a line."""
_DIGIT_SPACE = "\N{FIGURE SPACE}"


class _Lessons(Table):
    """Where room is short, the titles need it more than the topics."""

    def __init__(self) -> None:
        super().__init__("Lessons", ("Lesson", "Topic", "You", "Right"))
        self.stretch(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        is_narrow = self.width() < _LINES_FOR_TOPICS * self.fontMetrics().height()
        self.setColumnHidden(_TOPIC, is_narrow)


class Contents(QWidget):
    """`opened` carries a lesson's id."""

    opened = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.system, self.student = SystemPicker(services.settings), StudentPicker(services)
        self.system.picked.connect(lambda name: services.settings.set("system", name))
        self._studies: Studies | None = None
        self.search_field = Field("Search the lessons", "Search, e.g. transfers")
        self.search_field.setClearButtonEnabled(True)
        self.search_field.textChanged.connect(self._list_lessons)
        self.search_field.returnPressed.connect(self._open)
        self.summary = Text(role="muted")
        self.lessons = _Lessons()
        self.lessons.itemActivated.connect(self._open)
        self.open_button = button("Open the lesson", self._open, primary=True)
        self.notice = Notice("", "")
        self.notice.hide()
        tools = toolbar(Flow(self.search_field, self.system, self.student))
        top = heading_row(Text("Course", "title"), column(tools))
        foot = heading_row(self.summary, column(toolbar(Flow(self.open_button))))
        self.setLayout(column(top, self.lessons, self.notice, foot))

    @property
    def chosen(self) -> str:
        """The id of the lesson that is selected, if any."""
        item = self.lessons.currentItem()
        return (item.data(0, VALUE) or "") if item else ""

    def show_studies(self, studies: Studies) -> None:
        self._studies = studies
        self._list_lessons()

    def _list_lessons(self) -> None:
        """The next lesson is selected, or during a search the best match."""
        if (studies := self._studies) is None:
            return
        self.lessons.clear()
        states, following = studies.states, studies.next_lesson
        search = self.search_field.text().strip()
        wanted = studies.course.search(search) if search else studies.course.lessons
        levels: dict[int, QTreeWidgetItem] = {}
        rows: dict[Lesson | None, QTreeWidgetItem] = {}
        digits = len(str(len(states)))
        for number, state in enumerate(states, 1):
            if (lesson := state.lesson) not in wanted:
                continue
            if lesson.level not in levels:
                levels[lesson.level] = self._heading(lesson.level, states)
            score = Bar.of(state.score.share) if state.score.asked else ""
            words = "▶ Next" if lesson is following and not state.is_taught else state.words
            title = f"{str(number).rjust(digits, _DIGIT_SPACE)}.  {lesson.title}"
            cells: list[str | Bar] = [title, lesson.topic, words, score]
            rows[lesson] = self.lessons.add(cells, lesson.id, levels[lesson.level])
            rows[lesson].setData(_TOPIC, INK, "muted")
            rows[lesson].setData(2, INK, "right" if state.is_done else None)
        self.lessons.expandAll()
        self._show_list(bool(wanted))
        if wanted:
            self.lessons.setCurrentItem(rows.get(None if search else following, rows[wanted[0]]))
            done = sum(state.is_done for state in states)
            self.summary.set_text(f"{done} of {counted(len(states), 'lesson')} done")
        elif states:
            self.notice.tell("No lesson matches", "Try a shorter word, or clear the search.")
        else:
            self.notice.tell(
                "No lessons",
                "Courses come with the shipped systems and with those that extend them, and each "
                "convention that you play brings a lesson. Under Drills, New set builds boards "
                "from any system's agreements.",
            )

    def show_refusal(self, text: str) -> None:
        self._studies = None
        self.lessons.clear()
        self.notice.tell("The course cannot be opened", text[:600])
        self._show_list(False)

    def _heading(self, level: int, states: list[State]) -> QTreeWidgetItem:
        done = [state.is_done for state in states if state.lesson.level == level]
        count = f"{sum(done)} of {len(done)} done"
        item = self.lessons.add([f"Level {level}: {LEVELS[level]}", "", count])
        item.setData(2, INK, "muted")
        font = item.font(0)
        font.setBold(True)
        item.setFont(0, font)
        return item

    def _show_list(self, shown: bool) -> None:
        for part in (self.lessons, self.open_button, self.summary):
            part.setVisible(shown)
        self.notice.setVisible(not shown)

    def _open(self) -> None:
        """On a level's heading, its first lesson."""
        item = self.lessons.currentItem()
        if item is not None:
            self.opened.emit((item.child(0) or item).data(0, VALUE))
