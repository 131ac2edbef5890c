"""A problem at the table: who calls what, and how the student's calls are marked."""

from dataclasses import dataclass

from trainer.bidding import Choice, Option, Position, bid_board, choose
from trainer.bridge import PASS, Call
from trainer.coach.marker import Grade, grade, needs_simulation
from trainer.coach.marks import Mark
from trainer.coach.reasons import as_held, for_want_of_better
from trainer.drills.answers import Answer
from trainer.drills.narration import Narration
from trainer.drills.sets import Kind, Problem
from trainer.hands.conditions import ALWAYS
from trainer.judgement import simulation
from trainer.judgement.simulation import Cost
from trainer.language import System, load_system
from trainer.support.lazy import cached_property
from trainer.support.progress import Progress, unwatched
from trainer.support.words import capitalised

Systems = tuple[System, System]
"""The student's side's, and the opponents'."""


def load_systems(system: str, opponents: str = "") -> Systems:
    """From the names in a `DrillSet`. Raises `InputError`."""
    ours = load_system(system)
    return ours, load_system(opponents) if opponents else ours


@dataclass(frozen=True)
class Marking:
    mark: Mark
    expected: Call
    reason: str
    """The whole reason, which may name the right call."""
    nudge: str
    """For a wrong call, the reason as far as it goes without giving the answer away."""
    grade: Grade
    """What the system alone makes of the call."""
    option: Option | None
    """The system's meaning for the expected call; None if it would not make that call."""


@dataclass(frozen=True)
class Change:
    """A stored call that the system no longer makes."""

    index: int
    was: Call
    now: Call

    def __str__(self) -> str:
        return (
            f"The system has changed since this board was saved: call {self.index + 1} "
            f"was {self.was.symbol} and is now {self.now.symbol}."
        )


class Exercise:
    """The teacher's fixed calls come first; everywhere else the system, as it is today, decides."""

    def __init__(
        self, problem: Problem, ours: System, theirs: System | None = None, *, strict: bool = False
    ) -> None:
        self.problem = problem
        self.strict = strict
        self.narration = Narration(problem)
        sides = (ours, theirs or ours)[:: -1 if problem.seat.side else 1]
        self.beginning = Position.start(*sides, problem.board.dealer, problem.board.vulnerability)
        """Before the dealer's first call."""

    @property
    def start(self) -> Position:
        """The position that the student is first shown."""
        problem = self.problem
        if problem.kind is Kind.BID or problem.key is None:
            return self.beginning
        return self.beginning.following(problem.calls[: problem.key + (problem.kind is Kind.READ)])

    @property
    def question(self) -> Position:
        """Paper cannot reply, so a whole board is asked at its key call or the first own bid."""
        problem = self.problem
        if problem.kind is not Kind.BID:
            return self.start
        own = [step for step in self.model.steps if step.seat is problem.seat]
        asked = self.narration.asked_of(problem.seat) if problem.key is None else [problem.key]
        keyed = [step for step in own if step.index in asked]
        return (keyed or [step for step in own if step.call is not PASS] or own)[0].before

    @cached_property
    def model(self) -> Position:
        """The end of the model auction: the stored calls, and then the system's."""
        stored = self.beginning.following(self.problem.calls)
        return bid_board(stored, self.problem.board.deal)[0]

    def asks(self, position: Position) -> bool:
        """Whether it is the student's turn to answer."""
        is_own = position.turn is self.problem.seat and not self.is_finished(position)
        return is_own and not self._is_given(position)

    def _is_given(self, position: Position) -> bool:
        """A lesson that asks for some of the student's calls makes the others itself."""
        asked, index = self.narration.asked_of(self.problem.seat), len(position.auction)
        is_passed_over = bool(asked) and index not in (*asked, self.problem.key)
        return is_passed_over and self._fixed_call(position) is not None

    def is_finished(self, position: Position) -> bool:
        key = None if self.problem.kind is Kind.BID else self.problem.key
        return position.auction.is_over or (key is not None and len(position.auction) > key)

    def robot_call(self, position: Position) -> Call:
        """The stored call, unless the system has changed its mind and no fixed call lies ahead."""
        choice, stored = self.choice(position), self._stored_call(position)
        leads_to_fixed = len(position.auction) <= max(self.problem.fixed, default=-1)
        if stored and (leads_to_fixed or stored is choice.call or stored in choice.accepted):
            return stored
        return choice.call

    def choice(self, position: Position) -> Choice:
        return choose(position, self.problem.board.deal[position.turn])

    def expected(self, position: Position) -> Call:
        """The right call: the teacher's if there is one here, and otherwise the system's."""
        return self._fixed_call(position) or self.choice(position).call

    def is_slow_to_grade(self, position: Position, call: Call) -> bool:
        hand = self.problem.board.deal[position.turn]
        return not self._is_exact(position, call) and needs_simulation(position, hand, call)

    def _is_exact(self, position: Position, call: Call) -> bool:
        """Whether the lesson settles the mark, so that no call is close."""
        is_accepted = call in self.problem.remark(len(position.auction)).accepted
        is_overruled = self.expected(position) is not self.choice(position).call
        return self.strict or is_overruled or (is_accepted and bool(self._stored_call(position)))

    def grade(self, position: Position, call: Call, progress: Progress = unwatched) -> Marking:
        """Raises `IllegalCallError`."""
        hand, is_exact = self.problem.board.deal[position.turn], self._is_exact(position, call)
        verdict = grade(position, hand, call, strict=is_exact, progress=progress)
        choice, expected = verdict.choice, self.expected(position)
        mark, reason = verdict.mark, verdict.reason
        nudge = verdict.why if mark is Mark.WRONG else ""
        if expected is not choice.call:
            mark, reason, nudge = _overruled(verdict, expected)
        stored = self._stored_call(position)
        if stored and call is not expected:
            if call in self.problem.remark(len(position.auction)).accepted:
                reason = f"This lesson accepts {call.symbol} as well as {expected.symbol}."
                mark, nudge = Mark.ALSO, ""
            elif call is stored and mark in (Mark.CLOSE, Mark.WRONG):
                reason += f" {call.symbol} was the answer before the system was changed."
        option = choice.option if expected is choice.call else choice.accepted.get(expected)
        return Marking(mark, expected, reason, nudge, verdict, None if choice.fallback else option)

    def cost(self, position: Position, call: Call, progress: Progress = unwatched) -> Cost:
        """What a call loses against the right one."""
        hand = self.problem.board.deal[position.turn]
        return simulation.cost(position, hand, call, self.expected(position), progress=progress)

    def meaning(self, position: Position, call: Call) -> str:
        """A call's name and the side of its meaning that the hand fits, as a sentence.

        Empty if the system would not make the call, since it then cannot speak for it.
        """
        choice = self.choice(position)
        option = choice.option if call is choice.call else choice.accepted.get(call)
        if option is None or choice.fallback:
            return ""
        hand = self.problem.board.deal[position.turn]
        words = str(as_held(position, hand, option)) or " ".join(option.notes).rstrip(".")
        is_a_pass = call is PASS and option.name.split()[:1] == [PASS.symbol]
        if is_a_pass or option.name in (call.symbol, call.text):  # the call has just been named
            is_telling = words and option.meaning is not ALWAYS
            return (
                f"{capitalised(words)}."
                if is_telling
                else for_want_of_better(position, hand, option)
            )
        return f"{option.name}: {words}." if words else f"{option.name}."

    def note(self, position: Position, index: int) -> str:
        """The teacher's note on a call, as long as the auction up to it is the stored one."""
        calls = position.auction.calls[: index + 1]
        is_stored = len(calls) > index and calls == self.problem.calls[: index + 1]
        return self.narration.answer(index) if is_stored else ""

    @cached_property
    def change(self) -> Change | None:
        """The first stored call, up to the question, that the system would no longer make."""
        position = self.beginning
        for index, call in enumerate(self.problem.calls):
            if self.is_finished(position):
                break
            if index not in self.problem.fixed and not self.problem.remark(index).poor:
                choice = self.choice(position)
                if call is not choice.call and call not in choice.accepted:
                    return Change(index, call, choice.call)
            position = position.after(call)
        return None

    @property
    def warning(self) -> str:
        """What to tell the student about a changed answer, without giving it away.

        Or about a system that never opens, as one imported from notes may not.
        """
        first = self.beginning
        if not any(each.playable and each.call.is_bid for each in first.options):
            return (
                f"{first.system.title} has no rule for an opening bid, so its robots can only "
                "pass. Choose another system, or give its openings rules on the System screen."
            )
        if self.change is None:
            return ""
        return (
            "The system has changed since this board was saved, and now bids it differently. "
            "You are marked by the system as it is today."
        )

    def answer(
        self,
        position: Position,
        call: Call,
        marking: Marking,
        *,
        student: str,
        system: str,
        set_id: str = "",
        hinted: bool = False,
        exam: bool = False,
    ) -> Answer:
        """The record of a call, for the store."""
        return Answer(
            student=student,
            system=system,
            definition=marking.option.definition.id if marking.option else "",
            definition_name=marking.option.name if marking.option else "",
            given=call.text,
            expected=marking.expected.text,
            mark=marking.mark,
            hand=str(self.problem.board.deal[position.turn]),
            auction=str(position.auction),
            dealer=position.auction.dealer.letter,
            vulnerability=position.vulnerability.value,
            kind=self.problem.kind,
            hinted=hinted,
            exam=exam,
            set_id=set_id,
            problem_id=self.problem.id,
        )

    def _stored_call(self, position: Position) -> Call | None:
        made, calls = position.auction.calls, self.problem.calls
        return calls[len(made)] if len(made) < len(calls) and calls[: len(made)] == made else None

    def _fixed_call(self, position: Position) -> Call | None:
        return self._stored_call(position) if len(position.auction) in self.problem.fixed else None


def _overruled(verdict: Grade, expected: Call) -> tuple[Mark, str, str]:
    """The mark, reason and nudge where the teacher's call is not the system's first choice."""
    answer = f"This lesson's answer is {expected.symbol}"
    own = verdict.choice.call.symbol
    if verdict.call is expected:
        return Mark.RIGHT, f"{answer}. The system alone would choose {own}.", ""
    if verdict.mark is not Mark.WRONG and expected in verdict.choice.accepted:
        return Mark.ALSO, f"{answer}, but the system rates {verdict.call.symbol} as good.", ""
    if verdict.mark is Mark.RIGHT:
        nudge = f"The system would choose {own} too, but this lesson wants another call."
    else:
        nudge = verdict.why if verdict.is_against_the_rules else "This lesson wants another call."
    return Mark.WRONG, f"{nudge} {answer}.", nudge
