"""The questions of a first start, laid over the first hand."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from trainer.gui.services import Services
from trainer.gui.widgets.layout import MARGIN, Flow, Panel, button, column, row, scrolling
from trainer.gui.widgets.painting import start_painting
from trainer.gui.widgets.parts import heading_row, toolbar
from trainer.gui.widgets.pickers import system_label
from trainer.gui.widgets.text import Text
from trainer.table.welcome import SETTING, Knowledge, Question, systems_offered

_SHADE = QColor(0, 0, 0, 110)
_WIDEST_LINES = 44


class _Answer(QPushButton):
    """A button with a heading, and words under it that wrap."""

    def __init__(self, title: str, about: str, slot: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setAccessibleDescription(about)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)  # so that Enter presses it
        words = column(Text(title, "heading"), Text(about, "muted"), gap=0)
        words.setContentsMargins(MARGIN, 7, MARGIN, 7)
        self.setLayout(words)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.clicked.connect(lambda: slot())


class Welcome(QWidget):
    """It covers its parent until it is answered or skipped. `answered` carries a `Knowledge`."""

    answered = Signal(object)

    def __init__(self, table: QWidget, services: Services, question: Question) -> None:
        super().__init__(table)
        self._services, self._table = services, table
        self.answers: list[QPushButton] = []
        self.heading, self.about = Text(role="title"), Text(role="muted")
        self._list = column()
        self.back_button = button("Back", self._ask_for_system)
        buttons = Flow(self.back_button, button("Skip", self.skip))
        self._panel = Panel()
        self._panel.body.setContentsMargins(*[MARGIN + 6] * 4)
        self._panel.body.setSpacing(MARGIN)
        self._panel.body.addLayout(heading_row(self.heading, column(toolbar(buttons))))
        self._panel.body.addWidget(self.about)
        self._panel.body.addLayout(self._list)
        centred = row(None, self._panel, None, gap=0)
        centred.setStretch(1, 1000)
        area = scrolling(column(centred, None, margin=MARGIN))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(area))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        table.installEventFilter(self)
        self._fit()
        self.show()
        (self._ask_for_system if question is Question.SYSTEM else self._ask_what_is_known)()

    def skip(self) -> None:
        self._services.settings.set(SETTING, Question.NONE.value)
        self.put_away()

    def put_away(self) -> None:
        """Unless it was answered or skipped, it is asked again at the next start."""
        self.hide()
        self._table.setFocus()

    def _ask_for_system(self) -> None:
        self._services.settings.set(SETTING, Question.SYSTEM.value)
        self.back_button.hide()
        offered = systems_offered().items()
        self._ask(
            "Which way of bidding will you learn?",
            "Two questions, and you can start. Partners agree on a system, and the usual one "
            "depends on where you play. You can change it later, and there are others.",
            (_Answer(*words, partial(self._take_system, name)) for name, words in offered),
        )

    def _take_system(self, name: str) -> None:
        self._services.settings.set("system", name)
        self._ask_what_is_known()

    def _ask_what_is_known(self) -> None:
        self._services.settings.set(SETTING, Question.KNOWLEDGE.value)
        self.back_button.show()
        self._ask(
            "How much bidding do you know?",
            f"This decides where your course in {system_label(self._services.system_name)} starts. "
            "Every lesson stays open to you.",
            (_Answer(it.answer, it.about, partial(self._take_knowledge, it)) for it in Knowledge),
        )

    def _take_knowledge(self, knowledge: Knowledge) -> None:
        self.skip()
        self.answered.emit(knowledge)

    def _ask(self, heading: str, about: str, answers: Iterable[QPushButton]) -> None:
        self.heading.set_text(heading)
        self.about.set_text(about)
        self.setFocus()
        for old in self.answers:
            old.hide()
            old.deleteLater()
        self.answers = list(answers)
        for each in self.answers:
            self._list.addWidget(each)
            each.show()

    def _fit(self) -> None:
        self.setGeometry(self._table.rect())
        self._panel.setMaximumWidth(_WIDEST_LINES * self.fontMetrics().height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._fit()
        elif event.type() == QEvent.Type.FocusIn and not self.isHidden():
            self.setFocus()
        return False

    def event(self, event: QEvent) -> bool:
        """The table's letter keys wait."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            event.setAccepted(bool(event.text()) and not is_command)
            return True
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab stays among the questions' own buttons."""
        if not self.isVisible():
            return super().focusNextPrevChild(forwards)
        others = (it for it in self.findChildren(QPushButton) if it not in self.answers)
        ring = [it for it in (*self.answers, *others) if it.isVisible()][:: 1 if forwards else -1]
        place = next((at for at, it in enumerate(ring, 1) if it.hasFocus()), 0)
        ring[place % len(ring)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.skip()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)

    def paintEvent(self, event: QPaintEvent) -> None:
        with start_painting(self) as painter:
            painter.fillRect(self.rect(), _SHADE)
