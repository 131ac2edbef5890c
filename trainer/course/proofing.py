"""Proof-reading a lesson against its system, for those who write them."""

import re
from collections.abc import Iterator

from trainer.bidding import choose
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.course.course import Course
from trainer.course.figures import Figures, position_after
from trainer.course.filling import FEWEST_HANDS
from trainer.course.lessons import Lesson
from trainer.course.markup import HandDraft, TableDraft, Words
from trainer.course.taught import Care
from trainer.course.teaching import fits_its_auction, held_examples, meanings_in, position_of
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.sets import DrillSet, Kind

_TYPED_RANGE = re.compile(r"(\d+(?:[-–]\d+|\+)) (?:HCP|points|high-card)")


def page_faults(course: Course, lesson: Lesson) -> Iterator[str]:
    """Where the page and the marks disagree. Raises `InputError` if it cannot be read."""
    yield from course.page(lesson).faults
    system, known = course.played(lesson), course.known_at(lesson)
    is_first = course.care_at(lesson.level) is Care.EVERY_CALL
    for part in course.draft(lesson):
        if isinstance(part, HandDraft) and part.is_mistake:
            mark = grade(position_of(system, part), part.hand, part.call).mark
            if mark is Mark.CLOSE:
                yield f"Line {part.line}: {part.call.symbol} is marked close, not wrong."
        if isinstance(part, HandDraft) and not fits_its_auction(system, part):
            yield f"Line {part.line}: this hand would have made a different call earlier."
        if isinstance(part, TableDraft):
            yield from _typed_ranges(course, lesson, part)
    for auction in () if lesson.is_generated else course.auctions(lesson):
        for step in position_after(system, auction).steps:
            is_taught = any(option.definition.id in known for option in step.options)
            needs_it = step.artificial or (is_first and step.call.text != "P")
            if needs_it and not is_taught and course.care_at(lesson.level) is not Care.CONVENTIONS:
                yield f"In '{auction}', {step.call.symbol} has not been taught."
    for pattern in lesson.teaches:
        if "*" not in pattern and not system.find(pattern):
            yield f"{system.title} has no definition '{pattern}'."


def _typed_ranges(course: Course, lesson: Lesson, table: TableDraft) -> Iterator[str]:
    system = course.played(lesson)
    position = position_after(system, table.auction)
    for row in table.rows:
        typed, options = _TYPED_RANGE.findall(row.text), meanings_in(row, position)
        if typed and options:
            own = (position, tuple(it for it in options if it.call is options[0].call))
            figures = Figures(system).filled("{range}|{hcp}", own).split("|")
            if typed[0].replace("–", "-") not in figures:
                yield f"Line {row.line}: the row says {typed[0]}, but the system {figures[0]}."


def shortcomings(course: Course, lesson: Lesson) -> Iterator[str]:
    """What a fully written lesson has, and this one leaves to the program or lacks."""
    draft = course.draft(lesson)
    worked = [each for each in held_examples(draft, course.played(lesson)) if each.text]
    if len(worked) < FEWEST_HANDS:
        yield f"It has {len(worked)} worked hands with reasoning, and needs {FEWEST_HANDS}."
    if not any(isinstance(each, HandDraft) and each.is_mistake for each in draft):
        yield "It has no @mistake."
    if not any(isinstance(each, TableDraft) for each in draft):
        yield "It has no @table."
    if sum(len(each.text.split()) for each in draft if isinstance(each, Words)) < 60:
        yield "It has under 60 words on the idea."
    if not lesson.topic:
        yield "It has no topic."


def untaught_calls(course: Course, lesson: Lesson, drill: DrillSet) -> Iterator[str]:
    """Bid the boards again as the table will, and name each call that should not be there."""
    known, systems = course.known_at(lesson), load_systems(drill.system, drill.opponents)
    is_first = course.care_at(lesson.level) is Care.EVERY_CALL
    for problem in drill.problems if lesson.drill is None else ():
        steps = Exercise(problem, *systems).model.steps
        for step in steps if problem.kind is Kind.BID else steps[: len(problem.calls)]:
            choice = choose(step.before, problem.board.deal[step.seat])
            is_taught = choice.option is not None and choice.option.definition.id in known
            if not is_taught and (
                step.index == problem.key or (is_first and step.call.text != "P")
            ):
                yield f"{step.call.symbol} after '{step.before.auction}' has not been taught."
