"""The Course screen: the list of lessons, and the way through one of them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from trainer.course.course import Course, course_for
from trainer.course.lessons import Lesson, Stage
from trainer.course.page import Page
from trainer.course.studies import Studies
from trainer.drills.answers import Answer
from trainer.drills.sets import DrillSet, Kind, new_id
from trainer.gui.course.at_hand import WithPage
from trainer.gui.course.contents import Contents
from trainer.gui.course.lesson import LessonView
from trainer.gui.drills.reading import ReadingPage
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.actions import action
from trainer.gui.widgets.layout import MARGIN, column
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress
from trainer.table.sessions import Session

_TITLES = {Stage.QUESTIONS: "questions", Stage.BOARDS: "whole boards", Stage.CHECK: "the check"}


class CourseScreen(Screen):
    help_page = "course.md"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.studies: Studies | None = None
        self.lesson: Lesson | None = None
        """The one that is open."""
        self.is_days_work = False
        """Whether Today opened it, and comes next once it is passed."""
        self.contents, self.view = Contents(services), LessonView()
        self.reading: WithPage | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.contents)
        self._pages.addWidget(self.view)
        self.setLayout(column(self._pages, margin=MARGIN))
        self._actions = [
            action(self, "&All lessons", self.show_contents),
            action(self, "&Next lesson", self.open_lesson, "Ctrl+N"),
            action(self, "&Copy this lesson's boards to my sets", self._copy_to_sets),
        ]
        self.contents.opened.connect(self.open_lesson)
        self.view.stage_wanted.connect(self.start)
        self.view.closed.connect(self.show_contents)
        services.system_changed.connect(self._start_afresh)
        services.settings.changed.connect(self._follow_setting)

    def menu_actions(self) -> list[QAction]:
        return self._actions

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_open = self._pages.currentWidget() is self.view and not event.isAutoRepeat()
        if is_open and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.view.go_on()
        elif is_open and event.key() == Qt.Key.Key_Escape:
            self.show_contents()
        else:
            event.ignore()

    def refresh(self) -> None:
        if self.lesson is None:
            self.show_contents()
        elif self.reading is None:
            self.open_lesson(self.lesson.id)

    def show_contents(self) -> None:
        services = self.services
        self.lesson, self.is_days_work = None, False
        self._put_away_reading()
        self._pages.setCurrentWidget(self.contents)
        self.contents.system.set_value(services.system_name)
        services.tasks.run(
            lambda _: course_for(services.system()), self._list, failed=self._refuse, lane="course"
        )

    def open_lesson(self, identity: str = "") -> None:
        """At the student's place in it. By default, the next lesson."""
        services = self.services

        def find(course: Course) -> None:
            if (studies := self._take_up(course)) is not None:
                if lesson := course.lesson(identity) if identity else studies.next_lesson:
                    work, done = partial(course.page, lesson), partial(self._show, studies, lesson)
                    services.tasks.run(work, done, "Opening the lesson…", lane="course")
                else:
                    self.show_contents()

        def load(_: Progress) -> Course:
            course = course_for(services.system())
            if identity:
                course.lesson(identity)  # raises if there is none
            return course

        services.tasks.run(load, find, failed=self._cannot_open, lane="course")

    def start(self, stage: Stage) -> None:
        studies, lesson = self.studies, self.lesson
        if stage is Stage.DONE and self.is_days_work:
            self.lesson = None
            self.services.go_to("today")
        elif stage is Stage.DONE:
            self.open_lesson()
        elif studies is not None and lesson is not None:
            work, done = partial(studies.deal, lesson, stage), partial(self._sit, lesson, stage)
            self.services.tasks.run(work, done, "Dealing…", lane="course")

    def _follow_setting(self, key: str) -> None:
        if key == "student":
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.lesson = None
        if self.isVisible():
            self.show_contents()

    def _take_up(self, course: Course) -> Studies | None:
        try:
            self.contents.student.refresh()
            self.studies = Studies(course, self.services.store, self.services.student)
        except InputError as error:
            self._refuse(error)
        return self.studies

    def _list(self, course: Course) -> None:
        if (studies := self._take_up(course)) is not None:
            self.contents.show_studies(studies)
            if self.isVisible():
                self.contents.lessons.setFocus()

    def _refuse(self, error: InputError) -> None:
        self.studies = self.lesson = None
        self.contents.show_refusal(str(error))
        self._pages.setCurrentWidget(self.contents)

    def _cannot_open(self, error: InputError) -> None:
        self.services.warn(str(error))
        self.show_contents()

    def _show(self, studies: Studies, lesson: Lesson, page: Page) -> None:
        self.studies, self.lesson = studies, lesson
        self._put_away_reading()
        after = "Next lesson" if studies.next_lesson else "Back to the course"
        after = "Back to Today" if self.is_days_work else after
        self.view.show_lesson(studies.state(lesson), page, after)
        self._pages.setCurrentWidget(self.view)
        if self.isVisible():
            self.view.page.setFocus()
        # While the student reads, so that the dealing need not. Any fault is told then.
        self.services.tasks.run(lambda _: studies.course.known_at(lesson), id, failed=id)

    def _sit(self, lesson: Lesson, stage: Stage, drill: DrillSet) -> None:
        studies, services = self.studies, self.services
        assert studies is not None
        studies.finish(services.store, lesson, Stage.PAGE)
        finished = partial(self._finished, studies, lesson, stage, drill)
        drill = replace(drill, title=f"{lesson.title.removesuffix('?')}: {_TITLES[stage]}")
        page = None if drill.exam else self.view.page.page
        if not drill.problems:
            services.say("No whole board keeps to what you have learnt, so the check comes next.")
            finished([])
            self.refresh()
        elif drill.problems[0].kind is Kind.READ:
            reading = ReadingPage(services, drill, drill.exam)
            reading.closed.connect(lambda: finished(reading.answers))
            reading.closed.connect(partial(self.open_lesson, lesson.id))
            self.reading = WithPage(reading, page, self._pages)
            self._pages.addWidget(self.reading)
            self._pages.setCurrentWidget(self.reading)
        else:
            session = replace(Session.of_set(drill), finished=finished, page=page)
            if stage is Stage.BOARDS:
                is_taught = studies.course.is_taught_at(lesson)
                session = replace(session, is_taught=is_taught, is_page_open=False)
            services.practise(session)

    def _finished(
        self, studies: Studies, lesson: Lesson, stage: Stage, drill: DrillSet, answers: list[Answer]
    ) -> None:
        try:
            studies.take_answers(self.services.store, lesson, stage, drill, answers)
        except InputError as error:
            self.services.warn(f"Your place in the lesson is not saved. {error}")

    def _put_away_reading(self) -> None:
        if self.reading is not None:
            self.services.tasks.cancel("read")
            self._pages.removeWidget(self.reading)
            self.reading.deleteLater()
            self.reading = None

    def _copy_to_sets(self) -> None:
        if self.studies is None or not (self.lesson or self.contents.chosen):
            raise InputError("Choose a lesson first.")
        course, services = self.studies.course, self.services
        lesson = self.lesson or course.lesson(self.contents.chosen)

        def keep(drill: DrillSet) -> None:
            store = services.store
            name = store.unused_name(drill.name) if store.has_set(drill.name) else drill.name
            store.create_set(replace(drill, name=name, id=new_id()))
            services.drills_changed.emit()
            services.say(f"{quoted(name)} is now among your sets, under Drills.")

        services.tasks.run(
            lambda progress: course.deal(lesson, progress=progress), keep, "Dealing…", lane="course"
        )
