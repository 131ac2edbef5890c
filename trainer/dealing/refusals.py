"""Why no deal can be in a case, in a player's words."""

import threading
import weakref

import numpy as np
from cachetools import LRUCache, cached

from trainer.bridge import SUITS, SUITS_DOWN, Seat
from trainer.dealing.one_seat import SeatHands
from trainer.dealing.orders import Case, Predeal
from trainer.hands.classes import CLASS_COUNT, CLASS_OF_HOLDING, HAS_CARD, Floats, Ints
from trainer.hands.quantities import HCP, LENGTHS, SUIT_HCP, Sum
from trainer.hands.sets import HandSet


def _everywhere(values: Ints, label: str) -> Sum:
    return Sum(np.tile(values, (4, 1)).astype(float), label=label)


_CARD_WORDS = {"A": "aces", "K": "kings", "Q": "queens", "J": "jacks", "T": "tens"}
_SHARED = (
    HCP,
    *(LENGTHS[suit] for suit in SUITS_DOWN),
    *(_everywhere(HAS_CARD[card], word) for card, word in _CARD_WORDS.items()),
    _everywhere(2 * HAS_CARD["A"] + HAS_CARD["K"], "controls"),
    *(SUIT_HCP[suit] for suit in SUITS_DOWN),
)
"""Measures of which the pack holds a fixed amount."""
_TABLES = np.array([measure.table for measure in _SHARED])
_IN_THE_PACK = _TABLES[:, :, CLASS_COUNT - 1].sum(axis=1)


def objection(case: Case, predeal: Predeal) -> str | None:
    """A reason why the case is empty, if a quick look finds one."""
    for seat in Seat:
        if not case.seats[seat]:
            return f"no hand meets everything that is asked of {seat.word}"
        if predeal and not SeatHands.of(case.seats[seat], seat, predeal).shape_counts.any():
            return f"with the cards already placed, {seat.word} cannot hold such a hand"
    free = tuple(predeal.free.tolist())
    bounds = np.array([_bounds(case.seats[seat], predeal.holdings[seat], free) for seat in Seat])
    for index, (measure, total) in enumerate(zip(_SHARED, _IN_THE_PACK, strict=True)):
        least, most = bounds[:, :, index].T
        if least.sum() > total:
            needs = [f"{seat.word} at least {least[seat]:g}" for seat in Seat if least[seat]]
            needs[0] = needs[0].replace(" ", " needs ", 1) + f" {measure.label}"
            return f"{listed(needs)}, but the pack has only {total:g}"
        if most.sum() < total:
            room = listed([f"{seat.word} {most[seat]:g}" for seat in Seat])
            return f"the pack has {total:g} {measure.label}, but the most allowed are {room}"
    return None


def listed(parts: list[str]) -> str:
    """``a, b and c``."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


# One set may take a megabyte, so none is kept alive for the sake of its bounds.
@cached(LRUCache(256), lambda hands, *cards: (weakref.ref(hands), cards), threading.Lock())
def _bounds(hands: HandSet, own: tuple[int, ...], free: tuple[int, ...]) -> Floats:
    """The least and the most of each shared measure that the seat can hold."""
    signed = np.concatenate([_TABLES, -_TABLES]).astype(np.float32)
    below = np.repeat(np.array([[np.inf], [0]], np.float32), len(signed), axis=1)
    holdings = np.arange(1 << 13)
    for suit in reversed(SUITS):
        columns, table = hands.levels[suit]
        classes = np.unique(CLASS_OF_HOLDING[holdings & ~free[suit] == own[suit]])
        least = np.full((table.shape[1], len(signed)), np.inf, np.float32)
        np.minimum.at(least, columns[classes], signed[:, suit, classes].T)
        here = np.full((len(table), len(signed)), np.inf, np.float32)
        for column, targets in enumerate(table.T):
            np.minimum(here, below[targets] + least[column], out=here)
        below = here
    least_of, negated_most_of = below[1].astype(float).reshape(2, -1)
    return np.array([least_of, np.abs(negated_most_of)])
