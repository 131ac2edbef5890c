"""Deals on which a definition comes up for one seat, by any route.

The plain way is to shuffle and let the robots bid, stopping wherever the definition is out of
reach. That takes in every route, and is used unless it proves too slow. For a rare definition the
commonest routes are searched for, and the deals are drawn uniformly from those.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from trainer.bidding import Position
from trainer.bridge import PASS, Call, Seat
from trainer.dealing.auctions import is_of, order_for_auction, order_of
from trainer.dealing.batches import Batch, pick_columns
from trainer.dealing.odds import Odds
from trainer.dealing.orders import Case, ImpossibleError, Order
from trainer.dealing.reach import Reach
from trainer.dealing.robots import answers
from trainer.dealing.routes import EVERY_ROUTE, Routes, find_routes, title_of
from trainer.dealing.search import Search, Seed, generator
from trainer.hands.classes import Bools, Ints
from trainer.language import Definition, System
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.progress import Progress, unwatched

# A step is about a millisecond of work.
_STEPS_ON_TRUST = 700
_STEPS_FOR_A_BOARD = 300
_BOARDS_AS_PROOF = 24
_BOARDS_FOR_AN_ESTIMATE = 100
_FIRST_ROUND = 60
_LARGEST_ROUND = 200_000
_DEALS_IN_A_STEP = 1_200

Found = tuple[Batch, Ints]
"""Deals, and for each the number of the start that it is to be bid from."""


def find_definitions(system: System, name: str) -> list[Definition]:
    """The definition with this id, or else all that have this name. Raises `InputError`."""
    if found := system.find(name.strip()):
        return [found]
    wanted = _plain(name)
    named = [each for each in system.definitions if wanted in (_plain(each.name), _plain(each.id))]
    if named:
        return named
    names = dict.fromkeys(each.name for each in system.definitions)
    alike = [each for each in names if wanted and wanted in _plain(each)]
    hint = f"Some with those words: {'; '.join(alike[:8])}." if alike else suggestion(name, names)
    raise InputError(f"{system.title} has no definition named {quoted(name)}. {hint}".strip())


def _plain(name: str) -> str:
    letters = name.translate(str.maketrans("♣♦♥♠", "CDHS")).casefold()
    return "".join(filter(str.isalnum, letters))


def seat_for(opening: Position, definitions: Sequence[Definition]) -> Seat:
    """South, unless the auction given shows that the definition is another seat's."""
    if not opening.steps:
        return Seat.SOUTH
    used = [it.seat for it in opening.steps if any(is_of(o, definitions) for o in it.options)]
    if not opening.auction.is_over:
        positions = [opening] + (
            [] if opening.after(PASS).auction.is_over else [opening.after(PASS)]
        )
        used += [it.turn for it in positions if any(is_of(o, definitions) for o in it.options)]
    return used[0] if used and Seat.SOUTH not in used else Seat.SOUTH


class DefinitionSearch:
    """A source of deals. Each start is an auction that the robots must begin with."""

    def __init__(
        self,
        starts: Sequence[Position],
        definitions: Sequence[Definition],
        seat: Seat,
        where: Order | None = None,
        seed: Seed = None,
    ) -> None:
        """All the starts have the same systems, and the same calls unless there are none."""
        if not definitions:
            raise InputError("No agreement was chosen to deal for.")
        self._targets = frozenset(it for it in definitions if not (it.text_only or it.optional))
        if not self._targets:
            raise ImpossibleError(
                f"the robots never choose {title_of(definitions)}: it is optional or text only"
            )
        self._starts = starts
        self._seat = seat
        self._where = where or Order()
        self._rng = generator(seed)
        self._reach = Reach(starts[0].system_of(seat), self._targets, seat)
        if not starts[0].steps and all(self._reach.distance(it) == np.inf for it in starts):
            raise ImpossibleError(f"no auction brings up {title_of(definitions)} for {seat.word}")
        self._source = Search(order_for_auction(starts[0]) & self._where, self._rng)
        self._steps = 0.0
        self._dealt = self._hits = 0
        self._is_common = False
        self._routes: Routes | None = None
        self.odds: Odds | None = None
        """How often the definition comes up, once some deals have been found."""
        self.note = ""
        """Which routes the deals were drawn from."""

    def batches(self, count: int, progress: Progress = unwatched) -> Iterator[Found]:
        """So many deals in all. Raises `ImpossibleError` or `NothingFoundError`."""
        if self._routes is None and not self._is_common:
            held = list(self._by_every_route(min(count, _BOARDS_AS_PROOF), progress))
            done = sum(len(starts) for _, starts in held)
            if done == min(count, _BOARDS_AS_PROOF):
                self._is_common = True
                count -= done
                yield from held
            else:
                self._find_routes(lambda *_: progress(0, count))
        if self._is_common:
            self.note = EVERY_ROUTE
            yield from self._by_every_route(count, progress)
        else:
            yield from self._by_commonest_routes(count, progress)

    def _find_routes(self, progress: Progress) -> None:
        """They may show that the definition is common after all, and the first deals unlucky."""
        enough = self._steps / self._dealt / _STEPS_FOR_A_BOARD * self._source.estimate.probability
        self._routes = find_routes(
            self._starts, self._targets, self._reach, self._where, self._rng, progress, enough
        )
        self._is_common = self._routes.frequency >= enough > 0

    def estimated_odds(self, progress: Progress = unwatched) -> Odds:
        for _ in self.batches(_BOARDS_FOR_AN_ESTIMATE, progress):
            pass
        assert self.odds is not None
        return self.odds

    def _by_every_route(self, count: int, progress: Progress) -> Iterator[Found]:
        """Until the definition is known to be common, this stops if the boards come slowly."""
        size, done = _FIRST_ROUND, 0
        while done < count:

            def report(_: int = 0, __: int = 0, done: int = done) -> None:
                progress(done, count)

            before, effort = self._steps, self._source.effort
            deals = np.concatenate(list(self._source.batches(size, report)), axis=2)
            self._steps += (self._source.effort - effort + size) / _DEALS_IN_A_STEP
            starts = self._rng.integers(len(self._starts), size=size)
            places = np.flatnonzero(self._comes_up(deals, starts, report))
            self._dealt, self._hits = self._dealt + size, self._hits + len(places)
            share = self._hits / self._dealt
            self.odds = Odds(share * self._source.estimate.probability, exact=False)
            if len(kept := places[: count - done]):
                done += len(kept)
                yield deals.take(kept, axis=2), starts[kept]
            wanted = 1.1 * (count - done) * self._dealt / max(self._hits, 0.5)
            if not self._is_common:
                credit = _STEPS_ON_TRUST + _STEPS_FOR_A_BOARD * self._hits - self._steps
                if credit <= 0:
                    return
                wanted = min(wanted, size * credit / (self._steps - before))
            size = int(min(max(wanted, _FIRST_ROUND), 8 * size, _LARGEST_ROUND))

    def _comes_up(self, deals: Batch, starts: Ints, report: Progress) -> Bools:
        hit = np.zeros(len(starts), bool)
        waiting = [
            (start.steps[0].before if start.steps else start, np.flatnonzero(starts == number))
            for number, start in enumerate(self._starts)
        ]
        while waiting:
            position, places = waiting.pop()
            if not len(places) or self._reach.distance(position) == np.inf:
                continue
            report(0, 0)
            self._steps += 1 + len(places) / (2 * _DEALS_IN_A_STEP)
            onward: dict[Call, list[Ints]] = {}
            for answer in answers(position, deals[position.turn].take(places, axis=1)):
                if position.turn is self._seat and is_of(answer.option, self._targets):
                    hit[places[answer.places]] = True
                else:
                    onward.setdefault(answer.call, []).append(places[answer.places])
            waiting += [(position.after(call), np.concatenate(it)) for call, it in onward.items()]
        return hit

    def _by_commonest_routes(self, count: int, progress: Progress) -> Iterator[Found]:
        assert self._routes is not None
        routes, _, self.note = self._routes
        search = Search(order_of(routes) & self._where, self._rng)
        dealers = [start.auction.dealer for start in self._starts]
        numbers = np.array([dealers.index(route[0].position.auction.dealer) for route in routes])
        for deals in search.batches(count, progress):
            self.odds = Odds(search.estimate.probability / len(self._starts), exact=False)
            taken: Ints = np.zeros(deals.shape[2], np.intp)
            if len(self._starts) > 1:  # a deal may serve for several dealers
                fits = [Case(tests=tuple(route)).holds(deals, self._rng) for route in routes]
                taken = pick_columns(self._rng, np.array(fits, float).T, np.arange(len(taken)))
            yield deals, numbers[taken]
