"""Deals that fit an auction and one player's cards, whoever bid it.

People and other programs make calls that our robots would not, so this never insists. It deals
hands of the shape and strength that each seat has promised, and keeps the deals on which the robots
would have made the most of those calls.
"""

from contextlib import suppress

import numpy as np

from trainer.bidding import Position, Step
from trainer.bridge import Hand, Seat
from trainer.dealing.auctions import Demand
from trainer.dealing.batches import Batch
from trainer.dealing.orders import Case, ImpossibleError, Order, Predeal
from trainer.dealing.robots import meeting
from trainer.dealing.search import Search
from trainer.hands.arithmetic import within
from trainer.hands.classes import Ints
from trainer.hands.conditions import Shapes, any_of
from trainer.hands.quantities import HCP
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.support.progress import Progress, unwatched

_FIRST_CANDIDATES, *_CANDIDATES = 5, 16, 60
"""How many deals are tried in each round, for each one wanted."""
_EFFORT_A_ROUND = 60_000
_UNUSUAL, _UNTRUE = 1, 3
"""What counts against a call that fits the hand but is not the robots', and one that does not."""
_FREE_SPIRITS = 0.1
"""How often an opponent bids a hand as our robots would not."""


def layouts(
    position: Position,
    hand: Hand,
    count: int,
    rng: np.random.Generator,
    progress: Progress = unwatched,
) -> Batch:
    """So many deals in which the player on turn holds this hand, in no order."""
    seat = position.turn
    steps = [step for step in position.steps if step.seat is not seat]
    search, found = _search(position, hand, _FIRST_CANDIDATES * count, rng, progress)
    faults = _faults(steps, seat, found, rng, progress)
    for share in _CANDIDATES:
        if (faults == faults.min()).sum() >= count:
            break
        more = search.sample(share * count, _EFFORT_A_ROUND, progress)
        found = np.concatenate([found, more], axis=2)
        faults = np.append(faults, _faults(steps, seat, more, rng, progress))
    best = np.resize(np.argsort(faults, kind="stable"), count)
    return found.take(rng.permutation(best), axis=2)


def _search(
    position: Position, hand: Hand, first: int, rng: np.random.Generator, progress: Progress
) -> tuple[Search, Batch]:
    """A source of deals, and its first few. Where the calls cannot all be true of one deal, the
    opponents are disbelieved before partner is."""
    seat = position.turn
    predeal = Predeal.of_hands({seat: hand})
    promised = {
        other: _roughly(position, other, slack=int(other is not seat.partner))
        for other in Seat
        if other is not seat
    }
    for believed in (promised, {seat.partner: promised[seat.partner]}):
        progress(0, 0)
        case = Case(tuple(believed.get(each, EVERY_HAND) for each in Seat))
        with suppress(ImpossibleError):
            search = Search(Order((case,), predeal), rng)
            if (found := search.sample(first, _EFFORT_A_ROUND, progress)).shape[2] >= 10:
                return search, found
    search = Search(Order(predeal=predeal), rng)
    return search, search.sample(first, _EFFORT_A_ROUND)


def _roughly(position: Position, seat: Seat, slack: int) -> HandSet:
    promised = position.promised(seat)
    least, most = promised.bounds(HCP)
    return HandSet.of(within(HCP, least - slack, most + slack)).where(Shapes(promised.shapes))


def _faults(
    steps: list[Step], seat: Seat, deals: Batch, rng: np.random.Generator, progress: Progress
) -> Ints:
    """For each deal, how badly the other three hands fit their calls."""
    faults = np.zeros((4, deals.shape[2]), np.intp)
    for step in steps if deals.shape[2] else ():
        progress(0, 0)
        usual = Demand(step.before, step.call)(deals, rng)
        fits = meeting(any_of(option.meaning for option in step.options), deals[step.seat])
        faults[step.seat] += np.where(usual, 0, np.where(fits, _UNUSUAL, _UNTRUE))
    for opponent in (seat.after(1), seat.after(3)):
        faults[opponent] *= rng.random(deals.shape[2]) > _FREE_SPIRITS
    faults[seat.partner] *= 2
    total: Ints = faults.sum(axis=0)
    return total
