"""The panel that gives the call for a hand that the user types."""

from PySide6.QtCore import Signal

from trainer.bidding import Option, Position, choose
from trainer.bridge import Call, Hand
from trainer.coach.marker import grade
from trainer.coach.why_not import why_not
from trainer.gui.widgets.fields import Field
from trainer.gui.widgets.layout import Flow, Panel, column, holding, row
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError


class HandQuestion(Panel):
    """`answered` carries the option that the system takes with the hand."""

    answered = Signal(object)

    def __init__(self) -> None:
        super().__init__("What do we bid?")
        self._position: Position | None = None
        self.hand_field = Field("Your hand, spades first", "e.g. AK2.Q432.K2.QJ32")
        self.hand_field.setClearButtonEnabled(True)
        self.call_field = Field("Why not this call", sample="Pass")
        self.answer, self.objection = Text(), Text(role="muted")
        fields = Flow(self.hand_field, holding(row(Text("Why not", wrap=False), self.call_field)))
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
                self.objection.show_text(why_not(position, hand, call))
        except InputError as error:
            self.objection.show_text(str(error))
            return None
        return choice.option
