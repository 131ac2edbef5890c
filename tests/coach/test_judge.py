"""Robots with judgement, in a book that is too timid: its raise of 1S has no upper limit."""

import json
import random

import pytest
from click.testing import CliRunner

from tests.helpers import position
from trainer.bidding import Position
from trainer.bidding.players import BookPlayer, bid_out
from trainer.bridge import PASS, Board, Call, Deal, Hand, Seat
from trainer.cli import program
from trainer.coach.judge import JudgingPlayer
from trainer.drills.sets import Problem
from trainer.language import load_system
from trainer.table.boards import BoardInPlay
from trainer.table.viewpoint import Viewpoint

TIMID = """
system "Timid"
start openings
context openings
  1S "Five spades"  hcp 13-16, S 5+
     2S "Raise"  S 3+, hcp 6+  {raising}
        P "Enough"  after any
     P "Nothing to say"  after any  by judgement
  P "No bid"  after any
"""
GUIDE = "by judgement"
STRONG, WEAK = "KQ32.A32.KQ32.32", "Q32.Q32.K432.J32"
SOUTH_OPENS = Board(
    Deal.parse(f"N:{STRONG} 54.QJT9.JT9.KT98 AJT98.K54.A4.QJ4 76.876.8765.A765"), Seat.SOUTH
)


def decide(system, hand):
    return JudgingPlayer().decide(position(system, "1S P"), Hand.parse(hand))


def test_a_guide_is_left_for_a_clear_gain_and_the_reason_given(written):
    decision = decide(written(TIMID.format(raising=GUIDE)), STRONG)
    assert (decision.call.text, decision.book.call.text) == ("4S", "2S")
    assert decision.reason.startswith("The book has 2♠, but 4♠")


def test_a_guide_is_kept_where_nothing_is_clearly_better(written):
    decision = decide(written(TIMID.format(raising=GUIDE)), WEAK)
    assert (decision.call.text, decision.is_judgement, decision.reason) == ("2S", False, "")


@pytest.mark.parametrize("raising", ["", f"{GUIDE}, artificial", f"{GUIDE}, forcing"])
def test_an_agreement_is_kept_whatever_it_costs(written, raising):
    assert decide(written(TIMID.format(raising=raising)), STRONG).call.text == "2S"


def test_the_same_hand_always_gets_the_same_decision(written):
    first, second = (decide(written(TIMID.format(raising=GUIDE)), STRONG) for _ in range(2))
    assert (first.call, first.reason) == (second.call, second.reason)


def test_no_force_is_passed_and_no_convention_is_borrowed():
    system, rng, judged = load_system("two-over-one"), random.Random(4), 0
    for number in range(1, 60):
        board = Board.numbered(number, Deal.shuffled(rng))
        start = Position.start(system, system, board.dealer, board.vulnerability)
        end, decisions = bid_out(start, board.deal, JudgingPlayer())
        for step, decision in zip(end.steps, decisions, strict=True):
            assert (
                decision.book.call is BookPlayer().decide(step.before, board.deal[step.seat]).call
            )
            if decision.is_judgement:
                judged += 1
                assert not step.artificial
                assert not (step.call is PASS and step.before.forced)
        if judged >= 2:
            break
    assert judged >= 2


@pytest.mark.parametrize(("flags", "call"), [([], "2S"), (["--judgement"], "4S")])
def test_scripts_get_judgement_only_when_they_ask(tmp_path, flags, call):
    (file := tmp_path / "timid.bid").write_text(TIMID.format(raising=GUIDE), "utf-8")
    request = ["bid", "--system", str(file), "--auction", "1S P", "--hand", STRONG, "--json"]
    answer = json.loads(CliRunner().invoke(program, [*request, *flags]).stdout)
    assert answer["call"] == call
    assert answer.get("judgement", False) is bool(flags)
    assert ("The book has 2♠" in answer.get("reason", "")) is bool(flags)


def test_the_table_tells_the_reason_only_at_the_end_and_the_key_stays_with_the_book(written):
    system = written(TIMID.format(raising=GUIDE))
    play = BoardInPlay(Problem(SOUTH_OPENS), system, system, "Board 1", robot=JudgingPlayer())
    view = Viewpoint(play)
    play.table.call(Call.parse("1S"))
    play.table.advance()
    assert str(play.table.position.auction) == "1S P 4S P"
    assert view.robots_judgement == []
    play.table.call(PASS)
    play.table.advance()
    assert str(play.find_model().auction) == "1S P 2S P P P"
    (told,) = view.robots_judgement
    assert "The book has 2♠, but 4♠" in told
