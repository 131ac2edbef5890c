"""A walk over the auctions that the robots really have, the commonest first.

Each node carries a sample of the deals that reach it, which the robots share out among its
children. When a sample runs low a new one is dealt to order, so the walk can go to any depth.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from trainer.bidding import Position
from trainer.bridge import Call
from trainer.dealing.auctions import demands_of, order_of
from trainer.dealing.batches import Batch
from trainer.dealing.orders import ImpossibleError, Order
from trainer.dealing.robots import answers
from trainer.dealing.search import Search, Seed, generator
from trainer.hands.classes import Ints
from trainer.support.progress import Progress, unwatched

_FIRST_SAMPLE = 60_000
_LATER_SAMPLE = 600
_TOO_FEW = 4
_UNSEEN = 0.2
"""The deals credited to a defined call that none of a sample makes."""
_MOST_GAIN = 10
"""The most that one call is expected to multiply the interest by."""
_TRIES_FOR_A_SAMPLE = 60_000
_TRIES_IN_A_STEP = 1_500
_STEPS_FOR_A_POSITION = 0.3
_STEPS_FOR_A_VISIT = 3
_STEPS_FOR_A_SAMPLE = 30
_STEPS_FOR_AN_EXACT_CALL = 25


@dataclass(frozen=True)
class Node:
    """An auction that the robots reach."""

    position: Position
    frequency: float
    """An estimate of the share of all deals that come here, the starts being equally likely."""
    deals: Batch
    """A uniform sample of those deals, never empty: `batches.to_deals` makes `Deal`s of it."""
    priority: float = 0.0
    """Its frequency times its interest, by which the walk is ordered."""


class Walk:
    """Iterate over it for `Node`s, in order of frequency times `interest`.

    `interest` is from 0 to 1, and 0 leaves out a position and all that follows it. Finished
    auctions are left out. The walk ends when every auction left is rarer than `floor`, or after
    `steps` of work, a step being about a millisecond. `where` limits the deals.
    """

    def __init__(
        self,
        starts: Sequence[Position],
        *,
        interest: Callable[[Position], float] = lambda _: 1.0,
        floor: float = 0.0,
        steps: float = float("inf"),
        where: Order | None = None,
        seed: Seed = 0,
        progress: Progress = unwatched,
    ) -> None:
        self._interest = interest
        self._floor = floor
        self._limit = steps
        self._where = where or Order()
        self._rng = generator(seed)
        self._progress = progress
        self._share = 1 / len(starts)
        self._tickets = count()
        self._waiting: list[tuple[float, int, Node, Call | None, bool]] = []
        self._missed = False
        self.steps = 0.0
        self.visited = 0
        for start in starts:
            self._deal_for(start, _FIRST_SAMPLE // len(starts), first=True)

    @property
    def complete(self) -> bool:
        """Whether every auction of interest has been visited, those by a rare last resort apart."""
        return not self._waiting and not self._missed

    def __iter__(self) -> Iterator[Node]:
        while self._waiting and self.steps < self._limit:
            self._report()
            _, _, node, call, fresh = heapq.heappop(self._waiting)
            if node.frequency < self._floor:
                self._missed = True
            elif call:
                self.steps += _STEPS_FOR_A_POSITION
                self._add(replace(node, position=node.position.after(call)), fresh=False)
            elif node.deals.shape[2] < _TOO_FEW and not fresh:
                self._deal_for(node.position, _LATER_SAMPLE)
            else:
                self.visited += 1
                yield node
                self._branch(node)

    def _report(self, *_: int) -> None:
        self._progress(int(self.steps), 0 if self._limit == float("inf") else int(self._limit))

    def _add(self, node: Node, *, fresh: bool) -> None:
        position = node.position
        if not position.auction.is_over and (interest := self._interest(position)):
            node = replace(node, priority=node.frequency * interest)
            heapq.heappush(self._waiting, (-node.priority, next(self._tickets), node, None, fresh))

    def _branch(self, node: Node) -> None:
        position, size = node.position, node.deals.shape[2]
        groups: dict[Call, list[Ints]] = {
            option.call: [np.zeros(0, np.intp)] for option in position.options if option.playable
        }
        for answer in answers(position, node.deals[position.turn]):
            groups.setdefault(answer.call, []).append(answer.places)
        for call, parts in groups.items():
            places = np.concatenate(parts)
            frequency = node.frequency * (len(places) or _UNSEEN * min(1, size / 100)) / size
            # Most children are never visited, so each waits under its parent's position.
            child = Node(position, frequency, node.deals.take(places, axis=2))
            hope = frequency * min(1, _MOST_GAIN * node.priority / node.frequency)
            heapq.heappush(self._waiting, (-hope, next(self._tickets), child, call, False))
        self.steps += _STEPS_FOR_A_VISIT

    def _deal_for(self, position: Position, size: int, *, first: bool = False) -> None:
        self.steps += _STEPS_FOR_A_SAMPLE
        try:
            order = order_of([demands_of(position)], "no robots bid so") & self._where
            search = Search(replace(order, finer=self._charged(order, position)), self._rng)
            deals = search.sample(size, _TRIES_FOR_A_SAMPLE * (10 if first else 1), self._report)
        except ImpossibleError:
            return
        self.steps += search.effort / _TRIES_IN_A_STEP
        if deals.shape[2]:
            self._add(Node(position, search.estimate.probability * self._share, deals), fresh=True)
        else:
            self._missed = True

    def _charged(self, order: Order, position: Position) -> Callable[[], Order] | None:
        def finer() -> Order:
            self.steps += _STEPS_FOR_AN_EXACT_CALL * min(len(position.auction), 6)
            return order.finer() if order.finer else order

        return finer if order.finer else None
