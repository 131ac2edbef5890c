"""The unseen hands of a deal, to fit an auction."""

from collections.abc import Mapping

from trainer.bidding import Position
from trainer.bridge import Deal, Hand, Seat
from trainer.dealing.auctions import Demand, case_of, demands_of
from trainer.dealing.orders import Order, Predeal
from trainer.dealing.search import Search, Seed
from trainer.support.progress import Progress, unwatched


def complete_deals(
    position: Position,
    hands: Mapping[Seat, Hand],
    count: int = 1,
    *,
    seed: Seed = None,
    progress: Progress = unwatched,
) -> list[Deal]:
    """Deals with the hands given, on which the other seats make their calls of the auction.

    The given hands are not tested, and a call that no robot would make there tells nothing.
    """
    predeal = Predeal.of_hands(hands)
    demands: list[Demand] = []
    for demand in demands_of(position):
        own = [each for each in demands if each.seat is demand.seat]
        if demand.seat not in hands and case_of([*own, demand], exact=True):
            demands.append(demand)
    order = Order((case_of(demands, exact=True),), predeal)
    return Search(order, seed).deals(count, progress)
