"""Random hands of every shape are relayed, and what they disclose is checked."""

import random

import pytest

from tests.helpers import position, uncontested
from tests.systems.relays import SHAPES, answers, hand_of, relay_points, tags
from trainer.bidding import choose, disclose
from trainer.bridge import SUITS, Seat

POSITIVES = {"1H", "1S", "1N", "2C", "2D", "2N"}
RELAY_OVER = {"1D": "1D 1S", "1H": "1H 1S", "1S": "1S 2C"}


def drawn(shape, rng, auction, calls, most=15):
    """A hand of this shape that makes one of the calls, and the call; or None."""
    at = position("moscito", auction)
    for _ in range(60):
        hand = hand_of(shape, rng)
        if 5 <= relay_points(hand) <= most and (call := choose(at, hand).call.text) in calls:
            return hand, call
    return None


def is_left_together(shape):
    """The notes do not tell the side suits of a 7-3-2-1, or all those of a longer one-suiter."""
    *_, second, longest = sorted(shape)
    return sorted(shape) == [1, 2, 3, 7] or (longest >= 8 and second <= 3)


def through_strength(calls, hand):
    """The position after the hand's first answer about relay points."""
    return next(at for at in answers(calls, hand) if tags(at) & {"mo-counted", "mo-cued"})


def check(at, hand, shape):
    # A disclosure only ever narrows, so the last one holding the hand shows that they all did.
    disclosure = disclose(at, at.steps[-1].seat)
    assert hand in disclosure.hands, (at, hand)
    left = {lengths for lengths, _ in disclosure.shapes}
    if sorted(shape) == [1, 2, 3, 7]:
        assert len(left) == 2, (at, left)
    assert left == {shape} or is_left_together(shape), (at, left)


@pytest.mark.parametrize("longest", range(4, 14))
def test_every_positive_is_relayed_to_its_shape(longest, thorough):
    rng, relayed = random.Random(longest), 0
    shapes = [shape for shape in SHAPES if max(shape) == longest]
    shapes = shapes if thorough else random.Random(1).sample(shapes, min(len(shapes), 20))
    for shape in shapes:
        if found := drawn(shape, rng, "1C P", POSITIVES):
            hand, _ = found
            check(through_strength("1C", hand), hand, shape)
            relayed += 1
    # A thirteen-card suit holds six relay points, so even those are positives.
    assert relayed == len(shapes)


def test_the_limited_openings_are_relayed_to_their_shapes():
    rng, relayed = random.Random(0), 0
    for shape in SHAPES:
        common = max(shape) <= 6 and min(shape) > 0
        if common and (found := drawn(shape, rng, "", RELAY_OVER)):
            hand, opening = found
            at = through_strength(RELAY_OVER[opening], hand)
            if shape[:2] == (4, 4) and min(shape) == 2:  # a minimum does not say which doubleton
                assert hand in disclose(at, at.steps[-1].seat).hands
            else:
                check(at, hand, shape)
            relayed += 1
    assert relayed > 80


@pytest.mark.parametrize("shape", [(5, 3, 3, 2), (4, 1, 5, 3), (2, 6, 1, 4), (3, 4, 2, 4)])
def test_cue_bids_settle_the_count_and_never_lose_the_hand(shape):
    rng = random.Random(str(shape))
    for _ in range(3):
        hand, _ = drawn(shape, rng, "1C P", POSITIVES, most=9)
        *_, end = answers("1C", hand)
        disclosure = disclose(end, end.steps[-1].seat)
        assert hand in disclosure.hands, (end, hand)
        assert disclosure.ranges["rp"].bounds == (relay_points(hand),) * 2
        assert "mo-cued" in end.view.players[3].all_tags


def test_the_honours_are_placed_in_the_end():
    at = position("moscito", uncontested("1C 1H 1S 3D 3H 3S 4C 4H 4S") + " 5D")
    disclosure = disclose(at, Seat.SOUTH)
    top = {suit.letter: disclosure.honours(suit) for suit in SUITS}
    for barren in "SC":
        assert [top[barren][card] for card in "AKQ"] == [0, 0, 0]
    assert all(sum(top[suit][card] for card in "AKQ") >= 1 for suit in "HD")
