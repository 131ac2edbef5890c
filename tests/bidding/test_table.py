import random

import pytest

from tests.tables import CONTESTED, GAME, INVITATION, SYSTEM
from trainer.bidding import bid_board
from trainer.bidding.table import Table
from trainer.bridge import Auction, Board, Call, Deal, Seat
from trainer.drills.exercises import Exercise
from trainer.drills.sets import Kind, Problem
from trainer.language import load_system
from trainer.support.errors import InputError


@pytest.fixture
def sit(written):
    system = written(SYSTEM)

    def table(board, *seats, exam=False, **question):
        examiners = {
            seat: Exercise(Problem(board, seat, **question), system)
            for seat in seats or [Seat.SOUTH]
        }
        return Table(board, examiners, exam=exam)

    return table


def call(table, text):
    attempt = table.call(Call.parse(text))
    table.advance()
    return attempt


def test_robots_call_until_it_is_the_students_turn(sit):
    table = sit(CONTESTED)
    assert str(table.position.auction) == "1H 1S"
    assert call(table, "2H").marking.mark == "right"
    assert str(table.position.auction) == "1H 1S 2H P P P"
    with pytest.raises(InputError, match="finished"):
        call(table, "P")


def test_an_equal_call_stands_and_is_not_swapped_for_the_systems(sit):
    table = sit(INVITATION)
    assert call(table, "2C").marking.mark == "also"
    assert str(table.position.auction).startswith("1N P 2C")
    assert str(table.model_position().auction).startswith("1N P 2N")


def test_a_mistake_waits_for_the_student_to_choose(sit):
    table = sit(GAME)
    mistake = call(table, "2N")
    assert (table.mistake, str(table.position.auction)) == (mistake, "1N P")
    table.try_again()
    assert (table.mistake, table.misses) == (None, [mistake.call])
    call(table, "P")
    table.play_on()
    with pytest.raises(InputError, match="not your turn"):
        call(table, "P")
    table.advance()
    assert str(table.position.auction) == "1N P P P"


def test_only_the_first_attempt_counts_whatever_is_undone(sit):
    table = sit(GAME)
    first = call(table, "2N")
    table.show_me()
    assert (table.made[-1].call.text, table.made[-1].was_shown) == ("3N", True)
    table.undo()
    assert str(table.position.auction) == "1N P"
    assert not call(table, "3N").is_first
    assert table.first_attempts == [first]


def test_help_is_noted_and_an_illegal_call_is_no_attempt(sit):
    table = sit(GAME)
    with pytest.raises(InputError, match="not higher"):
        call(table, "1C")
    assert [table.take_help(), table.take_help()] == [1, 2]
    attempt = call(table, "3N")
    assert attempt.is_first
    assert attempt.was_helped


def test_in_an_exam_every_call_stands(sit):
    table = sit(GAME, exam=True)
    with pytest.raises(InputError, match="exam"):
        table.take_help()
    call(table, "P")
    table.undo()
    assert (table.mistake, str(table.position.auction)) == (None, "1N P P P")


def test_a_student_may_hold_both_hands(sit):
    table = sit(GAME, Seat.SOUTH, Seat.NORTH)
    turns = []
    for text in ("1N", "3N", "P"):
        turns.append(table.position.turn.letter)
        assert not call(table, text).is_wrong
    assert (turns, table.is_finished) == (["N", "S", "N"], True)
    table.restart()
    assert not table.position.auction.calls


def test_a_one_call_question_ends_at_its_call(sit):
    table = sit(GAME, calls=Auction.parse("1N P").calls, kind=Kind.CALL, key=2)
    call(table, "3N")
    assert (table.is_finished, str(table.position.auction)) == (True, "1N P 3N")


def test_no_turn_is_skipped_however_wildly_the_student_bids(thorough):
    rng, system = random.Random(2), load_system("natural")
    for number in range(1, 41 if thorough else 13):
        board, seat = Board.numbered(number, Deal.shuffled(rng)), rng.choice(list(Seat))
        exercise = Exercise(Problem(board, seat), system)
        table = Table(board, {seat: exercise})
        while not table.is_finished:
            legal = table.position.auction.legal_calls
            table.call(rng.choice([*legal[:4], *legal[-2:]]))
            rng.choice([table.play_on, table.play_on, table.try_again, table.undo])()
            table.advance()
        own = [step.index for step in table.position.steps if step.seat is seat]
        assert [attempt.index for attempt in table.made] == own
        assert table.model_position().auction == bid_board(exercise.start, board.deal)[0].auction
