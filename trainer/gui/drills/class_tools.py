"""What a teacher can do with the list in front: to a student, to homework, or about mistakes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.drills.classes.records import HomeworkRecord, Term
from trainer.drills.roll import Member
from trainer.gui import dialogs
from trainer.gui.drills.class_dialogs import MergeDialog
from trainer.gui.drills.term_view import TermView
from trainer.gui.services import Services
from trainer.gui.widgets.layout import Flow, Panel, button, column
from trainer.gui.widgets.parts import heading_row, toolbar
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import quoted


class ClassTools(QWidget):
    """The buttons under the lists, and `doubt`, which asks whether two students are one."""

    changed = Signal()
    follow_up_wanted = Signal(str, list)

    def __init__(self, services: Services, view: TermView) -> None:
        super().__init__()
        self._services, self._view = services, view
        self._term: Term | None = None
        self._rename = button("Rename…", self.rename_student)
        self._merge = button("Merge with…", self.merge_student)
        self._delete = button("Delete the student…", self.delete_student)
        self._remove = button("Delete the homework…", self.delete_homework)
        self._quiz = button("Partners' quiz", self._compare_partners)
        self._quiz.setToolTip("Where the two who did this disagreed with each other and the notes")
        self._follow_up = button("Drill the mistakes…", self._drill_mistakes)
        self._follow_up.setToolTip("A new set on the agreements that cost the class most")
        buttons = (self._rename, self._merge, self._delete, self._remove, self._follow_up)
        self.setLayout(column(toolbar(Flow(*buttons, self._quiz))))
        self.doubt, self._question = Panel(), Text()
        set_tone(self.doubt, "note")
        answers = Flow(button("The same student", self._agree), button("Two students", self._deny))
        self.doubt.body.addLayout(heading_row(self._question, answers))
        self.doubt.hide()
        view.chosen.connect(self._show)

    @property
    def term(self) -> Term:
        assert self._term is not None
        return self._term

    def follow(self, term: Term) -> None:
        self._term = term
        self.doubt.setVisible(bool(term.doubts))
        for new, known in term.doubts[:1]:
            self._question.set_text(
                f"Results came from {quoted(new.name)}. Is that {quoted(known.name)}?"
            )

    def _show(self) -> None:
        view, front = self._view, self._view.tabs.currentWidget()
        if self._term is None:
            return
        for each in (self._rename, self._merge, self._delete):
            each.setVisible(front is view.students)
            each.setEnabled(view.student is not None)
        self._merge.setEnabled(view.student is not None and len(self.term.students) > 1)
        self._remove.setVisible(front is view.homework)
        self._remove.setEnabled(view.chosen_homework is not None)
        self._follow_up.setVisible(front in (view.topics, view.mistakes))
        self._follow_up.setEnabled(bool(self.term.to_teach_again[1]))
        self._quiz.setVisible(self._partners() is not None)

    def _agree(self) -> None:
        self._merge_into(*self.term.doubts[0])

    def _deny(self) -> None:
        self._services.store.keep_apart(self.term.doubts[0][0])
        self._has_changed()

    def _merge_into(self, member: Member, other: Member) -> None:
        self._services.store.merge_members(member, other)
        self._has_changed()

    def _has_changed(self) -> None:
        self.doubt.hide()  # until the record has been read again
        self.changed.emit()

    def rename_student(self) -> None:
        student = self._view.student
        if student and (name := dialogs.ask_name(self, "Name:", student.name)) is not None:
            self._services.store.rename_member(self.term.group, student.member, name)
            self._has_changed()

    def merge_student(self) -> None:
        if student := self._view.student:
            others = [each.member for each in self.term.students if each is not student]
            MergeDialog(self, student.member, others, self._merge_into).open()

    def delete_student(self) -> None:
        if (student := self._view.student) and dialogs.confirm(
            self,
            f"Delete {quoted(student.name)} and all their results? This cannot be undone.\n\n"
            "Their files in the shared folder, and your back-ups, are left as they are.",
            "Delete",
        ):
            self._services.store.delete_member(student.member)
            self._has_changed()

    def delete_homework(self) -> None:
        if (record := self._view.chosen_homework) and dialogs.confirm(
            self,
            f"Take {quoted(record.title)} and its results out of the class's record? "
            "This cannot be undone. The set, and its file in the shared folder, are kept.",
            "Delete",
        ):
            self._services.store.delete_homework(record.homework)
            self._has_changed()

    def _partners(self) -> HomeworkRecord | None:
        """The homework that is chosen, or else the latest, if just two students handed it in."""
        record = self._view.chosen_homework or next(reversed(self.term.homework), None)
        return record if record and len(record.handed_in) == 2 else None

    def _compare_partners(self) -> None:
        if record := self._partners():
            store = self._services.store
            self._services.show_quiz(
                *(store.handed_in(m, record.homework) for m in record.handed_in)
            )

    def _drill_mistakes(self) -> None:
        self.follow_up_wanted.emit(*self.term.to_teach_again)
