"""The order of a lesson's boards, which on duplicate boards settles their seats and colours."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from trainer.bridge import Seat, Vulnerability
from trainer.drills.exercises import Exercise, Systems
from trainer.drills.sets import Problem

_CASE = 36
"""The boards in a full case. A longer set is not for the tables, and is only shuffled."""
_SHUFFLES = 1000


def in_teaching_order(
    problems: Sequence[Problem], contrasts: Collection[str], systems: Systems, rng: random.Random
) -> list[Problem]:
    """Shuffled so that, as far as may be, no auction changes on boards numbered from 1, the first
    is not one of the `contrasts` (by id), each seat has as many lesson hands, and the contrasts
    are spread out."""
    if len(problems) > _CASE:
        return rng.sample(problems, len(problems))
    places = range(len(problems))
    changes = [_places_that_change(each, places, systems) for each in problems]
    offsets = [each.seat - each.board.dealer for each in problems]

    def faults(order: Sequence[int]) -> tuple[int, bool, int, int]:
        seats = Counter((place + offsets[each]) % 4 for place, each in enumerate(order))
        is_contrast = [problems[each].id in contrasts for each in order]
        return (
            sum(place in changes[each] for place, each in enumerate(order)),
            is_contrast[0],
            sum(count**2 for count in seats.values()),
            max(len(list(run)) for _, run in groupby(is_contrast)),
        )

    best = min((rng.sample(places, len(places)) for _ in range(_SHUFFLES)), key=faults)
    return [problems[each] for each in best]


def _places_that_change(problem: Problem, places: range, systems: Systems) -> set[int]:
    """Those at which the board, turned to its dealer, would be bid differently."""
    dealer, changed = problem.board.dealer, set()
    for colours in Vulnerability:
        recoloured = replace(problem, board=replace(problem.board, vulnerability=colours))
        if Exercise(recoloured, *systems).change:
            changed.add(_seen_by(dealer, colours))
    return {
        place
        for place in places
        if _seen_by(Seat.dealer_of_board(place + 1), Vulnerability.of_board(place + 1)) in changed
    }


def _seen_by(seat: Seat, colours: Vulnerability) -> tuple[bool, bool]:
    return colours.covers(seat), colours.covers(seat.after(1))
