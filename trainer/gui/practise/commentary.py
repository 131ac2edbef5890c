"""The column beside the table: feedback, the result, a call's meaning and what has been shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from trainer.bidding import Position, Step
from trainer.bridge import Call
from trainer.coach.shown import TableReport, report
from trainer.gui.practise.feedback import FeedbackPanel
from trainer.gui.practise.meaning import MeaningPanel
from trainer.gui.practise.result import ResultPanel
from trainer.gui.practise.setup import experience_in
from trainer.gui.practise.shown import DETAIL, OWN_CARDS, ShownPanel
from trainer.gui.services import Services
from trainer.gui.widgets.auction_grid import JUDGED
from trainer.gui.widgets.glossed import GlossedText
from trainer.gui.widgets.layout import Panel, column, scrolling
from trainer.support.progress import Progress
from trainer.table.boards import BoardInPlay, most_telling
from trainer.table.experience import SETTING, Extra
from trainer.table.viewpoint import Viewpoint

HOW_TO_ASK = "Point at any call, in the auction or in the bidding box, to see what it means."
_WIDEST = 29
"""In lines of type. Longer lines are hard to read, and the table can use the room."""
RESTING_MILLISECONDS = 120
"""The pointer must rest so long on a call, so that those which it crosses change nothing."""
LINGERING_MILLISECONDS = 1500
"""A meaning stays so long after the pointer has left its call, and while it is in this column."""
PONDERING_MILLISECONDS = 500
"""A student who takes longer over a call may be in doubt, so its simulation is begun."""


class RemarksPanel(Panel):
    """A few paragraphs for the end of a board. Without any, it is hidden."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.words = GlossedText(role="detail")
        self.body.addWidget(self.words)
        self.hide()

    def show_remarks(self, remarks: list[str]) -> None:
        if remarks:
            self.words.set_text("\n\n".join(remarks))
        self.setVisible(bool(remarks))


class Commentary(QWidget):
    def __init__(self, services: Services, feedback: FeedbackPanel) -> None:
        super().__init__()
        self._services = services
        self._view: Viewpoint | None = None
        self._pointed: Step | Call | None = None
        self._explained: object = None
        self.pointer_timer = QTimer(self, singleShot=True)
        self.pointer_timer.timeout.connect(self._follow_pointer)
        self.pondering_timer = QTimer(self, singleShot=True, interval=PONDERING_MILLISECONDS)
        self.pondering_timer.timeout.connect(self._prepare_to_weigh)
        self._resting: Step | None = None
        self._reported: tuple[BoardInPlay, Position, Step | None] | None = None
        self.result = ResultPanel(services)
        self.meaning = MeaningPanel(services)
        self.shown = ShownPanel(services.settings)
        self.shown.offer_figures(experience_in(services.settings).sees(Extra.FIGURES))
        self.second_looks = RemarksPanel("To look at again")
        self.robots = RemarksPanel(f"{JUDGED} The robots' judgement")
        services.settings.changed.connect(self._follow_setting)
        layout = column(
            feedback, self.second_looks, self.result, self.robots, self.meaning, self.shown
        )
        layout.setStretchFactor(self.meaning, 1)
        self._area = scrolling(layout)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._area))
        self._limit_width()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._limit_width()

    def _limit_width(self) -> None:
        self.setMaximumWidth(_WIDEST * self.fontMetrics().height())

    def close_books(self, message: str) -> None:
        """Show nothing of the system, as in an exam."""
        self._view = self._resting = self._explained = None
        self._reported = None
        self.show_remarks(None)
        self._services.tasks.cancel("shown")
        self.result.clear()
        self.result.hide()
        self.shown.hide()
        self.meaning.show_nothing(message)

    def follow(self, view: Viewpoint) -> None:
        """Show the table now, or just after a selected call."""
        play, position, selected, model = view.play, view.table.position, view.selected, view.model
        if view is not self._view:
            self.shown.clear(play.problem.seat)
            self._reported = None
        self._view = view
        self.pondering_timer.stop()
        self._services.tasks.cancel("pondering")
        is_at_rest = selected is not None or not play.needs_thought
        if is_at_rest:
            self._resting, self._pointed = selected or most_telling(position), None
            self._explain()
        if model is None:
            self.result.clear()
        else:
            self.result.show_result(play.problem.board, play.problem.seat, position, model)
        self.result.setVisible(model is not None and selected is None)
        self.shown.setVisible(
            view.experience.sees(Extra.SHOWN_SO_FAR) and (model is None or selected is not None)
        )
        if is_at_rest and not self.shown.isHidden():
            after = selected.before.after(selected.call) if selected else position
            self._report(play, after, selected)
        elif is_at_rest and selected is None:
            self._look_ahead(play, position, reports=False)

    def show_remarks(self, view: Viewpoint | None) -> None:
        self.second_looks.show_remarks(view.second_looks if view else [])
        self.robots.show_remarks(view.robots_judgement if view else [])

    def scroll_to_top(self) -> None:
        self._area.verticalScrollBar().setValue(0)

    def point_at(self, pointed: Step | Call | None) -> None:
        """The pointer is on a call that was made, on one in the bidding box, or on neither."""
        if pointed is not None or self._pointed is not None:
            self._pointed = pointed
            self.pointer_timer.start(RESTING_MILLISECONDS if pointed else LINGERING_MILLISECONDS)

    def pop_up_links(self, where: QPoint) -> None:
        if self._pointed is not None:
            self._explain()
            self.meaning.pop_up_links(where)

    def _follow_pointer(self) -> None:
        if self._pointed is None and self.underMouse():
            self.pointer_timer.start(LINGERING_MILLISECONDS)
        else:
            self._explain()

    def _explain(self) -> None:
        if (view := self._view) is None:
            return
        play, position, pointed = view.play, view.table.position, self._pointed
        subject = (view, view.is_open, pointed or self._resting, pointed and position)
        if subject == self._explained:
            return
        self._explained = subject
        if isinstance(pointed, Call) and position.auction.allows(pointed):
            self.meaning.show_step(position.after(pointed).steps[-1], "If you make this call")
        elif step := pointed if isinstance(pointed, Step) else self._resting:
            caption = play.captions.get(step.seat)
            title = f"{step.seat.word}'s call" + (f" ({caption})" if caption else "")
            note = play.exercise.note(step.before.after(step.call), step.index)
            note = " ".join(filter(None, (note, view.robot_reason(step))))
            self.meaning.show_step(step, title, note, play.table.is_last_resort(step))
        else:
            self.meaning.show_nothing(HOW_TO_ASK)

    def _follow_setting(self, key: str) -> None:
        if key in (OWN_CARDS, DETAIL) and (reported := self._reported):
            self._reported = None
            self._report(*reported)
        elif key == SETTING:
            self.shown.offer_figures(experience_in(self._services.settings).sees(Extra.FIGURES))
            self._reported = self._explained = None
            self.result.clear()

    def _look_ahead(self, play: BoardInPlay, position: Position, *, reports: bool) -> None:
        report_on = self._reporter(play)

        def work(progress: Progress) -> None:
            if (following := play.look_ahead(position, progress)) and reports:
                report_on(following, None, progress)

        self._services.tasks.run(
            work, lambda _: self.pondering_timer.start(), failed=id, lane="shown"
        )

    def _prepare_to_weigh(self) -> None:
        if (view := self._view) and not view.weighing and self.isVisible():
            work = partial(view.play.prepare_to_weigh, view.table.position)
            self._services.tasks.run(work, id, failed=id, lane="pondering")

    def _report(self, play: BoardInPlay, position: Position, selected: Step | None) -> None:
        if self._reported == (play, position, selected):
            return
        self._reported, tasks = (play, position, selected), self._services.tasks
        title = "Shown so far"
        if selected:
            title = f"Shown up to {selected.seat.word}'s {selected.call.symbol}"

        def show(found: TableReport) -> None:
            self.shown.show_report(found, play.captions, title)
            if selected is None:
                self._look_ahead(play, position, reports=True)

        tasks.run(
            partial(self._reporter(play), position, selected.index if selected else None),
            show,
            failed=lambda error: self.shown.clear(play.problem.seat, str(error)),
            lane="shown",
            is_urgent=True,
        )

    def _reporter(
        self, play: BoardInPlay
    ) -> Callable[[Position, int | None, Progress], TableReport]:
        """It reads the settings now, and is for a task to call."""
        own_cards, in_detail = (
            self._services.settings.get(key, False) for key in (OWN_CARDS, DETAIL)
        )
        as_set = partial(report, from_own_cards=own_cards, with_alternatives=in_detail)
        hand = None if play.partner == "person" else play.problem.hand

        def report_on(position: Position, newest: int | None, progress: Progress) -> TableReport:
            resorts = {step.index for step in position.steps if play.table.is_last_resort(step)}
            return as_set(position, play.problem.seat, hand, resorts, newest, progress)

        return report_on
