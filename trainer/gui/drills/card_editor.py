"""The dialog in which a teacher moves a board's cards from hand to hand, or types a hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from trainer.bridge import Seat
from trainer.bridge.cards import card_words
from trainer.drills.cards import Card, Layout, what_changed, with_deal
from trainer.drills.exercises import Systems
from trainer.drills.sets import Problem
from trainer.gui.drills.hand_of_cards import HandOfCards
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.layout import column
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError, naming

_PLACES = {Seat.NORTH: (0, 1), Seat.EAST: (1, 2), Seat.SOUTH: (2, 1), Seat.WEST: (1, 0)}
_ADVICE = (
    "Drag a card to another hand, or click it and then the hand. "
    "Or choose it with the arrow keys and press N, E, S or W."
)


class CardEditor(FormDialog):
    def __init__(
        self, parent: QWidget, problem: Problem, systems: Systems, save: Callable[[Problem], object]
    ) -> None:
        super().__init__(parent, "Change the cards", "Use these cards", lines=(48, 0))
        self._problem, self._systems, self._save = problem, systems, save
        self._cards = Layout.of(problem.board.deal)
        self._lifted: Card | None = None
        self._typed: set[Seat] = set()
        self._room = 0
        self.hands = {seat: HandOfCards(seat) for seat in Seat}
        self.fields = {seat: QLineEdit(placeholderText="Or type xx KQxx Axxx xxx") for seat in Seat}
        self.outcome = Text()
        grid = QGridLayout()
        for seat, (line, place) in _PLACES.items():
            hand, field = self.hands[seat], self.fields[seat]
            field.setAccessibleName(f"Type {seat.word}'s hand")
            field.editingFinished.connect(partial(self._try_typing, seat))
            hand.pressed.connect(partial(self._press, seat))
            hand.sent.connect(self._move)
            # West and East lie across North's and South's rows, so that it fits a small window.
            rows = (line, 1) if place == 1 else (0, 3)
            cell = column(None, hand, field, None, gap=4)
            grid.addLayout(cell, rows[0], place, rows[1], 1)
            grid.setColumnStretch(place, 1)
        self.form.addRow(Text(_ADVICE, "small"))
        self.form.addRow(grid)
        self.form.addRow(self.outcome)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return in a hand that is being typed puts it on the table, and no more."""
        is_return = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_return and self.focusWidget() in self.fields.values()):
            super().keyPressEvent(event)

    def _press(self, seat: Seat, card: Card | None) -> None:
        if self._lifted is not None and self._cards.holders[self._lifted] is not seat:
            self._move(self._lifted, seat)
        else:
            self._lifted = card
            self._show()

    def _move(self, card: Card, seat: Seat) -> None:
        self._cards, self._lifted = self._cards.moved(card, seat), None
        self.complaint.hide()
        self._show()

    def _try_typing(self, seat: Seat) -> None:
        try:
            self._type(seat)
        except InputError as error:
            self.complaint.show_text(str(error))

    def _type(self, seat: Seat) -> None:
        if text := self.fields[seat].text().strip():
            with naming(seat.word):
                self._cards, self._lifted = self._cards.typed(seat, text, self._typed), None
            self._typed.add(seat)
            self.fields[seat].clear()
            self.complaint.hide()
            self._show()

    def _show(self) -> None:
        for hand in self.hands.values():
            hand.show_cards(self._cards, self._lifted)
        if self._lifted is not None:
            words = f"Now click the hand that is to have the {card_words(self._lifted)}."
        elif not (words := self._cards.fault):
            new = self._edited()
            calls = " ".join(call.symbol for call in new.calls)
            words = f"{what_changed(self._problem, new)}  From {new.board.dealer.word}: {calls}"
        self.outcome.set_text(words)
        if self.isVisible() and self.outcome.heightForWidth(self.outcome.width()) > self._room:
            self._room = self.outcome.heightForWidth(self.outcome.width())
            self._fit()

    def _edited(self) -> Problem:
        return with_deal(self._problem, self._cards.deal, self._systems)

    def carry_out(self) -> None:
        for seat in Seat:
            self._type(seat)
        self._save(self._edited())
