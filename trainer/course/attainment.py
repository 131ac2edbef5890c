"""How well a student knows what they have been taught, by topic and lesson."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from trainer.course.day import to_be_asked
from trainer.course.lessons import LEVELS, Lesson
from trainer.course.studies import Studies
from trainer.course.taught import Taught
from trainer.drills.answers import Tally
from trainer.drills.building import Recipe, from_definitions
from trainer.drills.exercises import load_systems
from trainer.drills.mastery import Overview
from trainer.drills.sets import DrillSet, Kind
from trainer.drills.store import Standing
from trainer.language import System
from trainer.language.headings import context_heading
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched

BEYOND = "Met at the table"
_UNSORTED = "Your lessons"
_MOSTLY = 0.75
_HANDS, _LESSONS_AT_A_TIME = 8, 4


class Grasp(Enum):
    FIRM = "Well known"
    GROWING = "Going well"
    SHAKY = "Needs work"
    UNTRIED = "Not tried yet"


@dataclass(frozen=True)
class Subject:
    """A topic, a lesson, a part of the system, or one agreement."""

    name: str
    standings: tuple[Standing, ...]
    """Of those of its definitions that have been asked."""
    parts: tuple["Subject", ...] = ()
    lesson: Lesson | None = None

    @property
    def tally(self) -> Tally:
        return sum((each.tally for each in self.standings), Tally())

    @property
    def grasp(self) -> Grasp:
        memories = [each.memory for each in self.standings]
        if not memories:
            return Grasp.UNTRIED
        if sum(not each.is_shaky for each in memories) <= _MOSTLY * len(memories):
            return Grasp.SHAKY
        is_firm = sum(each.is_mastered for each in memories) >= _MOSTLY * len(memories)
        return Grasp.FIRM if is_firm else Grasp.GROWING

    @property
    def soonest(self) -> Standing | None:
        return min(self.standings, key=lambda each: each.memory.due, default=None)


@dataclass(frozen=True)
class Attainment:
    studies: Studies
    system: str
    """The one that the student plays at their level."""
    topics: tuple[Subject, ...]
    """Those of the lessons behind the student, and then whatever else they have been asked."""
    taught: Taught
    """The definitions in all of them."""
    subjects: dict[str, str]
    """For each definition that counts, its lesson or its part of the system."""
    due: tuple[str, ...]
    """The definitions that a review would ask."""

    @classmethod
    def of(
        cls, studies: Studies, overview: Overview, system: System, progress: Progress = unwatched
    ) -> "Attainment":
        """It compiles, which is slow."""
        met, subjects = overview.standings, dict[str, str]()
        lessons: dict[str, list[Subject]] = defaultdict(list)
        for lesson in studies.lessons_taught:
            progress(0, 0)
            new = studies.course.new_in(lesson)
            own = tuple(standing for identity, standing in met.items() if identity in new)
            subjects = {each.definition: lesson.title for each in own} | subjects
            lessons[lesson.topic or _UNSORTED].append(Subject(lesson.title, own, lesson=lesson))
        others: dict[str, list[Subject]] = defaultdict(list)
        for identity in sorted(met.keys() - subjects.keys()):
            progress(0, 0)
            if definition := system.find(identity):
                subjects[identity] = context_heading(system, definition.context)
                others[subjects[identity]].append(Subject(met[identity].name, (met[identity],)))
        topics = [_joined(name, parts) for name, parts in lessons.items()]
        beyond = [_joined(name, parts) for name, parts in others.items()]
        beyond.sort(key=lambda each: -each.tally.asked)
        topics += [_joined(BEYOND, beyond)] if topics and beyond else beyond
        taught = studies.taught() | Taught(frozenset(subjects))
        due = to_be_asked(studies, system.name, [each.definition for each in overview.due])
        return cls(studies, system.name, tuple(topics), taught, subjects, due)

    def deal(self, subject: Subject, progress: Progress = unwatched) -> DrillSet:
        """Single calls on its lessons, or else on its definitions. Raises `InputError`."""
        course = self.studies.course
        lessons = [each.lesson for each in (subject, *subject.parts) if each.lesson]
        lessons = [each for each in lessons if not (each.drill and each.drill.kind is Kind.READ)]
        if not lessons:
            weakest = sorted(subject.standings, key=lambda each: each.tally.share)[:_HANDS]
            ids, systems = [each.definition for each in weakest], load_systems(self.system)
            if not ids:
                raise InputError(f"Practise {quoted(subject.name)} from its page, under Course.")
            recipe = Recipe(systems, _HANDS, kind=Kind.CALL)
            problems = from_definitions(recipe, ids, progress)
            return DrillSet(subject.name, self.system, tuple(problems), id="")
        # One sitting has one system, and the latest level's is the one that the student plays now.
        latest = [each for each in lessons if each.level == lessons[-1].level]
        chosen = random.sample(latest, min(len(latest), _LESSONS_AT_A_TIME))
        drills = [course.deal(it, count=_HANDS // len(chosen), progress=progress) for it in chosen]
        problems = [problem for drill in drills for problem in drill.problems]
        random.shuffle(problems)
        opponents = drills[0].opponents if len(drills) == 1 else ""
        return DrillSet(subject.name, drills[0].system, tuple(problems), opponents, id="")


def lessons_done(studies: Studies) -> tuple[str, str]:
    """A figure and a line under it. They speak of the level in hand, not of all that is left."""
    if not studies.states:
        return "–", "This system has no lessons"
    done, lesson = sum(each.is_done for each in studies.states), studies.next_lesson
    if lesson is None:
        return f"All {done} done", "The course is complete"
    left = sum(each.lesson.level == lesson.level and not each.is_done for each in studies.states)
    figure = f"{done} done" if done else "Begun" if studies.lessons_taught else "Not begun"
    return figure, f"{left} to go in {LEVELS[lesson.level]}"


def _joined(name: str, parts: Iterable[Subject]) -> Subject:
    parts = tuple(parts)
    standings = {each.definition: each for part in parts for each in part.standings}
    return Subject(name, tuple(standings.values()), parts)
