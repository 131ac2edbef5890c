"""The end of a set: the score, and each answer."""

from textwrap import shorten

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QTreeWidgetItem, QWidget

from trainer.coach.marks import SIGNS, Mark
from trainer.gui.widgets.layout import Flow, Panel, button, column
from trainer.gui.widgets.parts import toolbar
from trainer.gui.widgets.tables import INK, VALUE, Table
from trainer.gui.widgets.text import Text
from trainer.support.words import counted
from trainer.table.boards import BoardInPlay

_LONGEST_REASON = 260
"""With large type, a longer one would leave no room for the list. The board has it in full."""


class SummaryView(QWidget):
    """Signals: `board_wanted` with its number; `mistakes_wanted`; `sending_wanted`; `done`."""

    board_wanted = Signal(int)
    mistakes_wanted = Signal()
    sending_wanted = Signal()
    done = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.score = Text(role="title")
        self.detail = Text(role="muted")
        headings = ("Board", "Your call", "Answer", "Agreement", "Hand", "Auction")
        self.answers = Table("Your answers", headings)
        self.answers.stretch(3, 5)
        self.answers.spare(3, lines=38)
        self.answers.itemActivated.connect(self._open_board)
        self.answers.currentItemChanged.connect(self._show_reason)
        self.reason = Text()
        self.again_button = button("Bid the missed boards again", self.mistakes_wanted.emit)
        self.look_button = button("Look at the board", self._open_board)
        self.send_button = button("Send my results…", self.sending_wanted.emit)
        self.done_button = button("Done", self.done.emit, primary=True)
        panel = Panel()
        panel.body.setSpacing(10)
        for part in (self.score, self.detail, self.answers, self.reason):
            panel.body.addWidget(part)
        buttons = Flow(self.done_button, self.look_button, self.again_button, self.send_button)
        panel.body.addWidget(toolbar(buttons))
        self.setLayout(column(panel))

    def show_boards(self, boards: dict[int, BoardInPlay], *, can_send: bool) -> None:
        """The first mistake is selected."""
        from trainer.agreements.survey.seats import sequence  # these are slow to import
        from trainer.drills.reports import hand_words

        self.answers.clear()
        attempts = [(n, each) for n, play in boards.items() for each in play.table.first_attempts]
        for number, attempt in attempts:
            marking, position = attempt.marking, attempt.position
            cells = [
                str(number),
                f"{SIGNS[marking.mark]} {attempt.call.symbol}",
                marking.expected.symbol,
                marking.option.name if marking.option else "",
                hand_words(str(boards[number].problem.board.deal[position.turn])),
                sequence(position.auction) or "Opening",
            ]
            self.answers.add(cells, marking.reason).setData(1, INK, str(marking.mark))
        wrong = sum(attempt.is_wrong for _, attempt in attempts)
        helped = sum(attempt.was_helped for _, attempt in attempts)
        close = sum(attempt.marking.mark is Mark.CLOSE for _, attempt in attempts)
        score = f"{len(attempts) - wrong} of {counted(len(attempts), 'call')} right"
        self.score.set_text(f"{score} or close" if close else score)
        self.detail.set_text(
            f"First attempts on {counted(len(dict(attempts)), 'board')}"
            + (f", with a hint for {counted(helped, 'call')}." if helped else ".")
        )
        self.again_button.setVisible(bool(wrong))
        self.look_button.setVisible(bool(attempts))
        self.send_button.setVisible(can_send and bool(attempts))
        place = next((place for place, (_, each) in enumerate(attempts) if each.is_wrong), 0)
        if first := self.answers.topLevelItem(place):
            self.answers.setCurrentItem(first)
            QTimer.singleShot(0, self, self._show_current)  # once the reason has taken its room

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter is for the brightest button, until the arrows have gone into the list."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.answers.setFocus()
            self.answers.keyPressEvent(event)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif not (event.isAutoRepeat() or self.answers.hasFocus() or self.isHidden()):
            focused = self.focusWidget()
            (focused if isinstance(focused, QPushButton) else self.done_button).click()

    def _show_current(self) -> None:
        self.answers.scrollTo(self.answers.currentIndex(), Table.ScrollHint.PositionAtCenter)

    def _show_reason(self, item: QTreeWidgetItem | None) -> None:
        reason = item.data(0, VALUE) if item else ""
        self.reason.show_text(shorten(reason, _LONGEST_REASON, placeholder="…"))

    def _open_board(self) -> None:
        if item := self.answers.currentItem():
            self.board_wanted.emit(int(item.text(0)))
