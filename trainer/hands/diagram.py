"""Decision diagrams with one level for each suit: the representation behind `HandSet`.

A level maps (node, class of holding) to a node of the next level. Node 0 is dead at every level,
node 1 of the first level is the root, and after the last level 1 accepts. Classes that a level
treats alike share a column. Only hands of thirteen cards are ever accepted.

Entries have the narrowest type that holds them, which saves room and time in hashing rows. Widen
them before doing arithmetic.
"""

from collections import defaultdict
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from trainer.hands.classes import CLASS_COUNT, CLASS_LENGTH, SHAPES, Bools, Floats, Ints
from trainer.support.errors import InputError

MAX_CELLS = 6_000_000
"""The most nodes x columns that one level may have while it is built."""
_DENSE_KEYS = 1 << 22


class TooComplexError(InputError):
    """A set of hands that needs more room than `MAX_CELLS`."""

    def __init__(self) -> None:
        super().__init__("These conditions are too intricate to work out exactly: simplify them.")


class Level(NamedTuple):
    columns: Ints
    """The column of each of the 512 classes."""
    table: Ints
    """nodes x columns: the node reached."""


Diagram = tuple[Level, ...]
Operation = Literal["and", "or", "minus"]

EMPTY: Diagram = tuple(
    Level(np.zeros(CLASS_COUNT, np.intp), np.zeros((2, 1), np.int32)) for _ in range(4)
)


def of_shapes(flags: Bools) -> Diagram:
    """The hands that have one of the flagged shapes."""
    accepted = np.zeros((14, 14, 14, 14), np.int32)
    accepted[tuple(SHAPES[flags].T)] = 1
    tables = [np.arange(1, 14 ** (level + 1) + 1).reshape(-1, 14) for level in range(3)]
    return reduced(
        [Level(CLASS_LENGTH, _below_dead_row(t)) for t in (*tables, accepted.reshape(-1, 14))]
    )


def of_range(table: Floats, low: float, high: float) -> Diagram:
    """The hands whose total in a 4 x 512 table lies in a closed range."""
    levels = []
    card = 16 * (np.floor(np.abs(table).max()) + 1)
    states = np.zeros(1)  # the total so far, plus for each card so far much more than any total
    for suit in range(4):
        steps, columns = np.unique(CLASS_LENGTH * card + table[suit], return_inverse=True)
        _check_size(len(states), len(steps))
        reached = states[:, None] + steps
        if suit == 3:
            totals = reached - 13 * card
            nodes = (totals >= max(low, -card / 2)) & (totals <= min(high, card / 2))
        else:
            alive = reached < 13.5 * card
            nodes = np.zeros(reached.shape, np.int32)
            states, numbers = _numbered_totals(reached[alive])
            nodes[alive] = numbers + 1
        levels.append(Level(columns, _below_dead_row(nodes)))
    return reduced(levels)


def restricted(diagram: Diagram, suit: int, allowed: Bools) -> Diagram:
    """The diagram's hands whose holding in one suit is of an allowed class."""
    columns, table = diagram[suit]
    columns = np.where(allowed, columns.astype(np.intp), table.shape[1])
    barred = Level(columns, np.concatenate([table, np.zeros((len(table), 1), table.dtype)], 1))
    return reduced([*diagram[:suit], barred, *diagram[suit + 1 :]], prune=True)


def combined(left: Diagram, operation: Operation, right: Diagram) -> Diagram:
    """Walk pairs of nodes down both diagrams."""
    levels = []
    left_nodes: Ints = np.array([0, 1])
    right_nodes: Ints = np.array([0, 1])
    for depth, (first, second) in enumerate(zip(left, right, strict=True)):
        width = second.table.shape[1]
        pairs, columns = _numbered(
            first.columns.astype(np.intp) * width + second.columns, first.table.shape[1] * width
        )
        _check_size(len(left_nodes), len(pairs))
        ours, theirs = first.table.take(pairs // width, 1), second.table.take(pairs % width, 1)
        if depth == 3:
            break
        onward = len(right[depth + 1].table)
        keys = (ours.astype(np.intp) * onward).take(left_nodes, 0)
        theirs = theirs.take(right_nodes, 0)
        keys += theirs
        if operation != "or":
            is_alive = ours.astype(bool).take(left_nodes, 0)
            keys *= is_alive if operation == "minus" else np.logical_and(is_alive, theirs)
        nodes, table = _numbered(keys, len(left[depth + 1].table) * onward)
        levels.append(Level(columns, table))
        left_nodes, right_nodes = nodes // onward, nodes % onward
    # The last level has the most nodes, and only verdicts: eight of those fit in a byte.
    ours, theirs = np.packbits(ours, 1).take(left_nodes, 0), np.packbits(theirs, 1)
    theirs = (~theirs if operation == "minus" else theirs).take(right_nodes, 0)
    rows, places = _distinct_rows(ours | theirs if operation == "or" else ours & theirs)
    levels[2] = Level(levels[2].columns, places.take(levels[2].table))
    return reduced([*levels, Level(columns, np.unpackbits(rows.view(np.uint8), 1, len(pairs)))])


def widened(diagram: Diagram) -> Diagram:
    return tuple(
        Level(each.columns.astype(np.intp), each.table.astype(np.int32)) for each in diagram
    )


def _check_size(nodes: int, columns: int) -> None:
    if nodes * columns > MAX_CELLS:
        raise TooComplexError


def _below_dead_row(table: Ints | Bools) -> Ints:
    return np.vstack([np.zeros((1, table.shape[1]), np.int32), table.astype(np.int32)])


def _numbered(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    """The distinct keys in order, and each key's place among them."""
    if limit > min(_DENSE_KEYS, 200 * keys.size):
        distinct, places = np.unique(keys, return_inverse=True)
        return distinct, places.reshape(keys.shape)
    seen = np.zeros(limit, bool)
    seen[keys] = True
    distinct = np.flatnonzero(seen)
    lookup = np.empty(limit, np.int32)
    lookup[distinct] = np.arange(len(distinct))
    return distinct, lookup.take(keys)


def _numbered_totals(totals: Floats) -> tuple[Floats, Ints]:
    """As `_numbered`. Whole quarters, as nearly all totals are, need no sorting."""
    least = totals.min()
    quarters = (totals - least) * 4
    keys = quarters.astype(np.intp)
    if (keys != quarters).any():
        return np.unique(totals, return_inverse=True)
    distinct, places = _numbered(keys, int(keys.max()) + 1)
    return least + distinct / 4, places


def _distinct_rows(table: Ints) -> tuple[Ints, Ints]:
    """The distinct rows in order of first appearance, and each row's place among them."""
    rows = np.ascontiguousarray(table).view(f"V{table.shape[1] * table.itemsize}").ravel().tolist()
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, rows), np.intp, len(rows))
    distinct = np.frombuffer(b"".join(numbers), table.dtype).reshape(len(numbers), -1)
    return distinct, places.astype(np.min_scalar_type(len(numbers)))


def reduced(levels: list[Level], *, prune: bool = False) -> Diagram:
    """Merge equal nodes and equal columns; with `prune`, first drop what cannot be reached."""
    if prune:
        reached: Ints = np.array([0, 1])
        for depth, (columns, table) in enumerate(levels):
            used, columns = _numbered(columns, table.shape[1])
            table = table[reached][:, used]
            if depth < 3:
                reached, table = _numbered(table, len(levels[depth + 1].table))
            levels[depth] = Level(columns, table)
    places: Ints = np.array([0, 1], np.uint8)
    for depth in (3, 2, 1, 0):
        rows, places = _distinct_rows(places.take(levels[depth].table))
        if len(rows) == 1:
            return EMPTY
        columns, column_places = _distinct_rows(rows.T)
        levels[depth] = Level(column_places.take(levels[depth].columns), columns.T.copy())
    return tuple(levels)
