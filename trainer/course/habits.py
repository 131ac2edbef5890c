"""The kinds of mistake that cost a student most, and hands on which to mend them."""

import random
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from trainer.agreements.survey.seats import where
from trainer.bidding import choose
from trainer.bridge import PASS, Auction, Call, Hand, Seat
from trainer.course.course import Course
from trainer.course.dealer import STUDENT, Dealer
from trainer.course.lessons import LEVELS
from trainer.course.studies import Studies
from trainer.course.taught import Care, Taught
from trainer.drills.answers import Answer
from trainer.drills.exercises import Systems, load_systems
from trainer.drills.losses import imps_lost, position_of
from trainer.drills.reviewing import review
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted

NAMED, DAYS, HANDS = 3, 30, 8
MENDED_AFTER = 3
"""So many right answers running, and a definition's mistakes no longer count."""
_MOST_MISTAKES = 60


@dataclass(frozen=True)
class Habit:
    fault: str
    subject: str
    mistakes: tuple[Answer, ...]
    """The costliest first."""
    imps: float

    @property
    def name(self) -> str:
        return self.fault.capitalize() + f" ({self.subject})" * bool(self.subject)

    @property
    def words(self) -> str:
        worst, count = self.mistakes[0], len(self.mistakes)
        times = {1: "Once", 2: "Twice"}.get(count, f"{count} times")
        imps = f"about {counted(round(self.imps), 'IMP')}" if self.imps >= 0.5 else "little so far"
        given, expected = (Call.parse(each).symbol for each in (worst.given, worst.expected))
        example = f"{given} instead of {expected} {where(_auction(worst))}"
        return f"{times}, costing {imps}{'. For example,' if count > 1 else ':'} {example}."


def fault_of(given: Call, expected: Call) -> str:
    """What kind of mistake it is, in a student's words."""
    if given is PASS:
        return f"passing when you should {expected.verb}"
    if not given.is_bid:
        return f"{given.verb.removesuffix('e')}ing when you should {expected.verb}"
    if not expected.is_bid:
        return f"bidding when you should {expected.verb}"
    if given.strain is expected.strain:
        return "bidding too " + ("high" if given.level > expected.level else "low")
    if given.suit is None:
        return "bidding notrump when you should bid a suit"
    return (
        "bidding a suit instead of notrump" if expected.suit is None else "bidding the wrong suit"
    )


def costliest_habits(
    studies: Studies,
    store: Store,
    moment: datetime,
    subjects: Mapping[str, str],
    progress: Progress = unwatched,
) -> list[Habit]:
    """`subjects` has the definitions that count, by id. New costs are stored."""
    course, student = studies.course, studies.student
    system, since = course.system.name, moment.date() - timedelta(DAYS - 1)
    wrong = store.wrong_calls(student, system, since, _MOST_MISTAKES)
    unmended = {}
    for identity in {each.definition for each in wrong} & subjects.keys():
        latest = store.latest_answers(student, system, identity, MENDED_AFTER)
        if not all(each.correct and not each.hinted for each in latest):
            unmended[identity] = subjects[identity]
    losses = store.losses(student, system, since)
    kinds: dict[tuple[str, str], list[tuple[float, Answer]]] = defaultdict(list)
    for done, answer in enumerate(wrong):
        if (subject := unmended.get(answer.definition)) is None:
            continue
        progress(done, len(wrong))
        if answer.id not in losses:
            losses[answer.id] = imps_lost(answer, answer.given, _played(course, answer), progress)
            store.keep_loss(answer, losses[answer.id])
        if (imps := losses[answer.id]) is not None:
            fault = fault_of(Call.parse(answer.given), Call.parse(answer.expected))
            kinds[fault, subject].append((max(imps, 0), answer))
    habits = []
    for kind, found in kinds.items():
        found.sort(key=lambda each: -each[0])
        habits.append(Habit(*kind, tuple(it for _, it in found), sum(imps for imps, _ in found)))
    return sorted(habits, key=lambda each: (-each.imps, -len(each.mistakes)))[:NAMED]


def _auction(answer: Answer) -> Auction:
    return Auction.parse(answer.auction, Seat.parse(answer.dealer))


def _played(course: Course, answer: Answer) -> Systems:
    """Answers are filed under the whole system, so this finds a level that gives the same one."""
    with suppress(InputError):
        for level in sorted(LEVELS, reverse=True):
            systems = load_systems(course.system_at(level))
            choice = choose(position_of(answer, systems), Hand.parse(answer.hand))
            is_same = choice.option is not None and choice.option.definition.id == answer.definition
            if is_same and choice.call is Call.parse(answer.expected):
                return systems
    return course.system, course.system


def deal_for(
    habit: Habit,
    system: str,
    known: Taught,
    progress: Progress = unwatched,
    seed: int | None = None,
) -> DrillSet:
    """Fresh hands where the mistakes were made. Some have another `known` answer, for contrast."""
    missed = Taught(frozenset(each.definition for each in habit.mistakes))
    calls = dict.fromkeys(_auction(each).calls for each in habit.mistakes)
    auctions = [Auction.up_to(STUDENT, each) for each in calls]
    rng = random.Random(seed)
    dealer = Dealer(load_systems(system), missed, missed | known, Care.CONVENTIONS, rng, progress)
    problems = tuple(dealer.questions(auctions, HANDS))
    if not problems:  # the robots never have those auctions
        problems = review(system, dict.fromkeys(missed.ids, ()), progress).problems
    return DrillSet(habit.subject or "Practice", system, problems, id="")
