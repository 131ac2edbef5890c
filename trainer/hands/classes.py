"""The 512 classes of suit holding and the 560 shapes, on which every measure is defined.

A holding's class is which of A K Q J T 9 it has (the high six bits) and how many of the seven
small cards (the low three). Everything held for each suit is indexed by `Strain`: clubs first.
"""

from itertools import product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trainer.bridge import Hand

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

NAMED_CARDS = "AKQJT9"
CLASS_COUNT = 512
ALL_HANDS = comb(52, 13)

_CLASSES = np.arange(CLASS_COUNT)
HAS_CARD: dict[str, Ints] = {card: _CLASSES >> 8 - i & 1 for i, card in enumerate(NAMED_CARDS)}
CLASS_LENGTH: Ints = (_CLASSES & 7) + np.bitwise_count(_CLASSES >> 3)
CLASS_WEIGHT: Floats = np.array([comb(7, number & 7) for number in range(CLASS_COUNT)], float)
"""How many holdings fall in each class."""

_HOLDINGS = np.arange(1 << 13)
CLASS_OF_HOLDING: Ints = (_HOLDINGS >> 7 << 3) + np.bitwise_count(_HOLDINGS & 127)

_SHAPES = [(*rest, 13 - sum(rest)) for rest in product(range(14), repeat=3) if sum(rest) <= 13]
SHAPES: Ints = np.array(_SHAPES)
"""560 x 4: the suit lengths of each shape."""
SHAPE_COUNT = len(_SHAPES)
SHAPE_INDEX = {shape: index for index, shape in enumerate(_SHAPES)}

Profile = tuple[int, ...]
"""All that a condition can see of a hand: the class of each suit, then the index of the shape."""

_CLASS_LIST: list[int] = CLASS_OF_HOLDING.tolist()


def profile(hand: Hand) -> Profile:
    return (*(_CLASS_LIST[holding] for holding in hand.holdings), SHAPE_INDEX[hand.lengths])


def to_bits(flags: Bools) -> int:
    """An int with bit n set where the nth flag is."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def from_bits(bits: int, count: int) -> Bools:
    data = np.frombuffer(bits.to_bytes((count + 7) // 8, "little"), np.uint8)
    return np.unpackbits(data, count=count, bitorder="little").astype(bool)
