"""The file in which a student sends their answers to one set back to the teacher."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from trainer.coach.marks import Mark
from trainer.drills.answers import Answer
from trainer.drills.documents import RESULTS
from trainer.drills.plain import (
    Plain,
    answer_as_plain,
    answer_from_plain,
    take,
    take_list,
    take_word,
    unread_keys,
)
from trainer.drills.sets import DrillSet, clean_name
from trainer.support.errors import InputError, quoted
from trainer.support.files import read_text
from trainer.support.notices import notify

Question = tuple[str, ...]
_KEYS = ("format", "version", "student", "set_id", "title", "answers")


@dataclass(frozen=True)
class Results:
    student: str
    set_id: str
    title: str
    answers: tuple[Answer, ...]

    @classmethod
    def of(cls, drill: DrillSet, student: str, answers: Iterable[Answer]) -> "Results":
        """Raises `InputError` if there is nothing to send."""
        student = clean_name(student, "student")
        # The folders of a student's computer are not the teacher's business.
        sent = tuple(
            replace(answer, student=student, system=PureWindowsPath(answer.system).name)
            for answer in answers
        )
        if not sent:
            raise InputError(f"{student} has not answered any board of {quoted(drill.name)} yet.")
        return cls(student, drill.id, drill.heading, sent)


def first_attempts(answers: Iterable[Answer]) -> dict[Question, Answer]:
    """The earliest answer to each question: by a second run the student has seen the answer."""
    first: dict[Question, Answer] = {}
    for answer in sorted(answers, key=lambda answer: answer.at):
        question = (answer.hand, answer.dealer, answer.vulnerability, answer.auction, answer.kind)
        first.setdefault(question, answer)
    return first


def write_results(results: Results, path: Path) -> None:
    answers = [answer_as_plain(answer) for answer in results.answers]
    for answer in answers:
        del answer["student"], answer["set_id"]
        # Programs that read 'mark' know three marks, and a close call counts as correct.
        answer["grade"] = answer["mark"]
        if answer["mark"] == Mark.CLOSE:
            answer["mark"] = Mark.ALSO.value
    heading = {"student": results.student, "set_id": results.set_id, "title": results.title}
    RESULTS.write(path, {**heading, "answers": answers})


def _mark(answer: Plain) -> dict[str, str]:
    mark = take_word(answer, "mark", Mark)
    is_close = mark is Mark.ALSO and take_word(answer, "grade", Mark, mark) is Mark.CLOSE
    return {"mark": (Mark.CLOSE if is_close else mark).value}


def _id(answer: Plain, place: int) -> object:
    """An answer that has none is known again by its time and its place in the file."""
    return answer.get("id") or f"{place} {answer.get('at')}"


def read_results(path: Path) -> Results:
    """Raises `InputError`, naming the file, unless all of it can be read."""
    with RESULTS.reading(read_text(path), path) as content:
        # Two computers may spell an accented letter in two ways.
        student = normalize("NFC", clean_name(take(content, "student", str), "student"))
        set_id = take(content, "set_id", str, "")
        answers = tuple(
            answer_from_plain(
                {**answer, "student": student, "set_id": set_id, "id": _id(answer, place)}
                | _mark(answer)
            )
            for place, answer in enumerate(take_list(content, "answers", dict))
        )
        known = (*answer_as_plain(answers[0]), "grade") if answers else ()
        for data, keys in (
            (content, _KEYS),
            *((each, known) for each in content.get("answers") or ()),
        ):
            for unread in unread_keys(data, keys):
                notify(f"{path}: {unread}")
        return Results(student, set_id, " ".join(take(content, "title", str, "").split()), answers)
