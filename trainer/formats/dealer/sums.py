"""Comparisons as sums of terms, which is how one that spans seats can be taken apart."""

from collections.abc import Iterator

from trainer.formats.dealer.expressions import (
    Expression,
    number,
    operation,
)

Term = tuple[int, Expression]
"""A factor and what it multiplies."""

_MOST_VALUES = 64
_LARGEST = 2000


def terms_of(comparison: Expression) -> list[Term]:
    """The left side less the right side; nothing if that is too large to write out."""
    left, right = comparison.parts
    return [*_terms(left, 1), *_terms(right, -1)] if comparison.size <= _LARGEST else []


def _terms(expression: Expression, factor: int) -> Iterator[Term]:
    numbers = [part for part in expression.parts if part.kind == "number"]
    if expression.kind in ("+", "-"):
        for part in expression.parts:
            yield from _terms(part, factor if expression.kind == "+" else -factor)
    elif expression.kind == "*" and numbers and abs(factor * numbers[0].low) < 1 << 20:
        other = expression.parts[expression.parts[0] is numbers[0]]
        yield from _terms(other, factor * numbers[0].low)
    else:
        yield factor, expression


def _total(terms: list[Term]) -> Expression:
    return operation("+", [number(0), *(operation("*", [number(n), part]) for n, part in terms)])


def by_value(comparison: Expression) -> Expression | None:
    """A comparison between two seats as an either-or, with one case for each value of one seat."""
    terms = terms_of(comparison)
    if not terms or len(comparison.seats) != 2 or any(len(part.seats) > 1 for _, part in terms):
        return None
    ways = [
        (
            _total([term for term in terms if seat in term[1].seats]),
            _total([term for term in terms if seat not in term[1].seats]),
        )
        for seat in sorted(comparison.seats)
    ]
    own, rest = min(ways, key=lambda way: way[0].high - way[0].low)
    if own.high - own.low > _MOST_VALUES:
        return None
    cases = [
        operation(
            "and",
            [
                operation("==", [own, number(value)]),
                operation(comparison.kind, [rest, number(-value)]),
            ],
        )
        for value in range(own.low, own.high + 1)
    ]
    return operation("or", cases, comparison.text)
