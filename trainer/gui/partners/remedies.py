"""What a player can do about the chosen call: comment on it, drill it, or change the agreement."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from trainer.coach.summaries import titled
from trainer.gui.widgets.actions import action
from trainer.gui.widgets.fields import Field
from trainer.gui.widgets.layout import button, row
from trainer.gui.widgets.text import literal
from trainer.partners.review import Verdict
from trainer.partners.sheets import COMMENT_LIMIT, Sheet


class Remedies(QWidget):
    """Signals: `change_wanted` with a definition's id; `drill_wanted` with a list of them;
    `commented` with a board's number, the place of a call, and the text."""

    change_wanted = Signal(str)
    drill_wanted = Signal(object)
    commented = Signal(int, int, str)

    def __init__(self) -> None:
        super().__init__()
        self._to_drill: list[str] = []
        self._place: tuple[str, int, int] | None = None
        self._verdict: Verdict | None = None
        self.field = Field("Your comment")
        self.field.setMaxLength(COMMENT_LIMIT)
        self.field.editingFinished.connect(self.keep_comment)
        self.drill_button = button(
            "Drill it for both", lambda: self.drill_wanted.emit(self._to_drill)
        )
        self.change_button = button("Change our agreement…", self._change)
        self.agreements = QMenu(self)
        layout = row(self.field, self.drill_button, self.change_button)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_call(self, sheet: Sheet, number: int, index: int, verdict: Verdict | None) -> None:
        """What is being typed survives news from partner."""
        place, call = (sheet.terms.id, number, index), sheet.auction(number).calls[index]
        if place != self._place:
            self.keep_comment()
            self.field.setText(sheet.comments_on(number, index).get(sheet.seat, ""))
        self.field.setPlaceholderText(f"Your comment on {call.symbol}")
        departure = verdict if verdict and verdict.is_departure else None
        if departure is not self._verdict:
            self.agreements.clear()
            for option in departure.agreements if departure else ():
                change = partial(self.change_wanted.emit, option.definitions[-1].id)
                self.agreements.addAction(action(self.agreements, literal(titled(option)), change))
        self._place, self._verdict = place, departure
        self._to_drill = departure.to_drill if departure else []
        self.drill_button.setVisible(bool(self._to_drill))
        self.change_button.setVisible(not self.agreements.isEmpty())

    def keep_comment(self) -> None:
        if self._place and self.field.isModified():
            self.field.setModified(False)
            self.commented.emit(*self._place[1:], self.field.text())

    def _change(self) -> None:
        """Either the call made or the system's may be the one to change."""
        first, *others = self.agreements.actions()
        if others:
            self.agreements.popup(
                self.change_button.mapToGlobal(self.change_button.rect().topLeft())
            )
        else:
            first.trigger()
