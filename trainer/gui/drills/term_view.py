"""A class's record in four lists: by student, by homework, by topic, and what to teach again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from trainer.drills.answers import Tally, now
from trainer.drills.classes.homework import day_words
from trainer.drills.classes.records import (
    HomeworkRecord,
    Mistake,
    StudentRecord,
    Term,
    TopicRecord,
    Trend,
    Work,
)
from trainer.drills.reports import question_words
from trainer.drills.roll import Asked, Member
from trainer.drills.sets import Kind
from trainer.gui.widgets.layout import column
from trainer.gui.widgets.parts import tabs
from trainer.gui.widgets.tables import INK, VALUE, Bar, Table
from trainer.support.words import counted

SHOWN_MISTAKES = 100
_SIGNS = {"improving": "▲ ", "slipping": "▼ "}
_INKS = {"improving": "right", "slipping": "wrong"}
_LEAST_LINES = 8
_SHOWN_CHARACTERS = 40
_LOST = (
    "What the wrong call loses on an average board, times the students who made it.\n"
    "Empty until it is worked out, or if the homework's system is not on this computer."
)


class TermView(QWidget):
    """`chosen` follows the tab and the row; `homework_opened` carries a homework's number."""

    chosen = Signal()
    homework_opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._students: dict[int, StudentRecord] = {}
        self._homework: dict[int, HomeworkRecord] = {}
        self.students = Table(
            "Students", ("Student", "Right", "Answers", "Trend", "Not handed in", "Missed most")
        )
        self.homework = Table(
            "Homework", ("Homework", "Set", "Due", "Right", "Handed in", "Not handed in")
        )
        self.topics = Table(
            "Topics", ("Topic", "Right", "Trend", "IMPs lost", "Commonest mistake", "Missed by")
        )
        self.mistakes = Table(
            "Mistakes, the costliest first",
            ("IMPs lost", "Hand", "Auction", "Mistake", "Agreement", "Made by"),
        )
        self.students.stretch(4, 5)
        self.homework.stretch(0, 5)
        self.topics.stretch(0, 4, 5)
        self.mistakes.stretch(2, 4, 5)
        self.tabs = tabs(
            ("By student", self.students),
            ("By homework", self.homework),
            ("By topic", self.topics),
            ("Teach again", self.mistakes),
        )
        for table in (self.students, self.topics):
            table.setRootIsDecorated(True)
        for table in (self.students, self.homework):
            table.currentItemChanged.connect(self.chosen)
        for table, place in ((self.topics, 3), (self.mistakes, 0)):
            table.headerItem().setToolTip(place, _LOST)
        self.tabs.currentChanged.connect(self.chosen)
        self.students.itemExpanded.connect(self._show_work)
        self.homework.itemActivated.connect(
            lambda item: self.homework_opened.emit(item.data(0, VALUE))
        )
        self.setLayout(column(self.tabs))
        self.tabs.setMinimumHeight(_LEAST_LINES * self.fontMetrics().height())

    @property
    def student(self) -> StudentRecord | None:
        """The one whose row, or one of whose pieces of work, is chosen."""
        item = self.students.currentItem()
        return self._students.get((item.parent() or item).data(0, VALUE)) if item else None

    @property
    def chosen_homework(self) -> HomeworkRecord | None:
        item = self.homework.currentItem()
        return self._homework.get(item.data(0, VALUE)) if item else None

    def show_term(self, term: Term) -> None:
        self._students = {each.member.number: each for each in term.students}
        self._homework = {each.homework.number: each for each in term.homework}
        with _refilling(self.students):
            for student in term.students:
                self._add_student(student)
        with _refilling(self.homework):
            for homework in reversed(term.homework):
                self._add_homework(homework)
        with _refilling(self.topics):
            for topic in term.topics:
                self._add_topic(topic, None)
        with _refilling(self.mistakes):
            for mistake in term.mistakes[:SHOWN_MISTAKES]:
                self._add_mistake(mistake)
            if rest := term.mistakes[SHOWN_MISTAKES:]:
                self.mistakes.add(["", f"and {counted(len(rest), 'lesser mistake')}"])
        self.chosen.emit()

    def _add_student(self, student: StudentRecord) -> None:
        missing = [each.title for each in reversed(student.missing)]
        owed = [f"part of {each.homework.title}" for each in student.work if each.is_unfinished]
        count = f"{len(missing + owed)} sets: " * (len(missing + owed) > 1)
        cells = (_trend(student.trend), count + ", ".join(missing + owed))
        item = self.students.add(
            [
                student.name[:_SHOWN_CHARACTERS],
                *_score(student.tally),
                *cells,
                ", ".join(student.weakest[:3]),
            ],
            student.member.number,
        )
        item.setData(3, INK, _INKS.get(student.trend.way))
        if len(student.work) > 1:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)

    def _show_work(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            for work in reversed(self._students[item.data(0, VALUE)].work):
                self.students.add(
                    [work.homework.title[:_SHOWN_CHARACTERS], *_score(work.tally), "", _owed(work)],
                    parent=item,
                )

    def _add_homework(self, record: HomeworkRecord) -> None:
        homework, is_late = record.homework, record.is_late(now().date())
        due = day_words(homework.due) + " (overdue)" * is_late if homework.due else ""
        count = f"{len(record.handed_in)} of {len(record.handed_in + record.missing)}"
        dates, bar = (day_words(homework.set_on), due), _score(record.tally)[0]
        begun = _names(
            student.member
            for student in self._students.values()
            if any(
                it.homework.number == homework.number and it.is_unfinished for it in student.work
            )
        )
        owing = "; ".join(filter(None, (_names(record.missing), begun and f"only part: {begun}")))
        item = self.homework.add([record.title, *dates, bar, count, owing], homework.number)
        item.setData(2, INK, "wrong" if is_late else None)

    def _add_topic(self, topic: TopicRecord, parent: QTreeWidgetItem | None) -> None:
        is_costed = any(each.imps is not None for each in topic.mistakes)
        cells = (_trend(topic.trend), f"{topic.lost:,.0f}" * is_costed, topic.commonest)
        item = self.topics.add(
            [topic.name, _score(topic.tally)[0], *cells, ", ".join(topic.missed_by)],
            topic.name,
            parent,
        )
        item.setToolTip(1, f"{topic.tally.right} of {topic.tally.asked}")
        item.setData(2, INK, _INKS.get(topic.trend.way))
        for each in topic.agreements:
            self._add_topic(each, item)

    def _add_mistake(self, mistake: Mistake) -> None:
        question, count = mistake.question, len(mistake.students)
        lost = "" if mistake.imps is None else f"{mistake.lost:.1f}"
        who = f"{count}: " * (count > 1) + _names(mistake.students)
        self.mistakes.add(
            [lost, *_hand_and_auction(question), mistake.words, question.definition_name, who],
            f"{question.number} {mistake.given}",
        )


def _hand_and_auction(question: Asked) -> tuple[str, str]:
    """With the opponents' calls in brackets, or an overcall would look like a response."""
    hand, auction = question_words(question)
    if not question.auction.strip():
        return hand, auction
    calls = auction.split()
    own = len(calls) - (question.kind is Kind.READ)  # a reading ends with partner's call
    return hand, " ".join(f"({it})" if (own - at) % 2 else it for at, it in enumerate(calls))


def _names(students: Iterable[Member]) -> str:
    return ", ".join(sorted((each.name for each in students), key=str.casefold))


def _score(tally: Tally) -> tuple[Bar | str, str]:
    return (Bar.of(tally.share), f"{tally.right} of {tally.asked}") if tally.asked else ("", "")


def _trend(trend: Trend) -> str:
    return _SIGNS.get(trend.way, "") + trend.words


def _owed(work: Work) -> str:
    if work.is_unfinished:
        return f"{work.homework.boards - work.boards} of {counted(work.homework.boards, 'board')}"
    return "" if work.tally.asked else "Not handed in"


@contextmanager
def _refilling(table: Table) -> Iterator[None]:
    """Results arrive while the teacher is reading, so the list stays where it was."""

    def rows() -> Iterator[QTreeWidgetItem]:
        return filter(None, map(table.topLevelItem, range(table.topLevelItemCount())))

    current, place = table.currentItem(), table.verticalScrollBar().value()
    chosen = (current.parent() or current).data(0, VALUE) if current else None
    opened = {item.data(0, VALUE) for item in rows() if item.isExpanded()}
    table.clear()
    yield
    for item in rows() if opened or chosen else ():
        item.setExpanded(item.data(0, VALUE) in opened)
        if chosen and item.data(0, VALUE) == chosen:
            table.setCurrentItem(item)
    if place:
        table.doItemsLayout()
        table.verticalScrollBar().setValue(place)
