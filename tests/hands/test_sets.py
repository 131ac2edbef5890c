"""Exact sets against published odds, and against testing hands one at a time."""

import math
import random

import numpy as np
import pytest

from trainer.bridge import Deal, Strain
from trainer.hands import arithmetic as calc
from trainer.hands.classes import SHAPE_INDEX, profile
from trainer.hands.conditions import all_of, any_of, negation, shape
from trainer.hands.quantities import HCP, LENGTHS, PLACES, SUIT_HCP, cards_held
from trainer.hands.sets import EVERY_HAND, HandSet

RNG = random.Random(1)
HANDS = [hand for _ in range(150) for hand in Deal.shuffled(RNG).hands]
BALANCED = any_of(shape(p, any_order=True) for p in [(4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2)])
QUANTITIES = [
    HCP,
    *LENGTHS,
    *SUIT_HCP,
    cards_held(Strain.SPADES, "AKQJT9"),
    PLACES[1],
    calc.add(HCP, PLACES[0]),
    calc.subtract(LENGTHS[3], LENGTHS[2]),
    calc.add(calc.multiply(SUIT_HCP[0], 0.5), SUIT_HCP[1]),
    calc.either(BALANCED, HCP, calc.add(HCP, 2)),
    calc.larger(SUIT_HCP[2], SUIT_HCP[3]),
]


def random_condition(rng, depth=3):
    if depth == 0 or rng.random() < 0.2:
        quantity = rng.choice(QUANTITIES)
        low, high = sorted(quantity.value(profile(hand)) for hand in rng.sample(HANDS, 2))
        return calc.within(quantity, low, rng.choice([high, math.inf]))
    joined = rng.choice([all_of, any_of])([random_condition(rng, depth - 1) for _ in range(2)])
    return negation(joined) if rng.random() < 0.3 else joined


@pytest.mark.parametrize("seed", range(40))
def test_a_set_holds_exactly_the_hands_that_meet_its_condition(seed):
    rng = random.Random(seed)
    condition = random_condition(rng)
    hands = HandSet.of(condition)
    classes = np.array([profile(hand)[:4] for hand in HANDS])
    assert hands.contains_classes(classes).tolist() == [condition.holds(profile(h)) for h in HANDS]
    assert hands.count + (~hands).count == 635_013_559_600
    if hands:
        drawn = profile(hands.draw(rng))
        quantity = rng.choice(QUANTITIES)
        counts = hands.spread(quantity).counts
        value = quantity.value(drawn)
        assert condition.holds(drawn)
        assert sum(counts.values()) == hands.count == hands.shape_counts.sum()
        assert counts[value] == hands.where(calc.within(quantity, value, value)).count


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ((4, 4, 3, 2), 136_852_887_600),
        ((5, 3, 3, 2), 98_534_079_072),
        ((4, 3, 3, 3), 66_905_856_160),
        ((4, 4, 4, 1), 19_007_345_500),
        ((13, 0, 0, 0), 4),
    ],
)
def test_patterns_have_their_published_counts(pattern, count):
    assert HandSet.of(shape(pattern, any_order=True)).count == count


def test_point_counts_have_their_published_counts():
    counts = EVERY_HAND.spread(HCP).counts
    assert (counts[0], counts[10], counts[37]) == (2_310_789_600, 59_723_754_816, 4)
    assert EVERY_HAND.spread(HCP).likely == (4, 17)


def test_bounds_are_exact_where_ranges_interact():
    hands = HandSet.of(calc.within(LENGTHS[Strain.SPADES], 11, 13))
    assert hands.spread(HCP).bounds == (3, 18)
    assert hands.spread(LENGTHS[Strain.CLUBS]).bounds == (0, 2)
    assert hands.shape_counts[SHAPE_INDEX[0, 0, 0, 13]] == 1


def test_subset():
    strong = HandSet.of(calc.within(HCP, 31, 40))
    with_an_ace = HandSet.of(any_of(calc.within(cards_held(s, "A"), 1, 1) for s in range(4)))
    assert strong <= with_an_ace
    assert not with_an_ace <= strong
