"""Going over a finished board: where the auction left the agreements, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.agreements.editing.ranges import ranges_of
from trainer.agreements.survey.written import base_of
from trainer.bidding import Option, Step
from trainer.bridge import PASS, Hand
from trainer.coach.marker import Grade, cost_of, grade
from trainer.coach.marks import Mark
from trainer.coach.summaries import summarise, summary
from trainer.drills.carried import unpacked
from trainer.judgement.simulation import Cost
from trainer.language import Definition, System, load_system
from trainer.language.printing import printed
from trainer.partners.scores import Score, score_of
from trainer.partners.sheets import Sheet
from trainer.partners.terms import HOST, Terms
from trainer.support.errors import InputError
from trainer.support.locations import user_folder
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
        return self.grade.mark in (Mark.CLOSE, Mark.WRONG)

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
            is_right = graded.mark in (Mark.RIGHT, Mark.ALSO)
            cost = None if is_right else cost_of(step.before, hand, graded, progress)
            verdicts[step.index] = Verdict(step, hand, graded, _entitled(step), cost)
    return Review(number, score_of(terms, number, auction, progress), verdicts)


def _entitled(step: Step) -> str:
    """What the call showed, without the author's reasons for it."""
    told = summarise(step)
    return replace(told, notes=()).text if told and told.shows else summary(step)


def system_to_change(terms: Terms, played: str) -> str:
    """Where a change of agreement belongs, given the system that the user now plays.

    That is their own file if it is the match's system or is built on it, and otherwise a copy that
    is theirs to edit. The match goes on with the system as it was.
    """
    own = _own_version(terms.systems()[0], played)
    return own.name if own else unpacked(terms.system, user_folder() / "systems")


def system_to_drill(terms: Terms, played: str, definitions: Sequence[str]) -> System:
    """The match's; or the user's own version of it, if that has changed one of these agreements."""
    ours = terms.systems()[0]
    own = _own_version(ours, played)
    if own is None or not set(definitions) <= {each.id for each in own.definitions}:
        return ours
    is_same = all(_rules(ours.definition(it)) == _rules(own.definition(it)) for it in definitions)
    return ours if is_same else own


def _rules(definition: Definition) -> tuple[object, ...]:
    """A range that an option sets can change while its text does not."""
    texts = [[printed(rule.node) for rule in rules] for rules in definition.clauses.rule_sets]
    return definition.name, texts, [each.bounds for each in ranges_of(definition)]


def _own_version(ours: System, played: str) -> System | None:
    try:
        system = load_system(played)
    except InputError:
        return None
    base = base_of(system)
    is_akin = system.title == ours.title or (base and base.name == ours.name)
    return system if is_akin and not system.is_shipped else None
