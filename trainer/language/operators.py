"""Ranges, comparisons, arithmetic and logic on compiled terms."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from trainer.bridge import Call, Strain
from trainer.hands import arithmetic
from trainer.hands.conditions import ALWAYS, NEVER, all_of, any_of, negation
from trainer.language.mistakes import Fault
from trainer.language.terms import (
    Kind,
    Scope,
    Term,
    applied,
    as_calls,
    as_condition,
    as_number,
    as_suits,
    built,
    expect,
    public,
)
from trainer.language.vocabulary import bid_at, total

LARGEST = 1e9
_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def _product(left: Any, right: Any) -> Any:
    product = arithmetic.multiply(left, right)
    if isinstance(product, float) and abs(product) > LARGEST:
        raise Fault("This product is too large.", "Use smaller numbers.")
    return product


_ARITHMETIC = {
    "+": arithmetic.add,
    "-": arithmetic.subtract,
    "*": _product,
    "/": arithmetic.divide,
    "%": arithmetic.remainder,
}


def in_range(term: Term, low: float, high: float) -> Term:
    term = as_number(term)
    run, within = term.run, arithmetic.within
    if term.on_hand:
        return built(Kind.TRUTH, lambda scope: within(run(scope), low, high), [term])
    return built(Kind.TRUTH, lambda scope: low <= run(scope) <= high, [term])


def between(term: Term, low: Term, high: Term) -> Term:
    term, low, high = as_number(term), as_number(low), as_number(high)
    if term.on_hand and not low.on_hand and not high.on_hand:
        return applied(Kind.TRUTH, arithmetic.within, term, low, high)
    return joined([compared(term, ">=", low), compared(term, "<=", high)], every=True)


def denied(term: Term) -> Term:
    return applied(
        Kind.TRUTH, negation if term.on_hand else operator.not_, expect(term, Kind.TRUTH)
    )


def joined(terms: list[Term], *, every: bool) -> Term:
    """``and`` or ``or``. A part that the auction settles ends it, so later parts may rely on it."""
    if len(terms) == 1:
        return terms[0]
    if not any(expect(term, Kind.TRUTH).on_hand for term in terms):
        tests = [expect(term, Kind.TRUTH).run for term in terms]

        def settle(scope: Scope) -> bool:
            for test in tests:
                if test(scope) != every:
                    return not every
            return every

        return built(Kind.TRUTH, settle, terms)
    runs = [as_condition(term).run for term in terms]
    decisive, join = (NEVER, all_of) if every else (ALWAYS, any_of)

    def gather(scope: Scope) -> Any:
        parts = []
        for run in runs:
            if (part := run(scope)) is decisive:
                return part
            parts.append(part)
        return join(parts)

    return built(Kind.TRUTH, gather, terms)


def _in_order(test: Callable[[Any, Any], bool]) -> Callable[[Call | None, Call | None], bool]:
    return lambda a, b: bool(a and b and a.is_bid and b.is_bid and test(a.index, b.index))


def _ranks(test: Callable[[Any, Any], bool], of_list: bool) -> Callable[[Any, Any], bool]:
    if of_list:
        return lambda suit, others: suit is not None and all(test(suit, each) for each in others)
    return lambda suit, other: suit is not None and other is not None and test(suit, other)


def compared(left: Term, relation: str, right: Term) -> Term:
    if relation in ("is not", "not in"):
        return denied(compared(left, relation.replace("not", "").strip(), right))
    if left.kind is Kind.CALL and relation in ("=", "!="):
        return compared(left, "is" if relation == "=" else "is not", right)
    if relation in _ORDERINGS:
        if left.kind is Kind.CALL:
            test = _in_order(_ORDERINGS[relation])
            return applied(Kind.TRUTH, test, left, expect(right, Kind.CALL))
        left, right = as_number(left), as_number(right)
        if left.on_hand or right.on_hand:
            return applied(Kind.TRUTH, lambda a, b: arithmetic.compare(a, relation, b), left, right)
        return applied(Kind.TRUTH, _ORDERINGS[relation], left, right)
    if left.kind not in (Kind.SUIT, Kind.CALL):
        raise Fault(f"'{relation}' is for suits and calls.", "Compare numbers with =, < or >.")
    if relation == "is":
        right = expect(right, left.kind)
        return applied(Kind.TRUTH, lambda a, b: a is b and a is not None, left, right)
    if relation == "in":
        listed = as_suits(right) if left.kind is Kind.SUIT else as_calls(right)
        return applied(Kind.TRUTH, operator.contains, listed, left)
    of_list = right.kind is Kind.SUITS
    test = _ranks(operator.gt if relation == "above" else operator.lt, of_list)
    return applied(
        Kind.TRUTH, test, expect(left, Kind.SUIT), right if of_list else expect(right, Kind.SUIT)
    )


def calculated(left: Term, sign: str, right: Term) -> Term:
    if left.kind is Kind.SUITS and sign in "+-":
        join = _extended if sign == "+" else lambda a, b: tuple(s for s in a if s not in b)
        return applied(Kind.SUITS, join, left, as_suits(right))
    if left.kind is Kind.CALL and right.kind is Kind.CALL and sign == "-":
        return applied(Kind.NUMBER, lambda a, b: a.index - b.index if a and b else 0, left, right)
    if left.kind is Kind.CALL and sign in "+-":
        way = 1 if sign == "+" else -1
        return applied(
            Kind.CALL,
            lambda call, n: bid_at(call.index + way * n) if call and call.is_bid else None,
            left,
            public(as_number(right)),
        )
    return applied(Kind.NUMBER, _ARITHMETIC[sign], as_number(left), as_number(right))


def _extended(suits: tuple[Strain, ...], more: tuple[Strain, ...]) -> tuple[Strain, ...]:
    return tuple(dict.fromkeys(suits + more))


def chosen(yes: Term, test: Term, no: Term) -> Term:
    """``yes if test else no``."""
    test = expect(test, Kind.TRUTH)
    if yes.kind is no.kind is Kind.TRUTH:
        if test.on_hand:
            branches = [joined([test, yes], every=True), joined([denied(test), no], every=True)]
            return joined(branches, every=False)
        if yes.on_hand or no.on_hand:
            yes, no = as_condition(yes), as_condition(no)
    elif test.on_hand or yes.kind is not no.kind:
        yes, no = as_number(yes), as_number(no)
    if test.on_hand:
        return applied(Kind.NUMBER, arithmetic.either, test, yes, no)
    decide, first, second = test.run, yes.run, no.run
    return built(yes.kind, lambda s: first(s) if decide(s) else second(s), [yes, test, no])


def _extreme(pick: Callable[[Any, Any], Any]) -> Callable[[list[Any]], Any]:
    return lambda amounts: reduce(pick, amounts) if amounts else 0


NUMBER_FOLDS: dict[str, Callable[[list[Any]], Any]] = {
    "count": total,
    "total": total,
    "max": _extreme(arithmetic.larger),
    "min": _extreme(arithmetic.smaller),
}
FOLDS = (*NUMBER_FOLDS, "any", "all", "those", "sorted")


def folded(fold: str, name: str, suits: Term, body: Term) -> Term:
    """``fold(name in suits: body)``."""
    finish: Callable[[tuple[Strain, ...], list[Any]], Any]
    if fold in NUMBER_FOLDS:
        kind, body, over = Kind.NUMBER, as_number(body), NUMBER_FOLDS[fold]
        finish = lambda _, values: over(values)  # noqa: E731
    elif fold == "those":
        kind, body = Kind.SUITS, public(expect(body, Kind.TRUTH))
        finish = _those
    elif fold == "sorted":
        kind, body = Kind.SUITS, public(as_number(body))
        finish = _greatest_first
    else:
        kind, body = Kind.TRUTH, expect(body, Kind.TRUTH)
        joins: Any = (any_of, all_of) if body.on_hand else (any, all)
        finish = lambda _, values: joins[fold == "all"](values)  # noqa: E731
    listed, run = suits.run, body.run

    def each(scope: Scope) -> Any:
        members = listed(scope)
        return finish(members, [run({**scope, name: suit}) for suit in members])

    inside = Term(kind, run, body.on_hand, body.reads - {name}, 4 * body.cost, body.depth)
    return built(kind, each, [suits, inside])


def _those(suits: tuple[Strain, ...], values: list[Any]) -> tuple[Strain, ...]:
    return tuple(suit for suit, kept in zip(suits, values, strict=True) if kept)


def _greatest_first(suits: tuple[Strain, ...], values: list[Any]) -> tuple[Strain, ...]:
    return tuple(sorted(suits, key=lambda suit: -values[suits.index(suit)]))
