"""The Practise screen: one board after another, from whatever the student has chosen."""

import importlib
import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent

from trainer.bidding.table import Attempt
from trainer.drills.exercises import Marking
from trainer.gui.practise.board import BoardView
from trainer.gui.practise.scoresheet import Scoresheet
from trainer.gui.practise.setup import SetupDialog, experience_in, setup_in
from trainer.gui.practise.summary import SummaryView
from trainer.gui.practise.toolbar import Toolbar
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.actions import action, separator, switch
from trainer.gui.widgets.layout import MARGIN, column
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.table.boards import BoardInPlay
from trainer.table.experience import SETTING, Extra
from trainer.table.learnt import AT_LEVEL, LearntSitting
from trainer.table.sessions import Session, Topic
from trainer.table.sittings import SetSitting, Sitting, TopicSitting

STORE_DELAY_MILLISECONDS = 300


class PractiseScreen(Screen):
    page_changed = Signal(object, bool)
    """The page that goes with the boards on the table, or None; and whether it starts open."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.rng = random.Random()
        self.sitting: Sitting | None = None
        self.recorder = services.recorder
        self._origin = "practise"
        self.toolbar = Toolbar(services)
        self.board = BoardView(services)
        self.scoresheet = Scoresheet(services, self.board.felt)
        self.summary = SummaryView()
        layout = column(self.toolbar, self.board, self.summary, margin=MARGIN)
        layout.setContentsMargins(MARGIN, 8, MARGIN, 8)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.summary.hide()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._actions = [
            *self.board.commands.menu,
            separator(self),
            action(self, "Practise a name or an au&ction", self.toolbar.ask_for_subject, "Ctrl+L"),
            action(self, "&Bid a set…", self.choose_set, "Ctrl+B"),
            action(self, "Random board&s", self.deal_at_random),
            action(self, "The &table…", self.choose_table, "Ctrl+T"),
            switch(self, "Allow &insufficient bids", services.settings, "insufficient bids", False),
        ]
        self._listen()
        self._follow_setting(SETTING)
        self.deal_at_random()

    def _listen(self) -> None:
        self.toolbar.system.picked.connect(partial(self.services.settings.set, "system"))
        self.toolbar.hands.picked.connect(partial(self.services.settings.set, AT_LEVEL))
        self.toolbar.mode.picked.connect(self._change_mode)
        self.toolbar.subject.entered.connect(self._practise_typed)
        self.toolbar.table_wanted.connect(self.choose_table)
        self.toolbar.set_wanted.connect(self.choose_set)
        self.toolbar.stopped.connect(self._stop)
        self.board.next_wanted.connect(self.next_board)
        self.board.earlier_wanted.connect(self.earlier_board)
        self.board.attempted.connect(self._record)
        self.board.priced.connect(self.scoresheet.show_score)
        self.scoresheet.board_wanted.connect(self.go_to_board)
        self.services.settings.changed.connect(self._follow_setting)
        self.summary.done.connect(self._leave)
        self.summary.board_wanted.connect(self.go_to_board)
        self.summary.mistakes_wanted.connect(self._repeat_mistakes)
        self.summary.sending_wanted.connect(self._send_results)
        self.services.system_changed.connect(self._follow_system)

    def menu_actions(self) -> list[QAction]:
        return self._actions

    def refresh(self) -> None:
        (self if self.summary.isHidden() else self.summary).setFocus()

    def open_text(self, text: str) -> None:
        if not text.strip():
            raise InputError("There is nothing to paste. Copy a handviewer link or a PBN board.")
        services = self.services
        read = partial(Session.of_pasted, text, services.system_name, services.database)
        services.tasks.run(read, self.begin, "Reading the boards…", lane="board")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.board.isHidden() or self.board.felt.bidding.box.take_key(event):
            return
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self.board.press_enter()
        elif event.key() == Qt.Key.Key_Escape:
            self.setFocus()
            self.board.select(None)
        else:
            event.ignore()

    def deal_at_random(self) -> None:
        settings = self.services.settings
        system, is_at_level = self.services.system_name, settings.get(AT_LEVEL, False)
        self.toolbar.show_choices(system, is_at_level=is_at_level)
        if is_at_level:
            student, database = self.services.student, self.services.db_path
            self._deal(LearntSitting(system, student, database, self.rng), 1)
        else:
            self._deal(Sitting(system, settings.opponents, setup_in(settings), self.rng), 1)

    def begin(self, request: Session | Topic, origin: str = "practise") -> None:
        """The board on the table stays until the first of the new ones is ready.

        `origin` is the screen that asked, to which Done and Stop go back.
        """
        self._origin = origin
        settings = self.services.settings
        setup = setup_in(settings)
        if isinstance(request, Topic):
            self._deal(TopicSitting(request, settings.opponents, setup, self.rng), 1)
        elif request.problems:
            self._deal(SetSitting(request, setup, self.rng), 1)
        else:
            self.services.warn(f"{request.title} has no boards to bid.")

    def next_board(self) -> None:
        if self.sitting is None:
            self.deal_at_random()
        elif number := self.sitting.next_number:
            self.go_to_board(number)
        else:
            self._sum_up()

    def earlier_board(self) -> None:
        if self.sitting and (number := self.sitting.earlier_number):
            self.go_to_board(number)

    def go_to_board(self, number: int) -> None:
        """One that has been on the table comes back as it was left."""
        assert self.sitting is not None
        if play := self.sitting.boards.get(number):
            self.services.tasks.cancel("board")
            self._sit_down(self.sitting, number, play)
        else:
            self._deal(self.sitting, number)

    def choose_set(self) -> None:
        from trainer.gui.practise.sets import ChooseSetDialog

        ChooseSetDialog(self, self.services).open()

    def choose_table(self) -> None:
        dialog = SetupDialog(self, self.services.settings)
        dialog.accepted.connect(partial(self.services.settings.set, AT_LEVEL, False))
        dialog.accepted.connect(self.deal_at_random)
        dialog.open()

    def _deal(self, sitting: Sitting, number: int) -> None:
        self.services.tasks.run(
            partial(sitting.board, number),
            partial(self._sit_down, sitting, number),
            "Dealing…",
            partial(self._cannot_deal, sitting),
            lane="board",
            stopped=self._show_title,
        )

    def _sit_down(self, sitting: Sitting, number: int, play: BoardInPlay) -> None:
        if self.sitting is None:
            QTimer.singleShot(STORE_DELAY_MILLISECONDS, self, self._prepare_store)
        self.sitting = sitting
        sitting.put_on_table(number, play)
        session = sitting.session if isinstance(sitting, SetSitting) else None
        self.page_changed.emit(session and session.page, bool(session and session.is_page_open))
        self._show_title()
        self.summary.hide()
        self.board.show()
        self.board.show_board(play, sitting.onward_words, can_go_back=bool(sitting.earlier_number))
        self.scoresheet.follow(sitting)
        if self.isVisible():
            self.setFocus()

    def _prepare_store(self) -> None:
        """Import it once the first hand is on the screen, so that the first answer need not."""
        self.services.tasks.run(lambda _: importlib.import_module("trainer.drills.store"), id)

    def _follow_setting(self, key: str) -> None:
        if key == SETTING:
            self.toolbar.set_button.setVisible(
                experience_in(self.services.settings).sees(Extra.SETS)
            )
        elif key == AT_LEVEL or (key == "student" and isinstance(self.sitting, LearntSitting)):
            self._follow_system()

    def _show_title(self) -> None:
        sitting = self.sitting
        self.toolbar.show_title(sitting.title if sitting else "", sitting.mode if sitting else "")

    def _cannot_deal(self, sitting: Sitting, error: InputError) -> None:
        if sitting.is_free:  # the student's own system is at fault, so nothing can go on
            self.sitting = None
            self.summary.hide()
            self.board.show()
            is_at_level = isinstance(sitting, LearntSitting)
            heading = "No hand can be dealt" if is_at_level else "The system cannot be read"
            self.board.show_no_board(heading, str(error))
        else:
            self.services.warn(str(error))
        self._show_title()

    def _follow_system(self) -> None:
        if self.sitting is None or self.sitting.is_free:
            self.deal_at_random()

    def _change_mode(self, mode: str) -> None:
        if isinstance(self.sitting, TopicSitting):
            self.begin(replace(self.sitting.topic, mode=mode), self._origin)

    def _practise_typed(self, text: str) -> None:
        services, name = self.services, self.services.system_name
        seat = setup_in(services.settings).seat

        def look_up(progress: Progress) -> Session | Topic:
            from trainer.table.subjects import practice_of  # slow to import

            return practice_of(text, services.system(name), seat, self.rng, progress)

        services.tasks.run(look_up, self.begin, "Dealing…", lane="board")

    def _record(self, play: BoardInPlay, attempt: Attempt[Marking]) -> None:
        answer = play.answer_to(attempt, self.services.student)
        if self.sitting:
            self.sitting.record(play, attempt, answer)
            self.scoresheet.show_score()
        if self.sitting is None or self.sitting.is_recorded:
            self.recorder.record(answer)

    def _stop(self) -> None:
        has_answers = isinstance(self.sitting, SetSitting) and self.sitting.answers
        if has_answers and self.summary.isHidden():
            self._sum_up()
        else:
            self._leave()

    def _leave(self) -> None:
        self.deal_at_random()
        with suppress(InputError):  # the screen that asked shows the score, so it must be saved
            self.recorder.save()
        self.services.go_to(self._origin)

    def _sum_up(self) -> None:
        assert isinstance(self.sitting, SetSitting)
        self.services.tasks.cancel("board")
        self.board.show_no_board("")
        self.board.hide()
        self.summary.show()
        self.summary.setFocus()
        if not self.sitting.is_summed_up:
            is_stored = bool(self._stored_set())
            self.summary.show_boards(self.sitting.boards, can_send=is_stored)
            if is_stored:
                from trainer.gui.students import sending_words

                words = sending_words(self.services, self.sitting.session.set_id)
                self.summary.send_button.setText(words)
            self.sitting.sum_up()

    def _stored_set(self) -> str:
        """The name of the set in hand; empty for a lesson, a review or pasted boards."""
        assert isinstance(self.sitting, SetSitting)
        wanted = self.sitting.session.set_id
        with suppress(InputError):  # the student was told when the answers were not saved
            sets = self.services.store.list_sets() if wanted else []
            return next((each.name for each in sets if each.id == wanted), "")
        return ""

    def _send_results(self) -> None:
        from trainer.gui.students import send_results

        self.recorder.save()
        send_results(self, self.services, self.services.store.load_set(self._stored_set()))

    def _repeat_mistakes(self) -> None:
        assert isinstance(self.sitting, SetSitting)
        self.begin(self.sitting.missed_boards(), self._origin)
