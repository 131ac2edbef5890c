"""A system's course: each lesson's page, what it teaches, and its boards.

Listing the lessons is quick. All else compiles or deals, and belongs in a task.
"""

import random
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial, reduce
from operator import or_

from trainer.bridge import Auction
from trainer.course.dealer import Dealer
from trainer.course.filling import FEWEST_HANDS, dealt_hands, with_a_mistake
from trainer.course.lessons import Lesson, Stage
from trainer.course.markup import Draft, HandDraft, TableDraft, Words, family_of
from trainer.course.open_drills import deal_drill
from trainer.course.page import Page, Prose, page_of
from trainer.course.syllabus import COURSES, lesson_files, lessons_of
from trainer.course.taught import Care, Taught
from trainer.course.teaching import definitions_taught, held_examples
from trainer.drills.exercises import load_systems
from trainer.drills.sets import DrillSet, Problem
from trainer.language import System, load_system
from trainer.language.levels import level_name, whole_system
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.progress import Progress, unwatched
from trainer.support.words import searchable

COUNTS = {Stage.QUESTIONS: 8, Stage.BOARDS: 3, Stage.CHECK: 5}
_BORROWED = (
    "This lesson was written for the system that yours is based on. "
    "Its tables, hands and marks follow your own."
)
_SHUFFLES_FOR_A_BOARD = 12


def course_for(system: System) -> "Course":
    """For a level of a system, the whole system's. Raises `InputError` for a faulty file."""
    if whole_system(system.name) != system.name:
        system = load_system(whole_system(system.name))
    return _course(system, tuple((p, p.stat().st_mtime_ns) for p in lesson_files(system)))


@lru_cache(2)
def _course(system: System, _files: object) -> "Course":
    return Course(system, lessons_of(system))


class Course:
    def __init__(self, system: System, lessons: list[Lesson]) -> None:
        self.system, self.lessons = system, lessons
        self._drafts: dict[Lesson, Draft] = {}
        self._new: dict[Lesson, Taught] = {}
        self._pages: dict[Lesson, Page] = {}

    def lesson(self, identity: str) -> Lesson:
        by_id = {lesson.id: lesson for lesson in self.lessons}
        if identity not in by_id:
            hint = suggestion(identity, by_id)
            raise InputError(
                f"{self.system.title} has no lesson {quoted(identity)}. {hint}".strip()
            )
        return by_id[identity]

    def search(self, text: str) -> list[Lesson]:
        """Those for which each word typed begins a word of one name. The nearest come first."""
        wanted, distances = _words(text), {}
        for lesson in self.lessons if wanted else ():
            written = lesson.title, *lesson.names
            names = [_words(it.replace("-", hyphen)) for it in written for hyphen in ("-", "")]
            fits = [n for n in names if all(any(w.startswith(it) for w in n) for it in wanted)]
            if fits:
                distances[lesson] = min(map(len, fits))
        return sorted(distances, key=distances.__getitem__)

    def system_at(self, level: int) -> str:
        """What is played at a level, as `load_system` takes it."""
        return level_name(self.system.name, level)

    def played(self, lesson: Lesson) -> System:
        name = self.system_at(lesson.level)
        return self.system if name == self.system.name else load_system(name)

    def care_at(self, level: int) -> Care:
        family = family_of(self.system)
        if level_name(family, 1) == family:  # its course does not start from nothing
            return Care.CONVENTIONS
        return Care.EVERY_CALL if level == 1 else Care.AGREEMENTS

    def _care_in(self, lesson: Lesson) -> Care:
        return Care.CONVENTIONS if lesson.is_generated else self.care_at(lesson.level)

    def is_taught_at(self, lesson: Lesson) -> Callable[..., bool]:
        """`Taught.allows`, for a student at this lesson."""
        return partial(self.known_at(lesson).allows, care=self._care_in(lesson))

    def draft(self, lesson: Lesson) -> Draft:
        if lesson not in self._drafts:
            self._drafts[lesson] = lesson.write(self.played(lesson))
        return self._drafts[lesson]

    def new_in(self, lesson: Lesson) -> Taught:
        """What its own page teaches."""
        if lesson not in self._new:
            ids = definitions_taught(self.draft(lesson), self.played(lesson))
            drilled = lesson.drill.definitions if lesson.drill else ()
            self._new[lesson] = Taught(ids.union(drilled), lesson.teaches)
        return self._new[lesson]

    def taught_by(self, lessons: Iterable[Lesson]) -> Taught:
        return reduce(or_, map(self.new_in, lessons), Taught())

    def known_at(self, lesson: Lesson) -> Taught:
        """What it and the written lessons before it teach, and the conventions that it needs."""
        needs = {n for name in lesson.conventions for n in self.system.switches[name].needs}
        earlier = self.lessons[: self.lessons.index(lesson)]
        counted = (e for e in earlier if not e.is_generated or needs.intersection(e.conventions))
        return self.taught_by((*counted, lesson))

    def examples(self, lesson: Lesson, progress: Progress = unwatched) -> list[HandDraft]:
        """Its worked hands that hold. If they are too few, more are dealt, always the same."""
        held = held_examples(self.draft(lesson), self.played(lesson))
        if len(held) >= FEWEST_HANDS:
            return held
        new, rng = self.new_in(lesson), random.Random(lesson.id)
        systems = load_systems(self.system_at(lesson.level), lesson.opponents)
        if lesson.drill and not self.auctions(lesson):
            with suppress(InputError):
                found = deal_drill(lesson.drill, systems, FEWEST_HANDS, rng, progress)
                return held + dealt_hands(found, held, systems[0])
            return held
        dealer = Dealer(systems, new, new, Care.CONVENTIONS, rng, progress)
        found = dealer.questions(self.auctions(lesson), 2 * FEWEST_HANDS)
        return held + dealt_hands(found, held, systems[0])

    def page(self, lesson: Lesson, progress: Progress = unwatched) -> Page:
        if lesson not in self._pages:
            draft, system = self.draft(lesson), self.played(lesson)
            examples = self.examples(lesson, progress)
            added = [each for each in examples if not any(each is part for part in draft)]
            warnings = (n for n, it in enumerate(draft) if getattr(it, "is_mistake", False))
            place = next(warnings, len(draft))
            draft = with_a_mistake([*draft[:place], *added, *draft[place:]], examples, system)
            is_borrowed = self._is_borrowed(lesson)
            draft += [Words(_BORROWED)] * is_borrowed
            page = page_of(draft, system, lesson.title, progress, is_borrowed=is_borrowed)
            if lesson.path and not lesson.path.is_relative_to(COURSES):  # its writer is reading
                told = (Prose(f"Left out of {lesson.path.name}. {it}") for it in page.faults)
                page = replace(page, blocks=(*page.blocks, *told))
            self._pages[lesson] = page
        return self._pages[lesson]

    def _is_borrowed(self, lesson: Lesson) -> bool:
        is_shipped = lesson.path is not None and lesson.path.is_relative_to(COURSES)
        return is_shipped and not self.system.is_shipped

    def auctions(self, lesson: Lesson) -> tuple[Auction, ...]:
        """Where its questions arise."""
        parts = (it for it in self.draft(lesson) if isinstance(it, TableDraft | HandDraft))
        return lesson.ask or tuple({it.auction.calls: it.auction for it in parts}.values())

    def dealer(
        self, lesson: Lesson, seed: int | None = None, progress: Progress = unwatched
    ) -> Dealer:
        systems = load_systems(self.system_at(lesson.level), lesson.opponents)
        care, known = self._care_in(lesson), self.known_at(lesson)
        # A worked hand may be there for contrast, so it is the tables that say what to ask.
        tables: Draft = [each for each in self.draft(lesson) if isinstance(each, TableDraft)]
        rows = definitions_taught(tables, self.played(lesson))
        new = Taught(rows, lesson.teaches) if rows else self.new_in(lesson)
        return Dealer(systems, new, known, care, random.Random(seed), progress)

    def size(self, lesson: Lesson, stage: Stage) -> int:
        return lesson.drill.boards if lesson.drill and stage is Stage.QUESTIONS else COUNTS[stage]

    def deal(
        self,
        lesson: Lesson,
        stage: Stage = Stage.QUESTIONS,
        count: int | None = None,
        *,
        seed: int | None = None,
        progress: Progress = unwatched,
    ) -> DrillSet:
        """Fresh boards for a stage. There may be no whole boards that keep to what is taught.

        Raises `InputError` if there are no questions.
        """
        count, name = count or self.size(lesson, stage), self.system_at(lesson.level)
        if lesson.drill:
            systems = load_systems(name, lesson.opponents)
            problems = deal_drill(lesson.drill, systems, count, random.Random(seed), progress)
        else:
            problems = self.problems(lesson, stage, count, self.dealer(lesson, seed, progress))
        if not problems and stage is not Stage.BOARDS:
            raise InputError(f"{self.system.title} has no questions on {quoted(lesson.title)}.")
        drill = DrillSet(lesson.title, name, tuple(problems), lesson.opponents, id=lesson.set_id)
        return replace(drill, exam=stage is Stage.CHECK)

    def problems(self, lesson: Lesson, stage: Stage, count: int, dealer: Dealer) -> list[Problem]:
        if stage is Stage.BOARDS:
            return dealer.boards(lesson.boards or self.auctions(lesson), count)
        problems = dealer.questions(self.auctions(lesson), count)
        if len(problems) < FEWEST_HANDS and dealer.care is not Care.EVERY_CALL:
            problems += map(dealer.around, held_examples(self.draft(lesson), self.played(lesson)))
        return problems[:count]

    def free_boards(
        self,
        lessons: list[Lesson],
        count: int,
        *,
        seed: int | None = None,
        progress: Progress = unwatched,
        known: Taught | None = None,
    ) -> DrillSet:
        """Mixed boards for a student who has had these lessons, in the system of their level.

        They come from a shuffled pack where they can, and otherwise from the lessons' own boards
        and questions. At the first level, nobody makes a call that those lessons do not teach.
        `known` is what they teach, if the caller has it already.
        """
        level = max((lesson.level for lesson in lessons), default=1)
        name, rng = self.system_at(level), random.Random(seed)
        known = known or self.taught_by(lessons)
        dealer = Dealer(load_systems(name), known, known, self.care_at(level), rng, progress)
        problems = dealer.any_boards(count, count * _SHUFFLES_FOR_A_BOARD) if lessons else []
        auctions = list({a.calls: a for it in lessons for a in self.auctions(it)}.values())
        for deal in (dealer.boards, dealer.questions):
            if len(problems) < count:
                few = rng.sample(auctions, min(len(auctions), FEWEST_HANDS))
                problems += deal(few, count - len(problems))
        rng.shuffle(problems)
        return DrillSet("What you have learnt", name, tuple(problems), id="")


def _words(text: str) -> list[str]:
    words = re.findall(r"\w+", searchable(text))
    return [each.removesuffix("s") or each for each in words]
