"""A board as it is shown to a room: the lesson hand, then call after call, then the other hands."""

import re

from trainer.bidding import Step
from trainer.bridge import PASS, Auction, Seat
from trainer.coach.summaries import summary
from trainer.drills.exercises import Exercise
from trainer.support.words import capitalised

_NAME_OF_A_PASS = re.compile(r"^Pass\b[^.:]*[.:]? *")


class Showing:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self.problem = exercise.problem
        self.seats = [self.problem.seat]
        """The hands that are face up, in the order in which they were turned."""
        self._made = 0
        self._follow_lesson(set())

    @property
    def auction(self) -> Auction:
        return self._exercise.model.auction.first(self._made)

    def forward(self) -> bool:
        """Reveal one more call or hand. False if there is none."""
        own = self.problem.seat
        hidden = [own.after(turns) for turns in (0, 2, 1, 3) if own.after(turns) not in self.seats]
        if not self.auction.is_over:
            self._step(1)
        elif hidden:
            self.seats.append(hidden[0])
        else:
            return False
        return True

    def back(self) -> bool:
        """Take back the last hand or call. False at the start."""
        if self.auction.is_over and len(self.seats) > 1:
            self.seats.pop()
        elif self._made:
            self._step(-1)
        else:
            return False
        return True

    def _step(self, calls: int) -> None:
        before = self._exercise.narration.face_up(self.auction)
        self._made += calls
        self._follow_lesson(before)

    def _follow_lesson(self, before: set[Seat]) -> None:
        """Turn the hands that an imported lesson has just shown or hidden."""
        now = self._exercise.narration.face_up(self.auction)
        hidden = before - now - {self.problem.seat}
        kept = [seat for seat in self.seats if seat not in hidden]
        self.seats = list(dict.fromkeys([*kept, *sorted(now - before)]))

    def turn_over(self, seat: Seat) -> None:
        if seat in self.seats:
            self.seats.remove(seat)
        else:
            self.seats.append(seat)

    def reveal_all(self) -> None:
        while self.forward():
            pass

    @property
    def words(self) -> str:
        """What the last call says to the table, and any question that a lesson then asks."""
        narration, last = self._exercise.narration, self._made - 1
        if self.auction.is_over:
            contract = self.auction.contract
            result = f"{contract.words}." if contract else "Passed out."
            commentary = self.problem.commentary * (len(self.seats) == len(Seat))
            return " ".join(filter(None, (result, narration.answer(last), commentary)))
        said = self._words_on(self._exercise.model.steps[last]) if self._made else ""
        return f"{said}\n\n{narration.question(self._made)}".strip()

    def _words_on(self, step: Step) -> str:
        """They tell nothing more of a hidden hand than the call does."""
        head = (
            f"{step.seat.word} passes"
            if step.call is PASS
            else f"{step.seat.word}: {step.call.symbol}"
        )
        note = self._exercise.narration.answer(step.index)
        is_plain = step.call is PASS and step.index != self.problem.key
        is_the_systems = self._exercise.choice(step.before).call is step.call
        meaning = summary(step) if is_the_systems and not is_plain else ""
        if step.call is PASS:
            meaning = capitalised(_NAME_OF_A_PASS.sub("", meaning))
        return f"{head}. {note or meaning}".strip()
