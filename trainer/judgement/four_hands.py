"""What each seat can hold, and is likely to, when the four hands must come from one pack."""

import threading
from collections.abc import Hashable, Mapping
from dataclasses import replace

import numpy as np
from cachetools import LRUCache, cached

from trainer.bidding import Disclosure, Range
from trainer.bidding.disclosure import PACK
from trainer.bridge import SUITS, Hand, Seat
from trainer.dealing.batches import Batch
from trainer.dealing.orders import Case, ImpossibleError, Order, Predeal
from trainer.dealing.robots import measured
from trainer.dealing.search import Search
from trainer.hands.classes import SHAPE_INDEX, SHAPES, Bools, profile
from trainer.hands.quantities import Quantity
from trainer.hands.sets import EVERY_HAND, Spread
from trainer.support.progress import Progress, unwatched

_DEALS, _FEWEST_DEALS, _EFFORT = 500, 40, 40_000

Bounds = tuple[float, float]


def _question(
    disclosures: Mapping[Seat, Disclosure], known: Mapping[Seat, Hand], progress: object = None
) -> Hashable:
    return tuple(disclosures.items()), tuple(known.items())


@cached(LRUCache(4), _question, threading.Lock())  # the window asks while the student thinks
def four_hands(
    disclosures: Mapping[Seat, Disclosure],
    known: Mapping[Seat, Hand],
    progress: Progress = unwatched,
) -> dict[Seat, dict[str, Range]] | None:
    """Each seat's ranges; None if it is plain that no deal fits. A `known` hand replaces its calls.

    The bounds are sums, and are true but may not all be reached. The likely ranges are counted on
    whole deals; where too few turn up, they are each seat's own, cut to the bounds.
    """
    bounds = _bounds(disclosures, known)
    sets = tuple(EVERY_HAND if seat in known else disclosures[seat].hands for seat in Seat)
    if bounds is None:
        return None
    try:
        order = Order((Case(sets),), Predeal.of_hands(known))
        deals = Search(order, seed=0).sample(_DEALS, _EFFORT, progress)
    except ImpossibleError:
        return None
    return {
        seat: {
            key: _range(disclosure.ranges[key], bounds[seat][key], measure, deals[seat])
            for key, measure in disclosure.measures.items()
        }
        for seat, disclosure in disclosures.items()
    }


def _range(own: Range, bounds: Bounds, measure: Quantity, hands: Batch) -> Range:
    if hands.shape[1] >= _FEWEST_DEALS:
        values, counts = np.unique(measured(measure, hands), return_counts=True)
        own = Range.of(own.label, Spread(dict(zip(values.tolist(), counts.tolist(), strict=True))))
    likely, usual = (_cut(each, bounds) for each in (own.likely, own.usual))
    return replace(own, bounds=bounds, likely=likely, usual=usual)


def _cut(inner: Bounds, outer: Bounds) -> Bounds:
    low, high = (min(max(end, outer[0]), outer[1]) for end in inner)
    return low, high


def _bounds(
    disclosures: Mapping[Seat, Disclosure], known: Mapping[Seat, Hand]
) -> dict[Seat, dict[str, Bounds]] | None:
    bounds, shapes = {}, {}
    for seat, disclosure in disclosures.items():
        bounds[seat] = {key: each.bounds for key, each in disclosure.ranges.items()}
        shapes[seat] = disclosure.hands.shape_counts > 0
        if hand := known.get(seat):
            values = {key: each.value(profile(hand)) for key, each in disclosure.measures.items()}
            bounds[seat] = {key: (value, value) for key, value in values.items()}
            shapes[seat] = np.arange(len(SHAPES)) == SHAPE_INDEX[hand.lengths]
    for _ in Seat:  # what one seat must hold narrows the next, and so on round the table
        for seat, own in bounds.items():
            for key, total in PACK.items():
                others = [each[key] for other, each in bounds.items() if other is not seat]
                least, most = (total - sum(ends) for ends in list(zip(*others, strict=True))[::-1])
                own[key] = max(own[key][0], least), min(own[key][1], most)
            shapes[seat] = shapes[seat] & _within(own)
            if not shapes[seat].any() or own["hcp"][0] > own["hcp"][1]:
                return None
            for suit in SUITS:
                lengths = SHAPES[shapes[seat], suit]
                own[suit.letter] = float(lengths.min()), float(lengths.max())
    return bounds


def _within(bounds: dict[str, Bounds]) -> Bools:
    least, most = np.array([bounds[suit.letter] for suit in SUITS]).T
    inside: Bools = ((least <= SHAPES) & (most >= SHAPES)).all(axis=1)
    return inside
