"""What is asked of a deal, in the form that the samplers work from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from trainer.bridge import SUITS, Hand, Seat
from trainer.bridge.cards import WHOLE_SUIT, holding_text
from trainer.dealing.batches import Batch, members
from trainer.hands.classes import Bools, Ints
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.support.errors import InputError

PATIENCE = 10_000_000
"""How many tries in a row may fail before a search gives up."""
_MOST_CASES = 100


class ImpossibleError(InputError):
    """Conditions that provably no deal meets."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"No deal meets these conditions: {reason}.")
        self.reason = reason


class NothingFoundError(InputError):
    """A search that gave up. The deals asked for may still exist."""


Test = Callable[[Batch, np.random.Generator], Bools]
"""Which deals of a batch pass. It may use chance."""


def passing(batch: Batch, tests: Sequence[Test], rng: np.random.Generator) -> Ints:
    """The places of the deals that pass every test."""
    places = np.arange(batch.shape[2])
    for test in tests:
        if len(places):
            passed = test(batch, rng)
            places, batch = places[passed], batch.compress(passed, axis=2)
    return places


@dataclass(frozen=True)
class Case:
    """The deals in which each seat's hand is in that seat's set, and which pass the tests."""

    seats: tuple[HandSet, ...] = (EVERY_HAND,) * 4
    tests: tuple[Test, ...] = ()

    def narrowed(self, seat: Seat, hands: HandSet) -> Case:
        seats = (*self.seats[:seat], self.seats[seat] & hands, *self.seats[seat + 1 :])
        return Case(seats, self.tests)

    def __and__(self, other: Case) -> Case:
        seats = tuple(a & b for a, b in zip(self.seats, other.seats, strict=True))
        return Case(seats, self.tests + other.tests)

    def __bool__(self) -> bool:
        """False if some seat has no hand at all."""
        return all(self.seats)

    @property
    def constrained(self) -> list[Seat]:
        return [seat for seat in Seat if self.seats[seat].count < EVERY_HAND.count]

    def holds(self, batch: Batch, rng: np.random.Generator) -> Bools:
        fits = np.ones(batch.shape[2], bool)
        for seat in self.constrained:
            fits &= members(self.seats[seat], batch[seat])
        if self.tests:
            places = np.flatnonzero(fits)
            fits[:] = False
            fits[places[passing(batch.take(places, axis=2), self.tests, rng)]] = True
        return fits


@dataclass(frozen=True)
class Predeal:
    """Cards that are placed before the rest are dealt."""

    holdings: tuple[tuple[int, ...], ...] = ((0, 0, 0, 0),) * 4
    """By seat and then by suit."""

    @classmethod
    def of_hands(cls, hands: Mapping[Seat, Hand]) -> Predeal:
        predeal = cls()
        for seat, hand in hands.items():
            predeal = predeal.giving(seat, hand.holdings)
        return predeal

    def giving(self, seat: Seat, holdings: Sequence[int]) -> Predeal:
        """With these cards too. Raises `ImpossibleError` if they cannot all be placed."""
        for other in Seat:
            for suit in SUITS:
                if other != seat and (shared := self.holdings[other][suit] & holdings[suit]):
                    card = suit.symbol + holding_text(shared)[0]
                    raise ImpossibleError(f"{other.word} and {seat.word} both need the {card}")
        held = tuple(old | new for old, new in zip(self.holdings[seat], holdings, strict=True))
        if (count := sum(map(int.bit_count, held))) > 13:
            raise ImpossibleError(f"{seat.word} is given {count} cards")
        return Predeal((*self.holdings[:seat], held, *self.holdings[seat + 1 :]))

    def __or__(self, other: Predeal) -> Predeal:
        predeal = self
        for seat in Seat:
            predeal = predeal.giving(seat, other.holdings[seat])
        return predeal

    def __bool__(self) -> bool:
        return any(map(any, self.holdings))

    @property
    def cards(self) -> Batch:
        """Seats x suits."""
        return np.array(self.holdings, np.uint16)

    @property
    def free(self) -> Batch:
        """For each suit, the cards still to be dealt."""
        free: Batch = np.bitwise_or.reduce(self.cards) ^ WHOLE_SUIT
        return free


@dataclass(frozen=True)
class Order:
    """The deals that hold the predealt cards, fall in one of the cases and pass the tests."""

    cases: tuple[Case, ...] = (Case(),)
    predeal: Predeal = field(default_factory=Predeal)
    tests: tuple[Test, ...] = ()
    premise: Predeal = field(default_factory=Predeal)
    """The part of the predeal that the odds take for granted."""
    disjoint: bool = False
    """A promise that no deal is in two cases, which saves checking."""
    finer: Callable[[], Order] | None = None
    """An order for the same deals that leaves less to its tests, but takes time to work out."""
    patience: int = PATIENCE

    def __and__(self, other: Order) -> Order:
        """The deals that meet both orders."""

        def finer() -> Order:
            ours, theirs = (each.finer() if each.finer else each for each in (self, other))
            if len(ours.cases) * len(theirs.cases) > _MOST_CASES:
                ours, theirs = (
                    replace(rough, finer=None) if len(fine.cases) > len(rough.cases) else fine
                    for rough, fine in ((self, ours), (other, theirs))
                )
            return ours & theirs

        return Order(
            crossed(self.cases, other.cases),
            self.predeal | other.predeal,
            self.tests + other.tests,
            self.premise | other.premise,
            all(order.disjoint or len(order.cases) == 1 for order in (self, other)),
            finer if self.finer or other.finer else None,
            max(self.patience, other.patience),
        )

    def holds(self, batch: Batch, rng: np.random.Generator) -> Bools:
        """Which of the deals meet the order."""
        cards = self.predeal.cards[:, :, None]
        fits: Bools = (batch & cards == cards).all(axis=(0, 1))
        fits &= np.logical_or.reduce([case.holds(batch, rng) for case in self.cases])
        return fits & Case(tests=self.tests).holds(batch, rng)


def crossed(left: tuple[Case, ...], right: tuple[Case, ...]) -> tuple[Case, ...]:
    """The cases in which a deal is in one of each. If all are empty one is kept, for its reason."""
    cases = tuple(first & second for first in left for second in right)
    return tuple(filter(None, cases)) or cases[:1]
