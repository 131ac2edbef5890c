"""The page that asks "what has partner shown?"."""

from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from trainer.coach.marks import Mark
from trainer.drills.answers import Answer
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.reading import AuctionReading, Reply, parse_range
from trainer.drills.reports import question_words
from trainer.drills.sets import DrillSet, Kind
from trainer.gui.services import Services
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.cards import HandFan
from trainer.gui.widgets.diagram import HandDiagram
from trainer.gui.widgets.fields import Field
from trainer.gui.widgets.layout import MARGIN, Flow, Panel, button, column, holding, row, scrolling
from trainer.gui.widgets.parts import Columns, heading_row
from trainer.gui.widgets.tables import Table
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError
from trainer.support.progress import Progress

_VERDICTS = {
    Mark.RIGHT: "✓ Right",
    Mark.ALSO: "≈ True, but you can say more",
    Mark.WRONG: "✗ Not quite",
}
_BADGES = {Mark.RIGHT: "✓", Mark.ALSO: "≈", Mark.WRONG: "✗"}


@dataclass(frozen=True)
class _Line:
    field: Field
    verdict: Text


class ReadingPage(QWidget):
    """A set's reading questions, one after another. In an exam the marks wait for the end."""

    closed = Signal()

    def __init__(self, services: Services, drill: DrillSet, exam: bool) -> None:
        super().__init__()
        self._services, self._drill, self._exam = services, drill, exam
        self._student, self._recorder = services.student, services.recorder
        self._problems = [problem for problem in drill.problems if problem.kind is Kind.READ]
        self._reading: AuctionReading | None = None
        self._is_marked = False
        self.answers: list[Answer] = []
        self.lines: dict[str, _Line] = {}
        self.title = Text(role="title")
        self.go_button = button("Check", self.go_on, primary=True)
        self.close_button = button("Close", self.closed.emit)
        self._question = scrolling(
            Columns((self._table_panel(), 4), (scrolling(self._answer_panel()), 5), lines=30)
        )
        self.summary = Table("Your answers", ("", "Auction", "You said", "Partner showed"))
        self.summary.stretch(1, 2, 3)
        self.summary.hide()
        tools = Flow(self.close_button, self.go_button)
        self.setLayout(column(heading_row(self.title, tools), self._question, self.summary))
        self._ask()

    def _table_panel(self) -> QFrame:
        self.grid, self.fan, self.partners_hand = AuctionGrid(1.35), HandFan(), HandDiagram()
        self.introduction, self.explanations = Text(self._drill.introduction[:600], "muted"), Text()
        panel, felt = Panel(), QFrame()
        felt.setObjectName("felt")
        panel.body.addLayout(column(self.introduction, self.grid, None, gap=MARGIN))
        felt.setLayout(column(panel, self.fan, gap=MARGIN, margin=MARGIN))
        self.fan.setMaximumHeight(180)
        return felt

    def _answer_panel(self) -> Panel:
        self.verdict, self.complaint = Text(role="heading"), Text()
        set_tone(self.complaint, "wrong")
        self._fields = QWidget()
        self._holder = column(self._fields)
        self._advice = Text("Type 15-17, 5+ or 4. Leave out what you cannot tell.", "muted")
        panel = Panel()
        told = column(self.explanations, row(self.partners_hand, None), gap=MARGIN)
        heading = Text("What has partner shown?", "heading")
        panel.body.addLayout(
            column(
                heading,
                self.verdict,
                self._advice,
                self._holder,
                self.complaint,
                told,
                None,
                gap=10,
            )
        )
        return panel

    def go_on(self) -> None:
        """Mark the answer; or, if that is done, go to the next question."""
        if self._reading is None:
            return
        if self._is_marked:
            self._ask()
            return
        try:
            given = {key: parse_range(line.field.text()) for key, line in self.lines.items()}
        except InputError as error:
            self.complaint.show_text(str(error))
            return
        replies, drill = self._reading.replies(given), self._drill
        answer = self._reading.answer(
            replies, student=self._student, system=drill.system, set_id=drill.id, exam=self._exam
        )
        self.answers.append(answer)
        self._recorder.record(answer)
        if self._exam:
            self._ask()
        else:
            self._show_marks(self._reading, replies, answer.mark)

    def _ask(self) -> None:
        self._reading, self._is_marked = None, False
        if len(self.answers) == len(self._problems):
            self._show_summary()
            return
        problem, drill = self._problems[len(self.answers)], self._drill

        def prepare(_: Progress) -> AuctionReading:
            return AuctionReading(Exercise(problem, *load_systems(drill.system, drill.opponents)))

        self._services.tasks.run(prepare, self._show_question, "Reading the auction…", lane="read")

    def _show_question(self, reading: AuctionReading) -> None:
        self._reading, problem = reading, reading.problem
        self.title.set_text(
            f"{self._drill.heading} · {len(self.answers) + 1} of {len(self._problems)}"
        )
        captions = {problem.seat: "you", problem.seat.partner: "partner"}
        self.grid.set_auction(
            reading.position.auction, problem.board.vulnerability, captions=captions
        )
        self.fan.set_hand(problem.hand)
        self.introduction.setVisible(bool(self._drill.introduction) and not self.answers)
        self.partners_hand.set_hand(None)
        self._advice.show()
        for text in (self.explanations, self.verdict, self.complaint):
            text.show_text("")
        self.go_button.setText("Next" if self._exam else "Check")
        self._lay_out_fields(reading)

    def _lay_out_fields(self, reading: AuctionReading) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(2, 1)
        self.lines = {
            key: _Line(Field(reading.label(key), "any", sample="10-20"), Text())
            for key in reading.ranges
        }
        for place, (key, line) in enumerate(self.lines.items()):
            line.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            line.field.returnPressed.connect(self.go_on)
            for at, widget in enumerate(
                (Text(reading.label(key), wrap=False), line.field, line.verdict)
            ):
                grid.addWidget(widget, place, at)
        self._fields.hide()
        self._fields.deleteLater()
        self._fields = holding(grid)
        self._holder.addWidget(self._fields)
        self._fields.show()
        next(iter(self.lines.values())).field.setFocus()

    def _show_marks(self, reading: AuctionReading, replies: list[Reply], mark: Mark) -> None:
        self._is_marked, problem = True, reading.problem
        for reply in replies:
            line = self.lines[reply.key]
            line.verdict.set_text(f"{_BADGES[reply.mark]} {reply.words}")
            set_tone(line.verdict, reply.mark.value)
            line.field.setReadOnly(True)
        self.complaint.hide()
        self._advice.hide()
        self.verdict.show_text(_VERDICTS[mark])
        set_tone(self.verdict, mark.value)
        self.partners_hand.set_hand(problem.board.deal[problem.seat.partner], "Partner held")
        self.explanations.show_text(
            "\n".join(filter(None, [*reading.explanations, problem.commentary]))
        )
        self.go_button.setText("Next")

    def _show_summary(self) -> None:
        right = sum(answer.correct for answer in self.answers)
        self.title.set_text(f"{self._drill.heading} · {right} right out of {len(self.answers)}")
        for answer in self.answers:
            self.summary.add(
                [_BADGES[answer.mark], question_words(answer)[1], answer.given, answer.expected]
            )
        self.summary.show()
        self.summary.setFocus()
        self._question.hide()
        self.go_button.hide()
