import pytest

from trainer.course.markup import auction_for_south
from trainer.course.recounting import recounted


@pytest.mark.parametrize(
    ("calls", "words"),
    [
        ("opening", ""),
        ("P P", "Partner passes, East passes"),
        ("1N P 2C P", "You open 1NT, partner bids 2♣"),
        ("1H X 2H", "West opens 1♥, partner doubles, East bids 2♥"),
        ("P P 1S X", "You pass, partner opens 1♠, East doubles"),
        ("1C 1D 1H 1S 2C 2D", "After 1♣ (1♦) 1♥ (1♠) 2♣ (2♦)"),
    ],
)
def test_an_auction_is_told_with_who_made_each_call(calls, words):
    assert recounted(auction_for_south(calls)) == words
