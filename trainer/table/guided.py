"""A board that asks only for what has been taught, wherever the student's own calls lead."""

from typing import Protocol

from trainer.bidding import Choice, Position
from trainer.drills.exercises import Exercise
from trainer.drills.sets import Problem
from trainer.language import System


class IsTaught(Protocol):
    def __call__(self, choice: Choice, /, *, by_student: bool) -> bool: ...


class GuidedExercise(Exercise):
    """The dealer has seen to the stored auction. Away from it, the table makes untaught calls."""

    def __init__(
        self, problem: Problem, ours: System, theirs: System, is_taught: IsTaught, *, strict: bool
    ) -> None:
        super().__init__(problem, ours, theirs, strict=strict)
        self._is_taught = is_taught

    def asks(self, position: Position) -> bool:
        return super().asks(position) and not self.is_beyond(position)

    def is_beyond(self, position: Position) -> bool:
        """Whether it is the student's turn, and they have yet to learn the answer, or a call
        that another player has made."""
        seat = self.problem.seat
        if position.turn is not seat:
            return False
        turns = [*(step.before for step in position.steps if step.seat is not seat), position]
        return not all(
            self._is_taught(self.choice(turn), by_student=turn is position)
            for turn in turns
            if self._stored_call(turn) is None
        )
