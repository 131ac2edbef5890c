"""Two seats counted and drawn together, exactly, by walking both diagrams at once.

This gives exact odds, and it deals at the same speed however tightly both hands are described,
as they are after a long relay. A try costs more than one of `ShapesFirst`.
"""

from functools import lru_cache
from math import comb

import numpy as np

from trainer.bridge import Seat
from trainer.dealing.batches import CHOOSE, Batch, Lottery, members, pick_cards, pick_columns
from trainer.dealing.orders import Case, Predeal
from trainer.hands.classes import CLASS_COUNT, Floats, Ints
from trainer.hands.diagram import Level
from trainer.support.lazy import cached_property

_SMALL = 127
_MOST_NODE_PAIRS = 20_000_000


@lru_cache(16)
def _class_pairs(first: int, second: int, free: int) -> tuple[Ints, Ints, Floats]:
    """The classes that two seats can hold in one suit, and in how many ways.

    `first` and `second` are their predealt cards.
    """
    honours, small = np.arange(64), np.arange(8)
    fits = [honours & ~(free >> 7) == own >> 7 for own in (first, second)]
    apart = (honours[:, None] & honours == 0) & fits[0][:, None] & fits[1]
    pool = (free & _SMALL).bit_count()
    ours, theirs = (small - (own & _SMALL).bit_count() for own in (first, second))
    ours = ours[:, None]
    ways = CHOOSE[pool, ours] * CHOOSE[pool - ours, theirs] * ((ours >= 0) & (theirs >= 0))
    table = np.kron(apart, ways).astype(float)
    rows, columns = np.nonzero(table)
    return rows, columns, table[rows, columns]


class _Suit:
    """One level of both diagrams."""

    def __init__(self, ours: Level, theirs: Level, cards: tuple[int, int, int]) -> None:
        self.ours, self.theirs = ours.table, theirs.table
        self._classes = _class_pairs(*cards)
        self._width = self.theirs.shape[1]
        self._cells = (
            ours.columns[self._classes[0]] * self._width + theirs.columns[self._classes[1]]
        )
        ways = np.bincount(self._cells, self._classes[2], self.ours.shape[1] * self._width)
        self.ways: Floats = ways.reshape(-1, self._width).astype(float)
        """Our columns x their columns: the pairs of holdings that share no card."""

    def by_our_column(self, below: Floats, our_nodes: Ints, their_node: int) -> Floats:
        """Our nodes x our columns: the ways to finish both hands.

        `below` is their nodes x our nodes of the next level.
        """
        live = np.flatnonzero(self.theirs[their_node])
        onward = self.ways[:, live] @ below[self.theirs[their_node, live]]
        places = self.ours[our_nodes] + np.arange(len(onward)) * onward.shape[1]
        return np.asarray(onward.take(places))

    @cached_property
    def _lottery(self) -> Lottery:
        order = np.argsort(self._cells, kind="stable")
        ours, theirs, ways = self._classes
        return Lottery(self._cells[order], ways[order], (ours * CLASS_COUNT + theirs)[order])

    def classes(self, rng: np.random.Generator, ours: Ints, theirs: Ints) -> tuple[Ints, Ints]:
        """A pair of classes from each pair of columns."""
        return np.divmod(self._lottery.draw(rng, ours * self._width + theirs), CLASS_COUNT)


class TwoSeats:
    """Tries for one case in which two of the seats are sure to fit."""

    cost = 6

    def __init__(self, case: Case, predeal: Predeal, seats: tuple[Seat, Seat]) -> None:
        self._case = case
        self._predeal = predeal
        self.overhead = 2 * self.work(case, seats)
        self._seats = (*seats, *(seat for seat in Seat if seat not in seats))
        ours, theirs = (case.seats[seat].levels for seat in seats)
        cards = zip(*(predeal.holdings[seat] for seat in seats), predeal.free.tolist(), strict=True)
        self._suits = [_Suit(*each) for each in zip(ours, theirs, cards, strict=True)]
        self._below: list[Floats] = [np.array([[0.0, 0.0], [0.0, 1.0]])]
        for suit in reversed(self._suits):
            nodes = np.arange(len(suit.ours))
            rows = [
                suit.by_our_column(self._below[0], nodes, node).sum(axis=1)
                for node in range(len(suit.theirs))
            ]
            self._below.insert(0, np.array(rows))
        self._needed = [13 - sum(map(int.bit_count, predeal.holdings[s])) for s in self._seats[2:]]
        self.size = float(self._below[0][1, 1]) * comb(sum(self._needed), self._needed[0])
        """How many deals the tries are drawn from."""

    @staticmethod
    def work(case: Case, seats: tuple[Seat, Seat]) -> float:
        """About how long it takes to set up, in tries of `ShapesFirst`; infinite if too large."""
        ours, theirs = ([level.table for level in case.seats[seat].levels] for seat in seats)
        if max(len(a) * len(b) for a, b in zip(ours, theirs, strict=True)) > _MOST_NODE_PAIRS:
            return float("inf")
        onward = [*map(len, ours[1:]), 2]
        return 5000 + sum(
            len(b) * (30 + a.size / 200) + np.count_nonzero(b) * a.shape[1] * nodes / 10_000
            for a, b, nodes in zip(ours, theirs, onward, strict=True)
        )

    def attempt(self, rng: np.random.Generator, tries: int) -> Batch:
        """The tries that turn out to be in the case."""
        batch = np.empty((4, 4, tries), np.uint16)
        cards = self._predeal.cards[:, :, None]
        pool = np.repeat(self._predeal.free[:, None], tries, axis=1)
        for seat, classes in zip(self._seats, self._classes(rng, tries), strict=False):
            counts = (classes & 7) - np.bitwise_count(cards[seat] & _SMALL)
            small_cards = pick_cards(rng, pool & np.uint16(_SMALL), counts)
            batch[seat] = (classes >> 3 << 7).astype(np.uint16) | small_cards | cards[seat]
            pool &= ~batch[seat]
        third, last = self._seats[2:]
        picked = pick_cards(rng, pool, _lengths(rng, pool, self._needed[0]))
        batch[third] = picked | cards[third]
        batch[last] = pool ^ picked | cards[last]
        for seat in (third, last):
            batch = batch.compress(members(self._case.seats[seat], batch[seat]), axis=2)
        return batch

    def _classes(self, rng: np.random.Generator, tries: int) -> Ints:
        """Both seats x suits x tries."""
        classes = np.empty((2, 4, tries), np.intp)
        our_nodes: Ints = np.ones(tries, np.intp)
        their_nodes: Ints = np.ones(tries, np.intp)
        for index, (suit, below) in enumerate(zip(self._suits, self._below[1:], strict=True)):
            ours, theirs = np.empty((2, tries), np.intp)
            order = np.argsort(their_nodes, kind="stable")
            for group in np.split(order, np.flatnonzero(np.diff(their_nodes[order])) + 1):
                node = int(their_nodes[group[0]])
                ours[group], theirs[group] = _columns(rng, suit, below, our_nodes[group], node)
            classes[:, index] = suit.classes(rng, ours, theirs)
            our_nodes, their_nodes = suit.ours[our_nodes, ours], suit.theirs[their_nodes, theirs]
        return classes


def _columns(
    rng: np.random.Generator, suit: _Suit, below: Floats, our_nodes: Ints, their_node: int
) -> tuple[Ints, Ints]:
    """Our column and then theirs, for tries that have reached the same node of their diagram."""
    nodes, rows = np.unique(our_nodes, return_inverse=True)
    ours = pick_columns(rng, suit.by_our_column(below, nodes, their_node), rows)
    edges, rows = np.unique(our_nodes * len(suit.ways) + ours, return_inverse=True)
    live = np.flatnonzero(suit.theirs[their_node])
    onward = below[suit.theirs[their_node, live]][:, suit.ours.take(edges)].T
    return ours, live[pick_columns(rng, onward * suit.ways[:, live][edges % len(suit.ways)], rows)]


def _lengths(rng: np.random.Generator, pool: Batch, count: int) -> Ints:
    """The suit lengths of so many cards taken at random from each pool."""
    lengths = np.bitwise_count(pool).astype(np.int64)
    wanted = np.full(pool.shape[1], count)
    for suit in range(3):
        lengths[suit] = rng.hypergeometric(lengths[suit], lengths[suit + 1 :].sum(axis=0), wanted)
        wanted -= lengths[suit]
    lengths[3] = wanted
    return lengths
