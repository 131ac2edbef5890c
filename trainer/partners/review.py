"""Going over a finished board: where the auction left the agreements, and what came of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from trainer.agreements.ranking import Group, grouped, ranked
from trainer.agreements.review import Reviewed, departure_of
from trainer.bidding import Option, Step
from trainer.bridge import PASS, Hand
from trainer.coach.costs import Scoring
from trainer.coach.marker import Grade, cost_of, grade
from trainer.coach.marks import Mark
from trainer.coach.summaries import summarise, summary
from trainer.formats.records import Record
from trainer.judgement.simulation import Cost
from trainer.partners.scores import Score, score_of
from trainer.partners.sheets import Sheet
from trainer.partners.terms import HOST
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched


@dataclass(frozen=True)
class Verdict:
    """On one call by either partner. It rests on the caller's hand and the auction alone."""

    step: Step
    hand: Hand
    grade: Grade
    entitled: str
    """What partner was entitled to think."""
    cost: Cost | None
    """For a departure, against the system's call."""

    @property
    def is_departure(self) -> bool:
        return not self.grade.mark.is_right

    @property
    def agreements(self) -> list[Option]:
        """Those at stake: the one behind the system's call, and the one that the call claimed.

        A pass is what is left when nothing else fits, so it counts only where there is no other.
        """
        choice = self.grade.choice
        options = [
            *filter(None, [None if choice.fallback else choice.option]),
            *self.step.options[:1],
        ]
        return [each for each in options if each.call is not PASS] or options[:1]

    @property
    def to_drill(self) -> list[str]:
        """The ids of definitions: both sides of the choice, if both are written agreements."""
        playable = [each for each in self.agreements if each.playable]
        written = [each for each in playable if not each.by_judgement]
        return [each.definitions[-1].id for each in written or playable[:1]]


@dataclass(frozen=True)
class Review:
    number: int
    score: Score
    verdicts: dict[int, Verdict]
    """By the place of the call in the auction."""

    @property
    def departures(self) -> list[Verdict]:
        return [each for each in self.verdicts.values() if each.is_departure]

    @property
    def has_misunderstanding(self) -> bool:
        return any(each.grade.mark is Mark.WRONG for each in self.departures)


def review_board(sheet: Sheet, number: int, progress: Progress = unwatched) -> Review:
    """Raises `InputError` unless the board is finished."""
    auction, terms = sheet.auction(number), sheet.terms
    if not auction.is_over:
        raise InputError(f"Board {number} is still being bid.")
    deal, verdicts = terms.boards[number - 1].deal, {}
    for step in terms.position(number, auction).steps:
        if step.seat.side == HOST.side:
            hand = deal[step.seat]
            graded = grade(step.before, hand, step.call, progress=progress)
            cost = None if graded.mark.is_right else cost_of(step.before, hand, graded, progress)
            verdicts[step.index] = Verdict(step, hand, graded, _entitled(step), cost)
    return Review(number, score_of(terms, number, auction, progress), verdicts)


def by_agreement(sheet: Sheet, reviews: Iterable[Review]) -> list[Group]:
    """The departures on these boards, under the agreements that they left, the dearest first."""
    reviewed = []
    for each in reviews:
        board = sheet.terms.boards[each.number - 1]
        record = Record(
            board.deal.hands,
            sheet.auction(each.number),
            board.vulnerability,
            label=str(each.number),
        )
        found = (
            departure_of(it.step.before, it.step.call, it.grade, it.cost) for it in each.departures
        )
        reviewed.append(Reviewed(record, tuple(found), len(each.verdicts)))
    return grouped(ranked(reviewed, Scoring.IMPS))


def _entitled(step: Step) -> str:
    """What the call showed, without the author's reasons for it."""
    told = summarise(step)
    return replace(told, notes=()).text if told and told.shows else summary(step)
