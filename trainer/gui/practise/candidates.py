"""The evaluator: every call that the system has at a turn, and what rules each one out."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from trainer.bidding import Position, choose
from trainer.bridge import Hand
from trainer.bridge.shorthand import jotted
from trainer.coach.candidates import evaluate
from trainer.coach.marks import SIGNS, Mark
from trainer.gui.widgets.diagram import hand_in_a_line
from trainer.gui.widgets.form_dialog import fit
from trainer.gui.widgets.layout import Panel, bring_into_view, column, scrolling
from trainer.gui.widgets.text import Text, set_tone


class CandidatesDialog(QDialog):
    def __init__(self, parent: QWidget, position: Position, hand: Hand) -> None:
        super().__init__(parent)
        self.setWindowTitle("Every call")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.reasons: list[Text] = []
        self._chosen: Text | None = None
        calls = jotted(position.auction)
        heading = Text(f"{position.turn.word}:  {hand_in_a_line(hand)}", "heading")
        summary = f"{f'After {calls}' if calls else 'As dealer'}. The first call that fits is made."
        if (choice := choose(position, hand)).fallback:
            summary += f" None fits, so the last resort is {choice.call.symbol}."
        panel = Panel()
        panel.body.addWidget(scrolling(column(self._lines(position, hand), None)))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(heading, Text(summary, "muted"), panel, buttons, margin=16))
        fit(self, 48, 36)
        if self._chosen is not None:
            bring_into_view(self._chosen)

    def _lines(self, position: Position, hand: Hand) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(10)
        grid.setColumnStretch(2, 1)
        grid.setColumnStretch(3, 1)
        for line, each in enumerate(evaluate(position, hand)):
            symbol, tone = (SIGNS[each.mark], each.mark.value) if each.mark else ("", "")
            sign, reason = Text(symbol, "heading", wrap=False), Text(each.reason)
            set_tone(sign, tone)
            set_tone(reason, tone)
            self.reasons.append(reason)
            if each.mark is Mark.RIGHT:
                self._chosen = self._chosen or reason
            call = Text(each.option.call.symbol, "heading", wrap=False)
            meaning = column(Text(each.option.name), Text(each.shows, "small"), None, gap=0)
            for place, part in ((0, sign), (1, call), (3, reason)):
                part.setAlignment(Qt.AlignmentFlag.AlignTop)
                grid.addWidget(part, line, place)
            grid.addLayout(meaning, line, 2)
        return grid
