"""One board after another: the score, the way back and the summary."""

import random
from dataclasses import replace
from unittest.mock import Mock

import pytest

from tests.tables import CONTESTED, GAME, INVITATION
from trainer.bridge import Call, Deal
from trainer.coach.costs import Scoring
from trainer.coach.marks import Mark
from trainer.drills.sets import Problem
from trainer.judgement.simulation import Cost
from trainer.support.progress import unwatched
from trainer.table.score import Score
from trainer.table.sessions import Session
from trainer.table.setup import Setup
from trainer.table.sittings import KEPT_BOARDS, SetSitting, Sitting


def of_set(system, *boards, **how):
    session = Session("Set", [Problem(each) for each in boards], system.name, **how)
    return SetSitting(session, Setup(), random.Random(1))


def bid_next(sitting, *calls):
    number = sitting.next_number
    sitting.put_on_table(number, play := sitting.board(number, unwatched))
    for call in calls:
        if (attempt := play.table.call(Call.parse(call))).is_first:
            sitting.record(play, attempt, play.answer_to(attempt, "Student"))
    return play


def test_the_score_is_the_same_however_the_hidden_cards_lie(small):
    north, east, south, west = GAME.deal.hands
    scores = []
    for board in (GAME, replace(GAME, deal=Deal((north, west, south, east)))):
        sitting = of_set(small, board)
        bid_next(sitting, "P")
        assert sitting.score.words(Scoring.IMPS) == ("0 of 1 right", "0.0 IMPs lost…")
        sitting.score.price()
        scores.append(sitting.score.lost(Scoring.IMPS))
    assert scores[0] == scores[1] > 2


@pytest.mark.parametrize(
    ("loss", "words"), [(1, ("3.0 IMPs lost", "0.25 tops lost")), (-1, ("0.0 IMPs lost",))]
)
def test_only_first_attempts_count_and_a_wrong_call_never_gains(small, loss, words):
    sitting = of_set(small, GAME, INVITATION)
    play = bid_next(sitting, "2N", "P", "3N")
    for attempt in play.table.departures:
        play.costs[attempt.position, attempt.call] = Cost(3 * loss, 0, loss / 4, 0, 100, None, 0)
    bid_next(sitting, "2C")
    for scoring, cost in zip(Scoring, words, strict=False):
        assert sitting.score.words(scoring) == ("1 of 2 right", cost)
    assert Score.of(play).words(Scoring.IMPS) == ("0 of 1 right", words[0])


@pytest.mark.parametrize(("error", "lost"), [(0.2, 1.4), (0.9, 0)])
def test_a_close_call_costs_nothing_unless_it_clearly_does_worse(small, error, lost):
    play, score = bid_next(of_set(small, GAME), "2N"), Score()
    [attempt] = play.table.departures
    close = Mock(position=attempt.position, call=attempt.call, is_wrong=False)
    close.marking.mark, close.marking.grade.beats_the_book = Mark.CLOSE, False
    play.costs[attempt.position, attempt.call] = Cost(1.4, error, 0, 0, 100, None, 0)
    score.count(play, close)
    assert score.lost(Scoring.IMPS) == lost


def test_free_practice_keeps_its_latest_boards(small):
    sitting = Sitting(small.name, "", Setup(), random.Random(1))
    plays = [bid_next(sitting) for _ in range(KEPT_BOARDS + 3)]
    assert list(sitting.open_boards.values()) == plays[2:]
    sitting.put_on_table(4, plays[3])
    assert (sitting.earlier_number, sitting.next_number) == (3, 5)
    sitting.put_on_table(3, plays[2])
    assert sitting.earlier_number is None


def test_an_exam_has_no_score_and_no_way_back_until_it_is_handed_in_once(small):
    handed_in = []
    sitting = of_set(small, GAME, CONTESTED, exam=True, finished=handed_in.extend)
    first = bid_next(sitting, "P")
    bid_next(sitting, "2H")
    assert (sitting.earlier_number, sitting.onward_words) == (None, "Finish")
    assert sitting.score.words(Scoring.IMPS) == ("", "")
    for _ in range(2):
        sitting.sum_up()
    assert [each.given for each in handed_in] == ["P", "2H"]
    assert (sitting.earlier_number, sitting.onward_words, first.table.exam) == (1, "Summary", False)
    again = sitting.missed_boards()
    assert ([each.board for each in again.problems], again.exam) == ([GAME], False)
