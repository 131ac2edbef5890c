"""One convention in full: what it is for, what a tick does, its options and an example."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from trainer.agreements.illustrations import Illustration, illustrations, takeovers
from trainer.agreements.library import Entry, options_of
from trainer.bidding import Choice
from trainer.coach.summaries import titled
from trainer.gui.system.choices import Choices
from trainer.gui.tasks import Tasks
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.cards import HandFan
from trainer.gui.widgets.layout import Flow, Panel, button, column, holding
from trainer.gui.widgets.text import Text
from trainer.language import System
from trainer.language.conventions import Example
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.support.words import capitalised

_FAN_HEIGHT = 88
_LANE = "convention in view"

Told = tuple[Example, str]
"""An example, and the words under it."""


class EntryPanel(Panel):
    """Signals: `ticked` with the new setting; `practice_wanted`; `removal_wanted`."""

    ticked = Signal(bool)
    practice_wanted = Signal()
    removal_wanted = Signal()

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self.entry: Entry | None = None
        self._examples: list[Told] = []
        self._place = 0
        self.heading, self.about = Text(role="title"), Text()
        self.card_line, self.effect, self.taken = Text(role="muted"), Text(), Text()
        self.box = QCheckBox("We play this")
        self.practise_button = button("Practise this", self.practice_wanted.emit, primary=True)
        self.remove_button = button("Take it out of our file", self.removal_wanted.emit)
        self.choices = Choices()
        self.caption, self.answer = Text(role="caption"), Text()
        self.auction, self.fan = AuctionGrid(fades=False), HandFan()
        self.auction.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.fan.setFixedHeight(_FAN_HEIGHT)
        self.next_button = button("Another example", self._show_next, flat=True)
        self.example = holding(
            column(Flow(self.caption, self.next_button), self.fan, self.auction, self.answer, gap=4)
        )
        self.caption.setWordWrap(False)
        buttons = Flow(self.box, self.practise_button, self.remove_button, gap=16)
        words = self.heading, self.about, buttons, self.choices, self.effect, self.taken
        self.body.addLayout(column(*words, self.example, self.card_line, None))
        self.box.clicked.connect(self.ticked)

    @property
    def stops(self) -> list[QWidget]:
        """For Tab, in order."""
        buttons = self.box, self.practise_button, self.remove_button
        return [*buttons, *self.choices.pickers.values(), self.next_button]

    def show_entry(self, entry: Entry | None) -> None:
        """What is slow to work out follows. The same convention keeps its example meanwhile."""
        is_same = entry and self.entry and entry.switch.name == self.entry.switch.name
        self.entry = entry
        self._tasks.cancel(_LANE)
        self.setVisible(entry is not None)
        if entry is None:
            return
        if not is_same:
            self._place = 0
            self._show_work(("", []))
        self._show_words(entry)
        self._tasks.run(
            lambda progress: _worked_out(entry, progress),
            self._show_work,
            failed=self._show_failure,
            lane=_LANE,
        )

    def show_settings(self, system: System) -> None:
        """Put the box and the options as this system has them, whatever was clicked."""
        if self.entry and (switch := system.switches.get(self.entry.switch.name)):
            self.box.setChecked(switch.on)
            for key, picker in self.choices.pickers.items():
                if key in system.options:
                    picker.set_value(system.options[key].value)

    def _show_words(self, entry: Entry) -> None:
        switch = entry.switch
        self.setAccessibleName(switch.title)
        self.heading.set_text(switch.title)
        self.about.show_text(switch.convention.about)
        line = switch.convention.card
        self.card_line.show_text(line and f"On the card: {line}")
        self.box.setChecked(entry.on)
        self.box.setAccessibleName(f"We play {switch.title}")
        self.box.setVisible(entry.available)
        self.practise_button.setText("Practise this" if entry.on else "Tick it and practise")
        self.practise_button.setVisible(entry.available)
        self.remove_button.setVisible(not entry.available and entry.is_named)
        options = options_of(entry.system, switch.name) if entry.available else {}
        self.choices.show_options(options)
        self.choices.setEnabled(entry.on)
        self.choices.setToolTip("" if entry.on else "Tick the convention first.")
        self.effect.show_text(
            entry.tick().forecast
            if entry.available
            else f"Not on offer in {entry.system.title}. {capitalised(entry.why_not)}."
        )

    def _show_work(self, work: tuple[str, list[Told]]) -> None:
        taken, self._examples = work
        self.taken.show_text(taken)
        self._show_example()

    def _show_failure(self, error: InputError) -> None:
        self._show_work((f"No example can be shown. {error}", []))

    def _show_next(self) -> None:
        self._place += 1
        self._show_example()

    def _show_example(self) -> None:
        count = len(self._examples)
        self.example.setVisible(bool(count))
        if count:
            example, words = self._examples[self._place % count]
            auction = example.auction
            number = f" {self._place % count + 1} of {count}" * (count > 1)
            self.caption.set_text(f"Example{number}: you are {auction.turn.word}")
            self.next_button.setVisible(count > 1)
            self.auction.set_auction(auction.after(example.call), example.vulnerability)
            self.auction.select(len(auction))
            self.fan.set_hand(example.hand)
            self.answer.set_text(words)


def _worked_out(entry: Entry, progress: Progress) -> tuple[str, list[Told]]:
    shown = illustrations(entry)
    progress(0, 0)
    lines = []
    for each in takeovers(shown):
        lines.append(f"{each.where} it {'has taken' if entry.on else 'takes'} over:")
        lines += [f"    {line}" for line in each.lines]
    return "\n".join(lines), [(each.example, _answer(each)) for each in shown]


def _answer(shown: Illustration) -> str:
    choice, otherwise = shown.choice, shown.otherwise
    notes = choice.option.notes[:1] if choice.option else []
    without = f"\nWithout the convention: {_called(otherwise)}." if otherwise else ""
    return " ".join((f"Your call is {_called(choice)}.", *notes)) + without


def _called(choice: Choice) -> str:
    return titled(choice.option) if choice.option else choice.call.symbol
