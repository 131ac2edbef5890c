"""The three habits that cost most."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal

from trainer.course.habits import DAYS, NAMED, Habit
from trainer.gui.widgets.layout import GAP, Panel, button, column, holding
from trainer.gui.widgets.parts import heading_row, toolbar
from trainer.gui.widgets.text import Text


class HabitsPanel(Panel):
    """`wanted` carries the habit to practise."""

    wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__(f"The habits that cost you most, over {DAYS} days")
        self.habits: Sequence[Habit] = ()
        self.message = Text(role="muted")
        self._names = [Text(role="heading") for _ in range(NAMED)]
        self._details = [Text(role="muted") for _ in range(NAMED)]
        self.buttons = [button("Practise this", partial(self._ask, at)) for at in range(NAMED)]
        self._rows = [
            holding(heading_row(holding(column(*words, gap=0)), column(toolbar(column(go)))))
            for *words, go in zip(self._names, self._details, self.buttons, strict=True)
        ]
        self.body.addLayout(column(self.message, *self._rows, None, gap=GAP))
        self.show_habits((), "")

    def show_habits(self, habits: Sequence[Habit], otherwise: str) -> None:
        self.habits = habits
        self.message.show_text("" if habits else otherwise)
        for place, each in enumerate(self._rows):
            each.setVisible(place < len(habits))
        for place, habit in enumerate(habits):
            self._names[place].set_text(habit.name)
            self._details[place].set_text(habit.words)
            self.buttons[place].setAccessibleName(f"Practise this: {habit.name}")

    def _ask(self, place: int) -> None:
        self.wanted.emit(self.habits[place])
