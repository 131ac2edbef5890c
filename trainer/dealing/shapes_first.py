"""The usual sampler: four shapes with exact weights, one seat from its diagram, the rest at random.

Each try is a uniform draw from the deals in which every seat has a shape that its set allows and
the leading seat has a hand of its set. A try in which any other hand fails is thrown away whole:
keeping one hand and dealing the others again would favour the hands that are hard to fit.
"""

from functools import lru_cache
from math import factorial

import numpy as np

from trainer.bridge import Seat
from trainer.dealing.batches import CHOOSE, Batch, Lottery, members, pick_cards, pick_columns
from trainer.dealing.one_seat import SeatHands
from trainer.dealing.orders import Case, Predeal
from trainer.hands.classes import SHAPE_COUNT, SHAPES, Floats, Ints
from trainer.support.lazy import cached_property

_FACTORIAL = np.array([factorial(n) for n in range(14)], float)
_BASE = 27  # two hands' lengths in a suit add up to at most 26
_CODES: Ints = (SHAPES[:, :3] @ np.array([_BASE**2, _BASE, 1])).astype(np.int16)
"""A number for each shape, which can be added to give the lengths of two hands together."""
_WHOLE_PACK = 13 * (_BASE**2 + _BASE + 1)
_SUMS: Ints = np.arange(_BASE**3).reshape(_BASE, _BASE, _BASE)[:14, :14, :14].ravel()
"""The sums that two hands can have. Reversed, they are what is left for the other two."""
_SHAPE_OF_CODE = np.full(2 * _BASE**3, SHAPE_COUNT)  # a code below zero wraps round
_SHAPE_OF_CODE[_CODES] = np.arange(SHAPE_COUNT)
_TRIES_WORTH_A_TABLE = 4_000


class _TwoShapes:
    """The pairs of shapes that two seats can have, grouped by their summed lengths."""

    def __init__(self, weights: bytes) -> None:
        self._weights = np.frombuffer(weights).reshape(2, SHAPE_COUNT)
        self._shapes = [np.flatnonzero(row) for row in self._weights]
        self.by_sum: Floats = np.bincount(*self._pairs(), _BASE**3).astype(float)

    def _pairs(self) -> tuple[Ints, Floats]:
        first, second = self._shapes
        codes = _CODES[first, None] + _CODES[second]
        return codes.ravel(), np.outer(self._weights[0, first], self._weights[1, second]).ravel()

    @cached_property
    def _lottery(self) -> Lottery:
        codes, weights = self._pairs()
        order = np.argsort(codes, kind="stable")
        firsts = np.repeat(self._shapes[0].astype(np.int16), len(self._shapes[1]))
        return Lottery(codes[order], weights[order], firsts[order])

    def draw(self, rng: np.random.Generator, sums: Ints) -> tuple[Ints, Ints]:
        """A pair of shapes for each of the sums."""
        if len(sums) >= _TRIES_WORTH_A_TABLE:
            first = self._lottery.draw(rng, sums).astype(np.intp)
        else:
            distinct, rows = np.unique(sums, return_inverse=True)
            shapes = self._shapes[0]
            others = _SHAPE_OF_CODE[distinct[:, None] - _CODES[shapes]]
            weights = np.append(self._weights[1], 0).take(others) * self._weights[0, shapes]
            first = shapes[pick_columns(rng, weights, rows)]
        return first, _SHAPE_OF_CODE.take(sums - _CODES.take(first))


_two_shapes = lru_cache(4)(_TwoShapes)


class ShapesFirst:
    """Tries for one case."""

    cost = 1
    """The time that a try takes, as the unit for other samplers."""
    overhead = 4_000.0
    """The time that a batch takes, however few its tries."""

    def __init__(self, case: Case, predeal: Predeal) -> None:
        self._case = case
        self._predeal = predeal
        hands = [SeatHands.of(case.seats[seat], seat, predeal) for seat in Seat]
        free = np.bitwise_count(predeal.free).astype(np.intp)
        given = np.bitwise_count(predeal.cards).astype(np.intp)
        # Seats x shapes x suits: the cards still to come. Shapes that it clips have no hands.
        needed = np.clip(SHAPES - given[:, None], 0, free)
        self._needed = np.ascontiguousarray(needed.transpose(0, 2, 1), np.uint8)
        counts = np.array([each.shape_counts for each in hands])
        unrestricted = (CHOOSE[free, needed].prod(axis=2) * (counts > 0)).sum(axis=1)
        share = counts.sum(axis=1) / np.maximum(unrestricted, 1)
        self._order = sorted(Seat, key=lambda seat: share[seat])
        """The seat whose honours are most restricted leads."""
        lead = self._order[0]
        self._leader = hands[lead]

        # The ways to share out a suit are a multinomial, so the number of deals with four given
        # shapes is the product of the four seats' weights for them.
        weights = (counts > 0) / _FACTORIAL[needed].prod(axis=2)
        weights[lead] = _FACTORIAL[free - needed[lead]].prod(axis=1) * counts[lead]
        self._halves = [_two_shapes(weights[self._order[at : at + 2]].tobytes()) for at in (0, 2)]
        self._by_sum = self._halves[0].by_sum[_SUMS] * self._halves[1].by_sum[_WHOLE_PACK - _SUMS]
        self.size = float(self._by_sum.sum())
        """How many deals the tries are drawn from."""

    @cached_property
    def _sums(self) -> Lottery:
        possible = np.flatnonzero(self._by_sum)
        return Lottery(np.zeros_like(possible), self._by_sum[possible], _SUMS[possible])

    def attempt(self, rng: np.random.Generator, tries: int) -> Batch:
        """The tries that turn out to be in the case, in no random order."""
        lead, second, third, last = self._order
        cards = self._predeal.cards[:, :, None]
        # Sorted rows make the searches that follow run through memory in order.
        sums = np.sort(self._sums.draw(rng, np.zeros(tries, np.intp)))
        lead_shapes, second_shapes = self._halves[0].draw(rng, sums)
        leading = self._leader.draw(rng, lead_shapes)
        pool = self._predeal.free[:, None] & ~leading
        picked = pick_cards(rng, pool, self._needed[second].take(second_shapes, axis=1))
        kept = np.flatnonzero(members(self._case.seats[second], picked | cards[second]))

        batch = np.empty((4, 4, len(kept)), np.uint16)
        batch[lead] = leading.take(kept, axis=1)
        batch[second] = picked.take(kept, axis=1) | cards[second]
        pool = (pool ^ picked).take(kept, axis=1)
        third_shapes, _ = self._halves[1].draw(rng, _WHOLE_PACK - sums.take(kept))
        picked = pick_cards(rng, pool, self._needed[third].take(third_shapes, axis=1))
        batch[third] = picked | cards[third]
        batch[last] = pool ^ picked | cards[last]
        for seat in (third, last):
            batch = batch.compress(members(self._case.seats[seat], batch[seat]), axis=2)
        return batch
