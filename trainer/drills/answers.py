"""What a student answered."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from trainer.coach.marks import Mark
from trainer.drills.sets import Kind, new_id

DEFAULT_STUDENT = "Student"


def now() -> datetime:
    """The present, with this computer's time zone, so that "today" is the student's day."""
    return datetime.now(UTC).astimezone()


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """A first attempt at one question. It makes sense without its set or its system."""

    student: str
    system: str
    """As in `DrillSet.system`."""
    definition: str
    """The id of the right call's definition; empty if the system has none for it."""
    definition_name: str
    given: str
    """A call such as ``2H``, or the ranges named in reading an auction."""
    expected: str
    mark: Mark
    hand: str = ""
    auction: str = ""
    """The calls made before the question, from the dealer on."""
    dealer: str = "N"
    vulnerability: str = "none"
    kind: Kind = Kind.BID
    hinted: bool = False
    exam: bool = False
    set_id: str = ""
    problem_id: str = ""
    at: datetime = field(default_factory=now)
    id: str = field(default_factory=new_id)

    @property
    def correct(self) -> bool:
        return self.mark is not Mark.WRONG


@dataclass(frozen=True, slots=True)
class Tally:
    right: int = 0
    asked: int = 0

    @property
    def wrong(self) -> int:
        return self.asked - self.right

    @property
    def share(self) -> float:
        """The part answered correctly; 0 if nothing was asked."""
        return self.right / self.asked if self.asked else 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.asked + other.asked)
