"""How near an auction is to a definition, judged from which contexts lead to which.

No condition is looked at, so a definition may be farther off than it seems, but never nearer.
"""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from trainer.bidding import Position
from trainer.bridge import BIDS, Seat
from trainer.language import Definition, System
from trainer.language.model import Bound, Branch, Context, Entry, Use, definitions_in
from trainer.language.syntax import Node

_SAME_TURN = (0,)
_NEXT_TURN = (1,)
_SOME_LATER_TURN = (1, 2)  # either partner's: a context that is handed on may be opened anywhere
_RECOVERY = 2
"""Added for a route that needs a call with no definition, or with nothing to follow it."""

_Links = dict[Context, list[tuple[Context, int]]]


def _uses(entries: list[Entry]) -> Iterator[Use]:
    for entry in entries:
        if isinstance(entry, Use):
            yield entry
        elif not isinstance(entry, Definition):
            yield from _uses(entry.entries + (entry.otherwise if isinstance(entry, Branch) else []))


def _names(node: Node) -> list[str]:
    """The name of the context referred to, and then every other word."""
    return [str(word) for word in node.scan_values(lambda value: isinstance(value, str))]


def _mentions(context: Context) -> Iterator[tuple[str | Context, tuple[int, ...]]]:
    """What a context may lead to, and after how many of the partnership's calls."""
    for use in _uses(context.entries):
        depth = 0
        for word in re.findall(r"[\w-]+|[()]", use.source.text):
            depth += (word == "(") - (word == ")")
            yield word, (0, 1) if depth else _SAME_TURN
    for definition in definitions_in(context.entries):
        relayed = any(word == "via" for word, _ in definition.references)
        if definition.replies:
            yield definition.replies, _SOME_LATER_TURN if relayed else _NEXT_TURN
        for word, node in definition.references:
            first, *arguments = _names(node)
            onward = _SOME_LATER_TURN if relayed and word == "then" else _NEXT_TURN
            yield first, _SAME_TURN if word == "zoom" else onward
            yield from ((argument, (0, 1)) for argument in arguments)


@lru_cache(4)
def _links(system: System) -> _Links:
    """For each context, those that lead to it and in how many calls."""
    named = {name: system.context(name) for name in system.context_names}
    replies = [each.replies for each in system.definitions if each.replies]
    links: _Links = defaultdict(list)
    for context in (*named.values(), *replies):
        for mention, turns in set(_mentions(context)):
            if target := named.get(mention) if isinstance(mention, str) else mention:
                links[target] += [(context, turn) for turn in turns]
    return links


class Reach:
    """Distances to any of some definitions, for one seat."""

    def __init__(self, system: System, definitions: Iterable[Definition], seat: Seat) -> None:
        self._system = system
        self.seat = seat
        targets = list(definitions)
        self._ceiling = max(map(_highest_call, targets))
        self._distances: dict[tuple[Context, int], int] = {}
        """By context, and whether it is the other partner who has it."""
        tickets = count()
        waiting = [(0, next(tickets), _home(system, definition)) for definition in targets]
        links = _links(system)
        while waiting:
            calls, _, context = heapq.heappop(waiting)
            if (context, calls % 2) not in self._distances:
                self._distances[context, calls % 2] = calls
                for earlier, turns in links.get(context, ()):
                    heapq.heappush(waiting, (calls + turns, next(tickets), earlier))
        anywhere = (*system.always, *system.otherwise, *system.last_resort)
        self._from_anywhere = [
            min(
                self._of(anywhere, partners),
                1 + self._of(anywhere, 1 - partners),
                _RECOVERY + min(self._of(system.recovery, either) for either in (0, 1)),
            )
            for partners in (0, 1)
        ]

    def distance(self, position: Position) -> float:
        """The fewest calls that the seat's side must make first; infinite if it cannot come."""
        auction = position.auction
        if auction.is_over or (auction.last_bid and auction.last_bid.index >= self._ceiling):
            return math.inf
        waits = int(position.turn.side != self.seat.side)
        partners = int(position.turn.after(waits) is not self.seat)
        contexts = self._system.start
        if len(auction) + waits >= 2:
            options = position.steps[waits - 2].options
            contexts = tuple(bound for option in options for bound in option.continuation)
        return min(
            self._of(contexts or self._system.recovery, partners), self._from_anywhere[partners]
        )

    def _of(self, contexts: Iterable[Bound], partners: int) -> float:
        nearest = math.inf
        for bound in contexts:
            nearest = min(nearest, self._distances.get((bound.context, partners), math.inf))
            for argument in bound.arguments:
                if isinstance(argument, tuple) and argument and isinstance(argument[0], Bound):
                    nearest = min(nearest, self._of(argument, 0) + 1, self._of(argument, 1) + 1)
        return nearest


def _home(system: System, definition: Definition) -> Context:
    replies = definition.parent and definition.parent.replies
    return replies or system.context(definition.context)


def _highest_call(definition: Definition) -> int:
    """Once the bidding has reached this index, the definition has no call left to claim."""
    pattern = definition.calls
    if pattern.varying or pattern.step:
        return len(BIDS)
    return pattern.fixed.bit_length() - 1
