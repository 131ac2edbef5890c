"""The grid's short cuts, against working out every condition in full."""

import random

import numpy as np
import pytest

from tests.hands.test_sets import HANDS, QUANTITIES, random_condition
from trainer.hands.cells import hands_in
from trainer.hands.classes import SHAPE_COUNT, SHAPE_INDEX
from trainer.hands.grid import Grid
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.hands.sifting import sifted

GRID = Grid(QUANTITIES[-5:])


def test_the_set_of_some_cells_has_the_hands_in_them_and_that_of_the_rest_has_the_others():
    cells = np.random.default_rng(1).random((38, SHAPE_COUNT)) < 0.5
    hands = hands_in(cells)
    inside = [cells[hand.hcp, SHAPE_INDEX[hand.lengths]] for hand in HANDS]
    assert [hand in hands for hand in HANDS] == inside
    assert hands.count + hands_in(~cells).count == EVERY_HAND.count
    assert not hands_in(cells & ~cells)


@pytest.mark.parametrize("seed", range(30))
def test_sifting_leaves_the_very_hands_that_meet_the_meaning_and_no_denial(seed):
    rng = random.Random(seed)
    hands = HandSet.of(random_condition(rng, 1)) if seed % 2 else EVERY_HAND
    meaning, *denials = (random_condition(rng, 2) for _ in range(1 + seed % 4))
    expected = hands.where(meaning)
    for denied in denials:
        expected -= HandSet.of(denied)
    found = sifted(hands, meaning, denials, GRID)
    assert found.count == expected.count
    assert found <= expected
