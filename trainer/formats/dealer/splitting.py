"""Splitting a condition by seat, so that the samplers can aim at it.

The split only ever has to hold every deal that meets the condition: wherever it is not known to
be exact, the condition itself is then tested on each batch. So it may give up on any part.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from trainer.bridge import Seat
from trainer.dealing.orders import Case, ImpossibleError, Order, Predeal, crossed
from trainer.dealing.refusals import listed
from trainer.formats.dealer import one_hand, shares, sums
from trainer.formats.dealer.expressions import COMPARISONS, Expression, Filter, operation
from trainer.formats.dealer.functions import card_asked_for
from trainer.hands.diagram import TooComplexError
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.support.errors import quoted

_MOST_CASES = 64
_EFFORT = 12_000_000
"""The cells of diagram that one splitting may build: about a second's work."""
_CELLS_FOR_A_STEP = 6_000


class _Split(NamedTuple):
    cases: tuple[Case, ...]
    exact: bool


_EVERY_DEAL = _Split((Case(),), exact=True)
_UNKNOWN = _Split((Case(),), exact=False)


def order_for(conditions: Sequence[Expression], predeal: Predeal, nodes: int) -> Order:
    """The order for deals that meet every condition. `nodes` is as `Filter` needs it.

    Raises `ImpossibleError`, quoting the parts that contradict each other.
    """
    placed, parts = predeal, []
    for part in _conjuncts(conditions, set()):
        if card := card_asked_for(part):
            placed = placed.giving(*card)
        else:
            parts.append(part)
    parts += list(shares.implied(parts))
    # Of the parts that span seats, those about shape come first: their cases are dealt exactly.
    parts.sort(key=lambda part: (len(part.seats) > 1, not part.by_shape))
    splitter = _Splitter()
    cases, loose = splitter.all_of(parts, _EVERY_DEAL.cases)
    if not loose:
        return Order(cases, placed, premise=predeal)

    spanning = [part for part in loose if len(part.seats) > 1]

    order = Order(cases, placed, (Filter(operation("and", loose), nodes),), predeal)

    @cache
    def finer() -> Order:
        return replace(order, cases=crossed(cases, splitter.refined().all_of(spanning, cases)[0]))

    return replace(order, finer=finer) if spanning else order


def _conjuncts(parts: Sequence[Expression], seen: set[Expression]) -> Iterator[Expression]:
    for part in parts:
        if part not in seen or part.random:
            seen.add(part)
            yield from _conjuncts(part.parts, seen) if part.kind == "and" else [part]


class _Splitter:
    def __init__(self, most_cases: int = 1) -> None:
        self._most_cases = most_cases
        self._effort = 0
        self._known: dict[tuple[Expression, bool], _Split] = {}

    def refined(self) -> "_Splitter":
        """A splitter that keeps alternatives apart, and knows what this one found for each seat."""
        splitter = _Splitter(_MOST_CASES)
        splitter._known = {key: it for key, it in self._known.items() if len(key[0].seats) < 2}
        return splitter

    def all_of(
        self, parts: list[Expression], cases: tuple[Case, ...]
    ) -> tuple[tuple[Case, ...], list[Expression]]:
        """The cases narrowed by every part, and the parts that they then do not settle."""
        loose = []
        for index, part in enumerate(parts):
            cases, exact = self._both(_Split(cases, exact=True), self._split(part, True))
            if not cases:
                raise ImpossibleError(self._contradiction(part, parts[:index]))
            if not exact:
                loose.append(part)
        return cases, loose

    def _contradiction(self, part: Expression, earlier: list[Expression]) -> str:
        split = self._split(part, True)
        if not split.cases:
            return f"{quoted(part.text, 100)} is never true"
        related = [other for other in earlier if other.seats & part.seats]
        for other in related:
            if not self._both(self._split(other, True), split).cases:
                related = [other]
                break
        others = listed(
            [*dict.fromkeys(quoted(other.text) for other in related[-6:])] or ["the rest"]
        )
        return f"{quoted(part.text, 100)} cannot be true together with {others}"

    def _split(self, expression: Expression, wanted: bool) -> _Split:
        """Cases that hold every deal for which the expression's truth is as wanted."""
        if (expression, wanted) not in self._known:
            affordable = self._effort < _EFFORT
            self._known[expression, wanted] = (
                self._worked_out(expression, wanted) if affordable else _UNKNOWN
            )
        return self._known[expression, wanted]

    def _worked_out(self, expression: Expression, wanted: bool) -> _Split:
        kind, parts = expression.kind, expression.parts
        one_seat = len(expression.seats) < 2 and not expression.random
        if one_seat and one_hand.is_simple(expression):
            return self._of_one_seat(expression, wanted)
        if kind == "not":
            return self._split(parts[0], not wanted)
        if kind in ("and", "or"):
            splits = [self._split(part, wanted) for part in _grouped(expression)]
            return reduce(self._both, splits) if (kind == "and") == wanted else self._any(splits)
        if kind == "?":
            ways = [
                self._both(self._split(parts[0], taken), self._split(branch, wanted))
                for taken, branch in ((True, parts[1]), (False, parts[2]))
            ]
            return self._any(ways)
        if one_seat:
            return self._of_one_seat(expression, wanted)
        divisible = kind in COMPARISONS and not expression.random and self._most_cases > 1
        if divisible and (either_or := sums.by_value(expression)):
            return self._split(either_or, wanted)
        return _UNKNOWN

    def _of_one_seat(self, expression: Expression, wanted: bool) -> _Split:
        hands, exact = one_hand.hands_where(expression, wanted)
        self._charge(hands)
        self._effort += 100 * min(expression.size, 1000)
        case = Case().narrowed(min(expression.seats, default=Seat.NORTH), hands)
        return _Split((case,) if case else (), exact)

    def _charge(self, hands: HandSet) -> None:
        self._effort += _CELLS_FOR_A_STEP + sum(level.table.size for level in hands.levels)

    def _both(self, left: _Split, right: _Split) -> _Split:
        cases: list[Case] = []
        try:
            for first, second in product(left.cases, right.cases):
                if case := self._common(first, second):
                    cases.append(case)
                if len(cases) > self._most_cases or self._effort > 2 * _EFFORT:
                    raise TooComplexError
        except TooComplexError:
            return _Split(left.cases, exact=False)
        return _Split(tuple(cases), left.exact and right.exact)

    def _common(self, first: Case, second: Case) -> Case | None:
        seats = []
        for ours, theirs in zip(first.seats, second.seats, strict=True):
            seats.append(ours if ours is theirs else ours & theirs)
            if EVERY_HAND not in (ours, theirs):
                self._charge(seats[-1])
            if not seats[-1]:
                return None
        return Case(tuple(seats))

    def _any(self, splits: list[_Split]) -> _Split:
        """Cases that differ in only one seat are joined."""
        cases: list[Case] = []
        for case in (case for split in splits for case in split.cases):
            if all(hands is EVERY_HAND for hands in case.seats):
                return _EVERY_DEAL if _EVERY_DEAL in splits else _UNKNOWN
            for index, other in enumerate(cases):
                if sum(a is not b for a, b in zip(case.seats, other.seats, strict=True)) <= 1:
                    (cases[index],) = self._hull([other, case]).cases
                    break
            else:
                cases.append(case)
            if len(cases) > _MOST_CASES:
                return self._hull([case for split in splits for case in split.cases])
        if len(cases) > self._most_cases:
            return self._hull(cases)
        exact = all(split.exact for split in splits) and Case() not in cases
        return _Split(tuple(cases), exact)

    def _hull(self, cases: Sequence[Case]) -> _Split:
        """One case that holds them all. It is `Case()` itself if it had to be given up."""
        seats = []
        for column in zip(*(case.seats for case in cases), strict=True):
            distinct = list(dict.fromkeys(column))
            if self._effort > 2 * _EFFORT:
                return _UNKNOWN
            try:
                seats.append(EVERY_HAND if EVERY_HAND in distinct else reduce(or_, distinct))
            except TooComplexError:
                return _UNKNOWN
            for _ in distinct[1:]:
                self._charge(seats[-1])
        return _Split((Case(tuple(seats)),), exact=False)


def _grouped(junction: Expression) -> list[Expression]:
    """Its parts, with those about one seat's shape joined: together they take one step."""
    groups: dict[object, list[Expression]] = {}
    for index, part in enumerate(junction.parts):
        on_shape = part.by_shape and len(part.seats) == 1 and not part.random
        groups.setdefault(part.seats if on_shape else index, []).append(part)
    return [
        group[0] if len(group) == 1 else operation(junction.kind, group)
        for group in groups.values()
    ]
