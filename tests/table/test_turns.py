"""A board, and each seat's view of it, without a window."""

import pytest

from tests.tables import CONTESTED, GAME, RELAY
from trainer import rulings
from trainer.bridge import Call, Seat
from trainer.drills.exercises import Exercise
from trainer.drills.sets import Problem
from trainer.table.boards import BoardInPlay
from trainer.table.seats import seat_view
from trainer.table.turns import Move, Need, Turns
from trainer.table.viewpoint import Viewpoint

NORTH, EAST, SOUTH, WEST = Seat


@pytest.fixture
def sit(small):
    return lambda board, **how: Turns(
        Viewpoint(BoardInPlay(Problem(board), small, small, "Board 1", **how))
    )


def bid(turns, call):
    attempt = turns.call(Call.parse(call))
    turns.hear_robots(turns.play.think_after(turns.table.position))
    return attempt


def face_up(turns):
    return {seat: set(seat_view(turns.view, seat).hands) for seat in Seat}


def test_each_seat_sees_its_own_cards_and_marks_until_the_end(sit):
    turns = sit(RELAY)
    bid(turns, "1D")
    assert face_up(turns) == {seat: {seat} for seat in Seat}
    marks = [seat_view(turns.view, seat).calls.marks for seat in Seat]
    assert marks == [{}, {}, {2: "right"}, {}]
    assert [seat for seat in Seat if seat_view(turns.view, seat).is_asked] == [SOUTH]
    assert seat_view(turns.view).model is None
    bid(turns, "P")
    assert face_up(turns) == {seat: set(Seat) for seat in Seat}
    assert str(seat_view(turns.view).model.auction) == "1C P 1D P 1H P P P"


def test_one_student_in_two_seats_sees_both_hands(sit):
    both = {NORTH, SOUTH}
    assert face_up(sit(GAME, partner="myself")) == {
        NORTH: both,
        EAST: {EAST},
        SOUTH: both,
        WEST: {WEST},
    }


def test_two_people_each_see_cards_only_while_they_hold_the_screen(sit):
    turns = sit(GAME, partner="person")
    assert (turns.wanted, turns.calls, seat_view(turns.view).hands) == (Move.SHOW_CARDS, [], {})
    turns.make(Move.SHOW_CARDS)
    assert (face_up(turns)[NORTH], face_up(turns)[SOUTH]) == ({NORTH}, set())
    bid(turns, "1N")
    turns.make(Move.SHOW_CARDS)
    seen = seat_view(turns.view)
    assert (set(seen.hands), seen.calls.marks) == ({SOUTH}, {})


def test_an_exam_gives_no_marks_alerts_or_help(sit):
    turns = sit(RELAY, exam=True)
    assert turns.moves == set()
    bid(turns, "P")
    seen = seat_view(turns.view)
    assert (set(seen.hands), seen.calls.marks, seen.calls.alerts) == ({SOUTH}, {}, set())
    assert (turns.moves, turns.unpriced) == ({Move.NEXT_BOARD}, None)


def test_what_is_wanted_follows_the_board_and_two_misses_bring_a_hint(sit):
    turns = sit(GAME)
    assert turns.wanted is None
    bid(turns, "2N")
    assert (turns.wanted, turns.view.hint) == (Move.TRY_AGAIN, "")
    bid(turns, "P")
    assert "The choice is among" in turns.view.hint
    assert list(map(str, turns.struck_out)) == ["2N", "P"]
    bid(turns, "3N")
    assert turns.wanted is Move.NEXT_BOARD


def test_no_robot_thinks_in_a_turn_or_a_view(sit, monkeypatch):
    turns = sit(GAME)
    with monkeypatch.context() as patch:
        patch.setattr(Exercise, "robot_call", lambda *_: pytest.fail("A robot was asked."))
        for move in (Move.PLAY_ON, Move.UNDO, Move.HINT, Move.SHOW_ME):
            if not turns.play.needs_thought:
                turns.call(Call.parse("2N"))
            turns.make(move)
            assert turns.view.feedback.heading
            assert seat_view(turns.view).model is None
    reached = turns.play.think_after(turns.table.position)
    monkeypatch.setattr(Exercise, "robot_call", lambda *_: pytest.fail("It was asked again."))
    turns.hear_robots(reached)
    assert str(seat_view(turns.view).model.auction) == "1N P 3N P P P"


def test_a_robots_reason_waits_for_the_end(sit):
    turns = sit(GAME)
    opening = turns.table.position.steps[0]
    turns.play.robot_reasons[opening.before, opening.call] = "Good tens."
    assert (seat_view(turns.view).calls.reasons, turns.view.robots_judgement) == ({}, [])
    bid(turns, "3N")
    assert seat_view(turns.view).calls.reasons == {0: "Good tens."}


def test_the_directors_calls_are_not_attempts_and_undo_forgets_an_unreplaced_bid(sit):
    turns, low = sit(CONTESTED), Call.parse("1H")
    assert low not in turns.calls
    turns.allows_insufficient = True
    assert (low in turns.calls, turns.need_of(low)) == (True, Need.RULING)
    ruling = rulings.rule(turns.table.position, low, None, rulings.Laws.parse("2017"))
    turns.hear_ruling(ruling)
    assert Move.HINT not in turns.moves
    turns.make(Move.UNDO)
    assert not turns.is_ruled
    turns.hear_ruling(ruling)
    assert bid(turns, "4H") is None
    assert turns.table.position.is_barred(NORTH)
