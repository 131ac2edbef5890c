"""Many deals at once, as arrays, and the random choices that they are built from."""

from collections.abc import Iterable
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trainer.bridge import Deal, Hand
from trainer.hands.classes import CLASS_OF_HOLDING, SHAPE_COUNT, SHAPES, Bools, Floats, Ints
from trainer.hands.sets import EVERY_HAND, HandSet

Batch = NDArray[np.uint16]
"""Holdings, seats x suits x deals. One seat's part of it, suits x deals, is "hands"."""

HOLDINGS = np.arange(1 << 13, dtype=np.uint16)
CHOOSE: Ints = np.array([[comb(n, k) for k in range(14)] for n in range(14)])

# In order of size and then of value, so the first C(n, k) of size k use only the low n bits.
_SUBSETS = np.argsort(np.bitwise_count(HOLDINGS), kind="stable").astype(np.uint16)
_FIRST_OF_SIZE = np.cumsum(CHOOSE[13]) - CHOOSE[13]
_WAYS = CHOOSE.astype(float).ravel()

_SHAPE_OF_CODE = np.zeros(14**3, np.intp)
_SHAPE_OF_CODE[SHAPES[:, :3] @ np.array([196, 14, 1])] = np.arange(SHAPE_COUNT)


def _deposit_table() -> Batch:
    """At mask * 128 + bits: the low bits moved, in order, to the places set in the mask."""
    masks, bits = np.divmod(np.arange(1 << 14), 128)
    table = np.zeros(1 << 14, np.intp)
    for place in range(7):
        used = masks >> place & 1
        table |= (bits & used) << place
        bits >>= used
    return table.astype(np.uint16)


_DEPOSIT = _deposit_table()


def pick_cards(rng: np.random.Generator, pool: Batch, counts: Ints) -> Batch:
    """From each holding in the pool, so many of its cards, every choice equally likely."""
    ways = _WAYS.take(np.bitwise_count(pool) * np.uint8(14) + counts)
    ways *= rng.random(pool.shape)
    bits = _SUBSETS.take(_FIRST_OF_SIZE.take(counts) + ways.astype(np.intp))
    low = pool & 127
    high_bits = bits >> np.bitwise_count(low) & 127
    picked: Batch = _DEPOSIT.take(low << 7 | bits & 127)
    picked |= _DEPOSIT.take(pool & 0x1F80 | high_bits) << 7
    return picked


def shape_indices(hands: Batch) -> Ints:
    """The place of each hand's shape in `SHAPES`."""
    clubs, diamonds, hearts = np.bitwise_count(hands[:3]).astype(np.intp)
    return np.asarray(_SHAPE_OF_CODE.take(clubs * 196 + diamonds * 14 + hearts))


def members(allowed: HandSet, hands: Batch) -> Bools:
    """Which of the hands are in the set."""
    if allowed is EVERY_HAND:
        return np.ones(hands.shape[1], bool)
    nodes: Any = 1
    for (columns, table), holdings in zip(allowed.levels, hands, strict=True):
        nodes = table.take(nodes * table.shape[1] + columns.take(CLASS_OF_HOLDING.take(holdings)))
    return np.asarray(nodes, bool)


def to_deals(batch: Batch) -> list[Deal]:
    rows = batch.transpose(2, 0, 1).tolist()
    return [Deal(tuple(Hand(tuple(holdings)) for holdings in row)) for row in rows]


def to_batch(deals: Iterable[Deal]) -> Batch:
    rows = [[hand.holdings for hand in deal.hands] for deal in deals]
    return np.array(rows, np.uint16).reshape(-1, 4, 4).transpose(1, 2, 0)


class Lottery:
    """Many weighted choices in one table: each ticket belongs to a row, and each row is drawn
    from by itself. Chances are kept to one part in 2**40."""

    _BITS = 40

    def __init__(self, rows: Ints, weights: Floats, prizes: Ints) -> None:
        """One entry for each ticket, in order of row. Every weight is above zero."""
        starts = np.flatnonzero(np.diff(rows, prepend=-1))
        sizes = np.diff(starts, append=len(rows))
        shares = weights / np.repeat(np.add.reduceat(weights, starts), sizes)
        widths = (shares * (1 << self._BITS)).astype(np.int64)
        before = np.cumsum(widths) - widths
        before -= np.repeat(before[starts], sizes)
        # The last ticket of a row takes up what rounding left over.
        self._bounds = (rows.astype(np.int64) << self._BITS) + before
        self._prizes = prizes

    @classmethod
    def of_table(cls, weights: Floats) -> "Lottery":
        """From rows x choices; the prize is the number of the column."""
        rows, columns = np.nonzero(weights)
        return cls(rows, weights[rows, columns], columns)

    def draw(self, rng: np.random.Generator, rows: Ints) -> Ints:
        """A prize from each of these rows, none of which may be without tickets."""
        keys = rng.integers(1 << self._BITS, size=len(rows))
        keys += rows.astype(np.int64) << self._BITS
        return np.asarray(self._prizes.take(self._bounds.searchsorted(keys, "right") - 1))


def pick_columns(rng: np.random.Generator, weights: Floats, rows: Ints) -> Ints:
    """A column for each of the rows named, by weight. For tables that are used only once."""
    running = weights.cumsum(axis=1)
    running /= running[:, -1:]
    scale = 1 << 40
    bounds = (running * scale).astype(np.int64) + np.arange(len(weights))[:, None] * scale
    keys = rows * scale + rng.integers(scale, size=len(rows))
    return np.asarray(bounds.ravel().searchsorted(keys, "right") - rows * weights.shape[1])
