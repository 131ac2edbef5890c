"""What is asked of a deal, in the form that the samplers work from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from trainer.bridge import SUITS, Hand, Seat
from trainer.bridge.cards import WHOLE_SUIT, holding_text
from trainer.dealing.batches import Batch, members
from trainer.hands.classes import Bools
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.support.errors import InputError

PATIENCE = 10_000_000
"""How many tries in a row may fail before a search gives up."""
_MOST_CASES_TO_REFINE = 4


class ImpossibleError(InputError):
    """Conditions that provably no deal meets."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"No deal meets these conditions: {reason}.")
        self.reason = reason


class NothingFoundError(InputError):
    """A search that gave up. The deals asked for may still exist."""


@dataclass(frozen=True)
class Case:
    """The deals in which each seat's hand is in that seat's set."""

    seats: tuple[HandSet, ...] = (EVERY_HAND,) * 4

    def narrowed(self, seat: Seat, hands: HandSet) -> Case:
        return Case((*self.seats[:seat], self.seats[seat] & hands, *self.seats[seat + 1 :]))

    def __and__(self, other: Case) -> Case:
        return Case(tuple(a & b for a, b in zip(self.seats, other.seats, strict=True)))

    def __bool__(self) -> bool:
        """False if some seat has no hand at all."""
        return all(self.seats)

    @property
    def constrained(self) -> list[Seat]:
        return [seat for seat in Seat if self.seats[seat].count < EVERY_HAND.count]

    def holds(self, batch: Batch) -> Bools:
        fits = np.ones(batch.shape[2], bool)
        for seat in self.constrained:
            fits &= members(self.seats[seat], batch[seat])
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
    """The deals that hold the predealt cards, fall in one of the cases and pass the test."""

    cases: tuple[Case, ...] = (Case(),)
    predeal: Predeal = field(default_factory=Predeal)
    test: Callable[[Batch, np.random.Generator], Bools] | None = None
    premise: Predeal = field(default_factory=Predeal)
    """The part of the predeal that the odds take for granted."""
    disjoint: bool = False
    """A promise that no deal is in two cases, which saves checking."""
    finer: Callable[[], tuple[Case, ...]] | None = None
    """Cases that fit the same deals more tightly, but take time to work out."""
    patience: int = PATIENCE

    def __and__(self, other: Order) -> Order:
        """The deals that meet both orders."""
        tests = [order.test for order in (self, other) if order.test]

        def passes(batch: Batch, rng: np.random.Generator) -> Bools:
            passed: Bools = np.logical_and.reduce([test(batch, rng) for test in tests])
            return passed

        def finer() -> tuple[Case, ...]:
            return crossed(*(each.finer() if each.finer else each.cases for each in (self, other)))

        few = len(self.cases) * len(other.cases) <= _MOST_CASES_TO_REFINE
        return Order(
            crossed(self.cases, other.cases),
            self.predeal | other.predeal,
            passes if tests else None,
            self.premise | other.premise,
            all(order.disjoint or len(order.cases) == 1 for order in (self, other)),
            finer if few and (self.finer or other.finer) else None,
            max(self.patience, other.patience),
        )


def crossed(left: tuple[Case, ...], right: tuple[Case, ...]) -> tuple[Case, ...]:
    """The cases in which a deal is in one of each. If all are empty one is kept, for its reason."""
    cases = tuple(first & second for first in left for second in right)
    return tuple(filter(None, cases)) or cases[:1]
