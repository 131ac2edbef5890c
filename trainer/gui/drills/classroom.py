"""The teacher's classes: setting homework, taking results in, and the term's record."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from trainer.drills.classes.intake import Intake, take_files
from trainer.drills.classes.records import Term
from trainer.drills.classes.spreadsheet import write_term
from trainer.drills.classes.term import term_of
from trainer.drills.roll import Class
from trainer.drills.store import Store
from trainer.gui import dialogs
from trainer.gui.drills.class_dialogs import ClassDialog, HomeworkDialog
from trainer.gui.drills.class_tools import ClassTools
from trainer.gui.drills.class_work import Costing, FolderWatch, on_class
from trainer.gui.drills.term_view import TermView
from trainer.gui.services import Services
from trainer.gui.widgets.actions import action
from trainer.gui.widgets.layout import Flow, button, column, scrolling
from trainer.gui.widgets.parts import Notice, toolbar
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.text import Text, rich, set_tone
from trainer.support.errors import InputError, quoted
from trainer.support.file_types import RESULTS, file_filter
from trainer.support.progress import Progress
from trainer.support.words import counted

FIRST_CLASS = "My class"
_SHOWN_CHARACTERS = 28
_SHOWN_FAULTS = 3
_LANE = "read term"


class Classroom(QWidget):
    """`follow_up_wanted` carries a system and the ids of the definitions to teach again."""

    follow_up_wanted = Signal(str, list)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._group: Class | None = None
        self._only: int | None = None
        self.term: Term | None = None
        self.watch, self._costing = FolderWatch(services, self), Costing(services, self)
        self.view = TermView()
        self.tools = ClassTools(services, self.view)
        self.summary, self.trouble = Text(role="muted"), Text()
        set_tone(self.trouble, "wrong")
        self.trouble.hide()
        tools, doubt = toolbar(self._tools()), self.tools.doubt
        page = column(tools, self.summary, self.trouble, doubt, self.view, self.tools)
        page.setStretchFactor(self.view, 1)
        self._full = scrolling(page)
        self._empty = Notice(
            "Keep a record of your class",
            "Give the class a folder that you share with your students. Homework goes out through "
            "it and results come back, and you see who has handed in, who is improving and what "
            "to teach again.\n\nOr open results files that you were sent, such as two partners'.",
            button("New class…", self.new_class, primary=True),
            button("Open results files…", self.choose_files),
        )
        self.setLayout(column(self._empty, self._full))
        self._full.hide()
        self.watch.arrived.connect(self._follow_results)
        self.watch.trouble_changed.connect(self._show_trouble)
        self._costing.advanced.connect(self._load)
        self.view.homework_opened.connect(self._show_only)
        self.tools.changed.connect(self._load)
        self.tools.follow_up_wanted.connect(self.follow_up_wanted)
        services.drills_changed.connect(self.refresh)
        if services.settings.get("class", ""):  # the folder is watched from the other tabs too
            QTimer.singleShot(0, self, self._watch_unseen)

    def _watch_unseen(self) -> None:
        if not self.isVisible():
            self.refresh()

    def _tools(self) -> Flow:
        self.classes: Picker[str] = Picker("Class", {})
        self.classes.picked.connect(self._choose)
        self.period: Picker[int | None] = Picker("Show", {None: "The whole term"})
        self.period.picked.connect(self._show_only)
        self.more_button = QPushButton("Class")
        menu = QMenu(self.more_button)
        menu.addAction(action(menu, "Name, folder and &students…", self.edit_class))
        menu.addAction(action(menu, "&Delete this class…", self.delete_class))
        self.more_button.setMenu(menu)
        return Flow(
            *(self.classes, self.period),
            button("Set homework…", self.set_homework, primary=True),
            button("Add results…", self.choose_files),
            button("Export CSV…", self.export),
            self.more_button,
        )

    @property
    def group(self) -> Class:
        if self._group is None:
            raise InputError("Make a class first.")
        return self._group

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()
            self.watch.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._costing.stop()  # it would slow down whatever the teacher has turned to

    def refresh(self) -> None:
        """List the classes again, and show and watch the one that was last chosen."""
        try:
            groups = {each.name: each for each in self._services.store.classes()}
        except InputError:  # the list of sets says why
            groups = {}
        group = groups.get(
            self._services.settings.get("class", ""), next(iter(groups.values()), None)
        )
        if group != self._group:
            self._group, self._only, self.term = group, None, None
            self._costing.stop()
            self.view.setEnabled(False)
        self.classes.set_choices({**{n: n[:_SHOWN_CHARACTERS] for n in groups}, "": "New class…"})
        self.classes.set_value(group.name if group else "")
        self._empty.setVisible(group is None)
        self._full.setVisible(group is not None)
        self.watch.watch(group)
        self._follow_results()

    def _follow_results(self) -> None:
        if self._group and self.isVisible():
            self._load()
            self._costing.start(self._group)

    def _choose(self, name: str) -> None:
        if name:
            self._services.settings.set("class", name)
        else:
            self.new_class()
        self.refresh()

    def _show_only(self, homework: int | None) -> None:
        self._only = homework
        self._load()

    def _load(self) -> None:
        if self._group is None:
            return
        only = self._only

        def both(store: Store, group: Class, _: Progress) -> tuple[Term, Term]:
            whole = term_of(store, group)
            is_there = any(each.homework.number == only for each in whole.homework)
            return whole, term_of(store, group, only) if is_there else whole

        work = on_class(self._services, self._group, both)
        self._services.tasks.run(work, self._show, failed=self._refuse, lane=_LANE, is_urgent=True)

    def _refuse(self, error: InputError) -> None:
        if self._group:
            self.trouble.show_text(str(error))

    def _show(self, terms: tuple[Term, Term]) -> None:
        whole, term = terms
        self.term = term
        titles: dict[int | None, str] = {
            h.homework.number: h.title[:_SHOWN_CHARACTERS] for h in reversed(whole.homework)
        }
        if not self.period.view().isVisible():
            self.period.set_choices({None: "The whole term", **titles})
            self.period.set_value(self._only)
        facts = [counted(len(term.students), "student", "No")]
        if term.tally.asked:
            facts.append(f"{term.tally.share:.0%} right or close first time")
        folder = term.group.folder
        facts.append(
            f"Watching the folder {folder.name or folder}" if folder else "No shared folder"
        )
        self.summary.set_text(" · ".join(facts))
        self.tools.follow(term)
        self.view.show_term(term)
        self.view.setEnabled(True)
        self._show_trouble()

    def _show_trouble(self) -> None:
        faults = self.watch.trouble
        more = [f"… and {len(faults) - _SHOWN_FAULTS} more."] * (len(faults) > _SHOWN_FAULTS)
        lines = [f"Not taken in yet: {each}" for each in faults[:_SHOWN_FAULTS]]
        self.trouble.show_text("\n".join(lines + more))
        self.trouble.setToolTip(rich("\n".join(faults)) if more else "")

    def new_class(self) -> None:
        ClassDialog(self, self._services.store, None, self._saved).open()

    def edit_class(self) -> None:
        ClassDialog(self, self._services.store, self.group, self._saved).open()

    def _saved(self, group: Class) -> None:
        self._choose(group.name)

    def delete_class(self) -> None:
        question = (
            f"Delete the class {quoted(self.group.name)}, with its students and all their results? "
            "This cannot be undone. The files in its shared folder stay there."
        )
        if dialogs.confirm(self, question, "Delete"):
            self._services.store.delete_class(self.group)
            self.refresh()

    def set_homework(self) -> None:
        HomeworkDialog(self, self._services, self.group, self._load).open()

    def choose_files(self) -> None:
        settings = self._services.settings
        kinds = file_filter("Results", RESULTS)
        if paths := dialogs.files_to_open(self, settings, "Open results", kinds):
            self.add_files(paths)

    def add_files(self, paths: Sequence[Path]) -> None:
        """Into the class that is shown, or a new one if there is none."""
        services = self._services
        if not services.store.classes():
            services.store.save_class(FIRST_CLASS, None)
        self.refresh()
        work = on_class(
            services, self.group, lambda store, group, watch: take_files(store, group, paths, watch)
        )
        services.tasks.run(work, self._took, "Reading results…", stopped=self._follow_results)

    def _took(self, intake: Intake) -> None:
        self._services.say(intake.words)
        self._follow_results()
        if intake.faults:
            self._services.warn("\n".join(["Some files were left out:", *intake.faults.values()]))

    def export(self) -> None:
        services, term, kinds = self._services, self.term, {".csv": "Spreadsheet"}
        if term and (
            path := dialogs.file_to_save(self, services.settings, "Export", term.group.name, kinds)
        ):
            write_term(term, path)
            services.wrote(path)
