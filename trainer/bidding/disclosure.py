"""What a seat has disclosed: the exact set of hands, across all of its calls."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from trainer.bidding.options import passed_over
from trainer.bidding.position import Position, Step
from trainer.bidding.selection import fits_nothing
from trainer.bridge import SUITS_DOWN, Seat, Strain
from trainer.hands import tidying, wording
from trainer.hands.classes import HAS_CARD, SHAPES
from trainer.hands.conditions import Condition
from trainer.hands.quantities import HCP, LENGTHS, Quantity
from trainer.hands.sets import EVERY_HAND, NO_HAND, HandSet, Spread
from trainer.hands.sifting import sifted
from trainer.language import System
from trainer.support.lazy import cached_property

PACK = {"hcp": 40, **dict.fromkeys("SHDC", 13)}
"""How much of each measure there is to share among the four hands."""
FIT = 8
"""So many cards of a suit in a partnership's hands are called a fit."""
_USUAL_SHARE = 0.6
_KEPT_DISCLOSURES = 32


@dataclass(frozen=True)
class Range:
    label: str
    bounds: tuple[float, float]
    """Exact, and so set by freak hands."""
    likely: tuple[float, float]
    """The middle 90% of the hands."""
    usual: tuple[float, float]
    """The middle 60%."""

    @classmethod
    def of(cls, label: str, spread: Spread) -> Range:
        return cls(label, spread.bounds, spread.likely, spread.middle(_USUAL_SHARE))


@dataclass(frozen=True, eq=False)
class Disclosure:
    system: System
    hands: HandSet = EVERY_HAND
    restarted: bool = False
    """Whether the seat's last call contradicted its earlier ones, which were then dropped."""
    _past: Disclosure | None = None
    _meanings: tuple[Condition, ...] = ()

    @cached_property
    def measures(self) -> dict[str, Quantity]:
        """By ``hcp``, ``S``, ``H``, ``D``, ``C`` and the name of each measure the system shows."""
        measures: dict[str, Quantity] = {"hcp": HCP}
        measures |= {suit.letter: LENGTHS[suit] for suit in SUITS_DOWN}
        return measures | self.system.shown

    @cached_property
    def ranges(self) -> dict[str, Range]:
        return {key: self.range_of(each) for key, each in self.measures.items()}

    def range_of(self, quantity: Quantity) -> Range:
        known = _ranges.setdefault(self.hands, {})
        if quantity not in known:
            known[quantity] = Range.of(quantity.label, self.hands.spread(quantity))
        return known[quantity]

    @cached_property
    def alternatives(self) -> list[str]:
        """The latest either-or meaning that is still open, as a phrase for each live side."""
        sides = [side for meaning in self._meanings for side in _sides(meaning)]
        earlier = self._past
        while len(sides) < 2 and earlier is not None:
            sides = [side for meaning in earlier._meanings for side in _sides(meaning)]
            earlier = earlier._past
        grid = self.system.grid
        live = [side for side in sides if len(sides) > 1 and sifted(self.hands, side, (), grid)]
        phrases = list(dict.fromkeys(map(wording.describe, live)))
        return phrases if len(phrases) > 1 else []

    @property
    def shapes(self) -> list[tuple[tuple[int, ...], float]]:
        """The shapes that remain, spades first, each with its share; the likeliest first."""
        counts = self.hands.shape_counts
        order = (-counts).argsort(kind="stable")[: (counts > 0).sum()]
        return [(tuple(SHAPES[i, ::-1].tolist()), counts[i] / self.hands.count) for i in order]

    def honours(self, suit: Strain) -> dict[str, float]:
        """The chance of holding each of A, K, Q and J in a suit: 1 or 0 once it is placed."""
        return {card: self.hands.share_with(suit, HAS_CARD[card] > 0) for card in "AKQJ"}


_ranges: WeakKeyDictionary[HandSet, dict[Quantity, Range]] = WeakKeyDictionary()
"""A pass that shows nothing leaves the same set, and so the same ranges."""


def _sides(meaning: Condition) -> tuple[Condition, ...]:
    return meaning.parts if tidying.is_either_or(meaning) else (meaning,)


def disclosed(step: Step, within: HandSet = EVERY_HAND, *, denials: bool = True) -> HandSet:
    """The hands that a single call shows. A call with no definition shows nothing."""
    found, position = NO_HAND if step.options else within, step.before
    for option in step.options:
        denied = [each for _, each in passed_over(option, position.options)] if denials else []
        found |= sifted(within, option.meaning, denied, position.system.grid)
    return found


@lru_cache(_KEPT_DISCLOSURES)
def _after(past: Disclosure, step: Step, last_resort: bool) -> Disclosure:
    system = past.system
    if last_resort:
        hands = past.hands.where(fits_nothing(step.before.options))
        return Disclosure(system, hands or past.hands, _past=past)
    meanings = tuple(option.meaning for option in step.options)
    for restarted in (False, True):
        within, earlier = (EVERY_HAND, None) if restarted else (past.hands, past)
        for denials in (True, False):  # every hand that fits may have had a better call
            if hands := disclosed(step, within, denials=denials):
                return Disclosure(system, hands, restarted, earlier, meanings)
    return Disclosure(system, past.hands, _past=past)


@lru_cache(16)
def _nothing_yet(system: System) -> Disclosure:
    return Disclosure(system)


def disclose(position: Position, seat: Seat, last_resorts: Collection[int] = ()) -> Disclosure:
    """All that a seat has disclosed by this position.

    `last_resorts` are the indexes of calls that a robot made with no definition fitting. Each
    discloses just that, in place of what the call would otherwise mean.
    """
    disclosure = _nothing_yet(position.system_of(seat))
    for index, step in enumerate(position.steps):
        if step.seat is seat:
            disclosure = _after(disclosure, step, index in last_resorts)
    return disclosure


def together(one: Disclosure, other: Disclosure) -> dict[str, tuple[float, float]]:
    """A partnership's combined bounds on ``hcp`` and on each suit."""
    pairs = {key: (one.ranges[key].bounds, other.ranges[key].bounds) for key in PACK}
    return {
        key: (min(a[0] + b[0], PACK[key]), min(a[1] + b[1], PACK[key]))
        for key, (a, b) in pairs.items()
    }
