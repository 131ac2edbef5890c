"""A set's boards on the whole screen, for a projector."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from trainer.bridge import Seat
from trainer.drills.exchange import numbered
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.sets import DrillSet
from trainer.drills.showing import Showing
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.diagram import DealDiagram
from trainer.gui.widgets.layout import Flow, button, column, holding, row, scrolling
from trainer.gui.widgets.painting import sized
from trainer.gui.widgets.parts import toolbar
from trainer.gui.widgets.text import Text

_MARGIN = 16
_LEAST_TYPE = 10
_LINES_HIGH = 18
_LINES_WIDE = 33
"""The heading, the cards and the auction, in lines of their type."""


class Room(QDialog):
    """It deletes itself on closing. A presenter's clicker sends Page Down and Page Up."""

    def __init__(self, parent: QWidget, drill: DrillSet, place: int = 0) -> None:
        self._systems, self._boards = load_systems(drill.system, drill.opponents), numbered(drill)
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Show to the room")
        self.heading, self.words = Text(wrap=False), Text()
        self.diagram, self.grid = DealDiagram(), AuctionGrid(fades=False)
        self.grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        key = Qt.Key
        self._keys: dict[int, Callable[[], object]] = {
            **dict.fromkeys((key.Key_Space, key.Key_Right, key.Key_PageDown), self.forward),
            **dict.fromkeys((key.Key_Backspace, key.Key_Left, key.Key_PageUp), self.back),
            **{ord(seat.letter): partial(self.turn_over, seat) for seat in Seat},
            key.Key_A: self.reveal_all,
            key.Key_Down: partial(self.move_board, 1),
            key.Key_Up: partial(self.move_board, -1),
        }
        told = scrolling(column(self.grid, self.words, None, gap=20))
        told.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        cards = holding(column(self.diagram, None))
        for part in (cards, told):  # the type follows the screen, so must not widen it
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        middle = row(cards, told, gap=_MARGIN)
        middle.setStretch(0, 16)
        middle.setStretch(1, 9)
        self._toolbar = self._tools()
        page = column(self.heading, middle, self._toolbar, margin=_MARGIN)
        page.setStretch(1, 1)
        self.setLayout(page)
        self.setGeometry(parent.screen().geometry())  # for a desktop that refuses a full screen
        self._open(place)

    def _tools(self) -> QWidget:
        tools = [
            button("Next (Space)", self.forward, primary=True),
            button("Back (←)", self.back),
            *(button(seat.letter, partial(self.turn_over, seat)) for seat in Seat),
            button("All (A)", self.reveal_all),
            button("Previous board (↑)", partial(self.move_board, -1)),
            button("Next board (↓)", partial(self.move_board, 1)),
            button("Close (Esc)", self.close),
        ]
        for seat in Seat:
            tools[2 + seat].setAccessibleName(f"Show or hide {seat.word}'s hand")
            tools[2 + seat].setToolTip(tools[2 + seat].accessibleName())
        for each in tools:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has its key
        return toolbar(Flow(*tools))

    def forward(self) -> None:
        if not self.showing.forward():
            self.move_board(1)
        self._show()

    def back(self) -> None:
        if not self.showing.back() and self._place:
            self.move_board(-1)
            self.showing.reveal_all()
        self._show()

    def turn_over(self, seat: Seat) -> None:
        self.showing.turn_over(seat)
        self._show()

    def reveal_all(self) -> None:
        self.showing.reveal_all()
        self._show()

    def move_board(self, step: int) -> None:
        if 0 <= self._place + step < len(self._boards):
            self._open(self._place + step)

    def _open(self, place: int) -> None:
        self._place = place
        self.showing = Showing(Exercise(self._boards[place][1], *self._systems))
        self._show()

    def _show(self) -> None:
        showing, board = self.showing, self.showing.problem.board
        self.heading.set_text(
            f"Board {self._boards[self._place][0]} · {board.dealer.word} deals · "
            f"{board.vulnerability.words}"
        )
        self.diagram.set_board(board, showing.seats)
        self.grid.set_auction(showing.auction, board.vulnerability, asking=True)
        self.words.set_text(showing.words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._keys.get(event.key()):
            command()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for seat, hand in self.diagram.hands.items():
            if hand.rect().contains(hand.mapFrom(self, event.position().toPoint())):
                self.turn_over(seat)

    def resizeEvent(self, event: QResizeEvent) -> None:
        tools = self._toolbar.heightForWidth(self.width() - 2 * _MARGIN)
        line = min((self.height() - tools - 3 * _MARGIN) / _LINES_HIGH, self.width() / _LINES_WIDE)
        pixels = max(_LEAST_TYPE, line * self.fontInfo().pixelSize() / self.fontMetrics().height())
        self.diagram.set_type_size(pixels)
        self.grid.setFont(sized(self.font(), pixels))
        self.grid.updateGeometry()
        self.heading.setStyleSheet(f"font-size: {round(pixels * 1.1)}px; font-weight: bold")
        self.words.setStyleSheet(f"font-size: {round(pixels * 0.9)}px")
