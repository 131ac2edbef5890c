"""Conditions on how the seats share one thing, such as the 40 points or the 13 spades.

There are few ways to share it, so all are tried. That finds contradictions between seats, and the
range that each seat is really left with.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from trainer.bridge import Seat
from trainer.dealing.orders import ImpossibleError
from trainer.dealing.refusals import listed
from trainer.formats.dealer.expressions import (
    Expression,
    Measure,
    evaluate_given,
    measured,
    number,
    operation,
)
from trainer.formats.dealer.measures import LENGTH, card_count
from trainer.hands.classes import Ints
from trainer.support.errors import quoted

_LARGEST_PACK = 60
_LARGEST_EXPRESSION = 200
_MOST_PARTS = 50


def implied(parts: Sequence[Expression]) -> Iterator[Expression]:
    """Ranges for single seats that follow from the parts. Raises `ImpossibleError`."""
    groups: dict[object, list[tuple[Expression, list[Measure]]]] = defaultdict(list)
    for part in parts:
        if part.size <= _LARGEST_EXPRESSION and not part.random:
            measures = list(_measures(part))
            kinds = {(id(it.by_holding), it.suits, it.by_shape is None) for it in measures}
            if len(kinds) == 1:
                groups[kinds.pop()].append((part, measures))
    for group in groups.values():
        if any(len(part.seats) > 1 for part, _ in group):
            yield from _ranges(group[:_MOST_PARTS])


def _measures(expression: Expression) -> Iterator[Measure]:
    if expression.measure:
        yield expression.measure
    for part in expression.parts:
        yield from _measures(part)


def _in_the_pack(measure: Measure) -> int | None:
    """The total of all four hands, if each card adds an amount of its own to it."""
    table = measure.by_holding
    if table is None or measure.by_shape is not None or table.min() < 0:
        return None
    worth = tuple(table[1 << np.arange(13)][::-1].tolist())
    return int(table[-1]) * len(measure.suits) if (table == card_count(worth)).all() else None


@cache
def _ways_to_share(total: int) -> Ints:
    """Seats x ways."""
    three = np.indices((total + 1,) * 3).reshape(3, -1)
    three = three[:, three.sum(axis=0) <= total]
    return np.vstack([three, total - three.sum(axis=0)])


def _ranges(group: list[tuple[Expression, list[Measure]]]) -> Iterator[Expression]:
    sample = group[0][1][0]
    total = _in_the_pack(sample)
    if total is None or total > _LARGEST_PACK:
        return
    ways = _ways_to_share(total)
    for index, (part, measures) in enumerate(group):
        values = evaluate_given(part, {measure: ways[measure.seat] for measure in measures})
        ways = ways[:, values != 0]
        if not ways.size:
            texts = listed([quoted(each.text, 100) for each, _ in group[: index + 1][-6:]])
            verb = "cannot be true together" if index else "is never true"
            raise ImpossibleError(f"{texts} {verb}, when the four hands share {total} in all")
    text = " and ".join(part.text for part, _ in group)
    for seat in Seat:
        measure = Measure(seat, sample.suits, sample.by_holding)
        held = measured(measure, "", by_shape=sample.by_holding is LENGTH)
        if (least := int(ways[seat].min())) > 0:
            yield operation(">=", [held, number(least)], text)
        if (most := int(ways[seat].max())) < total:
            yield operation("<=", [held, number(most)], text)
