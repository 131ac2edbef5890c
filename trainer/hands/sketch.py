"""What a seat has promised: bounds that are quick to keep up and may be looser than the truth."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from trainer.hands.arithmetic import Amount, within
from trainer.hands.classes import (
    CLASS_COUNT,
    CLASS_LENGTH,
    SHAPE_COUNT,
    SHAPES,
    Bools,
    from_bits,
    to_bits,
)
from trainer.hands.conditions import (
    ALWAYS,
    AllOf,
    AnyOf,
    Condition,
    Named,
    Not,
    all_of,
    any_of,
    negation,
)
from trainer.hands.grid import Grid, joint_bounds
from trainer.hands.quantities import LENGTHS, Cases, Offset, Quantity, Sum, Within
from trainer.support.lazy import cached_property

Range = tuple[float, float]
_OPEN: Range = (-math.inf, math.inf)
_SUIT_OF_LENGTH: dict[Quantity, int] = {length: suit for suit, length in enumerate(LENGTHS)}
_SHAPES_OF_LENGTH = [[to_bits(SHAPES[:, suit] == n) for n in range(14)] for suit in range(4)]
_ANY_HOLDING = np.ones(CLASS_COUNT, bool)


class Sketch:
    """The cells of a `Grid` that are still possible, with the conditions that were stated."""

    def __init__(self, grid: Grid, bits: int | None = None, stated: Condition = ALWAYS) -> None:
        self.grid = grid
        self.bits = grid.everything if bits is None else bits
        self.stated = stated
        self._bounds: dict[Quantity, Range] = {}

    def after(self, meanings: Iterable[tuple[Condition, Iterable[Condition]]]) -> Sketch:
        """The sketch after a call with these meanings, each with the conditions that it denies.

        Denials that leave nothing are dropped, and a call that contradicts the past replaces it;
        but if only the shape is at odds, the strength that was shown still stands.
        """
        grid, meanings = self.grid, list(meanings)
        for past in self._pasts():
            stated, live, plain, narrow = [], [], 0, 0
            for meaning, denials in meanings:
                bits = grid.narrowed(past.bits, meaning)
                if grid.is_possible(bits):
                    stated.append(meaning)
                    plain |= bits
                    for denial in denials:
                        bits ^= grid.narrowed(bits, denial, surely=True)
                    if grid.is_possible(bits):
                        live.append(meaning)
                        narrow |= bits
            if stated:
                return Sketch(grid, narrow or plain, all_of((past.stated, any_of(live or stated))))
        return self

    def _pasts(self) -> Iterator[Sketch]:
        yield self
        ranges = all_of(
            within(axis.quantity, *self.bounds(axis.quantity)) for axis in self.grid.axes
        )
        yield Sketch(self.grid, self.grid.narrowed(self.grid.everything, ranges), ranges)
        yield Sketch(self.grid)

    def allows(self, condition: Condition) -> bool:
        """Whether the hand may meet the condition."""
        if not self.grid.is_possible(self.grid.narrowed(self.bits, condition)):
            return False
        if condition.shapes is not None:
            return bool(self._shapes & to_bits(condition.shapes))
        if condition.on_suit is not None:
            suit, flags = condition.on_suit
            return bool((self._holdings(suit) & flags).any())
        match condition:
            case Within():
                least, most = self.bounds(condition.quantity)
                return least <= condition.high and most >= condition.low
            case Named():
                return self.allows(condition.part)
            case AllOf():
                return all(map(self.allows, condition.parts))
            case AnyOf():
                return any(map(self.allows, condition.parts))
        assert isinstance(condition, Not)
        return self._may_fail(condition.part)

    def _may_fail(self, condition: Condition) -> bool:
        if _states(self.stated, condition):
            return False
        match condition:
            case Within():
                least, most = self.bounds(condition.quantity)
                return least < condition.low or most > condition.high
            case Named():
                return not self.implies(condition.part)
            case AllOf():
                return not all(map(self.implies, condition.parts))
            case AnyOf():
                return not any(map(self.implies, condition.parts))
        return True

    def implies(self, condition: Condition) -> bool:
        """Whether the hand is sure to meet the condition."""
        return not self.allows(negation(condition))

    def bounds(self, amount: Amount) -> Range:
        """The least and the most that the hand can have."""
        if not isinstance(amount, Quantity):
            return amount, amount
        try:
            return self._bounds[amount]
        except KeyError:
            found = self._bounds[amount] = self._worked_out(amount)
            return found

    def _worked_out(self, quantity: Quantity) -> Range:
        if (suit := _SUIT_OF_LENGTH.get(quantity)) is not None:
            return _length_bounds(self._shapes, suit)
        if axis := self.grid.axis_of(quantity):
            block = axis.block(self.bits)
            first, last = (block & -block).bit_length() - 1, block.bit_length() - 1
            least, most = (axis.least + axis.grain * (bit // SHAPE_COUNT) for bit in (first, last))
            return least, most
        if isinstance(quantity, Offset):
            least, most = self.bounds(quantity.base)
            return least + quantity.amount, most + quantity.amount
        if isinstance(quantity, Cases):
            tests = ((quantity.test, quantity.yes), (negation(quantity.test), quantity.no))
            ranges = [self.bounds(branch) for test, branch in tests if self.allows(test)]
            return _hull(ranges or [self.bounds(quantity.no)])
        assert isinstance(quantity, Sum)
        if quantity.by_shape is not None:
            values = quantity.by_shape[self.shapes]
        elif quantity.on_suit is not None:
            values = quantity.on_suit[1][self._holdings(quantity.on_suit[0])]
        else:
            return self._total_bounds(quantity)
        return float(values.min()), float(values.max())

    def _total_bounds(self, quantity: Sum) -> Range:
        axis = self.grid.axes[0]
        cells = from_bits(axis.block(self.bits), axis.size * SHAPE_COUNT).reshape(axis.size, -1)
        ranges = [joint_bounds(axis, quantity, cells), _stated_range(self.stated, quantity)]
        if quantity.bonus is None:
            rows = [row[self._holdings(suit)] for suit, row in enumerate(quantity.table)]
            ranges.append((float(sum(map(np.min, rows))), float(sum(map(np.max, rows)))))
        low, high = _overlap(ranges)
        return (low, high) if low <= high else ranges[0]

    @property
    def shapes(self) -> Bools:
        """The shapes that the hand may have."""
        return from_bits(self._shapes, SHAPE_COUNT)

    @cached_property
    def _shapes(self) -> int:
        shapes = [_folded(axis.block(self.bits), axis.size) for axis in self.grid.axes]
        common = shapes[0]
        for each in shapes[1:]:
            common = common & each or common
        return common

    def _holdings(self, suit: int) -> Bools:
        """The classes of holding that the hand may have in one suit."""
        least, most = _length_bounds(self._shapes, suit)
        by_length = (least <= CLASS_LENGTH) & (most >= CLASS_LENGTH)
        flags = by_length & _stated_holdings(self.stated, suit)
        return flags if flags.any() else by_length


def _folded(block: int, rows: int) -> int:
    """The shapes that occur in any row of an axis."""
    while rows > 1:
        rows = (rows + 1) // 2
        block = block >> rows * SHAPE_COUNT | block & (1 << rows * SHAPE_COUNT) - 1
    return block


@lru_cache(1 << 10)
def _length_bounds(shapes: int, suit: int) -> Range:
    lengths = [n for n, mask in enumerate(_SHAPES_OF_LENGTH[suit]) if shapes & mask]
    return lengths[0], lengths[-1]


def _hull(ranges: list[Range]) -> Range:
    return min(low for low, _ in ranges), max(high for _, high in ranges)


def _overlap(ranges: list[Range]) -> Range:
    return max(low for low, _ in ranges), min(high for _, high in ranges)


def _stated_range(stated: Condition, quantity: Sum) -> Range:
    match stated:
        case Within() if stated.quantity.key == quantity.key:
            return stated.low, stated.high
        case Named():
            return _stated_range(stated.part, quantity)
        case AllOf():
            return _overlap([_stated_range(part, quantity) for part in stated.parts])
        case AnyOf():
            return _hull([_stated_range(part, quantity) for part in stated.parts])
    return _OPEN


@lru_cache(1 << 10)
def _stated_holdings(stated: Condition, suit: int) -> Bools:
    if stated.on_suit is not None:
        return stated.on_suit[1] if stated.on_suit[0] == suit else _ANY_HOLDING
    if isinstance(stated, Named):
        return _stated_holdings(stated.part, suit)
    if isinstance(stated, AllOf | AnyOf):
        join = np.logical_and if isinstance(stated, AllOf) else np.logical_or
        flags: Bools = join.reduce([_stated_holdings(part, suit) for part in stated.parts])
        return flags
    return _ANY_HOLDING


def _states(stated: Condition, condition: Condition) -> bool:
    """Whether the very condition was stated, in every alternative."""
    if stated is condition:
        return True
    if isinstance(stated, AllOf | AnyOf):
        join = any if isinstance(stated, AllOf) else all
        return join(_states(part, condition) for part in stated.parts)
    return False
