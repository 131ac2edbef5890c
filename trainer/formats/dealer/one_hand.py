"""A test on one seat as a set of hands: the exact set if possible, or else one that holds it."""

import math
from functools import cache

import numpy as np

from trainer.bridge import SUITS
from trainer.dealing.batches import HOLDINGS
from trainer.formats.dealer.expressions import COMPARISONS, LOGIC, Expression, evaluate
from trainer.formats.dealer.sums import terms_of
from trainer.hands import arithmetic
from trainer.hands.arithmetic import Amount, FormulaError
from trainer.hands.classes import CLASS_COUNT, CLASS_OF_HOLDING, SHAPES, Bools, Floats, Ints
from trainer.hands.conditions import Condition, Shapes, all_of, any_of, negation
from trainer.hands.diagram import TooComplexError
from trainer.hands.quantities import Cases, Sum, of_shape, of_suit
from trainer.hands.sets import EVERY_HAND, HandSet

_LARGEST = 1000
_WIDEST_RANGE = 300
_MOST_PIECES = 40
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

_EVERY_HOLDING = np.broadcast_to(HOLDINGS, (4, 4, len(HOLDINGS)))
_EVERY_SHAPE = np.broadcast_to(((1 << SHAPES.T) - 1).astype(np.uint16), (4, *SHAPES.T.shape))


class _InexactError(Exception):
    """The expression tells small cards apart, or would make too large a diagram."""


def is_simple(expression: Expression) -> bool:
    """Whether one suit, or shape alone, decides an expression about one seat."""
    return expression.by_shape or len(expression.suits) == 1


def hands_where(expression: Expression, wanted: bool) -> tuple[HandSet, bool]:
    """The hands for which the expression's truth is as wanted, and whether that is exact."""
    if expression.by_shape:
        return HandSet.of(Shapes((evaluate(expression, _EVERY_SHAPE) != 0) == wanted)), True
    if is_simple(expression):
        always, sometimes = _by_class((evaluate(expression, _EVERY_HOLDING) != 0) == wanted)
        test = arithmetic.within(of_suit(min(expression.suits), sometimes), 1, 1)
        return HandSet.of(test), np.array_equal(always, sometimes)
    try:
        try:
            if expression.size > _LARGEST:
                raise _InexactError
            test = _condition(expression)
        except (_InexactError, FormulaError):
            return HandSet.of(_roughly(expression, wanted)), False
        return HandSet.of(test if wanted else negation(test)), True
    except (_InexactError, TooComplexError):
        return EVERY_HAND, False


@cache
def _classes() -> tuple[Ints, Ints]:
    order = np.argsort(CLASS_OF_HOLDING, kind="stable")
    return order, np.searchsorted(CLASS_OF_HOLDING[order], np.arange(CLASS_COUNT))


def _by_class(by_holding: Ints | Bools) -> tuple[Floats, Floats]:
    """The least and the greatest value in each class of holding."""
    order, starts = _classes()
    values = by_holding[order].astype(float)
    return np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)


def _exactly(by_holding: Ints) -> Floats:
    least, most = _by_class(by_holding)
    if not np.array_equal(least, most):
        raise _InexactError
    return least


def _condition(expression: Expression) -> Condition:
    kind, parts = expression.kind, expression.parts
    if is_simple(expression) or (kind not in LOGIC and kind not in COMPARISONS):
        return arithmetic.compare(_amount(expression), "!=", 0)
    if kind in COMPARISONS:
        difference = _limited(arithmetic.subtract(_amount(parts[0]), _amount(parts[1])))
        return arithmetic.compare(difference, "=" if kind == "==" else kind, 0)
    tests = [_condition(part) for part in parts]
    return negation(tests[0]) if kind == "not" else (all_of if kind == "and" else any_of)(tests)


def _amount(expression: Expression) -> Amount:
    kind, parts, measure = expression.kind, expression.parts, expression.measure
    if not expression.seats:
        return _constant(expression)
    if expression.high - expression.low > _WIDEST_RANGE or abs(expression.low) > 1 << 30:
        raise _InexactError
    if len(expression.suits) == 1:
        return of_suit(min(expression.suits), _exactly(evaluate(expression, _EVERY_HOLDING)))
    # A sum is kept suit by suit if it can be: each value by shape costs a diagram of its own.
    if expression.by_shape and kind not in ("+", "-"):
        return of_shape(evaluate(expression, _EVERY_SHAPE))
    if measure and measure.by_holding is not None and measure.by_shape is None:
        return Sum(np.tile(_exactly(measure.by_holding), (4, 1)))
    if kind in LOGIC or kind in COMPARISONS:
        return arithmetic.either(_condition(expression), 1, 0)
    if kind == "?":
        return _limited(arithmetic.either(_condition(parts[0]), *map(_amount, parts[1:])))
    return _calculated(expression, [_amount(part) for part in parts])


def _calculated(expression: Expression, amounts: list[Amount]) -> Amount:
    kind, parts = expression.kind, expression.parts
    if kind == "+":
        total: Amount = 0
        for amount in amounts:
            total = _limited(arithmetic.add(total, amount))
        return total
    if kind in ("-", "*"):
        return _limited(arithmetic.multiply(amounts[0], -1 if kind == "-" else amounts[1]))
    # Rounding down is rounding towards zero only while nothing is negative.
    if kind in ("/", "%") and min(part.low for part in parts) >= 0:
        return _limited((arithmetic.divide if kind == "/" else arithmetic.remainder)(*amounts))
    raise _InexactError


def _constant(expression: Expression) -> int:
    value = int(evaluate(expression, _EVERY_SHAPE)[0])
    if abs(value) > 1 << 30:
        raise _InexactError
    return value


def _limited(amount: Amount) -> Amount:
    if isinstance(amount, Cases) and amount.size > _MOST_PIECES:
        raise _InexactError
    return amount


def _roughly(comparison: Expression, wanted: bool) -> Condition:
    """A looser test for a comparison of sums, such as ``cccc(north) >= 2200``."""
    if comparison.kind not in COMPARISONS or not (terms := terms_of(comparison)):
        raise _InexactError
    tables, bonus = np.zeros((4, len(HOLDINGS)), np.int64), np.zeros(len(SHAPES))
    for factor, part in terms:
        if max(-part.low, part.high) > 1 << 30:
            raise _InexactError
        if part.by_shape:
            bonus += factor * evaluate(part, _EVERY_SHAPE)
        elif is_simple(part):
            tables[min(part.suits)] += factor * evaluate(part, _EVERY_HOLDING)
        elif part.measure and part.measure.by_holding is not None:
            tables += factor * part.measure.by_holding
            bonus += 0 if part.measure.by_shape is None else factor * part.measure.by_shape
        else:
            raise _InexactError
    least, most = np.array([_by_class(tables[suit]) for suit in SUITS]).transpose(1, 0, 2)
    grain = math.ceil(((most.max(axis=1) - least.min(axis=1)).sum() + np.ptp(bonus) + 1) / 150)
    relation = comparison.kind if wanted else _OPPOSITES[comparison.kind]
    tests = []
    if relation in (">", ">=", "=="):
        upper = Sum(np.ceil(most / grain), np.ceil(bonus / grain))
        tests.append(arithmetic.within(upper, relation == ">", math.inf))
    if relation in ("<", "<=", "=="):
        lower = Sum(np.floor(least / grain), np.floor(bonus / grain))
        tests.append(arithmetic.within(lower, -math.inf, -(relation == "<")))
    return all_of(tests)
