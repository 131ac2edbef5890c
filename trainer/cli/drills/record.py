"""A class's record as text and as JSON."""

from dataclasses import asdict

import click

from trainer.cli.drills.common import print_table
from trainer.drills.answers import Tally
from trainer.drills.classes.records import Mistake, Term, TopicRecord
from trainer.drills.reports import question_words

_SHOWN_MISTAKES = 10


def print_term(term: Term) -> None:
    students = [
        (each.name, _score(each.tally), each.trend.words, ", ".join(h.title for h in each.missing))
        for each in term.students
    ]
    topics = [
        (each.name, _score(each.tally), each.trend.words, f"{each.lost:.0f}", each.commonest)
        for each in term.topics
    ]
    mistakes = [
        (
            "" if each.imps is None else f"{each.lost:.1f}",
            *question_words(each.question),
            each.words,
            ", ".join(student.name for student in each.students),
        )
        for each in term.mistakes[:_SHOWN_MISTAKES]
    ]
    for headings, rows in (
        (("Student", "Right", "Trend", "Not handed in"), students),
        (("Topic", "Right", "Trend", "IMPs lost", "Commonest mistake"), topics),
        (("IMPs lost", "Hand", "Auction", "Mistake", "Made by"), mistakes),
    ):
        print_table(headings, rows)
        click.echo()
    for new, known in term.doubts:
        click.echo(f"{new.name} may be {known.name}: settle it with 'bidtrainer drills student'.")


def _score(tally: Tally) -> str:
    return f"{tally.right} of {tally.asked}" if tally.asked else ""


def term_as_json(term: Term) -> dict[str, object]:
    maybe = {new: known.name for new, known in term.doubts}
    return {
        "name": term.group.name,
        "students": [
            {
                "name": each.name,
                **asdict(each.tally),
                "trend": each.trend.way or None,
                "missing": [homework.title for homework in each.missing],
                "unfinished": [work.homework.title for work in each.work if work.is_unfinished],
                "maybe": maybe.get(each.member),
            }
            for each in term.students
        ],
        "homework": [
            {
                "title": each.title,
                "set_on": each.homework.set_on.isoformat(),
                "due": each.homework.due and each.homework.due.isoformat(),
                **asdict(each.tally),
                "handed_in": [student.name for student in each.handed_in],
                "missing": [student.name for student in each.missing],
            }
            for each in term.homework
        ],
        "topics": list(map(_topic_as_json, term.topics)),
        "mistakes": list(map(_mistake_as_json, term.mistakes)),
    }


def _topic_as_json(topic: TopicRecord) -> dict[str, object]:
    return {
        "name": topic.name,
        **asdict(topic.tally),
        "trend": topic.trend.way or None,
        "imps_lost": round(topic.lost, 1),
        "missed_by": topic.missed_by,
        "agreements": list(map(_topic_as_json, topic.agreements)),
    }


def _mistake_as_json(mistake: Mistake) -> dict[str, object]:
    question = mistake.question
    return {
        "dealer": question.dealer,
        "vul": question.vulnerability,
        "auction": question.auction,
        "hand": question.hand,
        "call": mistake.given,
        "system_call": question.expected,
        "definition": question.definition,
        "imps": None if mistake.imps is None else round(mistake.imps, 2),
        "students": [student.name for student in mistake.students],
    }
