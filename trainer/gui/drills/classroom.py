"""The class's results, by student, by definition and by question."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.drills.reports import (
    ClassReport,
    Row,
    class_report,
    question_words,
    read_many,
    shown,
    write_csv,
)
from trainer.drills.results import Results
from trainer.gui import dialogs
from trainer.gui.services import Services
from trainer.gui.widgets.layout import Flow, button, column, holding
from trainer.gui.widgets.parts import Notice, tabs, toolbar
from trainer.gui.widgets.tables import Bar, Table
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.support.words import counted

_FOLLOW_UP_DEFINITIONS = 5
_LANE = "read results"


class Classroom(QWidget):
    """`follow_up_wanted` carries the id of a set and the ids of the definitions most missed."""

    follow_up_wanted = Signal(str, list)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._files: list[Results] = []
        self._waiting: list[Path] = []
        self.report: ClassReport = class_report([])
        common = ("Right", "Answers", "Commonest wrong call")
        self.students = Table("Results by student", ("Student", *common, "Missed"))
        self.definitions = Table("Results by agreement", ("Agreement", *common, "Missed by"))
        self.missed = Table(
            "Hands missed", ("Hand", "Auction", "Answer", "Right", "Wrong call", "Missed by")
        )
        self.missed.stretch(1, 4, 5)
        self.students.stretch(3, 4)
        self.definitions.stretch(0, 3, 4)
        self.tabs = tabs(
            ("By student", self.students),
            ("By agreement", self.definitions),
            ("Hands missed", self.missed),
        )
        self.summary = Text(role="heading")
        self.export_button = button("Export CSV…", self.export)
        self.follow_up_button = button("Drill the mistakes…", self._follow_up)
        self.partners_button = button("Partners' quiz", self._compare_partners)
        self.partners_button.setToolTip("Where these two disagreed with each other and the notes")
        buttons = Flow(
            button("Add results…", self.choose_files),
            self.export_button,
            self.follow_up_button,
            self.partners_button,
            button("Clear", self.clear),
        )
        self._full = holding(column(self.summary, toolbar(buttons), self.tabs))
        self.open_button = button("Open results files…", self.choose_files, primary=True)
        self._empty = Notice(
            "See what the class got wrong",
            "Share a set as a drill file. Each student works through it and sends back a results "
            "file. Open them all here, or drop them on the window.\n\n"
            "Open two partners' files to see where they disagree.",
            self.open_button,
        )
        self.setLayout(column(self._empty, self._full))
        self.clear()

    def choose_files(self) -> None:
        settings = self._services.settings
        if paths := dialogs.files_to_open(self, settings, "Open results", "Results (*.results)"):
            self.add_files(paths)

    def add_files(self, paths: Sequence[Path]) -> None:
        """Files that come while others are being read join them, so one report is made of all."""
        self._waiting += paths
        waiting, files = self._waiting[:], self._files[:]

        def work(progress: Progress) -> tuple[list[Results], ClassReport, list[str]]:
            found, faults = read_many(_watched(waiting, progress))
            files.extend(results for results in found if results not in files)
            return files, class_report(files), faults

        def give_up() -> None:
            if self._waiting == waiting:  # or else a later task has them
                self._waiting = []

        def refuse(error: InputError) -> None:
            give_up()
            self._services.warn(str(error))

        self._services.tasks.run(
            work, self._add, "Reading results…", refuse, lane=_LANE, stopped=give_up
        )

    def clear(self) -> None:
        self._services.tasks.cancel(_LANE)
        self._add(([], class_report([]), []))

    def export(self) -> None:
        stem, kinds = f"{self.report.titles[0]} - class", {".csv": "Spreadsheet"}
        if path := dialogs.file_to_save(self, self._services.settings, "Export", stem, kinds):
            write_csv(self.report, path)
            self._services.wrote(path)

    def _add(self, read: tuple[list[Results], ClassReport, list[str]]) -> None:
        self._files, self.report, faults = read
        self._waiting = []
        self._show()
        if faults:
            self._services.warn("\n".join(["Some files were left out:", *faults]))

    def _show(self) -> None:
        report = self.report
        self._empty.setVisible(not self._files)
        self._full.setVisible(bool(self._files))
        students = counted(len(report.students), "student")
        titles = ", ".join(report.titles[:3]) + "…" * (len(report.titles) > 3)
        self.summary.set_text(
            f"{titles} · {students} · {report.tally.share:.0%} right or close first time"
        )
        _fill(self.students, report.students)
        _fill(self.definitions, report.definitions)
        self.missed.clear()
        for each in report.missed:
            row, right = each.row, shown(each.question.expected)
            tally = row.score
            wrong = shown(row.commonest_wrong) + f" ({row.times})" * (row.times > 1)
            hand, auction = question_words(each.question)
            self.missed.add([hand, auction, right, tally, wrong, ", ".join(row.concerning)])
        self.follow_up_button.setEnabled(bool(self._most_missed()))
        self.partners_button.setVisible(len(self._files) == 2)

    def _compare_partners(self) -> None:
        self._services.show_quiz(*self._files)

    def _most_missed(self) -> list[str]:
        missed = [row.definition for row in self.report.definitions if row.tally.wrong]
        return list(filter(None, missed))[:_FOLLOW_UP_DEFINITIONS]

    def _follow_up(self) -> None:
        self.follow_up_wanted.emit(self._files[0].set_id, self._most_missed())


def _watched(paths: Sequence[Path], progress: Progress) -> Iterator[Path]:
    for done, path in enumerate(paths):
        progress(done, len(paths))
        yield path


def _fill(table: Table, rows: Sequence[Row]) -> None:
    table.clear()
    for row in rows:
        answers = row.score
        table.add(
            [row.name, Bar.of(row.tally.share), answers, row.mistake, ", ".join(row.concerning)]
        )
