"""The hand functions of `dealer`, as tables over the 8,192 holdings of a suit."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from trainer.bridge import RANKS
from trainer.hands.classes import SHAPE_COUNT, SHAPES, Bools, Ints

_HOLDINGS = np.arange(1 << 13)
_HAS = {card: _HOLDINGS >> rank & 1 for rank, card in enumerate(RANKS)}
LENGTH: Ints = np.bitwise_count(_HOLDINGS).astype(np.int64)

CARD_COUNTS: dict[str, tuple[int, ...]] = {
    "hcp": (4, 3, 2, 1),
    "control": (2, 1),
    "pt0": (0, 0, 0, 0, 1),
    "pt1": (0, 0, 0, 1),
    "pt2": (0, 0, 1),
    "pt3": (0, 1),
    "pt4": (1,),
    "pt5": (1, 1),
    "pt6": (1, 1, 1),
    "pt7": (1, 1, 1, 1),
    "pt8": (1, 1, 1, 1, 1),
    "pt9": (6, 4, 2, 1),
}
"""What each card is worth, from the ace down. ``altcount N`` replaces the Nth of these."""

_NAMES = ("ten", "jack", "queen", "king", "ace", "top2", "top3", "top4", "top5", "c13")
SYNONYMS = {
    **{name: f"pt{index}" for index, name in enumerate(_NAMES)},
    **{f"{name}s": f"pt{index}" for index, name in enumerate(_NAMES[:5])},
    **{f"{name}s": name for name in ("hcp", "control", "loser", "imp", "trick")},
}


@lru_cache(64)
def card_count(worth: tuple[int, ...]) -> Ints:
    """From what each card is worth, the ace first."""
    table = np.zeros(1 << 13, np.int64)
    for card, points in zip(reversed(RANKS), worth, strict=False):
        table += points * _HAS[card]
    return table


def has_card(card: str) -> Ints:
    return _HAS[card]


@cache
def losers() -> Ints:
    """Of the top cards, as many as the suit is long up to three, those that are missing."""
    winners = _HAS["A"] + _HAS["K"] * (LENGTH >= 2) + _HAS["Q"] * (LENGTH >= 3)
    table: Ints = np.minimum(LENGTH, 3) - winners
    return table


@cache
def half_losers() -> Ints:
    """DealerV2's ``ltc``, doubled: the losers, with half a loser more or less for some honours."""
    ace, king, queen, jack, ten = (_HAS[card] for card in "AKQJT")
    tops = ace + king + queen
    finesses = (LENGTH == 1) * king + (LENGTH == 2) * ace * queen
    supported = (LENGTH > 2) * jack * (ace * (tops == 2) + ten * (tops == 1) * (1 - queen))
    bare_queen = (LENGTH > 2) * queen * (tops == 1) * (1 - jack)
    table: Ints = 2 * losers() - finesses - supported + bare_queen
    return table


@cache
def quality() -> Ints:
    """Kaplan and Rubens' suit quality, times 100: points in the suit by a tenth of its length."""
    queen, jack, ten, nine, eight = (_HAS[card] for card in "QJT98")
    honours = card_count((1, 1, 1, 1))
    # In a long suit each card past the sixth stands in for a point of the queen and the jack.
    long_suit = 2 * np.minimum(3 - 2 * queen - jack, LENGTH - 6)
    spots = ten * (1 + ((honours > 1) | jack)) + nine * ((honours == 2) | ten | eight)
    half_points = 2 * card_count((4, 3, 2, 1)) + np.where(LENGTH > 6, long_suit, spots)
    table: Ints = 5 * half_points * LENGTH
    return table


@cache
def cccc() -> tuple[Ints, Ints]:
    """Kaplan and Rubens' count, times 100: a table for each suit, and one for the shape."""
    ace, king, queen, jack, ten, nine = (_HAS[card] for card in "AKQJT9")
    above_jack, above_ten = card_count((1, 1, 1)), card_count((1, 1, 1, 1))
    by_suit = (
        300 * ace
        + king * (200 - 150 * (LENGTH == 1))
        + queen * (100 - 75 * (LENGTH == 1) - 25 * (LENGTH == 2) - 25 * (ace + king == 0))
        + jack * (25 * (above_jack == 1) + 50 * (above_jack == 2))
        + ten * 25 * ((above_ten == 2) | (above_ten == 1) & nine)
        + 100 * np.maximum(3 - LENGTH, 0)
        + quality()
    )
    return by_suit, np.where(SHAPES.min(axis=1) == 3, -50, -100)


def shapes(lengths: Sequence[int | None], *, any_order: bool) -> Bools:
    """The shapes that match lengths given spades first, where None is any length."""
    matched = np.zeros(SHAPE_COUNT, bool)
    for order in set(permutations(lengths)) if any_order else [tuple(lengths)]:
        wanted = np.array([-1 if length is None else length for length in reversed(order)])
        matched |= ((wanted == SHAPES) | (wanted < 0)).all(axis=1)
    return matched
