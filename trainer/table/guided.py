"""A board that asks only for what has been taught, wherever the student's own calls lead."""

from collections.abc import Callable

from trainer.bidding import Choice, Position
from trainer.drills.exercises import Exercise
from trainer.drills.sets import Problem
from trainer.language import System

IsTaught = Callable[[Choice], bool]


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
        """Whether it is the student's turn, and the answer is one that they have yet to learn."""
        if position.turn is not self.problem.seat or self._stored_call(position) is not None:
            return False
        return not self._is_taught(self.choice(position))
