"""What an evening's departures cost: the dearest first, and each with the others of its kind."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.agreements.review import Departure, Reviewed
from trainer.coach.costs import Scoring
from trainer.formats.records import Record
from trainer.support.words import counted


@dataclass(frozen=True)
class Ranked:
    departure: Departure
    record: Record
    place: int
    """Of its board among those reviewed, from 0."""
    loss: float | None
    """In IMPs, or in per cent of a top; negative for a gain. None if it was not worked out."""

    @property
    def board(self) -> str:
        return self.record.label or str(self.place + 1)


@dataclass(frozen=True)
class Group:
    """The departures from one agreement, the dearest first."""

    name: str
    members: tuple[Ranked, ...]

    @property
    def loss(self) -> float | None:
        """The sum of those that were worked out."""
        known = [each.loss for each in self.members if each.loss is not None]
        return sum(known) if known else None

    def words(self, scoring: Scoring) -> str:
        """``2 departures, 3.1 IMPs``."""
        unpriced = sum(each.loss is None for each in self.members)
        count = counted(len(self.members), "departure")
        rest = f" ({unpriced} not priced)" * (0 < unpriced < len(self.members))
        return f"{count}, {loss_words(self.loss, scoring)}{rest}"


def ranked(reviewed: Sequence[Reviewed], scoring: Scoring) -> list[Ranked]:
    """The dearest first, and those with no price last."""
    found = (
        Ranked(departure, each.record, place, _loss(departure, scoring))
        for place, each in enumerate(reviewed)
        for departure in each.departures
    )
    return sorted(found, key=lambda each: _dearness(each.loss))


def grouped(ranking: Sequence[Ranked]) -> list[Group]:
    """The agreement that cost most in all comes first, and of equals the one most often left."""
    members: dict[object, list[Ranked]] = {}
    for each in ranking:
        members.setdefault(each.departure.source, []).append(each)
    groups = (Group(_name(each), tuple(each)) for each in members.values())
    return sorted(groups, key=lambda each: (*_dearness(each.loss), -len(each.members)))


def loss_words(loss: float | None, scoring: Scoring) -> str:
    if loss is None:
        return "not priced"
    size = f"{abs(loss):.1f} IMPs" if scoring is Scoring.IMPS else f"{abs(loss):.0f}% of a top"
    return f"gains {size}" if round(loss, 1 if scoring is Scoring.IMPS else 0) < 0 else size


def _name(members: Sequence[Ranked]) -> str:
    """One agreement has several names if it names the suit."""
    return " / ".join(dict.fromkeys(each.departure.agreement for each in members))


def _loss(departure: Departure, scoring: Scoring) -> float | None:
    if (cost := departure.cost) is None:
        return None
    return cost.imps if scoring is Scoring.IMPS else 100 * cost.matchpoints


def _dearness(loss: float | None) -> tuple[bool, float]:
    return loss is None, -(loss or 0)
