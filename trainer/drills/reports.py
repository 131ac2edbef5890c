"""What results files say together: a class's report, and where two partners disagree."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from trainer.bridge import Call
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer, Tally
from trainer.drills.results import Question, Results, first_attempts, read_results
from trainer.drills.roll import Asked
from trainer.drills.sets import Kind
from trainer.support.errors import InputError
from trainer.support.files import write_atomically

UNDEFINED = "(no agreement)"
_COLUMNS = "Kind,Name,Asked,Right,Percent right,Commonest wrong call,Instead of,Times,Missed,Close"
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # and their full-width forms
_FORMULA_AFTER_A_SEMICOLON = re.compile(r"(?<=;)(?=[ \"]*[=+@-])")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_VALUE = re.compile(
    rf"true|false|[\d.,:/%() -]+|\d+e\d+|{_MONTH}[ -]?\d+|\d+[ -]?{_MONTH}", re.IGNORECASE
)


@dataclass(frozen=True)
class Row:
    """One student, one definition or one question."""

    name: str
    tally: Tally
    commonest_wrong: str
    """Such as ``3H``; empty if no call was wrong."""
    instead_of: str
    """The calls that were right when that one was made, most often first: ``2H 4H``."""
    times: int
    concerning: tuple[str, ...]
    """The definitions that a student missed, or the students who missed it; most often first."""
    definition: str = ""
    close: int = 0
    """How many of the answers that count as right were close."""

    @property
    def score(self) -> str:
        words = f"{self.tally.right} of {self.tally.asked}"
        return f"{words} ({self.close} close)" if self.close else words

    @property
    def mistake(self) -> str:
        """The commonest wrong call in words."""
        if not self.times:
            return ""
        times = {1: "once", 2: "twice"}.get(self.times, f"{self.times} times")
        right = self.instead_of.split()
        instead = f" for {' or '.join(map(shown, right))}" if len(right) <= 2 else ""
        return f"{shown(self.commonest_wrong)}{instead}, {times}"


@dataclass(frozen=True)
class Missed:
    """One question that somebody got wrong."""

    question: Answer
    """One of the answers to it, for the hand, the auction and the right call."""
    row: Row


@dataclass(frozen=True)
class ClassReport:
    students: tuple[Row, ...]
    """By name."""
    definitions: tuple[Row, ...]
    """Weakest first."""
    missed: tuple[Missed, ...]
    """Those missed by the most students first."""

    @property
    def tally(self) -> Tally:
        return sum((row.tally for row in self.students), Tally())


def shown(answer: str) -> str:
    """A call with its suit symbol; any other answer as it is."""
    try:
        return Call.parse(answer).symbol
    except InputError:
        return answer


def question_words(answer: Answer | Asked) -> tuple[str, str]:
    """The hand and the auction that an answer was given to, with suit symbols."""
    return hand_words(answer.hand), " ".join(map(shown, answer.auction.split())) or "You deal"


def hand_words(hand: str) -> str:
    """``AK2.Q432.K2.QJ32`` on one line with suit symbols."""
    suits = zip("♠♥♦♣", hand.split("."), strict=False)
    return " ".join(symbol + (cards.replace("T", "10") or "–") for symbol, cards in suits)


def read_many(paths: Iterable[Path]) -> tuple[list[Results], list[str]]:
    """The files that can be read, and why each of the others cannot. A folder means its files.

    Raises `InputError` if none can be read.
    """
    found, faults = [], []
    for path in paths:
        inside = (each for each in path.glob("*") if each.suffix.lower() == ".results")
        for file in sorted(inside) if path.is_dir() else [path]:
            try:
                found.append(read_results(file))
            except InputError as error:
                faults.append(str(error))
    if not found:
        raise InputError(faults[0] if faults else "There are no results files there.")
    return found, faults


def class_report(files: Sequence[Results]) -> ClassReport:
    """Only first attempts count, so a file opened twice or sent again changes nothing."""
    by_student = {name: first_attempts(answers) for name, answers in _by_student(files).items()}
    by_definition: dict[str, list[tuple[str, Answer]]] = defaultdict(list)
    by_question: dict[Question, list[tuple[str, Answer]]] = defaultdict(list)
    for name, answers in by_student.items():
        for question, answer in answers.items():
            by_definition[answer.definition].append((name, answer))
            by_question[question].append((name, answer))
    questions = [Missed(named[0][1], _row("", named)) for named in by_question.values()]
    missed = [each for each in questions if each.row.tally.wrong]
    students = [
        _row(name, [(answer.definition_name or UNDEFINED, answer) for answer in answers.values()])
        for name, answers in by_student.items()
    ]
    definitions = [
        _row((key and named[0][1].definition_name) or UNDEFINED, named, key)
        for key, named in by_definition.items()
    ]
    return ClassReport(
        tuple(sorted(students, key=lambda row: row.name.casefold())),
        tuple(sorted(definitions, key=lambda row: (row.tally.share, -row.tally.asked, row.name))),
        tuple(sorted(missed, key=lambda each: -each.row.tally.wrong)),
    )


def _by_student(files: Sequence[Results]) -> dict[str, list[Answer]]:
    """Two files for one set that have the same name but no answer in common are two people."""
    students: dict[str, list[Answer]] = {}
    spellings: dict[str, str] = {}
    for results in files:
        ids = {answer.id for answer in results.answers}
        first = spellings.setdefault(results.student.casefold(), results.student)
        name, count = first, 1
        while ids and (
            earlier := {a.id for a in students.get(name, ()) if a.set_id == results.set_id}
        ):
            if earlier & ids:
                break
            count += 1
            name = f"{first} ({count})"
        students.setdefault(name, []).extend(results.answers)
    return students


def _row(name: str, answers: list[tuple[str, Answer]], definition: str = "") -> Row:
    missed = [(other, answer) for other, answer in answers if not answer.correct]
    calls = [answer for _, answer in missed if answer.kind is not Kind.READ]
    wrong, times = _commonest(answer.given for answer in calls)
    right = Counter(answer.expected for answer in calls if answer.given == wrong)
    return Row(
        name,
        Tally(len(answers) - len(missed), len(answers)),
        wrong,
        " ".join(call for call, _ in right.most_common()),
        times,
        tuple(other for other, _ in Counter(other for other, _ in missed).most_common()),
        definition,
        sum(answer.mark is Mark.CLOSE for _, answer in answers),
    )


def _commonest(texts: Iterable[str]) -> tuple[str, int]:
    return next(iter(Counter(texts).most_common(1)), ("", 0))


def write_csv(report: ClassReport, path: Path) -> None:
    """One table, with a row for each student and then one for each definition."""
    lines: list[Sequence[object]] = [_COLUMNS.split(",")]
    for kind, rows in (("student", report.students), ("definition", report.definitions)):
        for row in rows:
            counts = (row.tally.asked, row.tally.right, round(100 * row.tally.share))
            calls = (text_cell(row.commonest_wrong), text_cell(row.instead_of), row.times)
            missed = text_cell(" / ".join(row.concerning))
            lines.append((kind, text_cell(row.name), *counts, *calls, missed, row.close))
    write_rows(path, lines)


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    write_atomically(path, "\ufeff" + text.getvalue())  # without the mark, Excel guesses Latin-1


def text_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, or turn into a number or a date."""
    text = " ".join(text.split())
    text = _FORMULA_AFTER_A_SEMICOLON.sub("'", text)  # where that is what parts the cells
    return f"'{text}" if text.startswith(_FORMULA_STARTS) or _VALUE.fullmatch(text) else text


@dataclass(frozen=True)
class Disagreement:
    """One question on which two partners differ from each other, from the notes, or both."""

    first: Answer
    second: Answer

    @property
    def with_each_other(self) -> bool:
        both_read_it = self.first.kind is Kind.READ and self.first.correct and self.second.correct
        return self.first.given != self.second.given and not both_read_it

    @property
    def _is_close(self) -> bool:
        return Mark.CLOSE in (self.first.mark, self.second.mark)

    @property
    def verdict(self) -> str:
        wrong = [answer.student for answer in (self.first, self.second) if not answer.correct]
        if not self.with_each_other:
            return "You agree with each other, but not with the notes"
        if len(wrong) == 1:
            return f"{wrong[0]} differs from the notes"
        if wrong:
            return "You differ, and neither follows the notes"
        return "Both calls are reasonable" if self._is_close else "The notes allow both"


@dataclass(frozen=True)
class Quiz:
    students: tuple[str, str]
    in_common: int
    """How many questions both answered."""
    disagreements: tuple[Disagreement, ...]
    """Those between the partners come first."""


def compare_partners(first: Results, second: Results) -> Quiz:
    """Raises `InputError` if the two have answered no question in common."""
    theirs = first_attempts(second.answers)
    pairs = [
        Disagreement(answer, theirs[question])
        for question, answer in first_attempts(first.answers).items()
        if question in theirs
    ]
    if not pairs:
        raise InputError(
            f"{first.student} and {second.student} have answered no question in common: "
            "both need to work through the same drill file."
        )
    found = [p for p in pairs if p.with_each_other or not (p.first.correct and p.second.correct)]
    found.sort(key=lambda pair: not pair.with_each_other)
    return Quiz((first.student, second.student), len(pairs), tuple(found))
