"""A board in play: whose turn it is, what the student has tried, and what may be seen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from trainer.bidding.position import Position, Step
from trainer.bidding.selection import choose
from trainer.bridge import PASS, Board, Call, Seat
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched


class Marking(Protocol):
    @property
    def mark(self) -> str:
        """``right``, ``also``, ``close`` or ``wrong``."""

    @property
    def expected(self) -> Call: ...


Marked = TypeVar("Marked", bound=Marking, covariant=True)


class Examiner(Protocol[Marked]):
    """Whoever sets one seat's questions and knows the answers."""

    @property
    def start(self) -> Position: ...

    def asks(self, position: Position) -> bool: ...

    def is_finished(self, position: Position) -> bool: ...

    def robot_call(self, position: Position) -> Call: ...

    def grade(self, position: Position, call: Call) -> Marked: ...


@dataclass(frozen=True)
class Attempt(Generic[Marked]):
    position: Position
    """Before the call."""
    call: Call
    marking: Marked
    is_first: bool
    """Only the first attempt at a question counts, whatever is undone or tried again."""
    was_helped: bool
    was_shown: bool = False
    """Whether the table made this call for a student who asked to be shown."""

    @property
    def is_wrong(self) -> bool:
        return self.marking.mark == "wrong"

    @property
    def index(self) -> int:
        return len(self.position.auction)


class Table(Generic[Marked]):
    """A board that starts at the student's first turn. After each call, `advance` moves the robots.

    A wrong call is held back as `mistake` until the student makes another, asks to be shown, or
    plays on. In an exam every call stands, and nothing can be taken back.
    """

    def __init__(
        self,
        board: Board,
        examiners: Mapping[Seat, Examiner[Marked]],
        *,
        exam: bool = False,
        robots: Callable[[Position, Progress], Call] | None = None,
    ) -> None:
        """The student holds each seat that has an examiner. The first makes the model auction,
        and the other seats' calls unless there are `robots` for that."""
        self._robots = robots
        self.board = board
        self.exam = exam
        self.mistake: Attempt[Marked] | None = None
        self.made: list[Attempt[Marked]] = []
        """The student's calls that stand in the auction."""
        self._examiners = examiners
        self._attempts: dict[tuple[Call, ...], list[Attempt[Marked]]] = {}
        self._help: dict[tuple[Call, ...], int] = {}
        self._undone_to: list[Position] = []
        self.position = self.after_robots(self._leader.start)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self._examiners)

    @property
    def is_finished(self) -> bool:
        return self._leader.is_finished(self.position)

    @property
    def robots_are_next(self) -> bool:
        return self._is_for_a_robot(self.position)

    @property
    def next_seat(self) -> Seat:
        """Whichever of the student's seats is the next to call."""
        free = [seat for seat in self.seats if not self.position.is_barred(seat)]
        return min(free or self.seats, key=lambda seat: (seat - self.position.turn) % 4)

    @property
    def first_attempts(self) -> list[Attempt[Marked]]:
        return [attempts[0] for attempts in self._attempts.values()]

    @property
    def departures(self) -> list[Attempt[Marked]]:
        """Every call tried that was not the answer, whether it stood or was corrected."""
        tried = (attempt for attempts in self._attempts.values() for attempt in attempts)
        found = {(it.position, it.call): it for it in tried if it.call is not it.marking.expected}
        return list(found.values())

    @property
    def misses(self) -> list[Call]:
        """The wrong calls tried so far at this turn."""
        tried = self._attempts.get(self.position.auction.calls, [])
        return [attempt.call for attempt in tried if attempt.is_wrong]

    @property
    def can_undo(self) -> bool:
        return not self.exam and bool(self._undone_to or self.mistake)

    def call(self, call: Call, marking: Marked | None = None) -> Attempt[Marked]:
        """Make the student's call, and mark it if need be. Raises `InputError` if it is illegal."""
        position = self._question()
        position.auction.after(call)
        key = position.auction.calls
        marking = marking or self._examiners[position.turn].grade(position, call)
        attempt = Attempt(position, call, marking, key not in self._attempts, key in self._help)
        self._attempts.setdefault(key, []).append(attempt)
        if attempt.is_wrong and not self.exam:
            self.mistake = attempt
        else:
            self._let_stand(attempt)
        return attempt

    def try_again(self) -> None:
        self.mistake = None

    def show_me(self) -> None:
        """Make the right call in place of the mistake."""
        if self.mistake is None:
            raise InputError("Make a call first.")
        answer = self.call(self.mistake.marking.expected)
        self.made[-1] = replace(answer, was_shown=True)

    def play_on(self) -> None:
        """Let the mistake stand. Partner believes it."""
        if self.mistake is not None:
            self._let_stand(self.mistake)

    def take_help(self) -> int:
        """Note that the student has had help at this turn, and return how many times."""
        if self.exam:
            raise InputError("There are no hints in an exam.")
        key = self._question().auction.calls
        self._help[key] = self._help.get(key, 0) + 1
        return self._help[key]

    def undo(self) -> None:
        """Take back the mistake, or else the student's last call and all that followed it."""
        if self.can_undo and not self.mistake:
            self.position = self._undone_to.pop()
            self.made = [each for each in self.made if each.index < len(self.position.auction)]
        self.mistake = None

    def impose(self, position: Position) -> None:
        """Go on from a position that is not the student's answer, such as a ruling's outcome."""
        self._undone_to.append(self.position)
        self.position, self.mistake = position, None

    def advance(self) -> None:
        """Let the robots call, up to the student's turn or the end."""
        self.position = self.after_robots(self.position)

    def after_robots(self, position: Position, progress: Progress = unwatched) -> Position:
        """Where `advance` would lead from a position. It changes nothing, so any thread may ask."""
        while self._is_for_a_robot(position):
            if position.is_barred(position.turn):
                call = PASS
            elif self._robots:
                call = self._robots(position, progress)
            else:
                call = self._leader.robot_call(position)
            position = position.after(call)
        return position

    def bid_on(self, examiners: Mapping[Seat, Examiner[Marked]]) -> None:
        """Carry on from here under other examiners, as after a one-call question."""
        self._examiners = examiners

    def restart(self) -> None:
        """Take back every call. The first attempts still stand as the answers."""
        while self.can_undo:
            self.undo()

    def is_last_resort(self, step: Step) -> bool:
        """Whether a call was the system's way out, for a hand that no definition fitted."""
        choice = choose(step.before, self.board.deal[step.seat])
        return choice.fallback and choice.call is step.call

    def model_position(self) -> Position:
        """The end of the auction, had the student made none of their own calls."""
        position = self._leader.start
        while not position.auction.is_over:
            position = position.after(self._leader.robot_call(position))
        return position

    @property
    def _leader(self) -> Examiner[Marked]:
        return next(iter(self._examiners.values()))

    def _question(self) -> Position:
        if self.is_finished:
            raise InputError("This board is finished.")
        if self.robots_are_next:
            raise InputError("It is not your turn.")
        return self.position

    def _let_stand(self, attempt: Attempt[Marked]) -> None:
        self.impose(attempt.position.after(attempt.call))
        self.made.append(attempt)

    def _is_for_a_robot(self, position: Position) -> bool:
        """A barred player has nothing to decide, so the table passes for them."""
        asked = any(examiner.asks(position) for examiner in self._examiners.values())
        is_students = asked and not position.is_barred(position.turn)
        return not is_students and not self._leader.is_finished(position)
