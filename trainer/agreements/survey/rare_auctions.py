"""Finding the auctions in which particular definitions apply, however rare. No cards are dealt."""

import heapq
import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from trainer.agreements.survey.seats import may_hold, shown_by
from trainer.agreements.survey.written import opened_by, written
from trainer.bidding import Position
from trainer.bridge import CALLS, PASS, Call, Seat
from trainer.dealing.reach import Reach
from trainer.hands.quantities import HCP
from trainer.language import Definition, System
from trainer.support.progress import Progress

# The cost of a route, which is kept low by the calls that the definitions themselves mention.
_OUR_CALL, _MENTIONED, _THEIR_PASS, _THEIR_CALL, _THEIR_SURPRISE = 1.0, 0.2, 0.05, 1.6, 2.6
_EACH_LEVEL = 0.15
_VULNERABLE = 1.2
_EACH_CALL_TO_GO = 2.5
_AN_ANCESTOR = -5.0
"""The map of contexts is too hopeful about relays, but a parent's call is sure progress."""
_SAMENESS = 1.0
_CONVINCING = 200
_SIGHTINGS = 6
_VULNERABILITY_WORDS = {"vulnerable", "favourable", "unfavourable"}

_Start = tuple[Position, Seat]


class _Route(NamedTuple):
    cost: float
    distance: float
    position: Position
    call: Call | None
    """An opponent's call that is still to be made there."""
    seat: Seat
    alike: int = 0
    """How many routes of its kind had been tried when it was priced."""


@dataclass
class Effort:
    """Counts the positions looked at, for a progress bar and to put an end to seeking."""

    progress: Progress
    expected: int
    left_to_seek: int
    steps: int = 0

    def tick(self) -> None:
        self.steps += 1
        self.progress(self.steps, max(self.expected, self.steps + self.expected // 10))


def in_families(definitions: Sequence[Definition]) -> list[list[Definition]]:
    """Those that stand in the same context and under the same parent are sought together."""
    families: dict[object, list[Definition]] = {}
    for definition in definitions:
        families.setdefault(definition.parent or definition.context, []).append(definition)
    return list(families.values())


class AuctionSearch:
    """Iterate over it for positions where the definitions' context may be open, plainest first.

    Our side makes calls that the system defines. The opponents may make any call.
    """

    def __init__(
        self,
        starts: Sequence[_Start],
        definitions: Sequence[Definition],
        limit: int,
        effort: Effort,
    ) -> None:
        system = starts[0][0].system_of(starts[0][1])
        self._reaches = {seat: Reach(system, definitions, seat) for seat in {s for _, s in starts}}
        self._limit = limit
        self._effort = effort
        self._words = _words_around(system, definitions)
        self._mentioned = _calls_mentioned(definitions, self._words)
        self._lineage = set(_lineage(definitions)).difference(definitions)
        self._tickets = count()
        self._waiting: tuple[list[tuple[float, int, _Route]], ...] = [], []
        """Quiet routes and contested ones take turns, or the opponents' calls would swamp it."""
        self._targets = frozenset(definitions)
        self._visits = Counter[object]()
        self.steps = 0
        for position, seat in starts:
            matters = self._words & _VULNERABILITY_WORDS
            plain = position.vulnerability is starts[0][0].vulnerability
            self._add(0 if plain else _MENTIONED if matters else _VULNERABLE, position, seat)

    @property
    def is_exhausted(self) -> bool:
        """Whether every route has been tried."""
        return not any(self._waiting)

    @property
    def was_cut_short(self) -> bool:
        """Whether it had too few steps for a failure to mean anything."""
        return self._limit < _CONVINCING

    def __iter__(self) -> Iterator[Position]:
        while any(self._waiting) and self.steps < self._limit:
            queue = self._waiting[self.steps % 2] or self._waiting[1 - self.steps % 2]
            route = heapq.heappop(queue)[-1]
            if self._is_put_off(route):
                continue
            position, seat = route.position, route.seat
            position = position.after(route.call) if route.call else position
            distance = self._reaches[seat].distance(position)
            if distance == math.inf or not _is_dealable(position):
                continue
            if position.turn.side != seat.side:
                self._their_calls(route.cost, position, seat, distance)
                continue
            self.steps += 1
            self._effort.left_to_seek -= 1
            self._effort.tick()
            # A relay hands its answers on as an argument, which the map takes for a further call.
            handed_on = not self._targets.isdisjoint(opened_by(position.system, position.contexts))
            if handed_on or (distance == 0 and position.turn is seat):
                yield position
            onward = {o.call for o in position.options if self._lineage & set(o.definitions)}
            for call in live_calls(position):
                price = _MENTIONED if call in self._mentioned else _OUR_CALL
                price = _AN_ANCESTOR if call in onward else price
                self._add(route.cost + price + _EACH_LEVEL * call.level, position.after(call), seat)

    def _is_put_off(self, route: _Route) -> bool:
        """Send a route back if others like it have been tried since it was priced.

        A general rule may need any kind of auction, so variety finds it sooner than brevity.
        """
        steps = route.position.steps[-2:]
        meanings = tuple((o.definition, o.continuation) for step in steps for o in step.options[:1])
        theirs = (
            [o.definition for o in route.position.options if o.call is route.call]
            if route.call
            else []
        )
        kind = meanings, *theirs[:1], route.call is None, route.position.turn is route.seat
        if self._visits[kind] > 2 * route.alike:
            self._wait(route._replace(alike=self._visits[kind]))
            return True
        self._visits[kind] += 1
        return False

    def _add(self, cost: float, position: Position, seat: Seat) -> None:
        distance = self._reaches[seat].distance(position)
        if distance < math.inf:
            self._wait(_Route(cost, distance, position, None, seat))

    def _wait(self, route: _Route) -> None:
        sameness = _SAMENESS * math.log2(1 + route.alike)
        priority = route.cost + _EACH_CALL_TO_GO * route.distance + sameness
        theirs = (step.call for step in route.position.steps if step.seat.side != route.seat.side)
        is_contested = any(call is not PASS for call in (*theirs, route.call or PASS))
        heapq.heappush(self._waiting[is_contested], (priority, next(self._tickets), route))

    def _their_calls(self, cost: float, position: Position, seat: Seat, distance: float) -> None:
        defined = {option.call for option in position.options}
        for call in position.auction.legal_calls:
            price = _THEIR_CALL if call in defined else _THEIR_SURPRISE
            if call in self._mentioned:
                price = price / 3
            jump = max(call.index - position.view.floor, 0) / 5 if call.is_bid else 0
            price = _THEIR_PASS if call is PASS else price + 2 * _EACH_LEVEL * jump
            self._wait(_Route(cost + price, distance, position, call, seat))


class Sightings:
    """The first few positions in which each of some definitions had a call."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        self._positions: dict[Definition, list[Position]] = {each: [] for each in definitions}

    def note(self, position: Position) -> None:
        for option in position.options if self._positions else ():
            found = self._positions.get(option.definitions[-1])
            if found is not None and len(found) < _SIGHTINGS and position not in found:
                found.append(position)

    def of(self, definitions: Iterable[Definition]) -> list[Position]:
        return list(dict.fromkeys(at for each in definitions for at in self._positions[each]))


def live_calls(position: Position) -> list[Call]:
    """The calls that some hand may make here, and the pass that needs no definition."""
    calls = [
        option.call
        for option in position.options
        if may_hold(position, shown_by(option, position), strictly=True)
    ]
    if not position.forced and not position.meanings(PASS):
        calls.append(PASS)
    return list(dict.fromkeys(calls))


def sweep(start: Position, budget: int) -> Iterator[Position]:
    """The side on turn's uncontested auctions, shortest first, through each definition once."""
    waiting, seen = deque([start]), set[object]()
    while waiting and budget > 0:
        position = waiting.popleft()
        budget -= 1
        yield position
        for option in position.options:
            key = option.definitions[-1], option.continuation
            if key in seen or not may_hold(position, shown_by(option, position)):
                continue
            seen.add(key)
            if onward := partners_turn(position, option.call):
                waiting.append(onward)


def partners_turn(position: Position, call: Call) -> Position | None:
    """The position after this call and a pass, unless the auction ends first."""
    for each in (call, PASS):
        position = position.after(each)
        if position.auction.is_over:
            return None
    return position


def _is_dealable(position: Position) -> bool:
    return sum(position.promised(seat).bounds(HCP)[0] for seat in Seat) <= 40


def _lineage(definitions: Sequence[Definition]) -> Iterator[Definition]:
    yield from definitions
    parent = definitions[0].parent
    while parent is not None:
        yield parent
        parent = parent.parent


def _words_around(system: System, definitions: Sequence[Definition]) -> set[str]:
    texts = written(system)
    return {word for each in _lineage(definitions) for word in texts[each.id].words}


def _calls_mentioned(definitions: Sequence[Definition], words: set[str]) -> set[Call]:
    """The calls that the definitions' guards and blocks name, but not those that they define."""
    ends = {end for word in words for end in word.split("-")}
    own = {each.calls.text for each in definitions}
    return {call for call in CALLS if call.text in ends - own and call is not PASS}
