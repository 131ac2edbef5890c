"""The Today screen: the day's practice behind one button, and whatever else is waiting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QVBoxLayout, QWidget

from trainer.course.day import Activity, Day, Step, deal_review
from trainer.course.homework import Homework, homework_in_hand
from trainer.course.studies import Studies
from trainer.drills.answers import now
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.gui import students
from trainer.gui.course.studying import with_studies
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.today.fortnight import Fortnight
from trainer.gui.today.suiting import suit_the_table
from trainer.gui.widgets.actions import action, separator, switch
from trainer.gui.widgets.layout import MARGIN, Flow, Panel, button, column, holding, row, scrolling
from trainer.gui.widgets.parts import Notice, heading_row, toolbar
from trainer.gui.widgets.pickers import SystemPicker
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.support.words import counted
from trainer.table.learnt import AT_LEVEL
from trainer.table.sessions import Session
from trainer.table.welcome import STARTS_ON_TODAY, Knowledge

if TYPE_CHECKING:
    from trainer.partners.match import Standing

_LOOK_AGAIN_MILLISECONDS = 60_000
"""For a new day, or for partner's calls, while the window stands open."""
_WIDEST_LINES = 44
_MOST_ERRANDS = 4


class TodayScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.day: Day | None = None
        self._passed_over: set[str] = set()
        """Definitions that are due, but for which no hand can be dealt."""
        self._shown: dict[QVBoxLayout, object] = {}
        self.student = students.StudentPicker(services)
        self.system = SystemPicker(services.settings, services.system_name)
        self.system.picked.connect(partial(services.settings.set, "system"))
        self.notice = Notice("", "", button("Go to Practise", partial(services.go_to, "practise")))
        self.notice.hide()
        self._page = scrolling(self._lay_out())
        self._page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._page.hide()
        tools = column(toolbar(Flow(self.system, self.student)))
        top = heading_row(Text("Today", "title"), tools)
        layout = column(top, self.notice, self._page, None, margin=MARGIN)
        for place in (1, 2):
            layout.setStretch(place, 1000)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._actions = [
            action(self, "&Find my level with ten hands", self.find_level),
            separator(self),
            switch(self, "&Start on this screen", services.settings, STARTS_ON_TODAY, False),
        ]
        self._watch = QTimer(self, interval=_LOOK_AGAIN_MILLISECONDS)
        self._watch.timeout.connect(self.refresh_if_visible)
        self._watch.start()
        services.system_changed.connect(self._start_afresh)
        services.settings.changed.connect(self._follow_setting)

    def _lay_out(self) -> QVBoxLayout:
        self.headline, self.news, self.outlook = Text(role="title"), Text(), Text(role="muted")
        self.news.hide()
        self._steps, self._errands = column(gap=MARGIN), column()
        self.go_button = button("", self.go_on, primary=True)
        self.go_button.setObjectName("main")
        self.level_button = button("Not a beginner? Find your level", self.find_level, flat=True)
        self._plan = Panel()
        self._plan.body.setContentsMargins(*[MARGIN + 6] * 4)
        buttons = Flow(self.go_button, self.level_button, gap=2 * MARGIN)
        parts = (self.headline, self.news, self._steps, self.outlook, buttons)
        self._plan.body.addLayout(column(*parts, gap=MARGIN))
        self.fortnight, self.attendance = Fortnight(), Text()
        days = Panel("Days practised")
        days.body.addLayout(column(self.fortnight, self.attendance))
        self._level, self._lessons_done = Panel("Your course"), Text()
        self._meter = QProgressBar(textVisible=False)
        self._meter.setAccessibleName("Lessons done")
        self._level.body.addLayout(column(self._meter, self._lessons_done))
        self._sheet = holding(column(self._plan, self._errands, days, self._level, gap=MARGIN))
        centred = row(None, self._sheet, None, gap=0)
        centred.setStretch(1, 1000)
        self._fit()
        return column(centred, None)

    def menu_actions(self) -> list[QAction]:
        return self._actions

    def help_section(self) -> str:
        return "today"

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()
        elif event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.day:
            self.refresh_if_visible()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            focused = self.focusWidget()
            (focused if isinstance(focused, QPushButton) else self.go_button).click()
        else:
            event.ignore()

    def refresh(self) -> None:
        services = self.services
        at_level, sets = services.settings.get(AT_LEVEL, False), students.homework_ids(services)

        def plan(studies: Studies, store: Store, _: Progress) -> tuple[Day, list[Homework]]:
            day = Day.of(studies, store, now(), at_level=at_level)
            return day, homework_in_hand(store, studies.student, sets)

        self.system.set_value(services.system_name)
        work = with_studies(services, plan)
        services.tasks.run(work, self._take, failed=self._refuse, lane="today")

    def go_on(self) -> None:
        if self.day is None:
            return
        self.news.show_text("")
        activity = self.day.next_step.activity
        if activity is Activity.REVIEW:
            self._review(self.day)
        elif activity is Activity.LESSON:
            suit_the_table(self.services.settings, self.day.level_of_table)
            self.services.open_lesson()
        else:
            self.services.go_to("practise")

    def take_knowledge(self, knowledge: Knowledge) -> None:
        from trainer.gui.today.starting import start_with

        start_with(self.services, knowledge, self._tell)

    def find_level(self) -> None:
        from trainer.gui.today.starting import find_level

        find_level(self.services, self._tell)

    def _tell(self, news: str) -> None:
        self.news.show_text(news)
        self.refresh_if_visible()

    def _follow_setting(self, key: str) -> None:
        if key == "student":
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.day = None
        self._passed_over.clear()
        self.news.show_text("")
        self.refresh_if_visible()

    def _fit(self) -> None:
        self._sheet.setMaximumWidth(_WIDEST_LINES * self.fontMetrics().height())

    def _take(self, found: tuple[Day, list[Homework]]) -> None:
        day, homework = found
        try:
            self.student.refresh()
        except InputError as error:
            self._refuse(error)
            return
        self._show_day(day)
        tasks = self.services.tasks
        tasks.run(_matches_waiting, partial(self._list, homework), lane="errands")
        if day.due:
            tasks.run(lambda _: day.sifted(), self._take_sifted, failed=id, lane="today")

    def _take_sifted(self, day: Day) -> None:
        if self.day is not None:
            self._passed_over |= set(self.day.due) - set(day.due)
            self._show_day(day)

    def _refuse(self, error: InputError) -> None:
        self.day = None
        self.notice.tell("Today's practice cannot be planned", str(error)[:600])
        self._page.hide()
        self.notice.show()

    def _pass_over(self, definitions: set[str]) -> None:
        self._passed_over |= definitions
        if self.day is not None:
            self._show_day(self.day)

    def _show_day(self, day: Day) -> None:
        self.day = day = day.without(self._passed_over)
        steps, following = day.steps, day.next_step
        self.headline.set_text(day.headline)
        set_tone(self._plan, "right" if day.is_done else "")
        self._fill(self._steps, steps, lambda: [_step(it, it == following) for it in steps])
        self.outlook.show_text(day.outlook)
        self.go_button.setText(following.verb)
        self.level_button.setVisible(day.is_untouched and self.news.isHidden())
        self.fortnight.set_days(day.calendar)
        self.attendance.set_text(day.attendance)
        level, lessons = day.level
        self._meter.setRange(0, lessons.asked)
        self._meter.setValue(lessons.right)
        done = f"{lessons.right} of {counted(lessons.asked, 'lesson')} done"
        self._lessons_done.set_text(f"{level} · {done}")
        self._level.setVisible(bool(lessons.asked))
        self.notice.hide()
        self._page.show()

    def _list(self, homework: list[Homework], matches: list[Standing]) -> None:
        def errands() -> list[QWidget]:
            return [*map(self._match, matches[:_MOST_ERRANDS]), *map(self._homework, homework)]

        self._fill(self._errands, (homework, matches), errands)

    def _match(self, standing: Standing) -> QWidget:
        sheet = standing.sheet
        words = f"{sheet.partner} is waiting for" if sheet.partner else "In your new match, it is"
        go = button("Bid them", partial(self.services.open_match, standing.match))
        return _errand(f"{words} your call on {counted(len(sheet.turns), 'board')}.", go)

    def _homework(self, homework: Homework) -> QWidget:
        def forget() -> None:
            students.forget_homework(self.services, homework.id)
            self.refresh()

        go = button("Open it", partial(self.services.open_set, homework.name))
        return _errand(homework.words, go, button("Hide", forget))

    def _fill(self, layout: QVBoxLayout, facts: object, make: Callable[[], list[QWidget]]) -> None:
        """What has not changed is left alone, so that it neither flickers nor loses the focus."""
        if self._shown.get(layout) != facts:
            self._shown[layout] = facts
            while (item := layout.takeAt(0)) and (old := item.widget()):
                old.hide()
                old.deleteLater()
            for each in make():
                layout.addWidget(each)
                each.show()

    def _review(self, day: Day) -> None:
        services, due = self.services, day.to_review

        def deal(studies: Studies, store: Store, progress: Progress) -> DrillSet:
            return deal_review(studies, store, day.system, day.sifted().to_review, progress)

        def sit(drill: DrillSet) -> None:
            self._passed_over |= set(due) - {each.definition for each in drill.problems}
            services.practise(Session.of_set(drill))

        def give_up(error: InputError) -> None:
            services.say(f"That review is left out. {error}")
            self._pass_over(set(due))

        services.tasks.run(
            with_studies(services, deal), sit, "Dealing…", give_up, lane="day's boards"
        )


def _matches_waiting(_: Progress) -> list[Standing]:
    from trainer.partners.finding import matches_waiting  # the day's plan does not wait for it

    return matches_waiting()


def _step(step: Step, is_next: bool) -> QWidget:
    sign = Text("✓" if step.is_done else "▶" if is_next else "○", "heading", wrap=False)
    sign.setAlignment(Qt.AlignmentFlag.AlignTop)
    set_tone(sign, "right" if step.is_done or is_next else "")
    minutes = Text(f"{step.minutes} min" * bool(step.minutes), "muted", wrap=False)
    minutes.setAlignment(Qt.AlignmentFlag.AlignTop)
    words = column(Text(step.title, "heading"), Text(step.detail, "muted"), gap=0)
    line = row(sign, words, minutes, gap=MARGIN)
    line.setStretch(1, 1)
    return holding(line)


def _errand(words: str, *buttons: QPushButton) -> QWidget:
    panel = Panel()
    set_tone(panel, "note")
    panel.body.addLayout(heading_row(Text(words), row(toolbar(row(*buttons)))))
    return panel
