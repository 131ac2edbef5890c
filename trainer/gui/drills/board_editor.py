"""One board of a set: its cards, its auction, and the teacher's say on each call."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from trainer.bridge import PASS, Call, parse_calls
from trainer.coach.summaries import summary
from trainer.drills import editing
from trainer.drills.exercises import Exercise, Systems
from trainer.drills.sets import Kind, Problem
from trainer.gui.drills.card_editor import CardEditor
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.diagram import DealDiagram
from trainer.gui.widgets.layout import Panel, button, column, row
from trainer.gui.widgets.parts import Columns, form
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError

_QUESTIONS: dict[Kind | None, str] = {
    None: "Nothing about this call",
    Kind.BID: "Bid the board from this seat",
    Kind.CALL: "Make just this call",
    Kind.READ: "As partner, say what it shows",
}


class BoardEditor(QWidget):
    """`changed` carries the name of an edit and the board as it should now be."""

    changed = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._problem: Problem | None = None
        self._index = 0
        self.diagram, self.grid = DealDiagram(), AuctionGrid(fades=False)
        self.grid.clicked.connect(self.select)
        self.facts, self.change = Text(role="small"), Text()
        self.update_button = button("Use the new answer", self._bring_up_to_date)
        self._stale = Panel()
        set_tone(self._stale, "note")
        self._stale.body.addLayout(row(self.change, self.update_button))
        table = Panel()
        self.cards_button = button("Change the cards…", self.edit_cards)
        advice = Text("Click a call to edit it.", "small")
        auction = column(self.facts, self.grid, advice, None, row(self.cards_button, None))
        table.body.addWidget(Columns((self.diagram, 3), (auction, 2), lines=26))
        self.setLayout(column(self._stale, table, self._call_panel(), None))

    def _call_panel(self) -> Panel:
        self.heading, self.meaning = Text(role="heading"), Text(role="muted")
        self.complaint = Text()
        set_tone(self.complaint, "wrong")
        self.answer: Picker[Call] = Picker("Right call", {})
        self.answer.picked.connect(self._overrule)
        self.question = Picker("Question", _QUESTIONS)
        self.question.picked.connect(self._ask)
        self.accepted = QLineEdit(placeholderText="Other calls, e.g. 2NT 3C")
        self.note = QLineEdit(placeholderText="Shown once the call is made", maxLength=1 << 20)
        self.commentary = QPlainTextEdit(tabChangesFocus=True)
        self.commentary.setPlaceholderText("Commentary on the whole board, shown at the end")
        self.commentary.installEventFilter(self)
        self.accepted.editingFinished.connect(self.commit)
        self.note.editingFinished.connect(self.commit)
        calls = Columns(
            (form(("Right call", self.answer), ("Also accept", self.accepted)), 1),
            (form(("Ask", self.question), ("Note", self.note)), 1),
            lines=32,
        )
        panel = Panel()
        panel.body.addLayout(column(self.heading, self.meaning, calls, self.complaint, gap=6))
        self.commentary.setAccessibleName("Commentary")
        panel.body.addWidget(self.commentary)
        return panel

    def set_problem(self, problem: Problem, systems: Systems) -> None:
        is_same = self._problem is not None and self._problem.id == problem.id
        self._problem = problem = editing.settled(problem, systems)
        self._systems, self._exercise = systems, Exercise(problem, *systems)
        board, contract = problem.board, self._exercise.model.auction.contract
        self.diagram.set_board(board)
        self.facts.set_text(
            f"{board.vulnerability.words} · {contract.words if contract else 'Passed out'}"
        )
        self.grid.set_auction(
            problem.auction,
            board.vulnerability,
            alerts=[
                index for index, remark in problem.remarks.items() if remark.alert or remark.note
            ],
            captions={problem.seat: "student"},
        )
        self.change.set_text(str(self._exercise.change or ""))
        self._stale.setVisible(self._exercise.change is not None)
        if self.commentary.toPlainText() != problem.commentary:
            self.commentary.setPlainText(problem.commentary)
        self._shown_commentary = self.commentary.toPlainText()
        self._show_call(min(self._index, len(problem.calls) - 1) if is_same else _usual(problem))

    def select(self, index: int) -> None:
        if index >= 0:
            self.commit()
            self._show_call(index)

    def _show_call(self, index: int) -> None:
        problem = self._exercise.problem
        self._index, step, remark = index, self._exercise.model.steps[index], problem.remark(index)
        own = self._exercise.choice(step.before).call
        self.grid.select(index)
        self.heading.set_text(f"{step.seat.word}'s {step.call.symbol}")
        meaning = self._exercise.meaning(step.before, step.call) or summary(step)
        self.meaning.set_text(
            meaning if own is step.call else f"The system's call is {own.symbol}. {meaning}"
        )
        legal = sorted(step.before.auction.legal_calls, key=lambda call: call.is_bid)
        self.answer.set_choices(
            {call: call.symbol + "  (the system's)" * (call is own) for call in legal}
        )
        self.answer.set_value(step.call)
        self.question.set_value(problem.kind if index == problem.key else None)
        self.accepted.setText(" ".join(call.text for call in remark.accepted))
        self.note.setText(remark.note)
        self.note.setCursorPosition(0)
        self.complaint.hide()

    def commit(self) -> None:
        """Take whatever has been typed and not yet saved."""
        if (problem := self._problem) is None:
            return
        edited = editing.with_note(problem, self._index, self.note.text())
        if self.commentary.toPlainText() != self._shown_commentary:
            edited = replace(edited, commentary=self.commentary.toPlainText().strip())
        complaint, typed = "", self.accepted.text()
        try:
            edited = editing.with_accepted(edited, self._index, parse_calls(typed))
        except InputError as error:
            complaint = str(error)
        if edited != problem:
            self.changed.emit("typing", edited)
        if complaint:
            self.accepted.setText(typed)
        self.complaint.show_text(complaint)

    def clear(self) -> None:
        self._problem = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
        elif event.type() in (QEvent.Type.FontChange, QEvent.Type.Polish):
            self.commentary.setFixedHeight(self.commentary.fontMetrics().height() * 2 + 12)
        return False

    def _overrule(self, call: Call) -> None:
        self.commit()
        problem = self._exercise.problem
        if call is not problem.calls[self._index]:
            self._rebid("overruling", editing.overruled(problem, self._index, call, self._systems))

    def _rebid(self, what: str, problem: Problem) -> None:
        has_strays = problem.commentary != self._exercise.problem.commentary
        self.changed.emit(what, problem)
        if has_strays:
            self.complaint.show_text("Notes on calls that have gone are now in the commentary.")

    def _ask(self, kind: Kind | None) -> None:
        self.commit()
        problem = self._exercise.problem
        if kind is not None:
            self.changed.emit("the question", editing.asking(problem, kind, self._index))
        elif self._index == problem.key:
            self.changed.emit("the question", replace(problem, kind=Kind.BID, key=None))

    def edit_cards(self) -> None:
        self.commit()
        save = partial(self.changed.emit, "changing the cards")
        CardEditor(self, self._exercise.problem, self._systems, save).open()

    def _bring_up_to_date(self) -> None:
        self.commit()
        self._rebid("updating", editing.brought_up_to_date(self._exercise.problem, self._systems))


def _usual(problem: Problem) -> int:
    """The call to show first: the key call, or else the student's first bid."""
    own = [i for i in range(len(problem.calls)) if problem.board.dealer.after(i) is problem.seat]
    first = next((index for index in own if problem.calls[index] is not PASS), own[0])
    return first if problem.key is None else problem.key
