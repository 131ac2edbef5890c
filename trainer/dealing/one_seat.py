"""One seat's hands, counted and drawn shape by shape from their diagram."""

import threading
from functools import lru_cache
from operator import attrgetter

import numpy as np
from cachetools import LRUCache, cached

from trainer.bridge import Seat
from trainer.bridge.cards import WHOLE_SUIT
from trainer.dealing.batches import HOLDINGS, Batch, Lottery
from trainer.dealing.orders import Predeal
from trainer.hands.classes import CLASS_LENGTH, CLASS_OF_HOLDING, SHAPES, Floats, Ints
from trainer.hands.diagram import Level
from trainer.hands.sets import HandSet
from trainer.support.lazy import cached_property

_CLUBS, _DIAMONDS, _HEARTS = SHAPES.T[:3]
_OVERHEAD = 200_000


@lru_cache(64)
def _possible_holdings(own: int, free: int) -> Batch:
    return HOLDINGS.compress(HOLDINGS & (free ^ WHOLE_SUIT) == own)


class _Suit:
    """A level of a diagram, with its columns arranged by length.

    Every path through a diagram has thirteen cards, so a column that leads anywhere has one length.
    """

    def __init__(self, level: Level, own: int, free: int) -> None:
        self._holdings = _possible_holdings(own, free)
        self._column_of = level.columns.astype(np.int16)[CLASS_OF_HOLDING[self._holdings]]
        self._sizes = np.bincount(self._column_of, minlength=level.table.shape[1])
        lengths = np.zeros(len(self._sizes), np.intp)
        lengths[level.columns] = CLASS_LENGTH
        live = np.flatnonzero(level.table.any(axis=0) & (self._sizes > 0))
        live = live[np.argsort(lengths[live], kind="stable")]
        places = np.arange(len(live)) - np.searchsorted(lengths[live], lengths[live])
        self.width = int(places.max(initial=0)) + 1
        self.columns = np.zeros((14, self.width), np.intp)
        self.columns[lengths[live], places] = live
        self.weights = np.zeros((14, self.width))
        self.weights[lengths[live], places] = self._sizes[live]
        self.targets: Ints = level.table[:, self.columns]
        """Nodes x lengths x places: the node reached."""

    @cached_property
    def _by_column(self) -> tuple[Batch, Ints]:
        order = np.argsort(self._column_of, kind="stable")
        return self._holdings[order], np.cumsum(self._sizes) - self._sizes

    def holdings(self, rng: np.random.Generator, lengths: Ints, places: Ints) -> Batch:
        """Any holding of each column."""
        holdings, starts = self._by_column
        columns = self.columns.take(lengths * self.width + places)
        offsets = rng.random(len(columns)) * self._sizes.take(columns)
        return holdings.take(starts.take(columns) + offsets.astype(np.intp))


class SeatHands:
    """The hands of a set that a seat can hold, given the predealt cards."""

    def __init__(self, hands: HandSet, own: tuple[int, ...], free: tuple[int, ...]) -> None:
        self._suits = [_Suit(*each) for each in zip(hands.levels, own, free, strict=True)]
        clubs, diamonds, hearts, spades = self._suits
        # Ways to finish from each node, for each choice of the lengths still to come.
        self._from_spades: Floats = (spades.targets * spades.weights).sum(axis=(1, 2))
        self._from_hearts: Floats = (self._from_spades[hearts.targets] * hearts.weights).sum(axis=2)
        self._from_diamonds: Floats = np.einsum(
            "ndph,dp->ndh", self._from_hearts[diamonds.targets], diamonds.weights
        )
        reached = clubs.targets[1, _CLUBS]
        self._by_club_holding: Floats = (
            self._from_diamonds[reached, _DIAMONDS[:, None], _HEARTS[:, None]]
            * clubs.weights[_CLUBS]
        )
        self.shape_counts: Floats = self._by_club_holding.sum(axis=1)

    @property
    def room(self) -> int:
        """About how many bytes it takes, with the lotteries that it may go on to make."""
        return 3 * sum(suit.targets.nbytes for suit in self._suits) + _OVERHEAD

    @staticmethod
    def of(hands: HandSet, seat: Seat, predeal: Predeal) -> "SeatHands":
        return _seat_hands(hands, predeal.holdings[seat], tuple(predeal.free.tolist()))

    @cached_property
    def _lotteries(self) -> list[Lottery]:
        _, diamonds, hearts, spades = self._suits
        nodes, lengths, later = np.nonzero(self._from_diamonds)
        weights = self._from_hearts[diamonds.targets[nodes, lengths], later[:, None]]
        weights *= diamonds.weights[lengths]
        rows, places = np.nonzero(weights)
        return [
            Lottery.of_table(self._by_club_holding),
            Lottery(((nodes * 14 + lengths) * 14 + later)[rows], weights[rows, places], places),
            Lottery.of_table(
                (self._from_spades[hearts.targets] * hearts.weights).reshape(-1, hearts.width)
            ),
            Lottery.of_table((spades.targets * spades.weights).reshape(-1, spades.width)),
        ]

    def draw(self, rng: np.random.Generator, shapes: Ints) -> Batch:
        """A hand of each shape, all the hands of that shape being equally likely."""
        hands = np.empty((4, len(shapes)), np.uint16)
        nodes: Ints = np.ones(len(shapes), np.intp)
        for index, (suit, lottery) in enumerate(zip(self._suits, self._lotteries, strict=True)):
            lengths = SHAPES[:, index].take(shapes)
            states = nodes * 14 + lengths
            rows = states * 14 + _HEARTS.take(shapes) if index == 1 else states
            places = lottery.draw(rng, shapes if index == 0 else rows)
            hands[index] = suit.holdings(rng, lengths, places)
            nodes = suit.targets.take(states * suit.width + places)
        return hands


_kept: LRUCache[object, SeatHands] = LRUCache(6 << 20, attrgetter("room"))
_seat_hands = cached(_kept, lock=threading.Lock())(SeatHands)
