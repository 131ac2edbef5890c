"""A class's record, by student, by homework, by topic and by mistake."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import sqrt

from trainer.drills.answers import Tally
from trainer.drills.reports import shown
from trainer.drills.roll import Asked, Class, Homework, Member
from trainer.drills.sets import Kind

_FEWEST_FOR_A_TREND = 6
_LEAST_CHANGE = 0.1
_MOST_TO_TEACH_AGAIN = 5


@dataclass(frozen=True)
class Trend:
    """The earlier half of some homework beside the later half."""

    earlier: Tally
    later: Tally

    @classmethod
    def of(cls, tallies: Sequence[Tally]) -> "Trend":
        """From the tally of each piece of homework, oldest first."""
        half = len(tallies) // 2
        return cls(sum(tallies[:half], Tally()), sum(tallies[half:], Tally()))

    @property
    def way(self) -> str:
        """Improving, slipping or steady; empty if it is too soon to say.

        A change must be of ten points in a hundred, and more than its standard error.
        """
        earlier, later = self.earlier, self.later
        if min(earlier.asked, later.asked) < _FEWEST_FOR_A_TREND:
            return ""
        share, change = (earlier + later).share, later.share - earlier.share
        error = sqrt(share * (1 - share) * (1 / earlier.asked + 1 / later.asked))
        if abs(change) < max(_LEAST_CHANGE, error):
            return "steady"
        return "improving" if change > 0 else "slipping"

    @property
    def words(self) -> str:
        if self.way in ("", "steady"):
            return self.way.title()
        return f"{self.way.title()}: {self.earlier.share:.0%} to {self.later.share:.0%}"


@dataclass(frozen=True)
class Mistake:
    """One wrong answer to one question, and everybody who gave it."""

    question: Asked
    given: str
    students: tuple[Member, ...]
    imps: float | None
    """What it loses on an average board; None if that is not known."""

    @property
    def lost(self) -> float:
        """By all of them together. A wrong call that happens to gain makes up for nothing."""
        return max(self.imps or 0, 0) * len(self.students)

    @property
    def words(self) -> str:
        if self.question.kind is Kind.READ:
            return "Misread"
        return f"{shown(self.given)} instead of {shown(self.question.expected)}"


@dataclass(frozen=True)
class Work:
    """What one student has done of one piece of homework."""

    homework: Homework
    tally: Tally
    boards: int

    @property
    def is_unfinished(self) -> bool:
        return 0 < self.boards < self.homework.boards


@dataclass(frozen=True)
class StudentRecord:
    member: Member
    work: tuple[Work, ...]
    """All that they were set, oldest first."""
    weakest: tuple[str, ...]
    """The agreements that they missed, most often first."""

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def tally(self) -> Tally:
        return sum((each.tally for each in self.work), Tally())

    @property
    def missing(self) -> list[Homework]:
        return [each.homework for each in self.work if not each.tally.asked]

    @property
    def trend(self) -> Trend:
        """Without homework on their own mistakes, which is harder for them by design."""
        shared = (each for each in self.work if each.homework.student is None)
        return Trend.of([each.tally for each in shared if each.tally.asked])


@dataclass(frozen=True)
class HomeworkRecord:
    homework: Homework
    title: str
    """With the student's name, if it was made for one."""
    tally: Tally
    handed_in: tuple[Member, ...]
    missing: tuple[Member, ...]

    def is_late(self, today: date) -> bool:
        return bool(self.missing and self.homework.due and self.homework.due < today)


@dataclass(frozen=True)
class TopicRecord:
    name: str
    tally: Tally
    trend: Trend
    mistakes: tuple[Mistake, ...]
    """Costliest first."""
    agreements: tuple["TopicRecord", ...] = ()

    @property
    def lost(self) -> float:
        return sum(each.lost for each in self.mistakes)

    @property
    def commonest(self) -> str:
        times = Counter(each.words for each in self.mistakes for _ in each.students)
        few = {1: "", 2: " (twice)"}
        return "".join(words + few.get(n, f" ({n} times)") for words, n in times.most_common(1))

    @property
    def missed_by(self) -> list[str]:
        """Most often first."""
        times = Counter(student.name for each in self.mistakes for student in each.students)
        return [name for name, _ in times.most_common()]


@dataclass(frozen=True)
class Term:
    group: Class
    students: tuple[StudentRecord, ...]
    """By name."""
    homework: tuple[HomeworkRecord, ...]
    """Oldest first."""
    topics: tuple[TopicRecord, ...]
    """Costliest first."""
    mistakes: tuple[Mistake, ...]
    """Costliest first; then those with no cost yet, the commonest first."""

    @property
    def tally(self) -> Tally:
        return sum((each.tally for each in self.homework), Tally())

    @property
    def to_teach_again(self) -> tuple[str, list[str]]:
        """A system, and the ids of those of its definitions that cost the class most."""
        systems = {each.homework.number: each.homework.system for each in self.homework}
        lost: dict[tuple[str, str], float] = defaultdict(float)
        for each in self.mistakes:
            if each.question.definition:
                lost[systems[each.question.homework], each.question.definition] += each.lost
        worst = sorted(lost, key=lambda key: -lost[key])
        system = worst[0][0] if worst else ""
        return system, [each for its, each in worst if its == system][:_MOST_TO_TEACH_AGAIN]

    @property
    def doubts(self) -> list[tuple[Member, Member]]:
        """Each newcomer who may be a student already known, and that student."""
        members = {each.member.number: each.member for each in self.students}
        return [(each, members[each.maybe]) for each in members.values() if each.maybe]
