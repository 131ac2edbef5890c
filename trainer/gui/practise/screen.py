"""The Practise screen: one board after another, from whatever the student has chosen."""

import importlib
import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent

from trainer.bridge.shorthand import auction_before
from trainer.drills.answers import Answer, Tally
from trainer.gui.practise.board import BoardView
from trainer.gui.practise.sets import ChooseSetDialog
from trainer.gui.practise.setup import SetupDialog, setup_in
from trainer.gui.practise.summary import SummaryView
from trainer.gui.practise.toolbar import Toolbar
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.actions import action, separator, switch
from trainer.gui.widgets.layout import MARGIN, column
from trainer.support.errors import InputError
from trainer.table.sessions import Session, Topic
from trainer.table.sittings import BoardInPlay, SetSitting, Sitting, TopicSitting

STORE_DELAY_MILLISECONDS = 300


class PractiseScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.rng = random.Random()
        self.sitting: Sitting | None = None
        self.recorder = services.recorder
        self._number = 0
        self._bid: dict[int, BoardInPlay] = {}
        """The boards of the set in hand, kept for its summary."""
        self._answers: list[Answer] = []
        self._tally = Tally()
        self._is_looking_back = False
        self._origin = "practise"
        self.toolbar = Toolbar(services.settings)
        self.board = BoardView(services)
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
            action(self, "Practise an au&ction", self.toolbar.ask_for_auction, "Ctrl+L"),
            action(self, "&Bid a set…", self.choose_set, "Ctrl+B"),
            action(self, "Random board&s", self.deal_at_random),
            action(self, "The &table…", self.choose_table, "Ctrl+T"),
            switch(self, "Allow &insufficient bids", services.settings, "insufficient bids", False),
        ]
        self._listen()
        self.deal_at_random()

    def _listen(self) -> None:
        self.toolbar.system.picked.connect(partial(self.services.settings.set, "system"))
        self.toolbar.mode.picked.connect(self._change_mode)
        self.toolbar.auction_typed.connect(self._practise_typed)
        self.toolbar.table_wanted.connect(self.choose_table)
        self.toolbar.set_wanted.connect(self.choose_set)
        self.toolbar.stopped.connect(self._stop)
        self.board.next_wanted.connect(self.next_board)
        self.board.answered.connect(self._record)
        self.summary.done.connect(self._leave)
        self.summary.board_wanted.connect(self._look_back)
        self.summary.mistakes_wanted.connect(self._repeat_mistakes)
        self.summary.sending_wanted.connect(self._send_results)
        self.services.system_changed.connect(self._follow_system)

    def menu_actions(self) -> list[QAction]:
        return self._actions

    def refresh(self) -> None:
        self.setFocus()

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
        setup = setup_in(settings)
        self.toolbar.system.set_value(self.services.system_name)
        self._deal(Sitting(self.services.system_name, settings.opponents, setup, self.rng), 1)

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
        elif self.sitting.has_board(self._number + 1) and not self._is_looking_back:
            self._deal(self.sitting, self._number + 1)
        else:
            self._sum_up()

    def choose_set(self) -> None:
        ChooseSetDialog(self, self.services).open()

    def choose_table(self) -> None:
        dialog = SetupDialog(self, self.services.settings)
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
        if sitting is not self.sitting:
            self._bid, self._answers, self._is_looking_back = {}, [], False
            self._tally = Tally()
            self.board.felt.tally.set_text("")
        self.sitting, self._number = sitting, number
        if isinstance(sitting, SetSitting):
            self._bid[number] = play
        self._show(play, "Next board" if sitting.has_board(number + 1) else "Finish")

    def _prepare_store(self) -> None:
        """Import it once the first hand is on the screen, so that the first answer need not."""
        self.services.tasks.run(lambda _: importlib.import_module("trainer.drills.store"), id)

    def _show(self, play: BoardInPlay, next_text: str) -> None:
        self._show_title()
        self.summary.hide()
        self.board.show()
        self.board.show_board(play, next_text)
        if self.isVisible():
            self.setFocus()

    def _show_title(self) -> None:
        sitting = self.sitting
        self.toolbar.show_title(sitting.title if sitting else "", sitting.mode if sitting else "")

    def _cannot_deal(self, sitting: Sitting, error: InputError) -> None:
        if type(sitting) is Sitting:  # the student's own system is at fault, so nothing can go on
            self.sitting = None
            self.summary.hide()
            self.board.show()
            self.board.show_no_board("The system cannot be read", str(error))
        else:
            self.services.warn(str(error))
        self._show_title()

    def _follow_system(self) -> None:
        if self.sitting is None or type(self.sitting) is Sitting:
            self.deal_at_random()

    def _change_mode(self, mode: str) -> None:
        if isinstance(self.sitting, TopicSitting):
            self.begin(replace(self.sitting.topic, mode=mode), self._origin)

    def _practise_typed(self, text: str) -> None:
        try:
            auction = auction_before(text, setup_in(self.services.settings).seat)
        except InputError as error:
            self.services.warn(str(error))
        else:
            self.services.practise_auction(auction)

    def _record(self, answer: Answer) -> None:
        if isinstance(self.sitting, SetSitting):
            self._answers.append(answer)
        if not answer.exam and self.board.play.partner != "person":  # or it would tell tales
            self._tally += Tally(int(answer.correct), 1)
            self.board.felt.tally.set_text(f"{self._tally.right} of {self._tally.asked} right ")
        self.recorder.record(answer)

    def _stop(self) -> None:
        if self._answers and self.summary.isHidden():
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
        self.summary.answers.setFocus()
        if not self._is_looking_back:
            self._is_looking_back = True
            self.summary.show_boards(self._bid, can_send=(is_stored := bool(self._stored_set())))
            if is_stored:
                from trainer.gui.students import sending_words

                words = sending_words(self.services, self.sitting.session.set_id)
                self.summary.send_button.setText(words)
            if finished := self.sitting.session.finished:
                finished(self._answers)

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

    def _look_back(self, number: int) -> None:
        play = self._bid[number]
        play.table.exam = False
        self._show(play, "Summary")

    def _repeat_mistakes(self) -> None:
        assert isinstance(self.sitting, SetSitting)
        session = self.sitting.session
        missed = [
            session.problems[number - 1]
            for number, play in self._bid.items()
            if any(attempt.is_wrong for attempt in play.table.first_attempts)
        ]
        again = replace(session, problems=missed, exam=False, introduction="", finished=None)
        self.begin(again, self._origin)
