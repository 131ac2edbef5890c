"""Where in the course a student starts: by their own word, or by ten hands."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from trainer.coach.marks import Mark
from trainer.course.course import Course
from trainer.course.dealer import Dealer
from trainer.course.lessons import Lesson
from trainer.course.studies import Studies
from trainer.course.taught import Care
from trainer.drills.answers import Answer
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.sets import DrillSet, Problem
from trainer.drills.store import Store
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted

HANDS = 10
_TRIES = 6
_MISS = 1.5
"""A right answer may be a guess, so a miss tells more."""
_INTRODUCTION = (
    "The hands get harder as they go, and count for nothing but where you start. "
    "Do not guess: press Stop when they are beyond you."
)


def lessons_below(course: Course, level: int) -> list[Lesson]:
    """Those that a player of this level knows. Of a system for experts, they know none."""
    has_levels = course.care_at(1) is Care.EVERY_CALL
    return [each for each in course.lessons if has_levels and each.level < level]


@dataclass(frozen=True)
class Placement:
    course: Course
    questions: tuple[tuple[Lesson, Problem], ...]
    """In the order of the course."""

    @classmethod
    def deal(
        cls, course: Course, seed: int | None = None, progress: Progress = unwatched
    ) -> "Placement":
        """A hand from each of ten stretches of the course. Raises `InputError`."""
        rng = random.Random(seed)
        lessons = [each for each in course.lessons if not (each.is_generated or each.drill)]
        questions: list[tuple[Lesson, Problem]] = []

        def report(*_: int) -> None:
            progress(len(questions), HANDS)

        for number in range(HANDS if lessons else 0):
            first, last = (len(lessons) * n // HANDS for n in (number, number + 1))
            for lesson in reversed(lessons[first : max(last, first + 1)]):
                if problem := _question(course, lesson, rng, report):
                    questions.append((lesson, problem))
                    break
        if not questions:
            raise InputError(f"{course.system.title} has no lessons from which to ask questions.")
        return cls(course, tuple(questions))

    @property
    def drill(self) -> DrillSet:
        problems = tuple(problem for _, problem in self.questions)
        system = self.course.system.name
        return DrillSet(
            "Finding your level", system, problems, introduction=_INTRODUCTION, exam=True, id=""
        )

    def known(self, answers: Sequence[Answer]) -> list[Lesson]:
        """The lessons up to where the right answers run out, less any whose hand was missed."""
        right = {each.problem_id for each in answers if _shows_knowledge(each)}
        score, best, reach = 0.0, 0.0, 0
        for lesson, problem in self.questions:
            score += 1 if problem.id in right else -_MISS
            if score > best:
                best, reach = score, self.course.lessons.index(lesson) + 1
        missed = {lesson for lesson, problem in self.questions if problem.id not in right}
        behind = self.course.lessons[:reach]
        return [each for each in behind if each not in missed and not each.is_generated]

    def settle(self, studies: Studies, store: Store, answers: Sequence[Answer]) -> str:
        """Count the lessons as known, and say what came of it."""
        known = self.known(answers)
        studies.excuse(store, known)
        right = sum(map(_shows_knowledge, answers))
        score = f"You had {right} of the {len(self.questions)} hands right"
        if close := sum(each.mark is Mark.CLOSE for each in answers):
            score += f" and {close} close"
        if not known:
            return f"{score}, so no lesson is skipped."
        news = f"{score}, so you skip {counted(len(known), 'lesson')}. They stay open under Course."
        first, place = studies.next_lesson, self.course.lessons.index
        if first and first in dict(self.questions) and place(first) < place(known[-1]):
            news += f" First comes “{first.title}”, since its hand needed another call."
        return news


def _shows_knowledge(answer: Answer) -> bool:
    """A close call does no harm, but is not the one that the lesson teaches."""
    return answer.mark in (Mark.RIGHT, Mark.ALSO)


def _question(
    course: Course, lesson: Lesson, rng: random.Random, progress: Progress
) -> Problem | None:
    """One with the same answer at the lesson's level and in the whole system.

    So neither a beginner nor a club player is marked wrong for the conventions that they play.
    """
    new, systems = course.new_in(lesson), load_systems(course.system_at(lesson.level))
    dealer = Dealer(systems, new, new, Care.CONVENTIONS, rng, progress)
    problems = dealer.questions(course.auctions(lesson), _TRIES)
    problems.sort(key=lambda each: not each.calls[-1].is_bid)  # a pass is the easiest guess
    return next((it for it in problems if Exercise(it, course.system).change is None), None)
