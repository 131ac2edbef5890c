"""The marks. marks.jsonl is model-labelled, from the system's source and without its rules."""

import json
import random
from pathlib import Path

import pytest

from tests.helpers import position
from trainer.bidding import Position, bid_board, choose
from trainer.bridge import Board, Call, Deal, Hand
from trainer.coach.marker import cost_of, grade, needs_simulation
from trainer.coach.marks import Mark
from trainer.language import load_system, shipped_names

CASES = [
    json.loads(line) for line in Path(__file__).with_name("marks.jsonl").read_text().splitlines()
]

SMALL = """
    system "Small"
    start openings
    measure may = spades-held
    define spades-held = S 4+
    context openings
      1N "Notrump"  hcp 15-17, shortest 2+, longest 4-5, second-longest 3-4, third-longest 3+
         may stretch if hcp 15-17 and shortest 2+
         2C "Asking"  hcp 8+, may  artificial, forcing
         3N "Game"  hcp 10+  {game}
         P "No game"  {no_game}
      1x "Suit"  hcp 12+, x = longest
      3x "Pre-empt"  hcp 5-9, x 7+  {preempt}
      P "Pass"  after any
"""


def graded(auction, hand, call, system="two-over-one", vul="none", **options):
    return grade(position(system, auction, vul), Hand.parse(hand), Call.parse(call), **options)


@pytest.fixture
def small(written):
    return lambda game="", no_game="", preempt="": written(
        SMALL.format(game=game, no_game=no_game, preempt=preempt)
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["ref"])
def test_a_teacher_would_agree(case):
    found = graded(case["auction"], case["hand"], case["call"], vul=case["vul"])
    assert found.mark in case["expect"], found.reason


@pytest.mark.parametrize(
    ("auction", "hand", "call", "mark"),
    [
        ("1N P", "43.KJ943.432.432", "2H", Mark.WRONG),
        ("1N P 2C P", "AK32.K32.A32.Q32", "2D", Mark.WRONG),
        ("1S P 3S P 4N P", "K432.A32.Q32.Q32", "5D", Mark.WRONG),
        ("1S P 2C P", "AK432.K32.Q32.32", "P", Mark.WRONG),
        ("", "AQ2.KJ3.K832.432", "1N", Mark.WRONG),
        ("1N P", "KQ43.AJ32.K32.32", "3N", Mark.WRONG),
        ("1S P", "Q432.K32.Q32.J32", "3S", Mark.WRONG),
        ("1N P 4C P", "AQ2.KJ3.A832.Q43", "5N", Mark.WRONG),
        ("2C P", "Q32.K32.Q432.J32", "5N", Mark.WRONG),
        ("", "AQT.KJT.KJT92.43", "1N", Mark.CLOSE),
        ("1N P 2C P 2H P 3H P", "KQ5.K952.AJ7.QJ4", "P", Mark.CLOSE),
        ("1N P", "KQJ754.K3.75.J74", "2H", Mark.CLOSE),
        ("1H P", "2.KJ32.Q5432.432", "4H", Mark.CLOSE),
    ],
)
def test_an_agreement_is_not_a_judgement(auction, hand, call, mark):
    assert graded(auction, hand, call).mark is mark


def test_the_system_says_what_may_be_skipped_or_stretched(small):
    seven = ("", "KQJ5432.32.32.32", "P")
    assert graded(*seven, small()).mark is Mark.WRONG
    assert graded(*seven, small(preempt="may skip if C 3+")).mark is Mark.WRONG
    assert needs_simulation(
        position(small(preempt="may skip")), Hand.parse(seven[1]), Call.parse("P")
    )
    assert graded("", "AQ.KJ32.AQ432.32", "1N", small()).cost is not None
    assert graded("", "AQ2.KJ32.AQ432.2", "1N", small()).cost is None


def test_a_guide_yields_to_a_clear_gain_and_an_agreement_does_not(written):
    timid = """
        system "Timid"
        start openings
        context openings
          1N "Notrump"  hcp 15-17, shortest 2+, longest 4-5
             3N "Game"  hcp 16+  {basis}
             P "No game"  {basis}
          P "Pass"  after any
    """
    asked = ("1N P", "KQ2.AJ3.Q432.432", "3N")
    assert graded(*asked, written(timid.format(basis=""))).mark is Mark.WRONG
    found = graded(*asked, written(timid.format(basis="by judgement")))
    assert (found.mark, found.beats_the_book) == (Mark.CLOSE, True)
    assert found.reason.startswith("This beats the book.")
    assert "the other call misses a game" in found.reason


def test_a_truthful_call_that_clearly_loses_is_wrong():
    found = graded("1C 1S 2H 2S P P 3C P P", "J9653.A74.7542.A", "4S")
    assert found.mark is Mark.WRONG
    missed = graded("1H P 1S P 1N P", "AQ7532..AJ86.K86", "2D")
    assert missed.mark is Mark.WRONG
    assert "enough for game" in missed.why


def test_a_strict_lesson_has_no_close_calls_and_says_so():
    found = graded("", "AQT.KJT.KJT92.43", "1N", strict=True)
    assert (found.mark, found.cost) == (Mark.WRONG, None)
    assert "marked strictly" in found.why
    assert "strictly" not in graded("", "AQ2.KJ3.K832.432", "1N", strict=True).reason


def test_with_no_agreement_that_fits_a_wild_bid_is_still_wrong(small):
    system = small(no_game="hcp 0-5")
    assert choose(position(system, "1N P"), Hand.parse("Q32.K32.Q432.432")).fallback
    assert graded("1N P", "Q32.K32.Q432.432", "7N", system).mark is Mark.WRONG


def test_only_a_call_that_is_not_the_systems_has_a_cost():
    at, hand = position("two-over-one", "1N P"), Hand.parse("Q93.Q62.A875.A32")
    assert cost_of(at, hand, grade(at, hand, Call.parse("3N"))) is None
    passed = grade(at, hand, Call.parse("P"))
    assert passed.cost is None
    assert cost_of(at, hand, passed).imps > 3


@pytest.mark.parametrize("name", shipped_names())
def test_any_call_has_a_short_reason_that_keeps_the_answer_back(name):
    rng, system, long = random.Random(3), load_system(name), []
    for number in range(1, 7):
        board = Board.numbered(number, Deal.shuffled(rng))
        start = Position.start(system, system, board.dealer, board.vulnerability)
        for step in bid_board(start, board.deal)[0].steps:
            for call in rng.sample(step.before.auction.legal_calls[:10], 2):
                found = grade(step.before, board.deal[step.seat], call, strict=True)
                assert found.why.endswith(".")
                assert "formula" not in found.reason
                if found.mark is Mark.WRONG:
                    assert f"bids {found.choice.call.symbol}" not in found.why
                    long.append(len(found.why.split()) > 50)
    assert sum(long) < len(long) / 20
