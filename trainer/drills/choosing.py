"""Picking a lesson's boards from more than it needs, as a teacher would."""

from collections import Counter
from collections.abc import Hashable, Sequence

from trainer.bridge import PASS, Auction, Hand, Strain
from trainer.drills.sets import Problem

_DEALT_FOR_EACH, _MOST_SPARES = 6, 40
_LENGTH_IN_A_FIT, _FIT = 4, 8
_LONG_SUIT = 7
_SAME_ENDING = 0.75
"""What it counts against a board, for each one chosen that ends as it does."""


def is_freak(hand: Hand) -> bool:
    """A void, an eight-card suit, or eleven cards in two suits."""
    shortest, _, second, longest = sorted(hand.lengths)
    return shortest == 0 or longest >= 8 or longest + second >= 11


def with_spares(count: int) -> int:
    """How many to deal, to choose so many from."""
    return min(count * _DEALT_FOR_EACH, count + _MOST_SPARES)


def clearest(problems: Sequence[Problem], count: int) -> list[Problem]:
    """Those with least to distract from the key call, with a variety of endings.

    Each auction keeps about its share, so that a rare one does not crowd out the usual.
    """
    waiting = [(_distraction(each), *_likeness(each), each) for each in problems]
    times = Counter(start for _, start, _, _ in waiting)
    due = {start: count * seen / len(problems) for start, seen in times.items()}
    met, chosen = Counter[Hashable](), list[Problem]()
    while waiting and len(chosen) < count:
        costs = [
            own + (met[start] + 0.5) / due[start] + _SAME_ENDING * met[end]
            for own, start, end, _ in waiting
        ]
        _, start, end, problem = waiting.pop(costs.index(min(costs)))
        met.update((start, end))
        chosen.append(problem)
    return chosen


def _distraction(problem: Problem) -> float:
    auction, key = problem.auction, problem.key or 0
    caller, hands = auction.seat_of(key), problem.board.deal.hands
    later = [at for at in range(key + 1, len(auction)) if problem.calls[at] is not PASS]
    theirs = [at for at in later if auction.seat_of(at).side != caller.side]
    is_passed_hand = key >= 4 and problem.calls[key % 4] is PASS
    is_outbid = any(problem.calls[at].is_bid for at in theirs) and not _is_ours(auction, key)
    is_doubled_later = bool(later) and not problem.calls[later[-1]].is_bid
    return (
        3 * is_doubled_later
        + 2 * is_outbid
        + 2 * is_passed_hand
        + 2 * is_freak(hands[caller])
        + 2 * (not _finds_a_fit(problem))
        + any(map(is_freak, hands))
        + (max(hands[caller].lengths) >= _LONG_SUIT)
        + len(theirs) / 2
        + len(later) / 4
    )


def _is_ours(auction: Auction, key: int) -> bool:
    contract = auction.contract
    return contract is not None and contract.declarer.side == auction.seat_of(key).side


def _finds_a_fit(problem: Problem) -> bool:
    """Whether the caller's side plays in a suit of the caller's that nobody had bid before."""
    auction, key = problem.auction, problem.key or 0
    contract, caller = auction.contract, auction.seat_of(key)
    if contract is None or contract.strain is Strain.NOTRUMP or not _is_ours(auction, key):
        return False
    own, other = (
        problem.board.deal[it].lengths[contract.strain] for it in (caller, caller.partner)
    )
    is_new = all(call.strain is not contract.strain for call in problem.calls[:key] if call.is_bid)
    return is_new and own >= _LENGTH_IN_A_FIT and own + other >= _FIT


def _likeness(problem: Problem) -> tuple[Hashable, Hashable]:
    """The bidding up to the answer, without its passes; and the kind of ending."""
    bids = tuple(call for call in problem.calls[: (problem.key or 0) + 1] if call is not PASS)
    contract = problem.auction.contract
    return bids, (_finds_a_fit(problem), contract and contract.strain)
