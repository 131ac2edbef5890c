"""A script's expressions, and their values for a batch of deals.

The values follow C, as `dealer` does: whole numbers only, division towards zero, and anything
other than 0 is true.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from trainer.bridge import SUITS, Seat
from trainer.dealing.batches import Batch, shape_indices
from trainer.hands.classes import Bools, Ints

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
LOGIC = ("and", "or", "not")
UNBOUNDED = 1 << 62
_TEXT_LIMIT = 100
_VALUES_AT_ONCE = 8_000_000


@dataclass(frozen=True, eq=False)
class Measure:
    """A number read from one hand."""

    seat: Seat
    suits: tuple[int, ...] = ()
    by_holding: Ints | None = None
    """Summed over the suits."""
    by_shape: Ints | None = None
    """Added once."""

    def values(self, batch: Batch) -> Ints:
        hands = batch[self.seat]
        parts = [] if self.by_shape is None else [self.by_shape.take(shape_indices(hands))]
        if self.by_holding is not None:
            parts += [self.by_holding.take(hands[suit]) for suit in self.suits]
        return reduce(np.add, parts)


@dataclass(frozen=True, eq=False)
class Expression:
    """A node of a script's tree. Build one with `number`, `measured` or `operation`."""

    kind: str
    """``number``, ``measure``, ``unsupported``, ``rnd``, ``table`` or an operator."""
    text: str
    low: int
    high: int
    """No value lies outside these bounds."""
    parts: tuple[Expression, ...] = ()
    measure: Measure | None = None
    table: Callable[[Ints], Ints] | None = None
    seats: frozenset[Seat] = frozenset()
    suits: frozenset[int] = frozenset()
    """The suits that it looks at."""
    by_shape: bool = True
    """Whether suit lengths alone decide it."""
    random: bool = False
    unsupported: tuple[str, int] | None = None
    """A function in it that we do not carry out, and its line."""
    size: int = 1
    """Its nodes, with every variable written out."""
    depth: int = 1
    per: int = 0
    """For a decimal, what its values are to be divided by; 0 for a whole number."""
    in_hundredths: bool = False
    """Whether it is a whole number that stands for a hundredth of itself, as ``cccc`` does."""


def number(value: int) -> Expression:
    return Expression("number", str(value), value, value)


def measured(measure: Measure, text: str, *, by_shape: bool = False) -> Expression:
    tables = [measure.by_holding] * len(measure.suits) + [measure.by_shape]
    return Expression(
        "measure",
        text,
        sum(int(table.min()) for table in tables if table is not None),
        sum(int(table.max()) for table in tables if table is not None),
        measure=measure,
        seats=frozenset([measure.seat]),
        suits=frozenset(measure.suits if measure.by_shape is None else SUITS),
        by_shape=by_shape,
    )


def unsupported(name: str, line: int) -> Expression:
    return Expression("unsupported", name, -UNBOUNDED, UNBOUNDED, unsupported=(name, line))


def operation(
    kind: str,
    parts: Sequence[Expression],
    text: str = "",
    table: Callable[[Ints], Ints] | None = None,
) -> Expression:
    """``+``, ``and`` and ``or`` take any number of parts; ``-`` negates one; ``?`` takes three."""
    text = text or f" {kind} ".join(part.text for part in parts)
    low, high = _bounds(kind, parts)
    if max(-low, high) >= UNBOUNDED:  # it may wrap round
        low, high = -UNBOUNDED, UNBOUNDED
    return Expression(
        kind,
        text if len(text) <= _TEXT_LIMIT else text[: _TEXT_LIMIT - 3] + "...",
        low,
        high,
        tuple(parts),
        table=table,
        seats=frozenset().union(*(part.seats for part in parts)),
        suits=frozenset().union(*(part.suits for part in parts)),
        by_shape=all(part.by_shape for part in parts),
        random=kind == "rnd" or any(part.random for part in parts),
        unsupported=next((part.unsupported for part in parts if part.unsupported), None),
        size=min(1 + sum(part.size for part in parts), UNBOUNDED),
        depth=1 + max(part.depth for part in parts),
    )


def overflows(expression: Expression) -> bool:
    """Whether parts that all have bounds combine into more than a machine's word holds."""
    return expression.high == UNBOUNDED and all(part.high < UNBOUNDED for part in expression.parts)


def _bounds(kind: str, parts: Sequence[Expression]) -> tuple[int, int]:
    first, last = parts[0], parts[-1]
    if kind in COMPARISONS or kind in LOGIC:
        return 0, 1
    match kind:
        case "+":
            return sum(part.low for part in parts), sum(part.high for part in parts)
        case "-":
            return -first.high, -first.low
        case "*":
            corners = [a * b for a in (first.low, first.high) for b in (last.low, last.high)]
            return min(corners), max(corners)
        case "?":
            return min(parts[1].low, last.low), max(parts[1].high, last.high)
        case "/" | "%" | "rnd":
            most = max(-first.low, first.high)
            return (0 if min(first.low, last.low) >= 0 else -most), most
    return -UNBOUNDED, UNBOUNDED


def evaluate(expression: Expression, batch: Batch, rng: np.random.Generator | None = None) -> Ints:
    """Its value for each deal. The generator is needed only for ``rnd``."""
    with np.errstate(all="ignore"):
        values = _Evaluation(batch, rng).of(expression)
    return np.broadcast_to(values, batch.shape[2:])


def evaluate_given(expression: Expression, values: Mapping[Measure, Ints]) -> Ints:
    """Its values where every measure in it has the values given."""
    evaluation = _Evaluation(np.empty((4, 4, 0), np.uint16), None)
    evaluation.known.update(values.items())
    with np.errstate(all="ignore"):
        return np.asarray(evaluation.of(expression))


@dataclass(frozen=True)
class Filter:
    """Tells which deals of a batch make an expression true."""

    expression: Expression
    nodes: int
    """No fewer than its distinct nodes, each of which holds a value for every deal."""

    def __call__(self, batch: Batch, rng: np.random.Generator) -> Bools:
        step = max(1, _VALUES_AT_ONCE // min(self.nodes, self.expression.size))
        pieces = (batch[:, :, start : start + step] for start in range(0, batch.shape[2], step))
        return np.concatenate([evaluate(self.expression, piece, rng) != 0 for piece in pieces])


class _Evaluation:
    def __init__(self, batch: Batch, rng: np.random.Generator | None) -> None:
        self._batch = batch
        self._rng = rng
        self.known: dict[object, Any] = {}

    def of(self, expression: Expression) -> Any:
        """An array of whole numbers or of booleans, of length 1 if it is a constant."""
        if expression.random:  # each use of a variable draws again
            return self._computed(expression)
        key = expression.measure or expression
        if key not in self.known:
            self.known[key] = self._computed(expression)
        return self.known[key]

    def _computed(self, expression: Expression) -> Any:
        kind = expression.kind
        if kind == "number":
            return np.array([expression.low], np.int64)
        if expression.measure:
            return expression.measure.values(self._batch)
        values = [self.of(part) for part in expression.parts]
        if kind in COMPARISONS:
            return COMPARISONS[kind](*values)
        if kind in LOGIC:
            if kind == "not":
                return np.logical_not(values[0])
            return reduce(np.logical_and if kind == "and" else np.logical_or, values, kind == "and")
        if kind == "?":
            return np.where(*values)
        return self._arithmetic(expression, [each.astype(np.int64, copy=False) for each in values])

    def _arithmetic(self, expression: Expression, values: list[Any]) -> Any:
        match expression.kind:
            case "+":
                return reduce(np.add, values)
            case "-":
                return -values[0]
            case "*":
                return values[0] * values[1]
            case "/":
                return (values[0] - np.fmod(*values)) // values[1]
            case "%":
                return np.fmod(*values)
            case "rnd":
                assert self._rng is not None
                return (self._rng.random(self._batch.shape[2]) * values[0]).astype(np.int64)
        assert expression.table is not None
        return expression.table(values[0])
