"""What the student may do at a board, and what follows from each thing that they do."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from trainer.bidding import Position, Step
from trainer.bidding.table import Attempt
from trainer.bridge import BIDS, Call
from trainer.coach.hints import hint
from trainer.drills.exercises import Marking
from trainer.table.experience import Extra
from trainer.table.viewpoint import Viewpoint

if TYPE_CHECKING:
    from trainer.rulings import Ruling
    from trainer.rulings.director import Director

MISSES_BEFORE_A_HINT = 2
_SHORTLIST = 2


class Move(Enum):
    """Anything but a call."""

    NEXT_BOARD = auto()
    RESTART = auto()
    ADD_TO_SET = auto()
    HINT = auto()
    UNDO = auto()
    TRY_AGAIN = auto()
    SHOW_ME = auto()
    PLAY_ON = auto()
    BID_ON = auto()
    SHOW_CARDS = auto()
    EVERY_CALL = auto()
    STEP_THROUGH = auto()


class Need(Enum):
    """Slow work that must be done before a call can be taken."""

    RULING = auto()
    SIMULATION = auto()


class Turns:
    """It changes the table and its `Viewpoint`, and is quick: no robot ever thinks here."""

    def __init__(self, view: Viewpoint, *, allows_insufficient: bool = False) -> None:
        self.view, self.play, self.table = view, view.play, view.table
        self.allows_insufficient = allows_insufficient
        self._director: Director[Marking] | None = None

    @property
    def is_ruled(self) -> bool:
        """Whether the Law, and not the system, governs the next call."""
        position, director = self.table.position, self._director
        return director.is_in_charge if director else position.is_barred(position.turn.partner)

    @property
    def calls(self) -> list[Call]:
        """Those that the bidding box takes."""
        if not self.view.is_asking:
            return []
        is_barred = self.is_ruled and not self._is_replacing
        may_err = self.allows_insufficient and not self.table.exam and not is_barred
        return [*self.table.position.auction.legal_calls, *BIDS * may_err]

    @property
    def struck_out(self) -> list[Call]:
        """The wrong calls tried at this turn."""
        return self.table.misses if self.view.is_asking and not self.table.exam else []

    @property
    def moves(self) -> set[Move]:
        view, table = self.view, self.table
        has_help = not table.exam
        may_bid_on = has_help and view.experience.sees(Extra.BIDDING_ON)
        conditions = (
            (has_help or table.is_finished, [Move.NEXT_BOARD]),
            (has_help, [Move.ADD_TO_SET, Move.STEP_THROUGH]),
            (table.can_undo or self.is_ruled, [Move.UNDO, Move.RESTART]),
            (table.mistake is not None, [Move.TRY_AGAIN, Move.SHOW_ME, Move.PLAY_ON]),
            (has_help and view.is_asking and not self.is_ruled, [Move.HINT]),
            (may_bid_on and table.is_finished and not view.is_open, [Move.BID_ON]),
            (view.is_handing_over, [Move.SHOW_CARDS]),
            (view.evaluable is not None, [Move.EVERY_CALL]),
        )
        allowed = {move for holds, moves in conditions if holds for move in moves}
        return set() if view.weighing else allowed

    @property
    def wanted(self) -> Move | None:
        """The one obvious thing to do. None if that is to call, or to wait."""
        obvious = [Move.SHOW_CARDS, Move.TRY_AGAIN, *[Move.NEXT_BOARD] * self.table.is_finished]
        allowed = self.moves
        return next((move for move in obvious if move in allowed), None)

    @property
    def unpriced(self) -> Attempt[Marking] | None:
        """The latest call whose cost is still to be found, once nothing more urgent is."""
        if self.table.exam or self.play.needs_thought or self.view.weighing:
            return None
        tried = reversed(self.table.departures)
        return next((each for each in tried if self.play.cost_of(each) is None), None)

    def need_of(self, call: Call) -> Need | None:
        position = self.table.position
        if self.is_ruled:
            return None
        if not position.auction.allows(call):
            return Need.RULING
        is_slow = self.play.exercises[position.turn].is_slow_to_grade(position, call)
        return Need.SIMULATION if is_slow else None

    def wait_for_mark(self, call: Call | None) -> None:
        """The table waits while a call is tried on other deals. None ends the wait."""
        self.view.weighing = call

    def call(self, call: Call, marking: Marking | None = None) -> Attempt[Marking] | None:
        """Take a call. One that the Director governs is no attempt, and is not marked."""
        if self.is_ruled:
            director = self._call_director()
            director.take(call)
            self._say(ruling=director.words)
            return None
        attempt = self.table.call(call, marking)
        needs_help = self.table.mistake and len(self.table.misses) >= MISSES_BEFORE_A_HINT
        self._say(self._hint(_SHORTLIST) if needs_help else "")
        return attempt

    def hear_ruling(self, ruling: Ruling) -> None:
        director = self._call_director()
        director.announce(ruling)
        self._say(ruling=director.words)

    def hear_robots(self, position: Position) -> None:
        """Go on to where `BoardInPlay.think_after` has led."""
        self.table.position = position

    def make(self, move: Move) -> None:
        """One of the moves that change this board."""
        table, was_replacing = self.table, self._is_replacing
        if self._director and move is not Move.SHOW_CARDS:
            self._director.leave()
        match move:
            case Move.TRY_AGAIN | Move.HINT:
                table.try_again()
            case Move.UNDO if not was_replacing:
                table.undo()
            case Move.RESTART:
                table.restart()
            case Move.SHOW_ME:
                table.show_me()
            case Move.PLAY_ON:
                table.play_on()
            case Move.BID_ON:
                self.play.bid_on()
            case Move.SHOW_CARDS:
                self.view.holder = table.next_seat
        self._say(self._hint(table.take_help()) if move is Move.HINT else "")

    def select(self, step: Step | None) -> None:
        """Look at the table as it stood after a call. The same call again, or None, comes back."""
        self.view.selected = None if step is self.view.selected else step

    @property
    def _is_replacing(self) -> bool:
        return self._director is not None and self._director.ruling is not None

    def _call_director(self) -> Director[Marking]:
        from trainer.rulings.director import Director  # slow to import

        self._director = self._director or Director(self.table)
        return self._director

    def _hint(self, level: int) -> str:
        table, position = self.table, self.table.position
        answer = self.play.exercises[position.turn].expected(position)
        return hint(position, table.board.deal[position.turn], answer, level, table.misses)

    def _say(self, hint_words: str = "", ruling: str = "") -> None:
        view = self.view
        view.hint, view.ruling, view.selected, view.weighing = hint_words, ruling, None, None
