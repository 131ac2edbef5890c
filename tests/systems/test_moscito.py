"""Moscito's calls, worked out from its notes. The sample cases are run by test_shipped."""

import pytest

from tests.helpers import bid, position, shown, uncontested
from trainer.bridge import Call, Hand
from trainer.coach.marker import grade
from trainer.coach.marks import Mark

FIVE_THREE_THREE_TWO = "1C 1H 1S 3D"


def verdict(calls, hand, call):
    return grade(position("moscito", uncontested(calls)), Hand.parse(hand), Call.parse(call)).mark


@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("AK32.A32.K32.432", "1C"),  # ten relay points
        ("AK32.AQ32.2.J432", "1S"),  # nine, with only 14 HCP and 15 points
        ("AQ32.KQJ2.2.KJ32", "1C"),
        ("AQ32.KQ32.2.KJ32", "1S"),  # 4-4-4-1 needs 17 points
        ("KQ432.32.AJ32.32", "1D"),
        ("K.Q5432.KQJ2.J32", "1H"),  # the singleton king counts one
        ("Q.Q5432.KQJ2.J32", "2H"),  # and the singleton queen nothing
        ("2.32.AQ432.KJ432", "3C"),
        ("AKQJ432.2.32.432", "1D"),
        ("AKQJ5432.2.32.32", "3N"),
    ],
)
def test_first_seat_openings(hand, call):
    assert bid("moscito", "", hand) == call


def test_a_sound_weak_two_is_as_right_as_a_light_opening():
    at = position("moscito", "", "both")
    hand = Hand.parse("32.AKJT32.432.32")
    assert grade(at, hand, Call.parse("1H")).mark is Mark.RIGHT
    assert grade(at, hand, Call.parse("2H")).mark is Mark.ALSO


@pytest.mark.parametrize(
    ("calls", "hand", "call"),
    [
        # 2.2: a range of five is shown as 5-6, 7, 9 and 8.
        ("1S 2C 3D 3H", "AJ83.QJ543.Q52.9", "3S"),
        ("1S 2C 3D 3H", "AJ83.A7543.A52.9", "4C"),
        ("1S 2C 3D 3H 3S 4C", "AJ83.QJ543.Q52.9", "4D"),
        # 2.2.1: nine relay points bid on over a sign-off, by steps.
        (f"{FIVE_THREE_THREE_TWO} 3N", "AK432.K32.Q32.32", "P"),
        (f"{FIVE_THREE_THREE_TWO} 3N", "AK432.K32.K32.32", "4C"),
        (f"{FIVE_THREE_THREE_TWO} 3N", "AK432.A32.K32.32", "4D"),
        (f"{FIVE_THREE_THREE_TWO} 4D", "AK432.K32.Q32.32", "4H"),
        (f"{FIVE_THREE_THREE_TWO} 4D", "AK432.A32.K32.32", "4N"),
        ("1C 1H 1S 3H 3N", "AKJT32.432.432.2", "4C"),
        ("1C 1H 1S 3H 3N", "AK5432.K32.K32.2", "4D"),
        # 2.3.1: the guide's example, which stops in spades on the second round.
        ("1C 1H 1S 2C 2D 3D 3H 3N 4C", "AJ742.K83.Q952.6", "5D"),
        # With twelve relay points only queens and jacks are scanned.
        (f"{FIVE_THREE_THREE_TWO} 3H 5C 5D", "AKQ32.A32.A32.32", "5N"),
        # 2.3.1.1: nothing above 6C over a relay of 5D or lower.
        (f"{FIVE_THREE_THREE_TWO} 3H 4S 4N", "KQ432.KQ2.A32.Q2", "6C"),
        # 2.3.2: four of a major asks for good trumps.
        (f"{FIVE_THREE_THREE_TWO} 4S", "65432.AK2.K32.32", "P"),
        (f"{FIVE_THREE_THREE_TWO} 4S", "65432.AK2.AK2.32", "4N"),
        (f"{FIVE_THREE_THREE_TWO} 4S", "KQ432.A32.A32.32", "5C"),
        (f"{FIVE_THREE_THREE_TWO} 4S", "KQ432.A32.K32.32", "5D"),
        # 2.3.3
        ("1C 1D 3S", "432.A432.5432.32", "4C"),
        ("1C 1D 3S", "432.5432.A432.32", "4D"),
        ("1C 1D 3S", "432.5432.5432.A2", "4S"),
        # 2.4.2: the spare step.
        (f"{FIVE_THREE_THREE_TWO} 3S", "AK432.J32.432.32", "3N"),
        (f"{FIVE_THREE_THREE_TWO} 3S", "AKJ32.KJ2.J32.32", "4C"),
        ("1D 1S 2C 2D 3D 3S", "J5432.AK2.AQ32.2", "4N"),
    ],
)
def test_section_two(calls, hand, call):
    assert bid("moscito", uncontested(calls), hand) == call


@pytest.mark.parametrize(
    ("calls", "hand", "call"),
    [
        ("1C 1H", "2.AK2.K32.AQ5432", "2D"),
        ("1C 1H", "2.AK432.K2.AQ432", "3C"),
        ("1C 1H", "AQ432..AK32.K432", "4C"),
        ("1C 1N", "AK32.2.AQ32.KJ32", "3C"),
        ("1C 2C", "AK32.K32.A32.J32", "2S"),
        ("1C 1H 1N", "AK432.KQ32.32.32", "2C"),
        ("1C 1H 2C", "AJT432.2.K32.432", "3D"),
        ("1C 1S 2D 2N", "AK32.KQ32.AJ32.2", "3S"),
        ("1C 1H 2D", "AK432.2.Q432.432", "2N"),
        ("1C 1H 2N 3C", "2.32.AKJ32.AQ432", "3D"),
        ("1C 1D 1H 1N 2C", "KQ32.2.Q5432.432", "2H"),
        ("1C 1D 1H 1S 2C", "K5432.2.432.5432", "2S"),
        ("1C 1D 1S", "Q32.KJ32.Q432.32", "2D"),
        ("1C 2H 2S", "2.KQ5432.432.432", "3C"),
    ],
)
def test_after_the_strong_club(calls, hand, call):
    assert bid("moscito", uncontested(calls), hand) == call


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1C P 1S X", "AK2.K32.AQ32.K32", "P"),
        ("1C P 1S X", "AK32.32.AQ32.K32", "1N"),
        ("1C P 1S X P P", "32.AK432.Q432.32", "XX"),
        ("1C P 1S 2C P P", "32.AK432.32.Q432", "X"),
        ("1C P 1S 2C P P", "2.AK432.Q432.432", "2H"),
        ("1C P 2C X P P", "A32.K32.432.K432", "XX"),
        ("1C P 2C 2D P P", "A432.K32.432.K32", "2H"),
        ("1C P 2D 2H", "AK32.A32.KQ32.32", "2N"),
        ("1C P 1H 2D", "AK32.A32.32.AKJ2", "3D"),
        ("1C X", "32.KQ32.Q432.432", "XX"),
        ("1C 1D", "KQ32.32.Q432.432", "X"),
        ("1C 1S", "K32.Q32.Q432.432", "X"),
        ("1C 2H", "KQ5432.2.Q32.432", "3D"),
    ],
)
def test_interference(auction, hand, call):
    assert bid("moscito", auction, hand) == call


def test_a_zoom_shows_both_answers():
    ranges = shown("moscito", uncontested("1C 2C 2D 3C 3D") + " 4D")
    assert [ranges[key] for key in ("S", "H", "D", "C", "rp")] == [(n, n) for n in (4, 4, 3, 2, 10)]


@pytest.mark.parametrize(
    ("calls", "hand", "call"),
    [
        (FIVE_THREE_THREE_TWO, "Q2.KQJ2.KQJ2.AJ2", "3N"),
        (FIVE_THREE_THREE_TWO, "QJ2.KQJ2.KQJ2.A2", "4D"),
        (f"{FIVE_THREE_THREE_TWO} 4D 4H", "QJ2.KQJ2.KQJ2.A2", "4S"),
        (FIVE_THREE_THREE_TWO, "AQ2.AKQ2.K432.A2", "3H"),
        (f"{FIVE_THREE_THREE_TWO} 3H 3S", "Q2.AKQ2.K432.AK2", "3N"),
        (f"{FIVE_THREE_THREE_TWO} 3H 4H", "A2.AKQ2.AQJ2.KQJ", "7N"),
    ],
)
def test_the_relayer_asks_while_it_matters_and_then_places_the_contract(calls, hand, call):
    assert bid("moscito", uncontested(calls), hand) == call


def test_the_relayer_has_a_choice_but_the_describer_has_none():
    relayer = "QJ2.KQJ2.KQJ2.A2"
    assert verdict(FIVE_THREE_THREE_TWO, relayer, "3H") is Mark.CLOSE
    assert verdict(FIVE_THREE_THREE_TWO, relayer, "7S") is Mark.WRONG
    describer = "AK432.432.432.K2"
    assert verdict(f"{FIVE_THREE_THREE_TWO} 3H", describer, "4C") is Mark.RIGHT
    assert verdict(f"{FIVE_THREE_THREE_TWO} 3H", describer, "3N") is Mark.WRONG


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        # The common rules give no credit for a sixth card, in either hand.
        ("1H", "2.KQ2.K2.AKJ8732", "2C"),
        ("1H P P", "A82.K4.AQJT72.K2", "3D"),
        ("1H 1N P 2C 2H P P 3N P P", "J9876.82.4.K9843", "P"),
        # The strong club's takeout double is answered with nothing, and is its way to show 20.
        ("1C 2S P P X P", "8763.9652.T6.983", "2N"),  # lebensohl
        ("1C 1D P P", "AK63.AJ9.6.AKQ94", "X"),
        # A fit is shown, however they come in.
        ("1H 2S", "53.T876.AT863.A8", "3H"),
        ("1H 2D", "T762.KJT94.T87.A", "4H"),
        ("1S 2D", ".T9762.Q65.AQT93", "4H"),
        ("1S 2D", "JT9.J952.K.KQT87", "2H"),
        ("2D 2S", "8.K93.Q9876.JT65", "4D"),
        ("1C 1S 2D 2S 3H P", "83.AQJ87.A9.K654", "4H"),
    ],
)
def test_judgement_in_competition(auction, hand, call):
    assert bid("moscito", auction, hand) == call


@pytest.mark.parametrize(
    ("calls", "hand", "call"),
    [
        # Opposite 5=1=4=3, with little in hearts.
        ("1C 1H 1S 2C 2D 2N 3C 3D 4D 4H", "KQ.432.AK32.AQ32", "4S"),
        ("1C 1H 1S 2C 2D 2N 3C 3D 4D 4H", "KQ.432.AKJ32.K32", "5D"),
        ("1C 1H 1S 2C 2D 2N 3C 3D", "K2.AQJ2.KQ32.Q32", "3N"),
        ("1D 1H 1S", "73.A954.AJT42.T2", "P"),
        ("1H 2C 2H 2S", "632.KQ92.A732.Q9", "4H"),
    ],
)
def test_the_choice_of_contract_without_an_ideal_fit(calls, hand, call):
    assert bid("moscito", uncontested(calls), hand) == call
