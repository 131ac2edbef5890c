"""Arithmetic with decimals, in expressions that hold only whole numbers.

DealerV2 reads 11.5 as 1150, to suit `cccc`, `quality` and `ltc`, which it counts in hundredths.
Here a decimal has its face value, so it may be set against any count. A whole number that meets
one is taken as hundredths only where it can be nothing else, as in ``ltc(north) <= 650``.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm

from trainer.formats.dealer.expressions import COMPARISONS, Expression, number, operation

HUNDRED = 100
LEAST_HUNDREDTHS = 50
"""Half of anything, and more than a hand has of any count."""


def decimal(text: str) -> Expression:
    value = Fraction(text)
    return replace(number(value.numerator), text=text, per=value.denominator)


def combined(kind: str, parts: Sequence[Expression], text: str = "") -> Expression:
    """As `operation`, for parts that may be decimals."""
    text = text or f" {kind} ".join(part.text for part in parts)
    amounts = parts[1:] if kind == "?" else parts
    if kind not in ("+", "-", "*", "/", "%", "?", *COMPARISONS):
        return operation(kind, parts, text)
    if not any(part.per for part in amounts):
        whole = operation(kind, parts, text)
        is_scaled = kind == "*" and any(map(_is_a_scale, parts))
        is_kept = kind in ("+", "-", "*", "?") and any(part.in_hundredths for part in amounts)
        return replace(whole, in_hundredths=True) if is_scaled or is_kept else whole
    if kind == "*":
        return replace(operation(kind, parts, text), per=_per(parts[0]) * _per(parts[1]))
    if kind == "/":
        return _quotient(parts[0], parts[1], text)
    decimals = [part for part in amounts if part.per and part.seats]
    most = sum(max(-part.low, part.high) // part.per for part in decimals) if decimals else None
    pers = [HUNDRED if _is_hundredths(part, most) else _per(part) for part in amounts]
    per = lcm(*pers)
    alike = [_times(part, per // own) for part, own in zip(amounts, pers, strict=True)]
    result = operation(kind, [*parts[: kind == "?"], *alike], text)
    return result if kind in COMPARISONS else replace(result, per=per)


def _per(part: Expression) -> int:
    return part.per or (HUNDRED if part.in_hundredths else 1)


def _is_a_scale(part: Expression) -> bool:
    """As the 100 of ``hcp(north) * 100``."""
    return not part.per and part.low == part.high > 0 and part.low % LEAST_HUNDREDTHS == 0


def _is_hundredths(part: Expression, most: int | None) -> bool:
    """Whether it is a whole number that is too large for what it is set against."""
    if part.per or most is None or part.low != part.high:
        return False
    return abs(part.low) >= max(LEAST_HUNDREDTHS, most + 1)


def _times(part: Expression, factor: int) -> Expression:
    if factor == 1:
        return part
    if part.kind == "number":
        return replace(number(part.low * factor), text=part.text)
    return operation("*", [number(factor), part], part.text)


def _quotient(left: Expression, right: Expression, text: str) -> Expression:
    """To two places. As in DealerV2, ``ltc(north) / 100`` is the whole losers."""
    if left.seats and _is_a_scale(right):
        return operation("/", [_times(left, HUNDRED), _times(right, _per(left))], text)
    scaled = [_times(left, HUNDRED * _per(right)), _times(right, _per(left))]
    return replace(operation("/", scaled, text), per=HUNDRED)
