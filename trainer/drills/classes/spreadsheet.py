"""A class's record as a spreadsheet."""

from collections.abc import Iterator
from pathlib import Path

from trainer.drills.answers import Tally
from trainer.drills.classes.records import Term
from trainer.drills.reports import text_cell, write_rows

_Row = list[str | float]


def write_term(term: Term, path: Path) -> None:
    """The students, with a column for each piece of homework; and under them the topics."""
    write_rows(path, [*_students(term), [], *_topics(term)])


def _students(term: Term) -> Iterator[_Row]:
    shared = [each.homework for each in term.homework if each.homework.student is None]
    yield [
        *("Student", "Asked", "Right", "Percent right", "Trend", "Handed in", "Not handed in"),
        *(text_cell(each.title) for each in shared),
    ]
    for student in term.students:
        tallies = {each.homework.number: each.tally for each in student.work}
        yield [
            text_cell(student.name),
            *_figures(student.tally),
            student.trend.way,
            len(student.work) - len(student.missing),
            text_cell(" / ".join(each.title for each in student.missing)),
            *(_figures(tallies[each.number])[-1] for each in shared),
        ]


def _topics(term: Term) -> Iterator[_Row]:
    yield [
        *("Topic", "Asked", "Right", "Percent right", "Trend"),
        *("IMPs lost", "Agreement", "Commonest mistake", "Missed by"),
    ]
    for topic in term.topics:
        for each in topic.agreements or (topic,):
            yield [
                text_cell(topic.name),
                *_figures(each.tally),
                each.trend.way,
                round(each.lost, 1),
                *map(text_cell, (each.name, each.commonest, " / ".join(each.missed_by))),
            ]


def _figures(tally: Tally) -> _Row:
    return [tally.asked, tally.right, round(100 * tally.share) if tally.asked else ""]
