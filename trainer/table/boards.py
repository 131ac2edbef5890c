"""A board in play. Whatever takes a `Progress` may be slow, and is for a task to call."""

from dataclasses import dataclass, field, replace
from functools import partial

from trainer.bidding import Position, Step
from trainer.bidding.players import Decision, Player
from trainer.bidding.table import Attempt, Table
from trainer.bridge import PASS, Call, Seat
from trainer.coach.summaries import summarise
from trainer.drills.answers import Answer
from trainer.drills.exercises import Exercise, Marking
from trainer.drills.sets import Kind, Problem, new_id
from trainer.judgement.simulation import Cost, prepare
from trainer.language import System
from trainer.support.progress import Progress, unwatched
from trainer.table.guided import GuidedExercise, IsTaught


@dataclass(eq=False)
class BoardInPlay:
    problem: Problem
    ours: System
    theirs: System
    label: str
    partner: str = "robot"
    """A key of `PARTNERS`."""
    exam: bool = False
    set_id: str = ""
    opening_words: str = ""
    """Shown until the first call."""
    closing_words: str = ""
    """Shown once the board is finished."""
    strict: bool = False
    robot: Player | None = None
    """Who sits in the other seats, where they need not follow the book and the stored calls."""
    is_taught: IsTaught | None = None
    """Which answers the student may be asked for; by default, any."""
    table: Table[Marking] = field(init=False)
    costs: dict[tuple[Position, Call], Cost] = field(default_factory=dict)
    """Of the calls tried that were not the answer, as they are worked out."""
    robot_reasons: dict[tuple[Position, Call], str] = field(default_factory=dict)
    """Why a robot left the book, by the position before its call. The review alone tells it."""
    model: Position | None = field(default=None, init=False)
    """The end of the model auction, once a task has found it."""

    def __post_init__(self) -> None:
        self.exercises = self._exercises()
        self._decisions: dict[tuple[Call, ...], Decision] = {}
        robots = partial(self._robot_call, self.robot) if self.robot else None
        self.table = Table(self.problem.board, self.exercises, exam=self.exam, robots=robots)
        self.warning = self.exercise.warning
        self.think_after(self.table.position)

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.problem.seat]

    @property
    def captions(self) -> dict[Seat, str]:
        seat = self.problem.seat
        if self.partner == "robot":
            return {seat: "you", seat.partner: "partner"}
        return dict.fromkeys((seat, seat.partner), "you") if self.partner == "myself" else {}

    @property
    def made_for_student(self) -> list[Step]:
        """The calls that the table has made, since they have not been taught."""
        exercise, steps = self.exercise, self.table.position.steps
        if not isinstance(exercise, GuidedExercise):
            return []
        return [step for step in steps if exercise.is_beyond(step.before)]

    def is_alerted(self, step: Step) -> bool:
        calls = (*step.before.auction.calls, step.call)
        is_stored = calls == self.problem.calls[: len(calls)]
        return step.artificial or (is_stored and self.problem.remark(step.index).alert)

    def think_after(self, position: Position, progress: Progress = unwatched) -> Position:
        """Find the student's next turn, and leave the slow part of showing it in the caches."""
        position = self.table.after_robots(position, progress)
        if position.auction.is_over:
            self.find_model()
        else:
            self.exercise.choice(position)
        if step := most_telling(position):
            summarise(step)
        return position

    def look_ahead(self, position: Position, progress: Progress) -> Position | None:
        """While the student thinks, prepare for the right call. Returns their next turn, if any."""
        exercise = self.exercises.get(position.turn)
        if not (exercise and exercise.asks(position)):
            return None
        right = exercise.expected(position)
        exercise.grade(position, right)
        progress(0, 0)
        following = self.think_after(position.after(right), progress)
        return None if following.auction.is_over else following

    def prepare_to_weigh(self, position: Position, progress: Progress) -> None:
        """While the student thinks on, begin the simulation that any other call would need."""
        exercise = self.exercises.get(position.turn)
        if exercise and exercise.asks(position):
            hand = self.problem.board.deal[position.turn]
            prepare(position, hand, exercise.expected(position), progress)

    @property
    def needs_thought(self) -> bool:
        """Whether robots must bid, at this table or for the model auction, before it can go on."""
        is_over = self.table.position.auction.is_over
        return self.table.robots_are_next or (is_over and self.model is None)

    def find_model(self, _progress: Progress = unwatched) -> Position:
        self.model = model = self.model or self.table.model_position()
        return model

    def cost_of(self, attempt: Attempt[Marking]) -> Cost | None:
        return self.costs.get((attempt.position, attempt.call))

    def price(self, attempt: Attempt[Marking], progress: Progress) -> None:
        exercise, key = self.exercises[attempt.position.turn], (attempt.position, attempt.call)
        self.costs[key] = attempt.marking.grade.cost or exercise.cost(*key, progress)

    def answer_to(self, attempt: Attempt[Marking], student: str) -> Answer:
        return self.exercises[attempt.position.turn].answer(
            attempt.position,
            attempt.call,
            attempt.marking,
            student=student,
            system=self.ours.name,
            set_id=self.set_id,
            hinted=attempt.was_helped,
            exam=self.exam,
        )

    def as_new_problem(self, _progress: Progress = unwatched) -> Problem:
        """This board for a set, with the model auction as its answer."""
        return replace(self.problem, calls=self.find_model().auction.calls, id=new_id())

    def bid_on(self) -> None:
        """Turn a one-call question into a whole board."""
        self.problem = replace(self.problem, kind=Kind.BID)
        self.exercises, self.model = self._exercises(), None
        self.table.bid_on(self.exercises)

    def _robot_call(self, robot: Player, position: Position, progress: Progress) -> Call:
        calls = position.auction.calls
        if calls not in self._decisions:
            hand = self.problem.board.deal[position.turn]
            self._decisions[calls] = robot.decide(position, hand, progress)
        decision = self._decisions[calls]
        if decision.is_judgement:
            self.robot_reasons[position, decision.call] = decision.reason
        return decision.call

    def _exercises(self) -> dict[Seat, Exercise]:
        student = self.problem.seat
        if self.is_taught:
            systems = self.ours, self.theirs
            guided = GuidedExercise(self.problem, *systems, self.is_taught, strict=self.strict)
            return {student: guided}
        seats = [student] if self.partner == "robot" else [student, student.partner]
        return {
            seat: Exercise(
                replace(self.problem, seat=seat), self.ours, self.theirs, strict=self.strict
            )
            for seat in seats
        }


def most_telling(position: Position) -> Step | None:
    """Partner's latest call, or else the opponents', leaving passes aside where it can."""
    steps = position.steps
    order = [*steps[-2:-1], *steps[::-1]]
    return next((step for step in order if step.call is not PASS), steps[-1] if steps else None)
