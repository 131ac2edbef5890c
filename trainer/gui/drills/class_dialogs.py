"""The dialogs for a class: its name and folder, its homework, and merging two students."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from trainer.drills.answers import now
from trainer.drills.classes.homework import (
    OWN_BOARDS,
    Sent,
    day_words,
    set_homework,
    set_own_homework,
)
from trainer.drills.classes.term import term_of
from trainer.drills.roll import Class, Member
from trainer.drills.sets import NAME_LIMIT, clean_name
from trainer.drills.store import Store
from trainer.gui.services import Services
from trainer.gui.widgets.fields import NumberField
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.layout import button, holding, row
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.support.words import counted

_SHOWN_CHARACTERS = 40
_DAYS_TO_CHOOSE_FROM = 28
_OWN_MISTAKES = ""


def _choose_folder(parent: QWidget, title: str, start: str) -> str:
    return QFileDialog.getExistingDirectory(parent, title, start or str(Path.home()))


class ClassDialog(FormDialog):
    def __init__(
        self, parent: QWidget, store: Store, old: Class | None, saved: Callable[[Class], object]
    ) -> None:
        super().__init__(parent, "About this class" if old else "New class", "Save", lines=(34, 0))
        self._store, self._old, self._saved = store, old, saved
        self.name = QLineEdit(old.name if old else "", maxLength=NAME_LIMIT)
        self.name.setPlaceholderText("e.g. Tuesday improvers, spring")
        self.folder = QLineEdit(str(old.folder) if old and old.folder else "")
        self.folder.setAccessibleName("Shared folder")
        self.students = QPlainTextEdit(tabChangesFocus=True)
        self.students.setPlaceholderText("One name on each line. Anybody who hands in is added.")
        self.students.setMinimumHeight(self.fontMetrics().height() * 4)
        advice = (
            "A folder that your students can reach too, as in Dropbox or OneDrive. Homework goes "
            "into it, and results are taken from it. Leave it empty to use e-mail."
        )
        self.form.addRow("&Name", self.name)
        self.form.addRow("Shared folder", holding(row(self.folder, button("Choose…", self._pick))))
        self.form.addRow("", Text(advice, "small"))
        self.form.addRow("Add &students" if old else "&Students", self.students)

    def _pick(self) -> None:
        if chosen := _choose_folder(self, "The class's shared folder", self.folder.text()):
            self.folder.setText(chosen)

    def carry_out(self) -> None:
        lines = filter(str.strip, self.students.toPlainText().splitlines())
        names = [clean_name(line, "student") for line in lines]
        folder = self.folder.text().strip().strip('"')
        self._old = self._store.save_class(
            self.name.text(), Path(folder) if folder else None, self._old
        )
        for name in names:
            self._store.enrol(self._old, name)
        self._saved(self._old)


class HomeworkDialog(FormDialog):
    def __init__(
        self, parent: QWidget, services: Services, group: Class, done: Callable[[], object]
    ) -> None:
        super().__init__(parent, "Set homework", "Send it", lines=(38, 0))
        self._services, self._group, self._done = services, group, done
        store, today = services.store, now().date()
        given = {each.set_id for each in store.homework(group)}
        sets = sorted((s for s in store.list_sets() if s.boards), key=lambda s: s.id in given)
        names = {s.name: s.name[:_SHOWN_CHARACTERS] + " (again)" * (s.id in given) for s in sets}
        self.what = Picker("Homework", {**names, _OWN_MISTAKES: "Each student's own mistakes"})
        members: dict[Member | None, str] = {
            each: each.name[:_SHOWN_CHARACTERS] for each in store.members(group)
        }
        self.who: Picker[Member | None] = Picker("For", {None: "Everybody", **members})
        self.boards = NumberField("Boards", OWN_BOARDS, 1, 100)
        days = (today + timedelta(days) for days in range(1, _DAYS_TO_CHOOSE_FROM + 1))
        self.due: Picker[date | None] = Picker(
            "Hand in by", {None: "No date", **{day: f"{day:%A} {day_words(day)}" for day in days}}
        )
        self.due.set_value(today + timedelta(weeks=1))
        where = (
            "It goes into the class's shared folder."
            if group.folder
            else "The class has no shared folder, so you will be asked where to save it."
        )
        self.form.addRow("&Homework", self.what)
        self.form.addRow("&For", self.who)
        self.form.addRow("&Boards", self.boards)
        self.form.addRow("Hand &in by", self.due)
        self.form.addRow("", Text(where, "small"))
        self.what.currentIndexChanged.connect(self._follow_choice)
        self._follow_choice()

    def _follow_choice(self) -> None:
        for field in (self.who, self.boards):
            self.form.setRowVisible(field, self.what.value == _OWN_MISTAKES)
        if self.isVisible():
            self._fit()

    def carry_out(self) -> None:
        services, group, done = self._services, self._group, self._done
        name, who, due = self.what.value, self.who.value, self.due.value
        boards, start = round(self.boards.value()), services.settings.get("last folder", "")
        chosen = group.folder or _choose_folder(self, "Where to save the homework", start)
        if not chosen:
            raise InputError("Choose a folder to save it in.")

        def work(progress: Progress) -> Sent:
            with Store(services.db_path) as store:
                if name != _OWN_MISTAKES:
                    drill = store.load_set(name, progress)
                    return Sent([set_homework(store, group, drill, due, Path(chosen))])
                term = term_of(store, group)
                students = [each for each in term.students if who in (None, each.member)]
                return set_own_homework(store, term, students, boards, due, Path(chosen), progress)

        def report(sent: Sent) -> None:
            _report(services, sent, is_shared=group.folder is not None)
            done()

        services.tasks.run(work, report, "Making the homework…")


def _report(services: Services, sent: Sent, *, is_shared: bool) -> None:
    if sent.files:
        more = f"So were {counted(len(sent.files) - 1, 'other')}. " * (len(sent.files) > 1)
        advice = "Students open it from the shared folder." if is_shared else "Send it to them."
        services.wrote(sent.files[0], more + advice)
    if sent.left_out:
        reasons = (f"{name}: {why}" for name, why in sent.left_out.items())
        services.warn("\n".join(["These students were given none:", *reasons]))
    elif not sent.files:
        services.warn("The class has no students yet.")


class MergeDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        member: Member,
        others: Sequence[Member],
        merge: Callable[[Member, Member], object],
    ) -> None:
        super().__init__(parent, "Merge two students", "Merge")
        self._member, self._merge = member, merge
        self.other = Picker("Student", {each: each.name[:_SHOWN_CHARACTERS] for each in others})
        words = Text(
            f"{member.name}'s results, now and later, will count as this student's. "
            "This cannot be undone."
        )
        self.form.addRow(words)
        self.form.addRow("&The same as", self.other)

    def carry_out(self) -> None:
        self._merge(self._member, self.other.value)
