"""A lesson's board, once the student has left its auction."""

import pytest

from trainer.bridge import PASS, Board, Call, Deal, Seat, parse_calls
from trainer.course.course import course_for
from trainer.drills.sets import Problem
from trainer.language import SILENT, load_system
from trainer.table.boards import BoardInPlay
from trainer.table.turns import Move, Turns
from trainer.table.viewpoint import Viewpoint

DEAL = "N:KQ753.842.J73.K4 AJ8.JT95.K98.873 62.AK6.Q42.AJ962 T94.Q73.AT65.QT5"


def at_lesson(name, deal=DEAL, opponents=SILENT):
    course = course_for(load_system("acol"))
    lesson = course.lesson(name)
    problem = Problem(Board.numbered(3, Deal.parse(deal)), Seat.SOUTH, tuple(parse_calls("1N")))
    is_taught = course.is_taught_at(lesson)
    play = BoardInPlay(problem, course.played(lesson), opponents, "Board 1", is_taught=is_taught)
    return Turns(Viewpoint(play))


@pytest.mark.parametrize(
    ("lesson", "is_asked"), [("opening-1nt", False), ("responders-rebid", True)]
)
def test_a_rebid_is_asked_for_only_once_it_has_been_taught(lesson, is_asked):
    turns = at_lesson(lesson)
    assert not turns.call(Call.parse("1C")).is_wrong
    turns.table.advance()
    assert str(turns.table.position.auction).startswith("1C P 1S P")
    assert (len(turns.table.position.auction) == 4) is is_asked
    assert ("called for you: 2♣" in " ".join(turns.view.feedback.paragraphs)) is not is_asked


def test_a_beginner_is_not_asked_to_call_over_an_overcall():
    deal = "N:T943.Q73.T653.T5 875.JT952.K98.87 62.AK6.Q42.AJ962 AKQJ.84.AJ7.KQ43"
    turns = at_lesson("opening-1nt", deal, load_system("acol-level-1"))
    turns.call(Call.parse("1C"))
    turns.table.advance()
    assert turns.table.position.auction.calls[1] is not PASS
    assert turns.table.is_finished
    assert turns.play.made_for_student[0].index == 4


def test_an_answer_that_was_shown_is_not_called_a_correction():
    turns = at_lesson("responders-rebid")
    turns.call(Call.parse("1S"))
    turns.make(Move.SHOW_ME)
    turns.table.advance()
    turns.call(Call.parse("P"))
    turns.table.advance()
    assert turns.view.second_looks[0].startswith("✗ 1♠ as dealer, before you were shown")
