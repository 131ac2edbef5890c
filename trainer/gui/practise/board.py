"""One board on the screen. Every change ends in `_redraw`, so that nothing stale can stay."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from trainer.bidding import Position, Step
from trainer.bridge import Call
from trainer.drills.exercises import Marking
from trainer.drills.sets import Problem
from trainer.gui.practise.commands import Commands
from trainer.gui.practise.commentary import Commentary
from trainer.gui.practise.feedback import FeedbackPanel
from trainer.gui.practise.felt import Felt
from trainer.gui.practise.setup import MOTION, experience_in, scoring_in
from trainer.gui.services import Services
from trainer.gui.widgets.actions import button_for, on_trigger
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.layout import MARGIN, row
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.table.boards import BoardInPlay
from trainer.table.experience import SETTING, Extra
from trainer.table.seats import seat_view
from trainer.table.turns import Move, Need, Turns
from trainer.table.viewpoint import Feedback, Viewpoint

if TYPE_CHECKING:
    from trainer.rulings import Ruling

ROBOTS_GRACE_SECONDS = 0.015
"""Robots that answer within this time are drawn together with the grade, without a flicker."""
_OFFERS = (Move.TRY_AGAIN, Move.SHOW_ME, Move.PLAY_ON, Move.BID_ON, Move.SHOW_CARDS)
_INSUFFICIENT = "insufficient bids"


class BoardView(QWidget):
    """Signals: `attempted` with the board and a first `Attempt`; `priced` when a cost is found;
    `next_wanted` and `earlier_wanted`.
    """

    attempted = Signal(object, object)
    priced = Signal()
    next_wanted = Signal()
    earlier_wanted = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._turns: Turns | None = None
        self._can_go_back = False
        self.commands = do = Commands(self)
        self.felt = Felt(do)
        self._offers = {move: button_for(do.for_move[move]) for move in _OFFERS}
        self.feedback = FeedbackPanel(*self._offers.values())
        self.commentary = Commentary(services, self.feedback)
        layout = row(self.felt, self.commentary, gap=MARGIN)
        layout.setStretch(0, 16)
        layout.setStretch(1, 9)
        self.setLayout(layout)
        self._obey(do)
        self._listen()
        self.show_no_board("Dealing…")

    def _obey(self, do: Commands) -> None:
        for move in (*_OFFERS, Move.HINT, Move.UNDO, Move.RESTART):
            on_trigger(do.for_move[move], partial(self.make_move, move))
        on_trigger(do.next_board, self.next_wanted.emit)
        on_trigger(do.earlier_board, self.earlier_wanted.emit)
        on_trigger(do.add_to_set, self.add_to_set)
        on_trigger(do.every_call, self.show_every_call)
        on_trigger(do.earlier, partial(self.step_selection, -1))
        on_trigger(do.later, partial(self.step_selection, 1))

    def _listen(self) -> None:
        self.felt.bidding.box.called.connect(self.make_call)
        self.felt.bidding.box.pointed.connect(self.commentary.point_at)
        self.felt.links_wanted.connect(self.commentary.pop_up_links)
        for grid in (self.felt.bidding.auction, self.felt.review.own, self.felt.review.model):
            grid.pointed.connect(lambda n, grid=grid: self.commentary.point_at(self._step(grid, n)))
            grid.clicked.connect(lambda n, grid=grid: self.select(self._step(grid, n)))
        self._services.settings.changed.connect(self._follow_setting)

    @property
    def turns(self) -> Turns:
        assert self._turns is not None
        return self._turns

    @property
    def view(self) -> Viewpoint:
        return self.turns.view

    @property
    def play(self) -> BoardInPlay:
        return self.turns.play

    def show_no_board(self, heading: str, reason: str = "") -> None:
        self._stop_thinking()
        self._turns = None
        self.commands.allow({Move.NEXT_BOARD})
        self.felt.show_no_board()
        self.feedback.tell(Feedback(heading, (reason,), "wrong" if reason else ""))
        self.commentary.close_books("")
        self._light(None)

    def show_board(
        self, play: BoardInPlay, next_text: str = "Next board", *, can_go_back: bool = False
    ) -> None:
        self._turns, self._can_go_back = Turns(Viewpoint(play)), can_go_back
        self._read_settings()
        self.felt.next_button.setText(next_text)
        self._move_on()

    def make_call(self, call: Call) -> None:
        if self._turns is None or not self.view.is_asking:
            return
        need = self.turns.need_of(call)
        if need is Need.RULING:
            self._call_director(call)
        elif need is Need.SIMULATION:
            self._weigh(call)
        else:
            self._take(call)

    def make_move(self, move: Move) -> None:
        self.turns.make(move)
        self._move_on()

    def press_enter(self) -> None:
        if self._turns and (move := self._turns.wanted):
            self.commands.for_move[move].trigger()

    def select(self, step: Step | None) -> None:
        if self._turns is not None:
            self._turns.select(step)
            self._redraw()

    def step_selection(self, direction: int) -> None:
        (self.felt.review.own if self.view.model else self.felt.bidding.auction).step(direction)

    def show_every_call(self) -> None:
        from trainer.gui.practise.candidates import CandidatesDialog

        if position := self.view.evaluable:
            CandidatesDialog(self, position, self.play.table.board.deal[position.turn]).open()

    def add_to_set(self) -> None:
        from trainer.gui.practise.sets import AddToSetDialog

        play, services = self.play, self._services
        opponents = "" if play.theirs is play.ours else play.theirs.name

        def ask(problem: Problem) -> None:
            try:
                AddToSetDialog(self, services, problem, play.ours.name, opponents).open()
            except InputError as error:
                services.warn(str(error))

        services.tasks.run(play.as_new_problem, ask, "Bidding the board…", lane="add to set")

    def _weigh(self, call: Call) -> None:
        turns, position = self.turns, self.play.table.position
        work = partial(self.play.exercises[position.turn].grade, position, call)

        def give_up(error: InputError) -> None:
            turns.wait_for_mark(None)
            self._move_on()
            self._services.warn(str(error))

        self._stop_thinking()
        turns.wait_for_mark(call)
        self._services.tasks.run(work, partial(self._take, call), failed=give_up, lane="mark")
        self._redraw()

    def _take(self, call: Call, marking: Marking | None = None) -> None:
        play, attempt = self.play, self.turns.call(call, marking)
        self._move_on()
        if attempt and attempt.is_first:
            self.attempted.emit(play, attempt)

    def _step(self, grid: AuctionGrid, index: int) -> Step | None:
        if self._turns is None or index < 0:
            return None
        position = self.view.model if grid is self.felt.review.model else self.play.table.position
        return position.steps[index] if position and index < len(position.steps) else None

    def _call_director(self, bid: Call) -> None:
        from trainer import rulings

        laws = rulings.Laws.parse(self._services.settings.get("laws", "2017"))

        def announce(ruling: Ruling) -> None:
            self.turns.hear_ruling(ruling)
            self._move_on()

        work = partial(rulings.rule, self.play.table.position, bid, None, laws)
        self._services.tasks.run(work, announce, "Calling the Director…", lane="director")

    def _read_settings(self) -> None:
        settings, view = self._services.settings, self.view
        view.scoring, view.experience = scoring_in(settings), experience_in(settings)
        self.turns.allows_insufficient = settings.get(_INSUFFICIENT, False)
        self.felt.add_button.setVisible(view.experience.sees(Extra.SETS))

    def _follow_setting(self, key: str) -> None:
        if key in (_INSUFFICIENT, SETTING) and self._turns is not None:
            self._read_settings()
            self._redraw()

    def _stop_thinking(self) -> None:
        for lane in ("robots", "director", "mark", "cost"):
            self._services.tasks.cancel(lane)

    def _move_on(self) -> None:
        """Show a new state of the table, and have the robots answer it off this thread."""
        play, start = self.play, self.play.table.position
        reached: list[Position] = []

        def think(progress: Progress) -> Position:
            reached.append(play.think_after(start, progress))
            return reached[0]

        self._stop_thinking()
        if play.needs_thought:
            task = self._services.tasks.run(think, self._hear_robots, lane="robots", is_urgent=True)
            if task.ended.wait(ROBOTS_GRACE_SECONDS) and reached:
                task.cancel()
                self.turns.hear_robots(reached[0])
        self._redraw()
        self.commentary.scroll_to_top()

    def _hear_robots(self, position: Position) -> None:
        self.turns.hear_robots(position)
        self._redraw()

    def _redraw(self) -> None:
        turns, view, play = self.turns, self.view, self.play
        with_motion = self._services.settings.get(MOTION, True)
        self.felt.show_table(seat_view(view), play.table.board, with_motion=with_motion)
        if view.model:
            self.felt.review.name_auctions("lesson" if play.problem.fixed else "system")
        if not play.needs_thought:  # for that moment the box stays as it is, and is ignored
            self.felt.offer_calls(turns.calls, turns.struck_out)
        if play.table.exam:
            self.commentary.close_books("Meanings and marks wait until the last board is done.")
        else:
            self.commentary.follow(view)
        self.commands.allow(turns.moves, can_go_back=self._can_go_back)
        self._light(turns.wanted)
        self._tell()

    def _light(self, wanted: Move | None) -> None:
        """Make one control the brightest. If it is no button, it is the bidding box."""
        if wanted:
            self.felt.bidding.box.set_wanted(False)
        for move, each in {**self._offers, Move.NEXT_BOARD: self.felt.next_button}.items():
            _set_wanted(each, move is wanted)

    def _tell(self) -> None:
        """The words on the student's calls. A missing cost follows once the panel is drawn."""
        turns, moves = self.turns, self.turns.moves
        offer = tuple(button for move, button in self._offers.items() if move in moves)
        self.feedback.tell(turns.view.feedback, offer)
        self.commentary.show_remarks(turns.view)
        if attempt := turns.unpriced:
            work = partial(turns.play.price, attempt)
            self._services.tasks.run(work, self._hear_cost, lane="cost", gives_way=True)

    def _hear_cost(self, _: None) -> None:
        self._tell()
        self.priced.emit()


def _set_wanted(button: QPushButton, is_wanted: bool) -> None:
    if bool(button.property("wanted")) != is_wanted:
        button.setProperty("wanted", is_wanted)
        button.style().unpolish(button)
        button.style().polish(button)
        button.update()
