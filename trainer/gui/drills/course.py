"""The starter course of the student's system."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.drills.answers import Tally
from trainer.drills.courses import Lesson, course_for
from trainer.drills.sets import DrillSet, new_id
from trainer.gui.services import Services
from trainer.gui.widgets.layout import Flow, Panel, button, column, scrolling
from trainer.gui.widgets.parts import Columns, Notice
from trainer.gui.widgets.pickers import system_label
from trainer.gui.widgets.tables import Bar, Table
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError
from trainer.support.words import counted


class Course(QWidget):
    """`start_wanted` carries a lesson's boards and whether as an exam; `dealt`, a set to keep."""

    start_wanted = Signal(object, bool)
    dealt = Signal(object)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._lessons: list[Lesson] = []
        self._tried: set[int] = set()
        self.lessons = Table("Lessons", ("Lesson", "Right"))
        self.lessons.stretch(0)
        self.lessons.currentItemChanged.connect(self._show_lesson)
        self.lessons.itemActivated.connect(lambda: self._start(exam=False))
        self.title, self.facts, self.introduction = Text(role="title"), Text(role="muted"), Text()
        self.start_button = button("Start", partial(self._start, exam=False), primary=True)
        self.keep_button = button("Copy to my sets", partial(self._deal, self._keep))
        exam = button("Start as an exam", partial(self._start, exam=True))
        panel = Panel()
        panel.body.addLayout(
            column(
                *(self.title, self.facts, self.introduction, Flow(self.start_button, exam), None),
                *(Text("For the teacher", "caption"), Flow(self.keep_button)),
                gap=10,
            )
        )
        self._full = scrolling(Columns((self.lessons, 1), (scrolling(panel), 1), lines=30))
        self._empty = Notice("No starter course", "")
        self._empty.hide()
        self.setLayout(column(self._full, self._empty))

    def refresh(self) -> None:
        services = self._services
        services.tasks.run(
            lambda _: course_for(services.system()), self._show, failed=self._refuse, lane="course"
        )

    def _refuse(self, error: InputError) -> None:
        self._show([])
        self._empty.text.set_text(str(error)[:600])

    def _show(self, lessons: list[Lesson]) -> None:
        """The lesson chosen stays so, unless it has just been tried: then the next untried is."""
        services, chosen, before = self._services, self.lessons.currentIndex().row(), self._tried
        self._tried = set()
        self._lessons = []
        self.lessons.clear()
        self._lessons = lessons
        for place, lesson in enumerate(lessons):
            set_id = lesson.set_id(services.system_name)
            tally = sum(services.store.tally_by_problem(services.student, set_id).values(), Tally())
            self._tried |= {place} if tally.asked else set()
            self.lessons.add(
                [
                    f"{place + 1}.  {lesson.title}",
                    Bar.of(tally.share) if tally.asked else "Not yet",
                ]
            )
        if not 0 <= chosen < len(lessons) or chosen in self._tried - before:
            untried = (place for place in range(len(lessons)) if place not in self._tried)
            chosen = next((place for place in untried if place > chosen), 0)
        self.lessons.setCurrentIndex(self.lessons.model().index(chosen, 0))
        self._empty.text.set_text(
            "Courses come with the shipped systems, and with systems that extend them. "
            "New set builds a lesson from any system's agreements."
        )
        self._full.setVisible(bool(lessons))
        self._empty.setVisible(not lessons)

    @property
    def _lesson(self) -> Lesson:
        return self._lessons[self.lessons.currentIndex().row()]

    def _show_lesson(self) -> None:
        if self._lessons:
            lesson = self._lesson
            self.title.set_text(lesson.title)
            self.facts.set_text(
                f"{system_label(self._services.system_name)} · {lesson.kind.words} · "
                f"{counted(lesson.boards, 'board')}, new each time"
            )
            self.introduction.show_text(lesson.introduction)

    def _deal(self, done: Callable[[DrillSet], object]) -> None:
        if self._lessons:
            work = partial(self._lesson.deal, self._services.system_name)
            self._services.tasks.run(work, done, "Dealing…", lane="deal lesson")

    def _start(self, *, exam: bool) -> None:
        self._deal(lambda drill: self.start_wanted.emit(drill, exam))

    def _keep(self, drill: DrillSet) -> None:
        self.dealt.emit(replace(drill, id=new_id()))
