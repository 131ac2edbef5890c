"""What `diff` reports: one difference for each changed line, with its cases."""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from trainer.agreements.survey.findings import looked_at
from trainer.bridge import Auction, Call, Hand, Vulnerability


class Side(Enum):
    """How a case bears on the changed line."""

    FIRST = "Only the first system makes the call"
    SECOND = "Only the second system makes the call"
    READING = "The same call is read differently"
    LATER = "A later call differs as a result"


@dataclass(frozen=True)
class Case:
    side: Side
    auction: Auction
    vulnerability: Vulnerability
    hand: Hand
    calls: tuple[Call, Call]
    """The first system's, and the second's."""
    meanings: tuple[str, str]
    """What each system says of the call in question."""
    frequency: float = 0.0
    """The share of boards at this vulnerability on which a case like it arises."""

    @property
    def kind(self) -> str:
        return "meaning" if self.side is Side.READING else "call"

    @property
    def message(self) -> str:
        first, second = (call.symbol for call in self.calls)
        if self.side is Side.READING:
            return f"Both systems bid {first}, but read it differently."
        return f"The first system bids {first} and the second {second}."


@dataclass(frozen=True)
class Difference:
    title: str
    file: Path
    line: int
    cases: tuple[Case, ...]
    """What the line itself changes, commonest first. There is always one."""
    consequence: Case | None = None
    """The commonest of the later calls that differ because of it."""
    conventions: tuple[str, ...] = ()
    """The titles of those that the line turns on or off."""

    @property
    def frequency(self) -> float:
        return min(sum(case.frequency for case in self.cases), 1.0)


@dataclass(frozen=True)
class Comparison:
    differences: tuple[Difference, ...]
    """The most frequent first."""
    auctions: int
    floor: float
    """Every auction that is commoner than this was looked at."""
    changed: int
    """How many definitions are written differently, or are in one system only."""
    unsought: int

    @property
    def extent(self) -> str:
        if not self.auctions:
            return "They are the same system."
        text = looked_at(self.auctions, self.floor)
        if self.unsought:
            return (
                f"{text}. Of {self.changed:,} agreements that are written differently, the "
                f"search did not reach the rarest{f' {self.unsought:,}' * (self.unsought > 1)}."
            )
        if self.changed:
            return f"{text}, and for every agreement that is written differently."
        return f"{text}."
