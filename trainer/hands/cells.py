"""The exact set of the hands that lie in some cells of high-card points by shape."""

from functools import cache
from typing import NamedTuple

import numpy as np

from trainer.hands import diagram
from trainer.hands.classes import CLASS_LENGTH, SHAPES, Bools, Ints
from trainer.hands.quantities import HCP
from trainer.hands.sets import HandSet

_IN_A_SUIT, _IN_THREE = 11, 31
"""How many totals of points one suit can have, and three."""


class _Frame(NamedTuple):
    """A diagram whose nodes tell apart every way of having so many cards and points so far."""

    levels: list[diagram.Level]
    """The first three."""
    shapes: Ints
    points: Ints
    """Of each live node of the last level: the only shape that it leads to, and its points."""
    column_lengths: Ints
    column_points: Ints


@cache
def _frame() -> _Frame:
    kinds, columns = np.unique(
        CLASS_LENGTH * _IN_A_SUIT + HCP.table[0].astype(int), return_inverse=True
    )
    column_lengths, column_points = np.divmod(kinds, _IN_A_SUIT)
    levels = []
    lengths, cards, points = np.zeros((3, 1, 1), np.intp)
    for _ in range(3):
        cards = cards + column_lengths
        states = ((lengths * 14 + column_lengths) * _IN_THREE + points + column_points) * 14 + cards
        keys = np.pad(np.where(cards <= 13, states + 1, 0), ((1, 0), (0, 0)))
        distinct, nodes = np.unique(keys, return_inverse=True)
        levels.append(diagram.Level(columns, nodes.reshape(keys.shape).astype(np.int16)))
        rest, cards = np.divmod(distinct[1:, None] - 1, 14)
        lengths, points = np.divmod(rest, _IN_THREE)
    shapes = np.searchsorted(SHAPES[:, :3] @ [196, 14, 1], lengths.ravel())
    return _Frame(levels, shapes, points.ravel(), column_lengths, column_points)


def hands_in(cells: Bools) -> HandSet:
    """`cells` has a row for each number of points from 0, and a column for each shape."""
    frame = _frame()
    totals = (1 << np.arange(len(cells), dtype=np.int64)) @ cells  # for each shape, a bit for each
    # All that matters about a node of the last level is which spade holdings complete the hand.
    wanted = totals[frame.shapes] >> frame.points & (1 << _IN_A_SUIT) - 1
    needs = np.where(wanted, wanted << 4 | SHAPES[frame.shapes, 3], 0)
    distinct, nodes = np.unique(np.append(0, needs), return_inverse=True)
    lengths, points = distinct[:, None] & 15, distinct[:, None] >> 4
    accepted = (lengths == frame.column_lengths) * (points >> frame.column_points & 1)
    clubs, diamonds, (columns, table) = frame.levels
    hearts = diagram.Level(columns, nodes.astype(np.int16).take(table))
    return HandSet(diagram.reduced([clubs, diamonds, hearts, diagram.Level(columns, accepted)]))
