"""One student's way through a course: where they are in each lesson, and what comes next."""

from dataclasses import dataclass, replace
from datetime import datetime

from trainer.course.course import Course
from trainer.course.lessons import Lesson, Stage
from trainer.course.taught import Taught
from trainer.drills.answers import Answer, Tally, now
from trainer.drills.sets import DrillSet
from trainer.drills.store import Place, Store
from trainer.support.progress import Progress, unwatched

PASS_MARK = 0.8
_ENOUGH_OF_OLD = 8
"""So many answers under a lesson's old title, at the pass mark, count as its check."""


@dataclass(frozen=True)
class State:
    """How a student stands in one lesson."""

    lesson: Lesson
    stage: Stage = Stage.PAGE
    """The part to do next."""
    answered: int = 0
    """How many of that part's boards are behind them."""
    score: Tally = Tally()  # noqa: RUF009 - it is frozen
    """All of its answers, with those under its old titles."""
    check: Tally = Tally()  # noqa: RUF009
    """The latest check. A lesson that is done without one was known already."""
    at: datetime | None = None
    """When they came to this part."""

    @property
    def is_done(self) -> bool:
        return self.stage is Stage.DONE

    @property
    def is_taught(self) -> bool:
        """Whether its page is behind them."""
        return self.stage is not Stage.PAGE

    @property
    def words(self) -> str:
        if self.is_done:
            return "✓ Passed" if self.check.asked else "✓ Known"
        return {
            Stage.PAGE: "Tried before" if self.score.asked else "",
            Stage.QUESTIONS: "At the questions",
            Stage.BOARDS: "At the boards",
            Stage.CHECK: "At the check",
        }[self.stage]

    @property
    def advice(self) -> str:
        """The result so far, and what to do about it; nothing for a lesson just begun."""
        check = f"{self.check.right} of {self.check.asked} right in the check"
        if self.is_done:
            return f"Passed, with {check}." if self.check.asked else "You know this lesson already."
        if self.stage is Stage.CHECK and self.check.asked:
            return (
                f"Not yet: {check}. Read the page again, or try more questions, and then retake it."
            )
        return {
            Stage.BOARDS: "The questions are done. Now use the idea on a few whole boards.",
            Stage.CHECK: "One part is left: a short check, without the page or hints.",
        }.get(self.stage, "")


class Studies:
    """As the store had them when this was made. The methods that take a store write to it."""

    def __init__(self, course: Course, store: Store, student: str) -> None:
        self.course, self.student = course, student
        system = course.system.name
        places, scores = store.places(student, system), store.tally_by_set(student, system)
        self._states: dict[str, State] = {}
        for lesson in course.lessons:
            endings = tuple(f":{title}" for title in lesson.was)
            filed = (
                t for s, t in scores.items() if s.startswith("course:") and s.endswith(endings)
            )
            old = sum(filed, Tally())
            state = State(lesson, score=old + scores.get(lesson.set_id, Tally()))
            if (place := places.get(lesson.id)) and place.stage in lesson.stages:
                state = replace(state, stage=Stage(place.stage), check=place.check)
                state = replace(state, at=place.at, answered=self._since(store, state, place))
            elif old.asked >= _ENOUGH_OF_OLD and old.share >= PASS_MARK:
                state = replace(state, stage=Stage.DONE)
            self._states[lesson.id] = state

    def _since(self, store: Store, state: State, place: Place) -> int:
        """A check is taken at one sitting, but the other parts go on where they stopped."""
        if state.stage not in (Stage.QUESTIONS, Stage.BOARDS):
            return 0
        answers = store.answers(self.student, state.lesson.set_id)
        system = self.course.system.name
        return len({it.problem_id for it in answers if it.at > place.at and it.system == system})

    @property
    def states(self) -> list[State]:
        """In the order of the course."""
        return list(self._states.values())

    def state(self, lesson: Lesson) -> State:
        return self._states[lesson.id]

    @property
    def next_lesson(self) -> Lesson | None:
        """The one last left unfinished, or else the first not done; None when all are."""
        waiting = [each for each in self.states if not each.is_done]
        begun = [(each.at, place) for place, each in enumerate(waiting) if each.at]
        return waiting[max(begun)[1] if begun else 0].lesson if waiting else None

    @property
    def lessons_taught(self) -> list[Lesson]:
        return [each.lesson for each in self.states if each.is_taught]

    @property
    def level(self) -> int:
        return max((lesson.level for lesson in self.lessons_taught), default=1)

    def taught(self) -> Taught:
        """The definitions of those lessons. It compiles a part of the system."""
        return self.course.taught_by(self.lessons_taught)

    def deal(self, lesson: Lesson, stage: Stage, progress: Progress = unwatched) -> DrillSet:
        """What is left of the part that they are at, or else the whole of another."""
        state, count = self.state(lesson), self.course.size(lesson, stage)
        if stage is state.stage:
            count = max(1, count - state.answered)
        return self.course.deal(lesson, stage, count, progress=progress)

    def finish(
        self, store: Store, lesson: Lesson, stage: Stage, check: Tally | None = None
    ) -> None:
        """Note that a part has been done to its end. Doing an earlier one again loses nothing."""
        state, order = self.state(lesson), list(Stage)
        has_failed = check is not None and check.share < PASS_MARK
        reached = max(state.stage, stage if has_failed else lesson.after(stage), key=order.index)
        if check is not None and not (state.is_done and has_failed):
            self._move(store, [replace(state, stage=reached, check=check)])
        elif reached is not state.stage:
            self._move(store, [replace(state, stage=reached)])

    def take_answers(
        self, store: Store, lesson: Lesson, stage: Stage, drill: DrillSet, answers: list[Answer]
    ) -> None:
        """Finish the part, unless some of its boards have been left unanswered."""
        if {each.id for each in drill.problems} <= {each.problem_id for each in answers}:
            tally = Tally(sum(each.correct for each in answers), len(answers))
            self.finish(store, lesson, stage, tally if stage is Stage.CHECK else None)

    def excuse(self, store: Store, lessons: list[Lesson]) -> None:
        """Count these as known, as after a placement."""
        waiting = (self.state(lesson) for lesson in lessons if not self.state(lesson).is_done)
        self._move(store, [replace(each, stage=Stage.DONE, check=Tally()) for each in waiting])

    def _move(self, store: Store, states: list[State]) -> None:
        moment = now()
        places = {each.lesson.id: Place(each.stage, moment, each.check) for each in states}
        store.set_places(self.student, self.course.system.name, places)
        for each in states:
            self._states[each.lesson.id] = replace(each, answered=0, at=moment)
