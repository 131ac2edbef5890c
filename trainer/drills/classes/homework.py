"""Setting homework: one set for a class, or one for each student from their own mistakes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain, islice
from pathlib import Path

from trainer.bridge import parse_calls
from trainer.drills.answers import Answer, now
from trainer.drills.classes.folder import put_homework
from trainer.drills.classes.records import StudentRecord, Term
from trainer.drills.editing import asking
from trainer.drills.reviewing import review
from trainer.drills.roll import Class, Member
from trainer.drills.sets import DrillSet, Kind, Problem
from trainer.drills.store import Store
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched

OWN_BOARDS = 8
_MOST_AGREEMENTS = 4


@dataclass
class Sent:
    files: list[Path] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """Why each of these students got none."""


def day_words(day: date) -> str:
    return f"{day.day} {day:%b}"


def set_homework(
    store: Store,
    group: Class,
    drill: DrillSet,
    due: date | None = None,
    folder: Path | None = None,
    student: Member | None = None,
) -> Path:
    """Write the set in the folder, by default the class's, and expect results for it."""
    if (folder := folder or group.folder) is None:
        raise InputError(f"{quoted(group.name)} has no shared folder: say where the file is to go.")
    when = f"Hand in by {due:%A} {day_words(due)}." if due else ""
    sent = replace(drill, introduction=f"{when}\n\n{drill.introduction}".strip())
    if student:
        sent = replace(sent, title=f"{drill.title} for {student.name}")
    path = put_homework(sent, folder, with_tray=folder == group.folder)
    store.add_homework(group, drill, now().date(), due, student)
    return path


def set_own_homework(
    store: Store,
    term: Term,
    students: Sequence[StudentRecord],
    boards: int = OWN_BOARDS,
    due: date | None = None,
    folder: Path | None = None,
    progress: Progress = unwatched,
) -> Sent:
    """Give each student a set of their own. None is sent until all have been dealt."""
    sent, made = Sent(), list[tuple[Member, DrillSet]]()

    def report(*_: int) -> None:
        progress(len(made) + len(sent.left_out), len(students))

    for student in students:
        report()
        try:
            made.append((student.member, from_mistakes(store, term, student, boards, report)))
        except InputError as error:
            sent.left_out[student.name] = str(error)
    for member, drill in made:
        sent.files.append(set_homework(store, term.group, drill, due, folder, member))
    return sent


def from_mistakes(
    store: Store, term: Term, student: StudentRecord, boards: int, progress: Progress = unwatched
) -> DrillSet:
    """Fresh hands for the agreements that the student missed, in the auctions where they did.

    Those still missed at the latest try come first, and then the costliest. A miss with no
    agreement behind it, such as a call of the teacher's own, is asked again on its own board.
    """
    missed = [each.homework for each in student.work if each.tally.wrong]
    if not missed:
        raise InputError("No mistakes to work on." if student.tally.asked else "No results yet.")
    latest = next((each for each in reversed(missed) if each.system), None)
    if latest is None:
        raise InputError("The system of their homework is not on this computer.")
    answers = [
        answer
        for work in student.work
        if work.homework.system == latest.system
        for answer in store.handed_in(student.member, work.homework).answers
    ]
    again = list(islice(_own_boards(store, answers), boards))
    fresh = _fresh(latest.system, _weakest(term, student.member, answers), progress)
    half = boards // 2
    problems = tuple(islice(chain(again[:half], fresh, again[half:]), boards))
    if not problems:
        raise InputError("No hand was found for their mistakes.")
    title = f"Practice of {day_words(now().date())}"
    about = "These hands go over what you missed in your homework."
    name = f"{student.name[:60]} - {title}"
    return DrillSet(name, latest.system, problems, title=title, introduction=about)


def _weakest(term: Term, member: Member, answers: Sequence[Answer]) -> dict[str, list[Answer]]:
    """The wrong answers to each definition that was missed, the most pressing first."""
    lost: dict[str, float] = defaultdict(float)
    for mistake in term.mistakes:
        if member in mistake.students:
            lost[mistake.question.definition] += max(mistake.imps or 0, 0)
    wrong: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.definition and not answer.correct:
            wrong[answer.definition].append(answer)
    is_mended = {each.definition: each.correct for each in sorted(answers, key=lambda a: a.at)}
    order = sorted(wrong, key=lambda key: (is_mended[key], -lost[key], -len(wrong[key])))
    return {key: wrong[key] for key in order}


def _fresh(system: str, missed: dict[str, list[Answer]], progress: Progress) -> Iterator[Problem]:
    """A board for each of the first few definitions that can be dealt, round after round."""
    waiting = list(missed)
    while waiting:
        key = waiting.pop(0)
        with suppress(InputError):
            yield from review(system, {key: missed[key]}, progress).problems
            waiting.insert(_MOST_AGREEMENTS - 1, key)


def _own_boards(store: Store, answers: Sequence[Answer]) -> Iterator[Problem]:
    names = {each.id: each.name for each in store.list_sets()}
    for answer in reversed(answers):
        if answer.correct or answer.definition or answer.kind is Kind.READ:
            continue
        with suppress(InputError):
            calls = tuple(parse_calls(answer.auction))
            stored = store.load_set(names[answer.set_id]).problems if answer.set_id in names else ()
            for problem in stored:
                if problem.id == answer.problem_id and problem.calls[:-1][: len(calls)] == calls:
                    yield asking(problem, Kind.CALL, len(calls))
