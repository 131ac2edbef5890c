"""What a sampler is, and which are worth trying when the usual one is slow."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple, Protocol

import numpy as np

from trainer.dealing.batches import Batch
from trainer.dealing.honours_first import HonoursFirst
from trainer.dealing.one_seat import SeatHands
from trainer.dealing.orders import Case, Predeal
from trainer.dealing.two_seats import TwoSeats
from trainer.hands.sets import EVERY_HAND

_HARDLY_CONSTRAINED = 0.2
"""The share of all hands that a seat keeps when it has only passed."""


class Sampler(Protocol):
    """Each try is a uniform draw from `size` deals, among which are all of its case's."""

    size: float
    cost: int
    overhead: float

    def attempt(self, rng: np.random.Generator, tries: int) -> Batch: ...


class Candidate(NamedTuple):
    work: float
    """About how long it takes to build, in tries."""
    build: Callable[[], Sampler]
    objection: str
    """Why the case is empty, if this sampler has no deals to draw from."""


def candidates(case: Case, predeal: Predeal) -> list[Candidate]:
    """Samplers that may beat `ShapesFirst` on a case, the likeliest first."""
    share = {
        seat: SeatHands.of(case.seats[seat], seat, predeal).shape_counts.sum()
        / SeatHands.of(EVERY_HAND, seat, predeal).shape_counts.sum()
        for seat in case.constrained
    }
    pairs = [
        Candidate(
            TwoSeats.work(case, pair),
            partial(TwoSeats, case, predeal, pair),
            f"{pair[0].word} and {pair[1].word} would need the same cards",
        )
        for pair in sorted(combinations(share, 2), key=lambda pair: share[pair[0]] * share[pair[1]])
    ]
    if len(share) < 3:
        return pairs
    honours = Candidate(
        HonoursFirst.work,
        partial(HonoursFirst, case, predeal),
        "the honours cannot be shared out so that every hand has enough",
    )
    first = int(sorted(share.values())[2] > _HARDLY_CONSTRAINED)
    return [*pairs[:first], honours, *pairs[first:]]
