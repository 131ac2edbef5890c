"""An auction as an order for deals: those on which the robots would make exactly these calls."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from trainer.bidding import Option, Position, chosen
from trainer.bidding.disclosure import PACK
from trainer.bidding.selection import chosen_options, fits_nothing
from trainer.bridge import PASS, Call, Seat
from trainer.dealing.batches import Batch
from trainer.dealing.odds import Odds
from trainer.dealing.orders import Case, ImpossibleError, Order
from trainer.dealing.robots import answers
from trainer.dealing.search import Search, Seed
from trainer.hands.arithmetic import within
from trainer.hands.classes import Bools
from trainer.hands.conditions import ALWAYS, Condition, all_of, any_of, negation
from trainer.hands.diagram import TooComplexError
from trainer.hands.quantities import HCP
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.language import Definition
from trainer.support.progress import Progress, unwatched

Definitions = frozenset[Definition]
_NONE: Definitions = frozenset()
_EFFORT_FOR_ROUGH_ODDS = 30_000
_FEW_POINTS = 9


def is_of(option: Option | None, definitions: Collection[Definition]) -> bool:
    return option is not None and any(each in definitions for each in option.definitions)


@dataclass(frozen=True)
class Demand:
    """What the robot must do at one position. It is a test of a batch of deals."""

    position: Position
    call: Call | None = None
    """None for any call."""
    using: Definitions = _NONE
    """If there are any, it must use one of these."""
    avoiding: Definitions = _NONE

    @property
    def seat(self) -> Seat:
        return self.position.turn

    def allows(self, call: Call, option: Option | None) -> bool:
        if self.call not in (None, call) or is_of(option, self.avoiding):
            return False
        return not self.using or is_of(option, self.using)

    def __call__(self, batch: Batch, _: np.random.Generator) -> Bools:
        met = np.zeros(batch.shape[2], bool)
        for answer in answers(self.position, batch[self.seat]):
            met[answer.places] = self.allows(answer.call, answer.option)
        return met

    def _may_be_a_last_resort(self) -> bool:
        position = self.position
        backstop = not self.using and (self.call is PASS or position.forced)
        if not backstop and not any(self.allows(it.call, it) for it in position.last_resorts):
            return False
        grid = position.system.grid
        return bool(grid.narrowed(grid.blocks[0], fits_nothing(position.options)))

    def rough(self) -> Condition:
        """What the call states: every hand that meets the demand, and others."""
        if (self.call is PASS and not self.using) or self._may_be_a_last_resort():
            return ALWAYS if self.call is PASS else self.exact() or ALWAYS
        options = self.position.options
        return any_of(it.meaning for it in options if it.playable and self.allows(it.call, it))

    def exact(self) -> Condition | None:
        """Just the hands that meet the demand; None if it turns on which last resort is used."""
        named = self.using | self.avoiding
        if any(is_of(option, named) for option in self.position.last_resorts):
            return None
        taken = {}
        if any(is_of(option, named) for option in self.position.options):
            taken = chosen_options(self.position)
        if self.using or self.call is None:
            return any_of(hands for it, hands in taken.items() if self.allows(it.call, it))
        barred = (hands for option, hands in taken.items() if is_of(option, self.avoiding))
        return all_of((chosen(self.position, self.call), *map(negation, barred)))

    def refusal(self, *, first_call: bool) -> str:
        position, auction = self.position, self.position.auction
        where = f"after {auction}" if len(auction) else "as dealer"
        call = self.call.symbol if self.call else "this call"
        options = [option for option in position.options if self.allows(option.call, option)]
        if not options and self.call is PASS and position.forced:
            why = "partner's call is forcing"
        elif not options:
            why = f"{position.system.title} does not define it there"
        elif not any(option.playable for option in options):
            why = "it is optional, or is described in words only"
        elif first_call:
            why = "no hand fits it without having a better call"
        else:
            why = f"no hand fits it, has no better call and makes {self.seat.word}'s earlier calls"
        return f"{self.seat.word} never chooses {call} {where}, because {why}"


def demands_of(position: Position, avoiding: Definitions = _NONE) -> list[Demand]:
    """One for each call made so far. The player now on turn has not used `avoiding`."""
    return [
        Demand(step.before, step.call, avoiding=avoiding if step.seat is position.turn else _NONE)
        for step in position.steps
    ]


@lru_cache(400)
def narrowed(hands: HandSet, condition: Condition) -> HandSet:
    """`HandSet.where`, remembered: many auctions leave a seat with the same hands."""
    return hands.where(condition)


def case_of(demands: Sequence[Demand], *, exact: bool) -> Case:
    """The deals that meet every demand. It is false if some seat has no hand.

    Exact sets take far longer to build, so the rough ones leave the denials to tests.
    """
    seats, tests = [EVERY_HAND] * 4, []
    # Passes come last: they are the most intricate, and cheap once the set is small.
    for demand in sorted(demands, key=lambda demand: demand.call is PASS):
        condition = demand.exact() if exact else None
        try:
            hands = seats[demand.seat]
            if condition and demand.call is PASS and hands is EVERY_HAND:
                hands = _with_the_points_left(seats, condition)
            seats[demand.seat] = narrowed(hands, condition or demand.rough())
        except TooComplexError:
            condition = None
        if condition is None:
            tests.append(demand)
        if not seats[demand.seat]:
            break
    return Case(tuple(seats), tuple(tests))


def _with_the_points_left(seats: Sequence[HandSet], condition: Condition) -> HandSet:
    """Where to look for a silent seat's hands: among the weak, if the others need most points."""
    bidders = [hands for hands in seats if hands is not EVERY_HAND]
    if len(bidders) > 1 and condition is not ALWAYS:
        left = PACK["hcp"] - sum(hands.spread(HCP).bounds[0] for hands in bidders)
        if left <= _FEW_POINTS and narrowed(weak := HandSet.of(within(HCP, 0, left)), condition):
            return weak
    return EVERY_HAND


def _refusal(demands: Sequence[Demand], case: Case) -> str:
    """About the first call that leaves a seat with no hand, in a case that is empty."""
    seat = next(seat for seat in Seat if not case.seats[seat])
    hands = EVERY_HAND
    for demand in (each for each in demands if each.seat is seat):
        try:
            hands = narrowed(hands, demand.exact() or demand.rough())
        except TooComplexError:
            break
        if not hands:
            alone = not HandSet.of(demand.exact() or demand.rough())
            return demand.refusal(first_call=alone)
    return f"no hand makes all of {seat.word}'s calls"


def order_of(routes: Sequence[Sequence[Demand]], reason: str = "") -> Order:
    """The deals that meet all the demands of some route. A deal counts once for each it meets.

    Raises `ImpossibleError` if there are plainly none. Giving a `reason` saves looking for one.
    """

    def order(*, exact: bool) -> Order:
        cases = [case_of(demands, exact=exact) for demands in routes]
        if not any(cases):
            raise ImpossibleError(reason or _refusal(routes[0], cases[0]))
        return Order(tuple(filter(None, cases)), disjoint=True)

    return replace(order(exact=False), finer=lambda: order(exact=True))


def order_for_auction(position: Position) -> Order:
    """Raises `ImpossibleError` for a call that plainly no robot makes."""
    return order_of([demands_of(position)])


def auction_odds(
    position: Position,
    where: Order | None = None,
    *,
    search: Search | None = None,
    seed: Seed = 0,
    progress: Progress = unwatched,
) -> Odds:
    """The chance that the robots start with this auction, on a deal that meets `where` as well.

    It is exact if at most two seats are constrained. A `search` that has already dealt for the
    auction gives a quicker and rougher estimate.
    """
    demands, where = demands_of(position), where or Order()
    seats = {demand.seat for demand in demands if demand.call is not PASS}
    seats.update(seat for case in where.cases for seat in case.constrained)
    for demand in demands:
        if len(seats) <= 2 and demand.seat not in seats and demand.exact() is not ALWAYS:
            seats.add(demand.seat)
    try:
        if len(seats) <= 2 and not where.tests:
            return Search(Order((case_of(demands, exact=True),)) & where, seed).odds(progress)
        if search:
            return search.odds(progress, _EFFORT_FOR_ROUGH_ODDS)
        return Search(order_for_auction(position) & where, seed).odds(progress)
    except ImpossibleError:
        return Odds(0.0, exact=True)
