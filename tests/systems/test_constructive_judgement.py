"""Hands that are worth more or less than their points, and fits that must not be hidden."""

import pytest

from tests.helpers import bid, uncontested
from trainer.language import load_system


def call(ours, hand, system="two-over-one"):
    return bid(load_system(system), uncontested(ours), hand)


@pytest.mark.parametrize(
    ("ours", "hand", "right"),
    [
        ("", "AKQJT9876.2.32.4", "4S"),
        ("1S 2D", "AQJT9753..72.AT8", "2S"),  # too many tricks to call it a minimum
        ("1D 1N", ".KT.AQ9843.AKQ87", "3C"),
        ("1C 1H 3N", "765.K97643.J2.Q9", "4H"),
        ("1H 1S 3H", "T86543..AQJ3.K52", "3S"),
        ("1S 1N 3H 3N", "AQT753.AKJ6..QJ3", "4S"),
    ],
)
def test_a_freak_is_bid_as_a_freak(ours, hand, right):
    assert call(ours, hand) == right


@pytest.mark.parametrize(
    ("ours", "hand", "right"),
    [
        ("1D", "KQ72.4.A3.AKJ862", "2C"),
        ("1H 1N 3C", "T43.Q9.864.AJ974", "4C"),
        ("1S 1N 3C", "3.QT74.875.K9532", "4C"),
        ("1H 1S 3D", "86542.A.J9432.86", "4D"),
        ("1C 1S 2C", "AKQ952.654.K8.63", "4S"),
        ("1D 1H 1S 1N", "KQ32.AQ3.AQ842.5", "2H"),
        ("1D 1H 2N", "AJT7.T8732.3.AT2", "3C"),
    ],
)
def test_long_suits_and_fits_are_shown(ours, hand, right):
    assert call(ours, hand) == right


@pytest.mark.parametrize(
    ("ours", "hand", "right"),
    [
        ("1N 2C 2H", "AT2.AQ32.AT97.J8", "3S"),
        ("1S 3S", "KQT73.AK.AQ86.J5", "4D"),
        ("1C 1H 1N", "A873.AKQ9.A64.Q4", "6N"),
        ("1C 1H 2H", "QJ2.KQ65.QJ3.KQJ", "4H"),  # seventeen points, but no ace
    ],
)
def test_slam_goes_by_the_cards_that_take_tricks(ours, hand, right):
    assert call(ours, hand) == right


@pytest.mark.parametrize(
    ("ours", "hand"),
    [
        ("1D 2D 2N", "AK7.65.AQJT.KT64"),
        ("1N 2N 3C", "JT.A.87.AKQJT972"),
        ("1C 3C", "AK52.T82.AK3.A54"),
    ],
)
def test_a_strong_hand_does_not_fall_past_its_game_bid(ours, hand):
    assert call(ours, hand) != "P"


@pytest.mark.parametrize("system", ["two-over-one", "standard-american", "acol"])
@pytest.mark.parametrize("hand", ["AKQ752..KQ84.AJ3", "AKQJ52.74.AKQ4.3"])
def test_with_a_void_or_an_open_suit_a_control_comes_before_4nt(system, hand):
    assert call("1S 3S", hand, system) in ("4C", "4D", "4H")


@pytest.mark.parametrize("system", ["standard-american", "acol"])
@pytest.mark.parametrize("hand", ["AQ74.KJ8.Q92.Q63", "AQ74.KQ8.K92.Q63"])
def test_opener_does_not_answer_a_natural_2nt_with_a_part_score_in_a_major(system, hand):
    assert call("1N 2N", hand, system) not in ("3H", "3S")


@pytest.mark.parametrize(
    ("ours", "hand", "right"),
    [
        ("1S 2S", "AKJ52.3.AJ875.T2", "4S"),
        ("1S 3S", "AK986.AJ4.986.76", "4S"),
        ("P", "Q86.AQJ97652..95", "4H"),
    ],
)
def test_kaplan_sheinwold_bids_game_on_shape(ours, hand, right):
    assert call(ours, hand, "kaplan-sheinwold") == right
