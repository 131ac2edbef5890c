"""The panel that gives the call for a hand that the user types."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from trainer.bidding import Option, Position, choose, grade
from trainer.bridge import Call, Hand
from trainer.gui.widgets.layout import Panel, column, row
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError


class HandQuestion(Panel):
    """`answered` carries the option that the system takes with the hand."""

    answered = Signal(object)

    def __init__(self) -> None:
        super().__init__("What do we bid?")
        self._position: Position | None = None
        self.hand_field = QLineEdit(placeholderText="AK2.Q432.K2.QJ32", clearButtonEnabled=True)
        self.hand_field.setAccessibleName("Your hand, spades first")
        self.call_field = QLineEdit(placeholderText="3H", maxLength=8)
        self.call_field.setAccessibleName("Why not this call")
        self.answer, self.objection = Text(), Text(role="muted")
        fields = row(self.hand_field, Text("Why not", wrap=False), self.call_field)
        fields.setStretch(0, 4)
        fields.setStretch(2, 1)
        self.body.addLayout(column(fields, self.answer, self.objection, gap=6))
        self.hand_field.textChanged.connect(self._take_hand)
        self.call_field.textChanged.connect(self._answer)
        self._answer()

    def show_position(self, position: Position) -> None:
        self._position = position
        self.call_field.clear()
        self._take_hand()

    def suggest(self, call: Call) -> None:
        """Ask about the call that the user has picked in the list."""
        if self.hand_field.text().strip():
            self.call_field.setText(call.text)

    def _take_hand(self) -> None:
        if option := self._answer():
            asked = self.call_field.text()
            self.answered.emit(option)
            self.call_field.setText(asked)

    def _answer(self) -> Option | None:
        position, text = self._position, self.hand_field.text().strip()
        self.answer.show_text("")
        self.objection.show_text("")
        if position is None or not text:
            return None
        try:
            hand = Hand.parse(text)
            choice = choose(position, hand)
            self.answer.show_text(grade(position, hand, choice.call).reason)
            set_tone(self.answer, "" if choice.fallback else "right")
            asked = self.call_field.text().strip()
            if asked and (call := Call.parse(asked)) is not choice.call:
                verdict = grade(position, hand, call)
                self.objection.show_text(verdict.reason)
        except InputError as error:
            self.objection.show_text(str(error))
            return None
        return choice.option
