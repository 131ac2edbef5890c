"""In contested auctions the book makes a call that a good player could defend."""

from pathlib import Path

import pytest

from tests.helpers import position
from trainer.bidding import choose
from trainer.bridge import Hand

LINES = Path(__file__).with_name("competition_rows.txt").read_text("utf-8").splitlines()
ROWS = [[cell.strip() for cell in line.split("|")] for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("_kind", "auction", "hand", "defensible"), ROWS)
def test_the_call_is_defensible_and_has_a_definition(_kind, auction, hand, defensible):
    first, _, rest = auction.partition(" ")
    vul, calls = (first, rest) if first in ("ns", "ew", "both") else ("none", auction)
    choice = choose(position("two-over-one", calls, vul), Hand.parse(hand))
    assert choice.call.text in defensible.split()
    assert not choice.fallback
