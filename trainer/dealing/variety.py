"""Sharing a drill's boards out among the answers at one position."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import isqrt
from typing import TypeVar

import numpy as np

from trainer.bidding import Position
from trainer.bridge import Call, Deal
from trainer.dealing.auctions import Demand, demands_of, order_of
from trainer.dealing.batches import to_deals
from trainer.dealing.orders import ImpossibleError, NothingFoundError, Order
from trainer.dealing.robots import answers
from trainer.dealing.search import Search
from trainer.support.progress import Progress

_PATIENCE_FOR_AN_ANSWER = 1_000_000
_POOL, _SMALL_POOL, _LARGE_POOL = 400, 16, 1_600
_RAREST_VARIED = 1 / 400
_EFFORT_FOR_A_POOL = 60_000
_POOLS_WITHOUT_AN_ANSWER = 20

Item = TypeVar("Item")


def evenly(
    sources: Sequence[Callable[[int], list[Item]]], count: int, rng: np.random.Generator
) -> list[Item]:
    """As many items from each source as from any other, give or take one, in random order.

    A source may give nothing.
    """
    items: list[Item] = []
    live = [sources[index] for index in rng.permutation(len(sources))]
    while live and len(items) < count:
        share = max(1, (count - len(items)) // len(live))
        for source in list(live):
            if len(items) < count:
                items += (given := source(share))
                if not given:
                    live.remove(source)
    return [items[index] for index in rng.permutation(len(items))]


def _pool(
    position: Position, search: Search, report: Progress, size: int = _POOL
) -> dict[Call, list[Deal]]:
    """Deals as they come at the table, by the defined call that the player on turn makes."""
    deals = search.sample(size, _EFFORT_FOR_A_POOL, report)
    if not deals.size:
        deals = np.concatenate(list(search.batches(_SMALL_POOL, report)), axis=2)
    places: dict[Call, list[int]] = defaultdict(list)
    for answer in answers(position, deals[position.turn]):
        if not answer.fallback:
            places[answer.call] += answer.places.tolist()
    # In the order of dealing, so that the first few favour none of a call's meanings.
    return {call: to_deals(deals.take(sorted(each), axis=2)) for call, each in places.items()}


def _no_answer(position: Position) -> NothingFoundError:
    return NothingFoundError(f"The system defines no answer after '{position.auction}'.")


def varied(
    position: Position, search: Search, count: int, rng: np.random.Generator, progress: Progress
) -> list[Deal]:
    """Deals from the position's search, each answer as often as the root of its frequency.

    The shares are met to the nearest deal, so a short lesson has all of the usual answers.
    Freak answers are left out.
    """
    deals: list[Deal] = []
    failures = 0
    while len(deals) < count:
        pool = _pool(position, search, lambda *_: progress(len(deals), count), _LARGE_POOL)
        failures = 0 if pool else failures + 1
        if failures >= _POOLS_WITHOUT_AN_ANSWER:
            raise _no_answer(position)
        fewest = sum(map(len, pool.values())) * _RAREST_VARIED
        groups = sorted((group for group in pool.values() if len(group) >= fewest), key=len)
        # With no more marks than this, no answer gets more of them than it has deals.
        if marks := min(count - len(deals), isqrt(sum(map(len, groups)))):
            bounds = np.sqrt([len(each) for each in groups]).cumsum()
            places = (np.arange(marks) + rng.random()) * bounds[-1] / marks
            shares = np.bincount(bounds.searchsorted(places), minlength=len(groups))
            for group, share in zip(groups, shares, strict=True):
                deals.extend(group[:share])
    return [deals[index] for index in rng.permutation(count)]


def spread(
    position: Position,
    search: Search,
    count: int,
    where: Order,
    rng: np.random.Generator,
    progress: Progress,
) -> tuple[list[Deal], list[Call]]:
    """Deals with each answer equally often, and the answers for which none was found.

    The position's search serves for the common answers, and each rare one gets its own.
    """
    done = 0

    def report(*_: int) -> None:
        progress(done, count)

    pool = _pool(position, search, report)
    searches: dict[Call, Search] = {}
    too_rare: list[Call] = []
    # Naming the definitions keeps out the hands that make the same call as a last resort.
    defined = frozenset(option.definition for option in position.options)

    def deal(call: Call, number: int) -> list[Deal]:
        nonlocal done
        if len(pool.get(call, ())) >= number:
            deals, pool[call] = pool[call][:number], pool[call][number:]
        else:
            try:
                if call not in searches:
                    demands = [*demands_of(position), Demand(position, call, defined)]
                    order = order_of([demands], "no hand gives that answer") & where
                    searches[call] = Search(replace(order, patience=_PATIENCE_FOR_AN_ANSWER), rng)
                deals = searches[call].deals(number, report)
            except ImpossibleError:
                return []
            except NothingFoundError:
                too_rare.append(call)
                return []
        done += number
        return deals

    calls = dict.fromkeys(option.call for option in position.options if option.playable)
    deals = evenly([partial(deal, call) for call in calls], count, rng)
    if len(deals) < count:
        raise _no_answer(position)
    return deals, too_rare
