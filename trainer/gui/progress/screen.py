"""The Progress screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from trainer.course.attainment import Attainment, lessons_done
from trainer.course.day import deal_review, system_played, to_be_asked
from trainer.course.habits import Habit, costliest_habits, deal_for
from trainer.course.studies import Studies
from trainer.drills.answers import now
from trainer.drills.mastery import Overview
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.gui import students
from trainer.gui.course.studying import with_studies
from trainer.gui.progress.backups import back_up, restore_back_up
from trainer.gui.progress.chart import AccuracyChart
from trainer.gui.progress.habits import HabitsPanel
from trainer.gui.progress.tree import SubjectTree
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.actions import action, separator
from trainer.gui.widgets.layout import MARGIN, Flow, Panel, button, column, row, scrolling
from trainer.gui.widgets.parts import Columns, Notice, heading_row, toolbar
from trainer.gui.widgets.pickers import SystemPicker, system_label
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.support.words import counted
from trainer.table.learnt import AT_LEVEL
from trainer.table.sessions import Session


class _Figure(Panel):
    def __init__(self, title: str, *beside: QWidget) -> None:
        super().__init__(title)
        self.value, self.detail = Text(role="title", wrap=False), Text(role="small")
        self.body.setSpacing(2)
        self.body.addLayout(column(row(self.value, None, *beside), self.detail, None, gap=2))

    def show_figure(self, value: str, detail: str) -> None:
        self.value.set_text(value)
        self.detail.set_text(detail)


class ProgressScreen(Screen):
    help_page = "guide.md"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.overview = Overview(now())
        self.attainment: Attainment | None = None
        self._due: list[str] = []
        self.student = students.StudentPicker(services)
        self.system = SystemPicker(services.settings, services.system_name)
        self.system.picked.connect(lambda _: self._load())
        self._followed = services.system_name
        practise = button("Go to Today", partial(services.go_to, "today"), primary=True)
        self.notice = Notice("", "", practise, button("Restore a back-up…", self.restore))
        self._full = scrolling(column(self._figures(), self._middle(), self._topics(), gap=MARGIN))
        tools = column(toolbar(Flow(self.system, self.student)))
        heading = heading_row(Text("Progress", "title"), tools)
        self.setLayout(column(heading, self.notice, self._full, margin=MARGIN))
        self._actions = [
            action(self, "Review what is &due", self.review, "Ctrl+R"),
            separator(self),
            action(self, "&New student…", partial(students.add_student, self, services)),
            action(self, "Rena&me this student…", partial(students.rename_student, self, services)),
            action(self, "Dele&te this student…", self._delete_student),
            separator(self),
            action(self, "&Back up everything…", partial(back_up, self, services)),
            action(self, "&Restore a back-up…", self.restore),
        ]
        services.settings.changed.connect(self._follow_setting)

    def _figures(self) -> QWidget:
        self.review_button = button("Review", self.review, primary=True)
        self.due, self.accuracy = _Figure("To review", self.review_button), _Figure("Last 30 days")
        self.lessons, self.answered = _Figure("Lessons"), _Figure("Answers")
        pairs = ((self.due, self.accuracy), (self.lessons, self.answered))
        return Columns(*((Columns((a, 1), (b, 1), lines=0), 1) for a, b in pairs), lines=40)

    def _middle(self) -> QWidget:
        self.habits, self.chart = HabitsPanel(), AccuracyChart()
        self.habits.wanted.connect(self._practise_habit)
        chart = Panel("Right (line) and number of answers (bars)")
        chart.body.addWidget(self.chart, 1)
        return Columns((self.habits, 5), (chart, 3), lines=50)

    def _topics(self) -> QWidget:
        self.tree = SubjectTree()
        self.tree_button = button("Practise this", self._practise_subject, flat=True)
        self.tree.currentItemChanged.connect(lambda item: self.tree_button.setEnabled(bool(item)))
        panel = Panel()
        title = Text("What you have learnt", "caption")
        panel.body.addLayout(heading_row(title, row(self.tree_button)))
        panel.body.addWidget(self.tree, 1)
        return panel

    def menu_actions(self) -> list[QAction]:
        return self._actions

    def help_section(self) -> str:
        return "progress"

    def refresh(self) -> None:
        if self._followed != self.services.system_name:
            self._followed = self.services.system_name
            self.system.set_value(self._followed)
        with suppress(InputError):  # `_load` explains it
            studied = self.services.store.systems_studied(self.services.student)
            if studied and self.system.value not in studied:  # such as a teacher's, met in a set
                self.system.set_value(studied[0])
        self._load()

    def _follow_setting(self, key: str) -> None:
        if key == "student" and self.isVisible():
            self._followed = ""
            self.refresh()

    def _load(self) -> None:
        services = self.services
        services.tasks.cancel("progress")
        try:
            self.student.refresh()
            studied = services.store.systems_studied(services.student)
            self._offer(studied)
            self.overview = Overview.of(services.store, services.student, self.system.value, now())
        except InputError as error:
            self._show_notice("The database cannot be opened", str(error))
            return
        if not self.overview.by_day:
            self._show_nothing(studied)
            return
        self._show_overview()
        overview = self.overview
        at_level = services.settings.get(AT_LEVEL, False)

        def assess(studies: Studies, _: Store, progress: Progress) -> Attainment:
            system = services.system(system_played(studies, at_level=at_level))
            return Attainment.of(studies, overview, system, progress)

        work = with_studies(services, assess, self.system.value)
        services.tasks.run(work, self._show_attainment, failed=self._cannot_assess, lane="progress")

    def _offer(self, studied: list[str]) -> None:
        """Put in the list any system that was met only through a set."""
        known = self.services.settings.paths("own systems")
        for path in map(Path, studied):
            if path.is_absolute() and path not in known:
                self.services.settings.remember("own systems", path)
        self.system.set_value(self.system.value)

    def _show_nothing(self, studied: list[str]) -> None:
        advice = "Bid a few boards, and this screen will show what is learnt and what is due again."
        if studied:
            advice = f"There are answers in: {', '.join(map(system_label, studied))}."
        student, system = self.services.student, system_label(self.system.value)
        self._show_notice("Nothing to show yet", f"{student} has no answers in {system}. {advice}")

    def _show_notice(self, heading: str, text: str) -> None:
        self._due = []
        self.notice.tell(heading, text)
        self._full.hide()
        self.notice.show()

    def _show_overview(self) -> None:
        overview, recent = self.overview, self.overview.recent
        self._show_due([each.definition for each in overview.due])
        self.accuracy.show_figure(
            f"{recent.share:.0%} right" if recent.asked else "–",
            f"{recent.right:,} of {counted(recent.asked, 'answer')}",
        )
        streak = (
            f"{overview.streak} days in a row"
            if overview.streak > 1
            else f"on {counted(len(overview.by_day), 'day')}"
        )
        self.answered.show_figure(f"{overview.total.asked:,}", streak)
        self.chart.set_periods(overview.periods)
        self.attainment = None
        self.lessons.show_figure("…", "")
        self.tree.clear()
        self.habits.show_habits((), "Working out what your mistakes cost…")
        self.notice.hide()
        self._full.show()

    def _show_due(self, due: list[str]) -> None:
        self._due = due
        self.review_button.setEnabled(bool(due))
        self.due.show_figure(
            str(len(due)), "to bid again, on fresh hands" if due else "All caught up"
        )

    def _show_attainment(self, attainment: Attainment) -> None:
        self.attainment, moment = attainment, self.overview.moment
        self._show_due(list(attainment.due))
        self.lessons.show_figure(*lessons_done(attainment.studies))
        self.tree.show_topics(attainment.topics, self.overview)

        def find(studies: Studies, store: Store, progress: Progress) -> list[Habit]:
            return costliest_habits(studies, store, moment, attainment.subjects, progress)

        self.services.tasks.run(
            with_studies(self.services, find, self.system.value),
            lambda habits: self.habits.show_habits(habits, "No mistakes to work on."),
            failed=lambda error: self.habits.show_habits((), str(error)[:300]),
            lane="progress",
        )

    def _cannot_assess(self, error: InputError) -> None:
        self.lessons.show_figure("–", "")
        self.habits.show_habits((), str(error)[:300])

    def review(self) -> None:
        """One call on a fresh hand for each definition that is due."""
        services, due, is_sifted = self.services, self._due, self.attainment is not None
        at_level = services.settings.get(AT_LEVEL, False)

        def deal(studies: Studies, store: Store, progress: Progress) -> DrillSet:
            system = system_played(studies, at_level=at_level)
            asked = due if is_sifted else to_be_asked(studies, system, due)
            return deal_review(studies, store, system, asked, progress)

        if due:
            self._sit(with_studies(services, deal, self.system.value))
        else:
            services.say("Nothing is due today.")

    def _practise_habit(self, habit: Habit) -> None:
        if (found := self.attainment) is not None:
            self._sit(lambda progress: deal_for(habit, found.system, found.taught, progress))

    def _practise_subject(self) -> None:
        if (found := self.attainment) is not None and (subject := self.tree.chosen):
            self._sit(partial(found.deal, subject))

    def _sit(self, deal: Callable[[Progress], DrillSet]) -> None:
        def sit(drill: DrillSet) -> None:
            self.services.practise(Session.of_set(drill))

        self.services.tasks.run(deal, sit, "Dealing…", lane="review")

    def _delete_student(self) -> None:
        students.delete_student(self, self.services)
        self._load()

    def restore(self) -> None:
        restore_back_up(self, self.services, self._load)
