"""A board as it is shown to a room: the lesson hand, then call after call, then the other hands."""

from trainer.bridge import PASS, Auction, Seat
from trainer.coach.summaries import summary
from trainer.drills.exercises import Exercise


class Showing:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self.problem = exercise.problem
        self.seats = [self.problem.seat]
        """The hands that are face up, in the order in which they were turned."""
        self._made = 0

    @property
    def auction(self) -> Auction:
        return self._exercise.model.auction.first(self._made)

    def forward(self) -> bool:
        """Reveal one more call or hand. False if there is none."""
        own = self.problem.seat
        hidden = [own.after(turns) for turns in (0, 2, 1, 3) if own.after(turns) not in self.seats]
        if not self.auction.is_over:
            self._made += 1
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
            self._made -= 1
        else:
            return False
        return True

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
        """What the last call says to the table, which tells nothing more of a hidden hand."""
        model, problem = self._exercise.model, self.problem
        if self.auction.is_over:
            contract = model.auction.contract
            result = f"{contract.words}." if contract else "Passed out."
            return f"{result} {problem.commentary * (len(self.seats) == len(Seat))}".strip()
        if not self._made:
            return ""
        step = model.steps[self._made - 1]
        head = (
            f"{step.seat.word} passes"
            if step.call is PASS
            else f"{step.seat.word}: {step.call.symbol}"
        )
        note = problem.remark(step.index).note
        is_plain = step.call is PASS and step.index != problem.key
        is_the_systems = self._exercise.choice(step.before).call is step.call
        meaning = summary(step) if is_the_systems and not is_plain else ""
        if step.call is PASS:
            meaning = meaning.removeprefix("Pass").lstrip(".: ")
        return f"{head}. {note or meaning}".strip()
