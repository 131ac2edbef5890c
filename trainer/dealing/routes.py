"""The commonest auctions that lead to a definition."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trainer.bidding import Position
from trainer.dealing.auctions import Definitions, Demand, case_of, demands_of, is_of
from trainer.dealing.orders import ImpossibleError, NothingFoundError, Order
from trainer.dealing.reach import Reach
from trainer.dealing.walk import Walk
from trainer.language import Definition
from trainer.support.errors import quoted
from trainer.support.progress import Progress

EVERY_ROUTE = "Every route to the agreement is included."

_STEPS_FOR_ANY_ROUTE = 12_000
_STEPS_FOR_MORE_ROUTES = 2_000
_STEPS_FOR_AN_EXACT_SET = 30
_MOST_ROUTES = 40
_NEGLIGIBLE = 1 / 500
_INTEREST_KEPT = 0.1
"""The share of deals that is guessed to take each further step towards a definition."""

Route = list[Demand]


class Routes(NamedTuple):
    demands: list[Route]
    frequency: float
    """Roughly how often a target comes up by one of them."""
    note: str
    """How complete they are."""


def title_of(definitions: Iterable[Definition]) -> str:
    first, *others = sorted({definition.name for definition in definitions})
    return quoted(first) + (" or the others" if others else "")


def find_routes(
    starts: Sequence[Position],
    targets: Definitions,
    reach: Reach,
    where: Order,
    rng: np.random.Generator,
    progress: Progress,
    enough: float,
) -> Routes:
    """Routes that end with the first use of a target.

    The search ends early if their frequency reaches `enough`.
    Raises `ImpossibleError` or `NothingFoundError` if there are none.
    """
    routes = _inside(starts[0], targets, reach)
    walk = Walk(
        starts,
        interest=lambda position: _INTEREST_KEPT ** reach.distance(position),
        steps=_STEPS_FOR_MORE_ROUTES if routes else _STEPS_FOR_ANY_ROUTE,
        where=where,
        seed=rng,
        progress=progress,
    )
    shares, complete = _shares(walk, targets, reach, rng, enough)
    ranked = sorted(shares, key=lambda position: -shares[position])
    routes += [
        [*demands_of(it, targets), Demand(it, using=targets)] for it in ranked[:_MOST_ROUTES]
    ]
    wanted = f"{title_of(targets)} for {reach.seat.word}"
    if len(starts) == 1:
        wanted += f" with {starts[0].auction.dealer.word} the dealer"
    if not routes and complete:
        raise ImpossibleError(f"no auction brings up {wanted}")
    if not routes:
        raise NothingFoundError(
            f"No route to {wanted} was found in the {walk.visited:,} likeliest auctions. "
            "Give an auction that leads to it."
        )
    if complete and len(ranked) <= _MOST_ROUTES:
        return Routes(routes, sum(shares.values()), EVERY_ROUTE)
    note = (
        f"Only its commonest routes are included: {len(routes)}, "
        f"found in a search of {walk.visited:,} auctions."
    )
    return Routes(routes, sum(shares.values()), note)


def _is_offered(position: Position, targets: Definitions, reach: Reach) -> bool:
    return position.turn is reach.seat and any(
        option.playable and is_of(option, targets)
        for option in (*position.options, *position.last_resorts)
    )


def _inside(opening: Position, targets: Definitions, reach: Reach) -> list[Route]:
    """The routes on which a target is one of the calls that the robots must start with."""
    demands = demands_of(opening)
    return [
        [*demands_of(it.position, targets), replace(it, using=targets), *demands[index + 1 :]]
        for index, it in enumerate(demands)
        if _is_offered(it.position, targets, reach)
    ]


def _shares(
    walk: Walk, targets: Definitions, reach: Reach, rng: np.random.Generator, enough: float
) -> tuple[dict[Position, float], bool]:
    """How often a target is chosen at each position, and whether there is nowhere else."""
    shares: dict[Position, float] = {}
    total, deadline, complete = 0.0, math.inf, False
    for node in walk:
        if _is_offered(node.position, targets, reach):
            demand = Demand(node.position, using=targets)
            seen = int(demand(node.deals, rng).sum())
            if seen or _has_a_hand(demand, walk):
                shares[node.position] = node.frequency * (seen or 0.1) / node.deals.shape[2]
                total += shares[node.position]
                deadline = min(deadline, walk.steps + _STEPS_FOR_MORE_ROUTES)
        if walk.steps > deadline or node.priority < total * _NEGLIGIBLE or total >= enough:
            break
    else:
        complete = walk.complete
    return shares, complete


def _has_a_hand(demand: Demand, walk: Walk) -> bool:
    """Whether any hand meets the demand after making the seat's earlier calls."""
    promised = demand.position.promised(demand.seat)
    if not promised.grid.narrowed(promised.bits, demand.rough()) & promised.grid.blocks[0]:
        return False
    walk.steps += _STEPS_FOR_AN_EXACT_SET
    own = [each for each in demands_of(demand.position) if each.seat is demand.seat]
    return bool(case_of([*own, demand], exact=True))
