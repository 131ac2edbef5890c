"""A search for auctions in which each definition of a system is the call for some hand."""

import heapq
import itertools
from collections import Counter

from trainer.bidding import Position, disclose
from trainer.bidding.claims import Claims
from trainer.bidding.options import passed_over
from trainer.bridge import PASS, Seat, Vulnerability
from trainer.hands.conditions import all_of, negation

HIGHEST_INTERFERENCE = 19  # legal calls tried, from the cheapest


class _Listening(Claims):
    """Notes which of the opponent's calls the contexts have something to say about."""

    heard = 0

    def _survives(self, after, scope):
        self.heard |= after.mask(scope)
        return super()._survives(after, scope)


def _interference(before, contexts):
    quiet = before.after(PASS)
    if quiet.auction.is_over:
        return []
    claims = _Listening(quiet.view, quiet.system.points)
    claims.options([contexts])
    legal = sorted(before.auction.legal_calls, key=lambda call: call.is_bid)
    return [c for c in legal[1:HIGHEST_INTERFERENCE] if claims.heard >> c.index & 1]


def _some_hand_takes(position, option):
    denials = [negation(denied) for _, denied in passed_over(option, position.options)]
    condition, promised = all_of([option.meaning, *denials]), position.promised(position.turn)
    if not promised.grid.is_possible(promised.grid.narrowed(promised.bits, condition)):
        return None
    return condition


def reached(system, wanted=None, key=lambda definition: definition.id, visits=2, also=()):
    """For each wanted definition that an exact set of hands reaches, a position where it does.

    The result is by `key`, and one definition is enough for each key. Each continuation is
    followed `visits` times for each seat, vulnerability and call by the opponent; `also` adds
    starting positions for definitions that only a particular auction reaches.
    """
    wanted = set(system.definitions if wanted is None else wanted)
    keys = {key(definition) for definition in wanted}
    found, seen, order = {}, Counter(), itertools.count()
    starts = [
        Position.start(system, None, Seat.NORTH, vul).following([PASS] * passes)
        for vul in Vulnerability
        for passes in range(4)
    ]
    queue = [(0, next(order), position) for position in [*also, *starts]]
    while queue and len(found) < len(keys):
        cost, _, position = heapq.heappop(queue)
        for option in position.options:
            condition = _some_hand_takes(position, option)
            if condition is None:
                continue
            new = {key(each) for each in option.definitions if each in wanted} - found.keys()
            if new and disclose(position, position.turn).hands.where(condition):
                found.update(dict.fromkeys(new, position))
            contexts = option.continuation
            if not contexts and not new:
                continue
            view = position.view
            state = (option.definitions[-1], option.call.strain, contexts, view.players[2].passed)
            state += (view.players[0].passed, position.vulnerability if cost == 0 else None)
            seen[state] += 1
            if seen[state] > visits:
                continue
            after = position.after(option.call)
            if after.auction.is_over:
                continue
            for call in [PASS, *_interference(after, contexts)]:
                if not (onward := after.after(call)).auction.is_over:
                    heapq.heappush(queue, (cost + 1 + (call is not PASS), next(order), onward))
    return found
