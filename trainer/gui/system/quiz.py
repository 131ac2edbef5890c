"""The Quiz page: two partners' answers side by side."""

import random
from collections.abc import Sequence
from pathlib import Path

from trainer.agreements.notes.flashcards import flashcards
from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.drills.reports import Disagreement, compare_partners, shown
from trainer.drills.results import Results, read_results
from trainer.drills.sets import Kind
from trainer.gui import dialogs
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.detail import Item
from trainer.gui.system.meanings import MeaningsDialog
from trainer.gui.system.results import ResultsPage, auction_cell
from trainer.gui.widgets.layout import button
from trainer.language import System
from trainer.support.errors import InputError
from trainer.support.file_types import RESULTS, file_filter
from trainer.support.words import counted

_QUESTIONS = 12


class QuizPage(ResultsPage):
    def __init__(self, current: CurrentSystem) -> None:
        self.meanings_button = button("Test me on the meanings", self._ask_meanings)
        super().__init__(
            current,
            (
                button("Make a drill", lambda: current.services.go_to("drills"), primary=True),
                button("Open two results files…", self.choose_files),
                self.meanings_button,
            ),
            ("Auction", "", "", "Notes", "Verdict"),
            (
                "Do you and partner play the same system?",
                "Make a drill, send it to partner, and answer it apart. Each of you chooses Send "
                "my results. Open the two files here to see where you disagreed with each other, "
                "and with the notes.",
            ),
            elastic=(0, 4),
        )

    def choose_files(self) -> None:
        settings, kinds = self.current.services.settings, file_filter("Results", RESULTS)
        paths = dialogs.files_to_open(self, settings, "Open both partners' results", kinds)
        if len(paths) == 1:
            paths += dialogs.files_to_open(self, settings, "Open partner's results", kinds)
        if paths:
            self.open_files(paths)

    def open_files(self, paths: Sequence[Path]) -> None:
        if len(paths) != 2:
            raise InputError("Choose two results files: yours and partner's.")
        self.run(
            lambda _: [read_results(path) for path in paths],
            lambda both: self.compare(*both),
            "Reading results…",
        )

    def compare(self, first: Results, second: Results) -> None:
        quiz, system = compare_partners(first, second), self.current.loaded
        items = [_disagreement(each, system) for each in quiz.disagreements if each.first.hand]
        self.table.setHeaderLabels(["Auction", *quiz.students, "Notes", "Verdict"])
        summary = f"{len(items)} to talk over, of {counted(quiz.in_common, 'question')} in common."
        agreed = f"You agree with each other and with the notes on all {quiz.in_common} questions."
        self.show_items(items, summary, ("A perfect partnership", agreed))

    def _ask_meanings(self) -> None:
        system = self.current.system
        self.run(
            lambda progress: flashcards(system, _QUESTIONS, random.Random(), progress),
            lambda cards: MeaningsDialog(self, cards).open(),
            "Choosing questions…",
        )


def _disagreement(found: Disagreement, system: System | None) -> Item:
    first, second = found.first, found.second
    auction = Auction.parse(first.auction, Seat.parse(first.dealer))
    if auction.is_over and first.kind is Kind.READ:
        auction = auction.first(len(auction) - 1)
    answers = [f"{each.student}: {shown(each.given)}." for each in (first, second)]
    notes = f"The notes: {shown(first.expected)} ({first.definition_name})."
    definition = system.find(first.definition) if system and first.definition else None
    calls = (shown(each) for each in (first.given, second.given, first.expected))
    return Item(
        (auction_cell(auction), *calls, found.verdict),
        found.verdict,
        "\n".join([*answers, notes]),
        auction,
        Vulnerability.parse(first.vulnerability),
        Hand.parse(first.hand),
        (definition.file, definition.line) if definition else None,
    )
