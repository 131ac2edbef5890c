"""A student's progress with one system, ready to be drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from trainer.drills.answers import Tally
from trainer.drills.store import Standing, Store

_MOST_PERIODS = 31
_FEWEST_DAYS = 14
_RECENT_DAYS = 30


@dataclass(frozen=True)
class Period:
    first: date
    days: int
    tally: Tally

    @property
    def label(self) -> str:
        return f"{self.first.day} {self.first:%b}" if self.days < 28 else f"{self.first:%b %y}"

    @property
    def words(self) -> str:
        start = f"{self.first.day} {self.first:%B %Y}"
        when = start if self.days == 1 else f"The {self.days} days from {start}"
        return f"{when}: {self.tally.right} right out of {self.tally.asked}"


@dataclass(frozen=True)
class Overview:
    moment: datetime
    by_day: Mapping[date, Tally] = field(default_factory=dict)
    standings: Mapping[str, Standing] = field(default_factory=dict)
    """By the id of the definition."""

    @classmethod
    def of(cls, store: Store, student: str, system: str, moment: datetime) -> "Overview":
        standings = {each.definition: each for each in store.standings(student, system)}
        return cls(moment, store.tally_by_day(student, system), standings)

    @property
    def total(self) -> Tally:
        return sum(self.by_day.values(), Tally())

    @property
    def recent(self) -> Tally:
        """The last thirty days."""
        return self._between(self.moment.date() - timedelta(_RECENT_DAYS - 1), _RECENT_DAYS)

    @property
    def streak(self) -> int:
        """The days in a row, up to today or yesterday, on which something was answered."""
        last = self.moment.date() - timedelta(self.moment.date() not in self.by_day)
        days = 0
        while last - timedelta(days) in self.by_day:
            days += 1
        return days

    @property
    def periods(self) -> list[Period]:
        """From the first answer to today: in days, or in weeks once there are too many days."""
        today = self.moment.date()
        span = max(_FEWEST_DAYS, (today - min(self.by_day, default=today)).days + 1)
        days = 1 if span <= _MOST_PERIODS else 7 * -(-span // (7 * _MOST_PERIODS))
        starts = [today - timedelta(days * n - 1) for n in range(-(-span // days), 0, -1)]
        return [Period(first, days, self._between(first, days)) for first in starts]

    @property
    def due(self) -> list[Standing]:
        """The definitions to review today: mistakes first, then the longest overdue."""
        due = [each for each in self.standings.values() if each.memory.is_due(self.moment)]
        return sorted(due, key=lambda each: (not each.memory.is_shaky, each.memory.due))

    def next_review(self, standing: Standing | None) -> str:
        if standing is None:
            return ""
        due = standing.memory.due.astimezone(self.moment.tzinfo).date()
        days = (due - self.moment.date()).days
        return "Today" if days <= 0 else "Tomorrow" if days == 1 else f"In {days} days"

    def _between(self, first: date, days: int) -> Tally:
        return sum((self.by_day.get(first + timedelta(n), Tally()) for n in range(days)), Tally())
