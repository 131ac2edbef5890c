"""A day's practice: what is due, then the next lesson, in about ten minutes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import Enum, auto

from trainer.course.lessons import LEVELS, Lesson, Stage
from trainer.course.studies import Studies
from trainer.course.taught import Care
from trainer.drills.answers import Tally
from trainer.drills.mastery import Overview
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.language import load_system
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted

REVIEW_ID = "review"
"""What a review's answers are filed under."""
REVIEWS_BEFORE_A_LESSON, MOST_REVIEWS = 8, 20
BOARDS_WITHOUT_A_LESSON = 8
DAYS_SHOWN = 14
_FEWEST_BOARDS = 12
"""A day that only finishes off a lesson, in fewer than these, goes on to the next."""
_REMEMBERED_POSITIONS = 5
_MINUTES_A_CALL, _MINUTES_A_BOARD, _MINUTES_A_PAGE = 0.25, 0.75, 2
_PLACES = {
    Stage.PAGE: "Read the page, then try the idea on some hands.",
    Stage.QUESTIONS: "You stopped at the questions.",
    Stage.BOARDS: "You stopped at the whole boards.",
    Stage.CHECK: "Only the check is left.",
}


class Activity(Enum):
    REVIEW = auto()
    LESSON = auto()
    BOARDS = auto()


@dataclass(frozen=True)
class Step:
    activity: Activity
    title: str
    detail: str
    verb: str = ""
    """For the button that starts it. A step that is done has none."""
    minutes: int = 0

    @property
    def is_done(self) -> bool:
        return not self.verb


@dataclass(frozen=True)
class Day:
    studies: Studies
    overview: Overview
    system: str
    """The one in which reviews are dealt."""
    due: tuple[str, ...]
    """The ids of the definitions. What was missed today waits for tomorrow."""
    reviewed: int
    boards: int
    """Those tried today outside the review."""
    is_sifted: bool = False

    @classmethod
    def of(cls, studies: Studies, store: Store, moment: datetime, *, at_level: bool) -> "Day":
        """It compiles nothing. `at_level` is whether the student keeps to what they have learnt."""
        student, whole, today = studies.student, studies.course.system.name, moment.date()
        overview = Overview.of(store, student, whole, moment)
        due = tuple(
            each.definition
            for each in overview.due
            if each.memory.last_review.astimezone(moment.tzinfo).date() != today
        )
        tried = store.boards_on(student, whole, today)
        reviewed = tried.pop(REVIEW_ID, 0)
        system = system_played(studies, at_level=at_level)
        return cls(studies, overview, system, due, reviewed, sum(tried.values()))

    def without(self, definitions: Collection[str]) -> "Day":
        return replace(self, due=tuple(each for each in self.due if each not in definitions))

    def sifted(self) -> "Day":
        """With only what is `to_be_asked`."""
        if self.is_sifted:
            return self
        return replace(self, due=to_be_asked(self.studies, self.system, self.due), is_sifted=True)

    @property
    def to_review(self) -> tuple[str, ...]:
        """A backlog is worked off a little each day, so that it never crowds out the lesson."""
        most = REVIEWS_BEFORE_A_LESSON if self.studies.next_lesson else MOST_REVIEWS
        return self.due[: max(0, most - self.reviewed)]

    @property
    def steps(self) -> list[Step]:
        passed, lesson = self._passed(), self.studies.next_lesson
        steps = [*self._review(), passed or self._onward()]
        boards = self.boards + self.reviewed + len(self.to_review)
        if lesson and not passed:
            boards += sum(self._left(lesson).values())
            waiting = (it.lesson for it in self.studies.states if not it.is_done)
            lesson = next((each for each in waiting if each is not lesson), None)
        if lesson and boards < _FEWEST_BOARDS:
            steps.append(self._lesson(lesson))
        return steps

    @property
    def is_done(self) -> bool:
        return all(each.is_done for each in self.steps)

    @property
    def is_untouched(self) -> bool:
        """Whether there is a course, and the student has neither begun it nor been placed in it."""
        return bool(self.studies.states) and not self.studies.lessons_taught

    @property
    def next_step(self) -> Step:
        """Once the day is done, something more for those who want it."""
        if step := next((each for each in self.steps if not each.is_done), None):
            return step
        if lesson := self.studies.next_lesson:
            is_begun = self.studies.state(lesson).is_taught
            verb = f"Go on with lesson {self._number(lesson)}" if is_begun else "One more lesson"
            return replace(self._lesson(lesson), verb=verb)
        return Step(Activity.BOARDS, "", "", "Bid some more boards")

    @property
    def headline(self) -> str:
        if self.is_done:
            return "That is today's practice done"
        return f"About {counted(sum(each.minutes for each in self.steps), 'minute')} today"

    @property
    def outlook(self) -> str:
        """What tomorrow holds, once today is done."""
        if not self.is_done:
            return ""
        tomorrow, lesson = self.overview.moment + timedelta(1), self.studies.next_lesson
        is_due = any(each.memory.is_due(tomorrow) for each in self.overview.standings.values())
        parts = ["a short review"] * is_due + ([f"“{lesson.title}”"] if lesson else [])
        return f"Tomorrow: {', then '.join(parts) or 'a few boards'}."

    @property
    def level(self) -> tuple[str, Tally]:
        """The name of the level in hand, and how many of its lessons are done."""
        lesson = self.studies.next_lesson
        states = [it for it in self.studies.states if not lesson or it.lesson.level == lesson.level]
        name = f"Level {lesson.level}: {LEVELS[lesson.level]}" if lesson else "The whole course"
        return name, Tally(sum(each.is_done for each in states), len(states))

    @property
    def level_of_table(self) -> int:
        """The highest that the student has reached. A course for experts starts at the top."""
        lesson = self.studies.next_lesson
        if lesson is None or self.studies.course.care_at(1) is not Care.EVERY_CALL:
            return max(LEVELS)
        return max(lesson.level, self.studies.level)

    @property
    def calendar(self) -> dict[date, bool]:
        """The last fortnight, and whether the student practised on each day."""
        today = self.overview.moment.date()
        days = (today - timedelta(back) for back in reversed(range(DAYS_SHOWN)))
        return {day: day in self.overview.by_day for day in days}

    @property
    def attendance(self) -> str:
        days, streak = len(self.overview.by_day), self.overview.streak
        if not days:
            return "A little each day does more than a lot once a week."
        in_all = f"You have practised on {counted(days, 'day')}"
        if streak < 2:
            return f"{in_all}."
        return f"{in_all} in a row." if streak == days else f"{in_all}, the last {streak} in a row."

    def _review(self) -> list[Step]:
        if hands := len(self.to_review):
            later = len(self.due) - hands
            detail = f"{counted(hands, 'fresh hand')} on what you missed, or might soon forget."
            detail += f" The other {later:,} can wait." * (later > 1)
            verb = "Go on with the review" if self.reviewed else "Start the review"
            return [Step(Activity.REVIEW, "Review", detail, verb, _whole(hands * _MINUTES_A_CALL))]
        if self.reviewed:
            return [Step(Activity.REVIEW, "Review", f"{counted(self.reviewed, 'hand')} reviewed.")]
        today = self.overview.moment.date()
        if self.overview.standings and any(day < today for day in self.overview.by_day):
            return [Step(Activity.REVIEW, "Review", "Nothing is due from earlier days.")]
        return []

    def _passed(self) -> Step | None:
        moment = self.overview.moment
        passed = [
            (each.at, place)
            for place, each in enumerate(self.studies.states)
            if each.is_done and each.check.asked and each.at
            if each.at.astimezone(moment.tzinfo).date() == moment.date()
        ]
        if not passed:
            return None
        state = self.studies.states[max(passed)[1]]
        more = f" That makes {len(passed)} lessons today." * (len(passed) > 1)
        return Step(Activity.LESSON, self._title(state.lesson), state.advice + more)

    def _onward(self) -> Step:
        if lesson := self.studies.next_lesson:
            return self._lesson(lesson)
        left = BOARDS_WITHOUT_A_LESSON - self.boards
        if left <= 0:
            return Step(Activity.BOARDS, "At the table", f"{counted(self.boards, 'board')} bid.")
        why = "No lesson is left." if self.studies.states else "This system has no lessons."
        detail = f"{why} Bid {counted(left, 'board')} to keep your hand in."
        minutes = _whole(left * _MINUTES_A_BOARD)
        return Step(Activity.BOARDS, "At the table", detail, "Bid some boards", minutes)

    def _left(self, lesson: Lesson) -> dict[Stage, int]:
        """The boards still to be bid in each part."""
        state, course = self.studies.state(lesson), self.studies.course
        stages = lesson.stages[lesson.stages.index(state.stage) : -1]
        return {
            stage: max(1, course.size(lesson, stage) - state.answered * (stage is state.stage))
            for stage in stages
            if stage is not Stage.PAGE
        }

    def _lesson(self, lesson: Lesson) -> Step:
        state, left = self.studies.state(lesson), self._left(lesson)
        minutes = _MINUTES_A_PAGE * (not state.is_taught) + sum(
            boards * (_MINUTES_A_BOARD if stage is Stage.BOARDS else _MINUTES_A_CALL)
            for stage, boards in left.items()
        )
        detail = _PLACES[state.stage] + (f" {left[state.stage]} to go." if state.answered else "")
        verb = "Go on with the lesson" if state.is_taught else "Start the lesson"
        return Step(Activity.LESSON, self._title(lesson), detail, verb, _whole(minutes))

    def _number(self, lesson: Lesson) -> int:
        return self.studies.course.lessons.index(lesson) + 1

    def _title(self, lesson: Lesson) -> str:
        return f"Lesson {self._number(lesson)}: {lesson.title}"


def _whole(minutes: float) -> int:
    return max(1, round(minutes))


def system_played(studies: Studies, *, at_level: bool) -> str:
    return studies.course.system_at(studies.level) if at_level else studies.course.system.name


def to_be_asked(studies: Studies, played: str, due: Sequence[str]) -> tuple[str, ...]:
    """Those due, less any that the system has lost, or that a beginner who keeps to the lessons
    has yet to learn. This may compile all of the system."""
    is_first_level = studies.level == 1 and played != studies.course.system.name
    if is_first_level and studies.lessons_taught:
        taught = studies.taught()
        due = [each for each in due if each in taught]
    return tuple(filter(load_system(played).find, due))


def deal_review(
    studies: Studies, store: Store, system: str, due: Sequence[str], progress: Progress = unwatched
) -> DrillSet:
    """One call on a fresh hand for each `to_be_asked`. Raises `InputError` if none can be dealt."""
    from trainer.drills.reviewing import review  # Today is shown without it

    due = due[:MOST_REVIEWS]
    if not due:
        raise InputError("Nothing that your lessons have taught so far is due.")
    student, whole = studies.student, studies.course.system.name
    met = {it: store.latest_answers(student, whole, it, _REMEMBERED_POSITIONS) for it in due}
    return replace(review(system, met, progress), name="Review", id=REVIEW_ID)
