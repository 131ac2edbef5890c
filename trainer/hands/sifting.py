"""Narrowing an exact set by a meaning and its many denials, with the grid doing what it can.

Working out a condition exactly takes milliseconds, and a pass may deny thirty. But in most cells of
high-card points by shape, the grid can tell in microseconds that all hands go or that all stay. So
whole cells are taken out in one step, and each condition is cut down to what the rest leave open.
"""

from collections.abc import Sequence
from functools import reduce
from operator import attrgetter, sub

from trainer.hands.cells import hands_in
from trainer.hands.classes import SHAPE_COUNT, from_bits
from trainer.hands.conditions import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    Condition,
    Named,
    Not,
    all_of,
    any_of,
    negation,
)
from trainer.hands.grid import Grid
from trainer.hands.sets import EVERY_HAND, NO_HAND, HandSet

_ROOM = attrgetter("room")


def sifted(hands: HandSet, meaning: Condition, denials: Sequence[Condition], grid: Grid) -> HandSet:
    """Those of the hands that meet the meaning and none of the denials."""
    around = grid.blocks[0] if hands is EVERY_HAND else grid.around(hands)
    cells = grid.narrowed(around, meaning)
    for denied in denials:
        cells ^= grid.narrowed(cells, denied, surely=True)
    if not cells:
        return NO_HAND
    if cells != around:
        rows = grid.axes[0].size
        hands &= hands_in(from_bits(cells, rows * SHAPE_COUNT).reshape(rows, -1))
    if (rest := _left_open(meaning, cells, grid)) is not ALWAYS:
        hands &= HandSet.of(rest)
    rests = dict.fromkeys(_left_open(each, cells, grid) for each in denials)
    return _without(hands, [HandSet.of(each) for each in rests if each is not NEVER])


def _without(hands: HandSet, denied: list[HandSet]) -> HandSet:
    """A step takes as long as its sets are large, so the small ones are first joined up."""
    denied = sorted(denied, key=_ROOM)
    while len(denied) > 1 and denied[0].room + denied[1].room < hands.room:
        denied = sorted([denied[0] | denied[1], *denied[2:]], key=_ROOM)
    return reduce(sub, denied, hands)


def _left_open(condition: Condition, cells: int, grid: Grid) -> Condition:
    """A condition that is the same for the hands in these cells, and has no needless parts."""
    if not grid.narrowed(cells, condition):
        return NEVER
    if grid.narrowed(cells, condition, surely=True) == cells:
        return ALWAYS
    if condition.shapes is not None or condition.on_suit is not None:
        return condition
    if isinstance(condition, Named):
        return _left_open(condition.part, cells, grid)
    if isinstance(condition, Not):
        return negation(_left_open(condition.part, cells, grid))
    if not isinstance(condition, AllOf | AnyOf):
        return condition
    # A part matters only in the cells that the others, as they now stand, do not decide.
    parts, is_all = list(condition.parts), isinstance(condition, AllOf)
    undecided = [_undecided(part, cells, grid, is_all=is_all) for part in parts]
    for place, part in enumerate(parts):
        others = cells
        for each in undecided[:place] + undecided[place + 1 :]:
            others &= each
        parts[place] = _left_open(part, others, grid) if others else ALWAYS if is_all else NEVER
        if parts[place] is not part:
            undecided[place] = _undecided(parts[place], cells, grid, is_all=is_all)
    return all_of(parts) if is_all else any_of(parts)


def _undecided(part: Condition, cells: int, grid: Grid, *, is_all: bool) -> int:
    return grid.narrowed(cells, part if is_all else negation(part))
