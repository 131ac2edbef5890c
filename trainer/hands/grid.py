"""A cheap picture of a set of hands: one bit for each shape and value of a few measures.

Each measure has an axis, a block of (value x shape) bits in one large int; high-card points come
first. A condition has two pictures: the cells where some hand *may* meet it, and those where every
hand *must*. They are equal for any condition on shape and one axis.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.hands.classes import CLASS_LENGTH, SHAPE_COUNT, SHAPES, Bools, Floats, Ints, to_bits
from trainer.hands.conditions import AllOf, AnyOf, Condition, Named, Not
from trainer.hands.quantities import HCP, Quantity, Sum, Within
from trainer.hands.sets import HandSet

_FAR = {1: 127, 2: 1 << 14, 8: 1 << 60}
"""Beyond any value, by the bytes in a whole number."""
_MAX_VALUES = 160


@dataclass(frozen=True, eq=False)
class Axis:
    quantity: Sum
    least: float
    grain: float
    size: int
    shift: int
    """Where its block starts."""

    @property
    def values(self) -> Floats:
        return self.least + self.grain * np.arange(self.size)

    def counts(self, quantity: Quantity) -> bool:
        """Whether the quantity is this axis. Every valuation is read as the system's own."""
        if quantity.is_valuation and self.quantity.is_valuation:
            return True
        return isinstance(quantity, Sum) and quantity.key == self.quantity.key

    def block(self, bits: int) -> int:
        return bits >> self.shift & (1 << self.size * SHAPE_COUNT) - 1


@dataclass(frozen=True)
class _ByValue:
    """A quantity as a cache key. Formulas that differ only in points for shape share an entry."""

    key: bytes
    grain: float
    quantity: Sum = field(compare=False)


def joint_bounds(axis: Axis, quantity: Sum, cells: Bools) -> tuple[float, float]:
    """The least and the greatest quantity in some cells; crossed if no hand is in any."""
    by_honours, by_shape = _split(quantity)
    least, most = _by_honours(axis, by_honours)
    far, grain = _far(least), by_honours.grain
    low = np.where(cells, least, far).min(axis=0)
    high = np.where(cells, most, -far).max(axis=0)
    if not (real := low < far).any():
        return math.inf, -math.inf
    lows, highs = (grain * each[real] + by_shape[real] for each in (low, high))
    return float(lows.min()), float(highs.max())


def _meeting(axis: Axis, condition: Within) -> tuple[Bools, Bools]:
    """The cells where some hand meets the condition, and those where every hand does."""
    if axis.counts(condition.quantity):
        inside = (axis.values >= condition.low) & (axis.values <= condition.high)
        cells = np.broadcast_to(inside[:, None], (axis.size, SHAPE_COUNT))
        return cells, cells
    by_honours, by_shape = _split(condition.quantity)
    least, most = _by_honours(axis, by_honours)
    far, grain = _far(least), by_honours.grain
    low = np.ceil((condition.low - by_shape) / grain).clip(-far, far).astype(least.dtype)
    high = np.floor((condition.high - by_shape) / grain).clip(-far, far).astype(least.dtype)
    return (most >= low) & (least <= high), (least >= low) & (most <= high)


@lru_cache(256)
def _split(quantity: Sum) -> tuple[_ByValue, NDArray[np.float32]]:
    """The part that honours decide, and the rest for each shape."""
    by_honours, by_shape = quantity.split
    return _ByValue(by_honours.key, by_honours.grain, by_honours), by_shape


@lru_cache(200)  # about 40 kB each
def _by_honours(axis: Axis, wanted: _ByValue) -> tuple[Ints, Ints]:
    """The least and the most in each cell, in grains. Where no hand is, they are `_far` out."""
    least, most = (sign * _least(axis, wanted.quantity, sign) / wanted.grain for sign in (1, -1))
    largest = 4 * np.abs(wanted.quantity.table).max() / wanted.grain
    kind = np.int8 if largest < _FAR[1] else np.int16 if largest < _FAR[2] else np.int64
    far = _FAR[np.dtype(kind).itemsize]
    return least.clip(-far, far).astype(kind), most.clip(-far, far).astype(kind)


def _far(grains: Ints) -> int:
    return _FAR[grains.itemsize]


def _least(axis: Axis, quantity: Sum, sign: int) -> Floats:
    table = axis.quantity.table
    steps = np.rint((table - table.min(axis=1, keepdims=True)) / axis.grain).astype(int)
    # Single precision is exact for quarters, and this loop is bound by memory.
    values = (sign * quantity.table).astype(np.float32)
    best = np.zeros((1, SHAPE_COUNT), np.float32)
    for suit in range(4):
        own = np.full((steps[suit].max() + 1, 14), np.inf, np.float32)
        np.minimum.at(own, (steps[suit], CLASS_LENGTH), values[suit])
        joined = np.full((len(best) + len(own) - 1, SHAPE_COUNT), np.inf, np.float32)
        for step, row in enumerate(np.ascontiguousarray(own[:, SHAPES[:, suit]])):
            window = joined[step : step + len(best)]
            np.minimum(window, best + row, out=window)
        best = joined
    origin = table.min(axis=1).sum()
    if axis.quantity.bonus is None:  # the usual case, where a value is one row for every shape
        rows = np.rint((axis.values - origin) / axis.grain).astype(int)
        inside = (rows >= 0) & (rows < len(best))
        found = np.where(inside[:, None], best[rows * inside], np.inf)
    else:
        shifted = axis.values[:, None] - origin - axis.quantity.bonus
        rows = np.rint(shifted / axis.grain).astype(int)
        inside = (rows >= 0) & (rows < len(best))
        found = np.where(inside, best[rows * inside, np.arange(SHAPE_COUNT)], np.inf)
    return found


class Grid:
    def __init__(self, measures: Iterable[Quantity]) -> None:
        self.axes: list[Axis] = []
        shift = 0
        for measure in (HCP, *measures):
            if not isinstance(measure, Sum) or self.axis_of(measure):
                continue
            grain, (least, most) = measure.grain, measure.extremes
            size = int((most - least) / grain) + 1
            if size <= _MAX_VALUES and np.ptp(measure.table) / grain <= _MAX_VALUES:
                self.axes.append(Axis(measure, float(least), grain, size, shift))
                shift += size * SHAPE_COUNT
        real = [np.isfinite(_least(axis, axis.quantity, 1)) for axis in self.axes]
        self._real: Bools = np.vstack(real)
        self.everything = to_bits(self._real.ravel())
        self.blocks = [axis.block(self.everything) << axis.shift for axis in self.axes]
        self._leaf = lru_cache(500)(self._pictures)  # about 10 kB each

    def axis_of(self, quantity: Quantity) -> Axis | None:
        return next((axis for axis in self.axes[::-1] if axis.counts(quantity)), None)

    def around(self, hands: HandSet) -> int:
        """Cells of the first axis that hold all of a set: those of its shapes and its points."""
        axis = self.axes[0]
        rows = np.isin(axis.values, list(hands.points.counts))
        return to_bits(np.outer(rows, hands.shape_counts > 0).ravel()) & self.blocks[0]

    def is_possible(self, bits: int) -> bool:
        return all(bits & block for block in self.blocks)

    def narrowed(self, bits: int, condition: Condition, *, surely: bool = False) -> int:
        """Those of the cells where the condition may hold, or where it `surely` does."""
        if type(condition) is AllOf:
            for part in condition.parts:
                if not (bits := self.narrowed(bits, part, surely=surely)):
                    break
            return bits
        if type(condition) is AnyOf:
            found = 0
            for part in condition.parts:
                found |= self.narrowed(bits, part, surely=surely)
            return found
        if type(condition) is Not:
            return bits ^ self.narrowed(bits, condition.part, surely=not surely)
        return bits & self._leaf(condition)[surely]

    def _pictures(self, condition: Condition) -> tuple[int, int]:
        if condition.shapes is not None:
            bits = self._with_shapes(condition.shapes)
            return bits, bits
        if condition.on_suit is not None:
            suit, flags = condition.on_suit
            some = np.bincount(CLASS_LENGTH, flags)[SHAPES[:, suit]] > 0
            every = np.bincount(CLASS_LENGTH, ~flags)[SHAPES[:, suit]] == 0
            return self._with_shapes(some), self._with_shapes(every)
        if isinstance(condition, Named):
            may = self.narrowed(self.everything, condition.part)
            return may, self.narrowed(self.everything, condition.part, surely=True)
        assert isinstance(condition, Within)
        pictures = zip(*(_meeting(axis, condition) for axis in self.axes), strict=True)
        may, must = (to_bits((np.vstack(each) & self._real).ravel()) for each in pictures)
        return may, may if must == may else must

    def _with_shapes(self, flags: Bools) -> int:
        row = np.packbits(flags, bitorder="little").tobytes()  # 560 bits are whole bytes
        return int.from_bytes(row * len(self._real), "little") & self.everything
