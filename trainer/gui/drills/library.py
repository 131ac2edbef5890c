"""The list of sets, and what a student or a teacher can do with the chosen one."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from trainer.course.page import Page
from trainer.course.set_pages import page_for
from trainer.drills.answers import Tally
from trainer.drills.editing import Editor
from trainer.drills.exchange import SUFFIXES, export_set
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.sets import DrillSet, Kind, Problem
from trainer.drills.store import Store
from trainer.gui import dialogs
from trainer.gui.drills.details import DetailsDialog
from trainer.gui.drills.page_writer import PageWriter
from trainer.gui.services import Services
from trainer.gui.students import send_results, sending_words
from trainer.gui.widgets.layout import Flow, Panel, button, column, holding, scrolling
from trainer.gui.widgets.parts import Columns
from trainer.gui.widgets.pickers import system_label
from trainer.gui.widgets.tables import VALUE, Table
from trainer.gui.widgets.text import Text, set_tone
from trainer.pages.papers import write_paper
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress
from trainer.support.words import counted

_CHECKED_BOARDS = 200
"""So many are checked against the system on sight; the editor checks each that it shows."""
_INTRODUCTION_CHARACTERS = 1200


@dataclass(frozen=True)
class _Opened:
    drill: DrillSet
    trouble: str
    page: Page | None = None


def _opened(db_path: Path | None, name: str, progress: Progress) -> _Opened:
    with Store(db_path) as store:
        drill = store.load_set(name, progress)
    try:
        systems = load_systems(drill.system, drill.opponents)
        changed = 0
        for problem in drill.problems[:_CHECKED_BOARDS]:
            progress(0, 0)
            changed += Exercise(problem, *systems).change is not None
        page = page_for(drill, progress) if drill.page else None
    except InputError as error:
        return _Opened(drill, f"Its system cannot be loaded; Details chooses another. {error}")
    trouble = f"The system has changed the answer on {counted(changed, 'board')}: see Edit boards."
    troubles = [trouble] * bool(changed)
    if page and page.faults:
        lost = "Part of the lesson page" if page.blocks else "The lesson page"
        troubles.append(f"{lost} is left out. {page.faults[0]}")
    return _Opened(drill, "\n".join(troubles), page if page and page.blocks else None)


class Library(QWidget):
    """Signals, each with the set: `start_wanted` (and whether as an exam), `reading_wanted`
    (likewise), `lesson_wanted` (and its page), `edit_wanted` and `class_wanted`.
    It shows no card and no answer."""

    start_wanted = Signal(object, bool)
    reading_wanted = Signal(object, bool)
    edit_wanted = Signal(object)
    class_wanted = Signal(object)
    lesson_wanted = Signal(object, object)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._drill: DrillSet | None = None
        self._page: Page | None = None
        self._missed: tuple[Problem, ...] = ()
        self._untried: tuple[Problem, ...] = ()
        self.sets = Table("Drill sets", ("Set", "Boards", "System"))
        self.sets.stretch(2, 0)
        self.sets.currentItemChanged.connect(self._load)
        self.sets.itemActivated.connect(lambda: self._drill and self._start(exam=False))
        self.title, self.facts = Text(role="title"), Text(role="muted")
        self.introduction, self.score, self.trouble = Text(), Text(), Text()
        set_tone(self.trouble, "wrong")
        self._panel = Panel()
        self._panel.body.addLayout(self._details())
        for each in (self.lesson_button, self.read_button, self._progress):
            each.hide()  # until a set has been opened
        self.setLayout(
            column(scrolling(Columns((self.sets, 1), (scrolling(self._panel), 1), lines=30)))
        )

    def _details(self) -> QVBoxLayout:
        self.start_button = button("Start", lambda: self._start(exam=False), primary=True)
        self.exam_button = button("Start as an exam", lambda: self._start(exam=True))
        self.read_button = button(
            "Read the auctions", lambda: self.reading_wanted.emit(self.drill, self.drill.exam)
        )
        self.lesson_button = button(
            "Read the lesson", lambda: self.lesson_wanted.emit(self.drill, self._page)
        )
        self.send_button = button("Send my results…", self.send_results)
        self.retry_button = button("Try the missed boards again", self._retry)
        self.resume_button = button("Go on with the rest", self._resume)
        self.resume_button.setToolTip("Only the boards that you have not tried")
        self.meter = QProgressBar(textVisible=False)
        self.meter.setAccessibleName("Boards tried")
        self.edit_button = button("Edit boards", lambda: self.edit_wanted.emit(self.drill))
        self.class_button = button("Take to class", lambda: self.class_wanted.emit(self.drill))
        self.share_button = button("Share…", self.share)
        self.handout_button = button("Handout…", self.print_handout)
        self.delete_button = button("Delete…", self.delete)
        buttons = Flow(self.resume_button, self.send_button, self.retry_button)
        progress = column(Text("Progress", "caption"), self.meter, self.score, buttons)
        progress.setContentsMargins(0, 18, 0, 0)
        self._progress = holding(progress)
        return column(
            *(self.title, self.facts, self.introduction, self.trouble),
            Flow(self.lesson_button, self.start_button, self.exam_button, self.read_button),
            *(self._progress, None, Text("For the teacher", "caption")),
            Flow(
                self.class_button,
                self.edit_button,
                button("Lesson page…", self.write_page),
                button("Details…", self.edit_details),
                self.share_button,
                self.handout_button,
                self.delete_button,
            ),
            gap=10,
        )

    @property
    def drill(self) -> DrillSet:
        if self._drill is None:
            raise InputError("Choose a set first.")
        return self._drill

    def refresh(self, name: str = "") -> None:
        """List the sets again, and choose the named one, or else the one that was chosen."""
        chosen = self.sets.currentItem()
        name = name or (chosen.text(0) if chosen else "")
        summaries = self._services.store.list_sets()
        self.sets.blockSignals(True)
        self.sets.clear()
        for place, each in enumerate(summaries):
            item = self.sets.add(
                [each.name, f"{each.boards:,}", system_label(each.system)], each.name
            )
            if place == 0 or each.name == name:
                self.sets.setCurrentItem(item)
        self.sets.blockSignals(False)
        self._load()

    def _load(self) -> None:
        self._drill, item, db_path = None, self.sets.currentItem(), self._services.db_path
        self._panel.setEnabled(False)
        if item:
            name = item.data(0, VALUE)
            self._services.tasks.run(
                lambda progress: _opened(db_path, name, progress),
                self._show,
                "Opening the set…",
                lane="show set",
            )

    def _show(self, opened: _Opened) -> None:
        self._drill = drill = opened.drill
        kinds = {problem.kind for problem in drill.problems}
        facts = [counted(len(drill.problems), "board"), system_label(drill.system)]
        facts += [kind.words for kind in Kind if kind in kinds] + ["Exam"] * drill.exam
        facts += ["Marked strictly"] * drill.strict
        self.title.set_text(drill.heading[:200])
        self.facts.set_text(" · ".join(facts))
        cut = len(drill.introduction) > _INTRODUCTION_CHARACTERS
        self.introduction.show_text(drill.introduction[:_INTRODUCTION_CHARACTERS] + "…" * cut)
        self.trouble.show_text(opened.trouble[:500])
        self._page = opened.page
        self.lesson_button.setVisible(opened.page is not None)
        self.exam_button.setVisible(not drill.exam)
        self.read_button.setVisible(Kind.READ in kinds and len(kinds) > 1)
        teachers = (self.class_button, self.share_button, self.handout_button)
        for each in (self.start_button, self.exam_button, *teachers):
            each.setEnabled(bool(drill.problems))
        self._show_score(drill)
        self._panel.setEnabled(True)

    def _show_score(self, drill: DrillSet) -> None:
        student = self._services.student
        tallies = self._services.store.tally_by_problem(student, drill.id)
        tried = [tallies[problem.id] for problem in drill.problems if problem.id in tallies]
        total = sum(tried, Tally())
        self.score.set_text(
            f"{student} has tried {len(tried):,} of {counted(len(drill.problems), 'board')}: "
            f"{total.right:,} right out of {counted(total.asked, 'answer')} ({total.share:.0%})."
        )
        self.meter.setRange(0, max(1, len(drill.problems)))
        self.meter.setValue(len(tried))
        self._missed = tuple(p for p in drill.problems if tallies.get(p.id, Tally()).wrong)
        self.retry_button.setVisible(bool(self._missed) and not drill.exam)
        self._untried = tuple(p for p in drill.problems if p.id not in tallies)
        self.resume_button.setVisible(bool(self._untried))
        self.send_button.setText(sending_words(self._services, drill.id))
        self._progress.setVisible(bool(tried))

    def _resume(self) -> None:
        self.start_wanted.emit(replace(self.drill, problems=self._untried), self.drill.exam)

    def _retry(self) -> None:
        self.start_wanted.emit(replace(self.drill, problems=self._missed), False)

    def _start(self, *, exam: bool) -> None:
        self.start_wanted.emit(self.drill, exam or self.drill.exam)

    def edit_details(self) -> None:
        editor = Editor(self.drill, self._services.store.update_set)
        DetailsDialog(
            self, self._services.settings, editor, lambda: self.refresh(editor.drill.name)
        ).open()

    def write_page(self) -> None:
        editor = Editor(self.drill, self._services.store.update_set)
        PageWriter(self, self._services, editor, self.refresh).open()

    def send_results(self) -> None:
        send_results(self, self._services, self.drill)

    def share(self) -> None:
        drill, services = self.drill, self._services
        if path := dialogs.file_to_save(self, services.settings, "Share", drill.name, SUFFIXES):
            services.tasks.run(
                lambda _: export_set(drill, path),
                lambda _: services.wrote(path),
                "Writing…",
            )

    def print_handout(self) -> None:
        drill, services, kinds = self.drill, self._services, {".pdf": "PDF"}
        if path := dialogs.file_to_save(self, services.settings, "Handout", drill.name, kinds):
            services.tasks.run(
                lambda progress: write_paper(drill, path, progress=progress),
                lambda pages: services.wrote(path, f"It has {counted(pages, 'page')}."),
                "Writing the handout…",
            )

    def delete(self) -> None:
        name = self.drill.name
        question = (
            f"Delete the set {quoted(name)}? The answers given to it still count in Progress."
        )
        if dialogs.confirm(self, question, "Delete"):
            self._services.store.delete_set(name)
            self._services.drills_changed.emit()
