"""The Partners' quiz page, and the dialog that asks what calls mean."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from trainer.analysis.agreements.flashcards import CHOICES, Flashcard, flashcards
from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.drills.reports import Disagreement, Quiz, compare_partners, shown
from trainer.drills.results import read_results
from trainer.drills.sets import Kind
from trainer.gui.drills import dialogs
from trainer.gui.system.desk import Desk
from trainer.gui.system.results import Item, ResultsPage
from trainer.gui.widgets.layout import button, column, row, scrolling
from trainer.gui.widgets.text import Text, set_tone
from trainer.language import System
from trainer.support.errors import InputError

_QUESTIONS = 12


class QuizPage(ResultsPage):
    def __init__(self, desk: Desk) -> None:
        self.meanings_button = button("Test me on the meanings", self._ask_meanings)
        super().__init__(
            desk,
            (
                button("Open two results files…", self.choose_files, primary=True),
                button("Make a drill", lambda: desk.services.go_to("drills")),
                self.meanings_button,
            ),
            ("Auction", "", "", "Notes", "Verdict"),
            (
                "Do you and partner play the same system?",
                "Make a drill, send it to partner, and answer it apart. Each of you exports a "
                "results file. Open the two here to see where you disagreed with each other, and "
                "with the notes.",
            ),
            wide_column=4,
        )

    def choose_files(self) -> None:
        settings, kinds = self.desk.services.settings, "Results (*.results)"
        paths = dialogs.files_to_open(self, settings, "Open both partners' results", kinds)
        if len(paths) == 1:
            paths += dialogs.files_to_open(self, settings, "Open partner's results", kinds)
        if paths:
            self.open_files(paths)

    def open_files(self, paths: Sequence[Path]) -> None:
        if len(paths) != 2:
            raise InputError("Choose two results files: yours and partner's.")
        first, second = paths
        self.run(
            lambda _: compare_partners(read_results(first), read_results(second)),
            self._show,
            "Reading results…",
        )

    def _show(self, quiz: Quiz) -> None:
        system = self.desk.system
        items = [_disagreement(each, system) for each in quiz.disagreements if each.first.hand]
        self.table.setHeaderLabels(["Auction", *quiz.students, "Notes", "Verdict"])
        summary = f"Of {quiz.in_common} questions that both answered, {len(items)} need a talk."
        agreed = f"You agree with each other and with the notes on all {quiz.in_common} questions."
        self.show_items(items, summary, ("A perfect partnership", agreed))

    def _ask_meanings(self) -> None:
        system = self.desk.system
        self.run(
            lambda progress: flashcards(system, _QUESTIONS, random.Random(), progress),
            lambda cards: MeaningsDialog(self, cards).open(),
            "Choosing questions…",
        )


def _disagreement(found: Disagreement, system: System) -> Item:
    first, second = found.first, found.second
    auction = Auction.parse(first.auction, Seat.parse(first.dealer))
    if auction.is_over and first.kind is Kind.READ:
        auction = auction.first(len(auction) - 1)
    answers = [f"{each.student}: {shown(each.given)}." for each in (first, second)]
    notes = f"The notes: {shown(first.expected)} ({first.definition_name})."
    definition = system.find(first.definition) if first.definition else None
    calls = (shown(each) for each in (first.given, second.given, first.expected))
    return Item(
        (" ".join(call.symbol for call in auction.calls) or "Opening", *calls, found.verdict),
        found.verdict,
        "\n".join([*answers, notes]),
        auction,
        Vulnerability.parse(first.vulnerability),
        Hand.parse(first.hand),
        (definition.file, definition.line) if definition else None,
    )


class MeaningsDialog(QDialog):
    """Which of these does the call mean? It suits agreements that are in words only."""

    def __init__(self, parent: QWidget, cards: Sequence[Flashcard]) -> None:
        super().__init__(parent)
        self.setWindowTitle("What does it mean?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cards, self.number, self.right = cards, 0, 0
        self.count, self.question = Text(role="caption"), Text(role="title")
        self.buttons = [button(str(n + 1), partial(self.answer, n)) for n in range(CHOICES)]
        self.choices = [Text() for _ in self.buttons]
        self.verdict = Text(role="heading")
        self.next_button = button("Next", self.advance, primary=True)
        rows = [row(*pair) for pair in zip(self.buttons, self.choices, strict=True)]
        for each, key in zip(rows, self.buttons, strict=True):
            each.setStretch(1, 1)
            key.setShortcut(key.text())
        asked = scrolling(column(self.count, self.question, *rows, self.verdict, None, gap=12))
        self.setLayout(column(asked, row(None, self.next_button), margin=18))
        line, room = self.fontMetrics().height(), parent.window().size()
        self.resize(min(36 * line, room.width()), min(22 * line, room.height()))
        self._ask()

    def _ask(self) -> None:
        card = self.cards[self.number]
        self.count.set_text(f"Question {self.number + 1} of {len(self.cards)}")
        self.question.set_text(card.question)
        for index, (key, label) in enumerate(zip(self.buttons, self.choices, strict=True)):
            key.setVisible(index < len(card.choices))
            key.setEnabled(True)
            label.show_text("".join(card.choices[index : index + 1]))
            key.setAccessibleDescription(label.plain)
            set_tone(label, "")
        self.verdict.set_text("")
        self.next_button.setEnabled(False)

    def answer(self, index: int) -> None:
        card, is_last = self.cards[self.number], self.number + 1 == len(self.cards)
        self.right += index == card.answer
        for key in self.buttons:
            key.setEnabled(False)
        set_tone(self.choices[index], "wrong")
        set_tone(self.choices[card.answer], "right")
        verdict = "Right." if index == card.answer else f"No: it is number {card.answer + 1}."
        self.verdict.set_text(verdict + f" You had {self.right} of {len(self.cards)}." * is_last)
        self.next_button.setText("Close" if is_last else "Next")
        self.next_button.setEnabled(True)
        self.next_button.setDefault(True)
        self.next_button.setFocus()

    def advance(self) -> None:
        if self.number + 1 == len(self.cards):
            self.accept()
        else:
            self.number += 1
            self._ask()
