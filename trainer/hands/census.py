"""How common each strength and shape is among the hands of a sketch.

A cell counts in full if any hand in it is possible, so this is as exact as the sketch: for rules on
shape together with one of the measures that it tracks. It takes a fraction of a millisecond.
"""

from functools import lru_cache

import numpy as np

from trainer.hands.arithmetic import Amount
from trainer.hands.classes import (
    CLASS_LENGTH,
    CLASS_WEIGHT,
    SHAPE_COUNT,
    SHAPES,
    Bools,
    Floats,
    Ints,
    from_bits,
)
from trainer.hands.grid import Axis
from trainer.hands.quantities import Quantity, Sum
from trainer.hands.sketch import Sketch


class ShapeShares:
    def __init__(self, counts: Floats) -> None:
        self.shapes: Floats = counts / float(counts.sum())
        """The share of the hands that have each shape."""

    def share(self, shapes: Bools) -> float:
        return float(self.shapes[shapes].sum())

    def lengths(self, suit: int, tail: float = 0) -> tuple[int, int]:
        """The range of a suit's length, without this share of the hands at each end."""
        least, most = _range(np.arange(14.0), np.bincount(SHAPES[:, suit], self.shapes, 14), tail)
        return int(least), int(most)


class Census(ShapeShares):
    def __init__(self, sketch: Sketch) -> None:
        self._grid = sketch.grid
        self._counts = {
            axis: _hands_in_cells(axis) * _cells(axis, sketch.bits) for axis in sketch.grid.axes
        }
        by_axis = [counts.sum(axis=0) for counts in self._counts.values()]
        counts: Floats = np.min(by_axis, axis=0)
        super().__init__(counts if counts.any() else by_axis[0])

    @property
    def count(self) -> float:
        """At most how many hands there are."""
        return min(float(counts.sum()) for counts in self._counts.values())

    def count_by(self, quantity: Quantity) -> float:
        """At most how many there are, going by one tracked measure."""
        return float(self._counts[self._axis(quantity)].sum())

    def values(self, quantity: Quantity, tail: float = 0) -> tuple[float, float]:
        """The range of a tracked measure, without this share of the hands at each end."""
        axis = self._axis(quantity)
        return _range(axis.values, (self._counts[axis] * (self.shapes > 0)).sum(axis=1), tail)

    def values_with(self, quantity: Quantity, shape: int) -> tuple[float, float] | None:
        """Its range among the hands of one shape; None if there are none."""
        axis = self._axis(quantity)
        return _range(axis.values, self._counts[axis][:, shape], 0) if self.shapes[shape] else None

    def floors(self, quantity: Quantity) -> Floats:
        """For each shape that occurs, the least of a tracked measure."""
        axis = self._axis(quantity)
        floors: Floats = axis.values[(self._counts[axis] > 0).argmax(axis=0)]
        return floors

    def average(self, quantity: Quantity) -> float | None:
        """Its mean over the hands; None unless it is a tracked measure or goes by shape alone."""
        if axis := self._grid.axis_of(quantity):
            counts = self._counts[axis]
            hands = counts @ (self.shapes / np.maximum(counts.sum(axis=0), 1))
            return float(hands @ axis.values / hands.sum()) if hands.any() else None
        if isinstance(quantity, Sum) and quantity.by_shape is not None:
            return float(self.shapes @ quantity.by_shape)
        return None

    def _axis(self, quantity: Quantity) -> Axis:
        return self._grid.axis_of(quantity) or self._grid.axes[0]


@lru_cache(64)
def usual(sketch: Sketch, amount: Amount) -> float:
    """What a hand usually has: the average to the nearest half, or failing that the least."""
    average = _census(sketch).average(amount) if isinstance(amount, Quantity) else None
    return sketch.bounds(amount)[0] if average is None else round(2 * average) / 2


_census = lru_cache(8)(Census)


def _range(values: Floats, counts: Floats | Ints, tail: float) -> tuple[float, float]:
    spare = counts.sum() * tail
    first, last = ((np.cumsum(each) > spare).argmax() for each in (counts, counts[::-1]))
    return float(values[first]), float(values[-1 - last])


def _cells(axis: Axis, bits: int) -> Bools:
    return from_bits(axis.block(bits), axis.size * SHAPE_COUNT).reshape(axis.size, -1)


@lru_cache(16)
def _hands_in_cells(axis: Axis) -> Floats:
    """Values x shapes."""
    table, bonus = axis.quantity.table, axis.quantity.bonus
    steps = np.rint((table - table.min(axis=1, keepdims=True)) / axis.grain).astype(int)
    totals = np.ones((1, SHAPE_COUNT))
    for suit in range(4):
        own = np.zeros((steps[suit].max() + 1, 14))
        np.add.at(own, (steps[suit], CLASS_LENGTH), CLASS_WEIGHT)
        joined = np.zeros((len(totals) + len(own) - 1, SHAPE_COUNT))
        for step, row in enumerate(own[:, SHAPES[:, suit]]):
            joined[step : step + len(totals)] += totals * row
        totals = joined
    origin = table.min(axis=1).sum() + (np.zeros(SHAPE_COUNT) if bonus is None else bonus)
    rows = np.rint((axis.values[:, None] - origin) / axis.grain).astype(int)
    inside = (rows >= 0) & (rows < len(totals))
    return np.where(inside, totals[rows * inside, np.arange(SHAPE_COUNT)], 0)
