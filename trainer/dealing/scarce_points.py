"""`ShapesFirst` for a case in which there are barely enough points to go round.

When all four players have bid, they often can have done so only with freakish shapes, which need
fewer points. Here the leader's points are drawn along with the shapes, and a try is never made
unless enough are left for the least that the other three need with the shapes that they have.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from trainer.dealing.batches import Batch, Lottery
from trainer.dealing.one_seat import SeatHands
from trainer.dealing.orders import Case, Predeal
from trainer.dealing.shapes_first import CODES, SUMS, Seats
from trainer.hands.arithmetic import within
from trainer.hands.classes import SHAPE_COUNT, Floats, Ints
from trainer.hands.quantities import HCP

_PACK = 40
_SCARCE = 28
_PLACE_OF_SUM = np.full(2 * int(CODES.max()) + 1, -1)
_PLACE_OF_SUM[SUMS[len(_PLACE_OF_SUM) > SUMS]] = np.flatnonzero(len(_PLACE_OF_SUM) > SUMS)


class _Choices(NamedTuple):
    """What one seat may be given: a shape, with the points that are then set aside for it."""

    shapes: Ints
    points: Ints
    weights: Floats


class _Half:
    """Pairs of choices for two seats, grouped by their summed lengths and points."""

    def __init__(self, first: _Choices, second: _Choices, most_points: int) -> None:
        sums = _PLACE_OF_SUM.take(CODES[first.shapes, None] + CODES[second.shapes])
        points = first.points[:, None] + second.points
        self.firsts, self.seconds = np.nonzero((sums >= 0) & (points <= most_points))
        self._cells = (sums * (_PACK + 1) + points)[self.firsts, self.seconds]
        self._weights = first.weights[self.firsts] * second.weights[self.seconds]
        cells = np.bincount(self._cells, self._weights, len(SUMS) * (_PACK + 1))
        self.table: Floats = cells.reshape(len(SUMS), -1).astype(float)

    @cached_property
    def lottery(self) -> Lottery:
        """Its rows are the table's cells, and its prizes places in `firsts` and `seconds`."""
        order = np.argsort(self._cells)
        return Lottery(self._cells[order], self._weights[order], order)


class ScarcePoints:
    """Tries for one case."""

    cost = 2
    overhead = 12_000.0
    work = 100_000
    """About how long it takes to set up, in tries of `ShapesFirst`."""

    def __init__(self, case: Case, predeal: Predeal, leader: int) -> None:
        self._seats = seats = Seats(case, predeal, leader)
        lead, *others = seats.order
        rest = []
        for seat in others:
            shapes = np.flatnonzero(seats.weights[seat])
            points = seats.hands[seat].least_points[shapes].astype(np.intp)
            rest.append(_Choices(shapes, points, seats.weights[seat, shapes]))
        least = [int(seats.hands[seat].least_points.min()) for seat in seats.order]
        self._leaders = {
            points: SeatHands.of(case.seats[lead].where(within(HCP, points, points)), lead, predeal)
            for points in range(least[0], _PACK - sum(least[1:]) + 1)
        }
        weights = np.zeros((_PACK + 1, SHAPE_COUNT))
        for value, hands in self._leaders.items():
            weights[value] = hands.shape_counts * seats.weights[lead]
        points, shapes = np.nonzero(weights)
        self._choices = [_Choices(shapes, points, weights[points, shapes]), *rest]
        self._near = _Half(self._choices[0], rest[0], _PACK - sum(least[2:]))
        self._far = _Half(rest[1], rest[2], _PACK - sum(least[:2]))
        self._far_within = self._far.table.cumsum(axis=1)
        self._by_cell = self._near.table * self._far_within[::-1, ::-1]
        self.size = float(self._by_cell.sum())

    @staticmethod
    def may_help(case: Case, predeal: Predeal) -> bool:
        """Whether the seats' usual shapes call for most of the points."""
        total = 0.0
        for hands in Seats(case, predeal).hands:
            held = hands.shape_counts > 0
            total += np.average(hands.least_points[held], weights=hands.shape_counts[held])
        return total >= _SCARCE

    @cached_property
    def _cells(self) -> Lottery:
        return Lottery.of_table(self._by_cell.reshape(1, -1))

    def attempt(self, rng: np.random.Generator, tries: int) -> Batch:
        """The tries that turn out to be in the case, in no random order."""
        cells = np.sort(self._cells.draw(rng, np.zeros(tries, np.intp)))
        pairs = self._near.lottery.draw(rng, cells)
        lead, second, third, _ = self._choices
        shapes, points = (each[self._near.firsts[pairs]] for each in (lead.shapes, lead.points))
        leading = np.empty((4, tries), np.uint16)
        for value in np.unique(points).tolist():
            places = np.flatnonzero(points == value)
            leading[:, places] = self._leaders[value].draw(rng, shapes[places])

        def third_shapes(kept: Ints) -> Ints:
            sums, most = np.divmod(self._by_cell.size - 1 - cells[kept], _PACK + 1)
            marks = rng.random(len(kept)) * self._far_within[sums, most]
            needed = (self._far_within[sums] > marks[:, None]).argmax(axis=1)
            far_pairs = self._far.lottery.draw(rng, sums * (_PACK + 1) + needed)
            return third.shapes[self._far.firsts[far_pairs]]

        second_shapes = second.shapes[self._near.seconds[pairs]]
        return self._seats.finished(rng, leading, second_shapes, third_shapes)
