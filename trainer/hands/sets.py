"""Exact sets of hands, with their counts, bounds and odds."""

from __future__ import annotations

import random
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import accumulate
from operator import attrgetter
from typing import TypeVar

import numpy as np
from cachetools import LRUCache, cached

from trainer.bridge import Hand
from trainer.hands import diagram
from trainer.hands.classes import (
    ALL_HANDS,
    CLASS_LENGTH,
    CLASS_WEIGHT,
    SHAPE_COUNT,
    SHAPES,
    Bools,
    Floats,
    Ints,
    profile,
)
from trainer.hands.conditions import AllOf, AnyOf, Condition, Named, Not, negation
from trainer.hands.quantities import HCP, Quantity, Within
from trainer.support.lazy import cached_property

LIKELY_SHARE = 0.9
_MAX_TOTALS = 3000
_SMALL_CONDITION = 16
_NUMBERS_AT_ONCE = 1 << 16
"""More no longer fit the processor's cache."""
_OVERHEAD = 2000
"""The bytes of a set's arrays and tuples, apart from their entries."""

Key = TypeVar("Key")


@dataclass(frozen=True)
class Spread:
    """How many hands of a set have each value of a quantity."""

    counts: dict[float, int]
    """In order of value, without the values that no hand has."""

    @property
    def bounds(self) -> tuple[float, float]:
        return min(self.counts), max(self.counts)

    @property
    def likely(self) -> tuple[float, float]:
        """The range that holds the middle 90% of the hands."""
        return self.middle(LIKELY_SHARE)

    def middle(self, share: float) -> tuple[float, float]:
        running = list(zip(self.counts, accumulate(self.counts.values()), strict=True))
        total = running[-1][1]
        tail = total * (1 - share) / 2
        return (
            next(value for value, count in running if count > tail),
            next(value for value, count in running if count >= total - tail),
        )

    @property
    def mean(self) -> float:
        return sum(value * n for value, n in self.counts.items()) / sum(self.counts.values())


class HandSet:
    """An immutable set of thirteen-card hands. It is false when empty.

    Any operation may raise `trainer.hands.diagram.TooComplexError`.
    """

    def __init__(self, levels: diagram.Diagram) -> None:
        self._diagram = levels

    @staticmethod
    def of(condition: Condition) -> HandSet:
        return _of(condition)

    @property
    def levels(self) -> diagram.Diagram:
        """A copy of its diagram, in types that are safe for arithmetic."""
        return diagram.widened(self._diagram)

    @property
    def room(self) -> int:
        """About how many bytes it takes."""
        return _OVERHEAD + sum(each.columns.nbytes + each.table.nbytes for each in self._diagram)

    def where(self, condition: Condition) -> HandSet:
        """The hands of this set that meet the condition.

        A large part is worked out inside this set, so intermediate diagrams stay small.
        """
        if not self:
            return self
        if condition.on_suit is not None:
            return HandSet(diagram.restricted(self._diagram, *condition.on_suit))
        if condition.shapes is not None:
            return self._with_shapes(condition.shapes)
        match condition:
            case Named():
                return self.where(condition.part)
            case Within():
                return self & _within(condition)
            case AllOf():
                return self._where_all(condition.parts)
            case AnyOf():
                found = NO_HAND
                for part in condition.parts:
                    found |= self.where(part)
                return found
            case Not(part=AnyOf(parts=parts)):
                return self._where_all(tuple(map(negation, parts)))
        assert isinstance(condition, Not)
        # A denied meaning is small on its own, and is wanted again at every hand that denies it.
        is_small = condition.part.size <= _SMALL_CONDITION
        return self - (HandSet.of(condition.part) if is_small else self.where(condition.part))

    def _where_all(self, parts: tuple[Condition, ...]) -> HandSet:
        by_shape = [part.shapes for part in parts if part.shapes is not None]
        hands = self._with_shapes(np.logical_and.reduce(by_shape)) if by_shape else self
        others = [part for part in parts if part.shapes is None]
        for part in sorted(others, key=lambda part: not isinstance(part, Within)):
            hands = hands.where(part)
        return hands

    def _with_shapes(self, flags: Bools) -> HandSet:
        return self if flags.all() else self & _of_shapes(flags.tobytes())

    def __and__(self, other: HandSet) -> HandSet:
        if not self or other is EVERY_HAND:
            return self
        if not other or self is EVERY_HAND:
            return other
        return HandSet(diagram.combined(self._diagram, "and", other._diagram))

    def __or__(self, other: HandSet) -> HandSet:
        if not self or not other:
            return self or other
        return HandSet(diagram.combined(self._diagram, "or", other._diagram))

    def __sub__(self, other: HandSet) -> HandSet:
        if not self or not other:
            return self
        return HandSet(diagram.combined(self._diagram, "minus", other._diagram))

    def __invert__(self) -> HandSet:
        return EVERY_HAND - self

    def __le__(self, other: HandSet) -> bool:
        return not self - other

    def __bool__(self) -> bool:
        return self._diagram is not diagram.EMPTY

    def __contains__(self, hand: Hand) -> bool:
        return bool(self.contains_classes(np.array([profile(hand)[:4]]))[0])

    def contains_classes(self, classes: Ints) -> Bools:
        """For an n x 4 array of classes of holding, which of the hands are in the set."""
        nodes: Ints = np.ones(len(classes), np.int32)
        for suit, (columns, table) in enumerate(self._diagram):
            nodes = table[nodes, columns[classes[:, suit]]]
        return nodes.astype(bool)

    @cached_property
    def completions(self) -> list[Floats]:
        """For each level, and after the last, the number of ways to finish from each node."""
        counts = [np.array([0.0, 1.0])]
        for columns, table in reversed(self._diagram):
            weights = np.bincount(columns, CLASS_WEIGHT, table.shape[1])
            counts.insert(0, (counts[0][table] * weights).sum(axis=1))
        return counts

    @property
    def count(self) -> int:
        return int(self.completions[0][1])

    @property
    def probability(self) -> float:
        """The chance that a hand dealt at random is in the set."""
        return self.count / ALL_HANDS

    @cached_property
    def shape_counts(self) -> Floats:
        """How many of the hands have each of the 560 shapes."""
        if not self:
            return np.zeros(SHAPE_COUNT)
        below = np.array([[0.0], [1.0]])  # nodes x the lengths of the suits still to come
        for suit, (columns, table) in reversed(list(enumerate(self._diagram))):
            ways = _ways(CLASS_LENGTH, 14, columns, table)
            here = np.zeros((len(table), 14, below.shape[1]))
            for length, weights in enumerate(ways):
                if weights.any():
                    here[:, length] = _summed(below, table, weights)
            # The length in spades follows from the other three.
            below = here.sum(axis=1) if suit == 3 else here.reshape(len(table), -1)
        by_shape: Floats = below[1, SHAPES @ np.array([196, 14, 1, 0])]
        return by_shape

    @cached_property
    def points(self) -> Spread:
        """The distribution of high-card points."""
        return Spread(self._totals(HCP.table, 1) if self else {})

    def spread(self, quantity: Quantity) -> Spread:
        """The distribution of a quantity. The set must not be empty."""
        if quantity is HCP:
            return self.points
        counts: dict[float, int] = defaultdict(int)
        if quantity.on_suit is not None:
            suit, values = quantity.on_suit
            held = self._class_counts[suit]
            for value in np.unique(values[held > 0]):
                counts[float(value)] = round(held[values == value].sum())
            return Spread(dict(counts))
        for condition, table in quantity.pieces():
            if hands := self.where(condition):
                grain = 0.25 if (table % 1).any() else 1
                for total, count in hands._totals(table, grain).items():
                    counts[total] += count
        return Spread(dict(sorted(counts.items())))

    def share_with(self, suit: int, holdings: Bools) -> float:
        """The share of the hands whose holding in a suit is of a flagged class."""
        return float(self._class_counts[suit] @ holdings) / self.count

    @cached_property
    def _class_counts(self) -> list[Floats]:
        """For each suit, how many of the hands have each class of holding."""
        found = []
        ways = np.array([0.0, 1.0])
        for (columns, table), below in zip(self._diagram, self.completions[1:], strict=True):
            found.append((ways[:, None] * below[table]).sum(axis=0)[columns] * CLASS_WEIGHT)
            flow = ways[:, None] * np.bincount(columns, CLASS_WEIGHT, table.shape[1])
            ways = np.bincount(table.ravel(), flow.ravel(), len(below))
        return found

    def _totals(self, values: Floats | Ints, grain: float) -> dict[float, int]:
        """The number of hands with each total of a 4 x 512 table."""
        least = values.min(axis=1, keepdims=True)
        steps = np.rint((values - least) / grain).astype(np.intp)
        if steps.max(axis=1).sum() > _MAX_TOTALS:
            raise diagram.TooComplexError
        below = np.array([[0.0], [1.0]])  # nodes x totals
        for (columns, table), step in zip(reversed(self._diagram), steps[::-1], strict=True):
            if len(table) * (below.shape[1] + step.max()) > 4 * diagram.MAX_CELLS:
                raise diagram.TooComplexError
            here = np.zeros((len(table), below.shape[1] + step.max()))
            ways = _ways(step, step.max() + 1, columns, table)
            for value in np.flatnonzero(ways.any(axis=1)):
                here[:, value : value + below.shape[1]] += _summed(below, table, ways[value])
            below = here
        base = float(least.sum())
        return {base + int(n) * grain: round(below[1, n]) for n in np.flatnonzero(below[1])}

    def draw(self, rng: random.Random) -> Hand:
        """One hand, with every hand of the set equally likely. The set must not be empty."""
        node, holdings = 1, []
        for (columns, table), below in zip(self._diagram, self.completions[1:], strict=True):
            reached = table[node, columns]
            (chosen,) = rng.choices(range(len(reached)), (below[reached] * CLASS_WEIGHT).tolist())
            small_cards = sum(1 << rank for rank in rng.sample(range(7), chosen & 7))
            holdings.append(chosen >> 3 << 7 | small_cards)
            node = int(reached[chosen])
        return Hand(tuple(holdings))


def _ways(values: Ints, limit: int, columns: Ints, table: Ints) -> Floats:
    """Values x columns: how many holdings of a level's column have each value."""
    width = table.shape[1]
    ways = np.bincount(values * width + columns, CLASS_WEIGHT, limit * width).astype(float)
    live: Floats = ways.reshape(limit, width) * table.any(axis=0)
    return live


def _summed(below: Floats, table: Ints, weights: Floats) -> Floats:
    """For each node of a level, the rows of the nodes that it reaches, weighted by column."""
    used, total = np.flatnonzero(weights), np.zeros(len(table) * below.shape[1])
    at_once = max(1, _NUMBERS_AT_ONCE // len(total))
    for start in range(0, len(used), at_once):
        some = used[start : start + at_once]
        total += weights[some] @ below.take(table.T[some], 0).reshape(len(some), -1)
    return total.reshape(len(table), -1)


def _kept(
    make: Callable[[Key], HandSet], megabytes: int, key: Callable[[Key], Hashable] = lambda it: it
) -> Callable[[Key], HandSet]:
    """Sets differ in size a thousandfold, so the cache is bounded in bytes."""
    cache: LRUCache[Hashable, HandSet] = LRUCache(megabytes << 20, attrgetter("room"))
    return cached(cache, key=key, lock=threading.Lock())(make)


def _made_of_shapes(flags: bytes) -> HandSet:
    return HandSet(diagram.of_shapes(np.frombuffer(flags, bool)))


def _made_within(condition: Within) -> HandSet:
    found = NO_HAND
    for test, table in condition.quantity.pieces():
        found |= HandSet(diagram.of_range(table, condition.low, condition.high)).where(test)
    return found


NO_HAND = HandSet(diagram.EMPTY)
EVERY_HAND = HandSet(diagram.of_shapes(np.ones(SHAPE_COUNT, bool)))
_of = _kept(EVERY_HAND.where, 4)
_of_shapes = _kept(_made_of_shapes, 1)
_within = _kept(_made_within, 4, attrgetter("quantity.key", "low", "high"))
