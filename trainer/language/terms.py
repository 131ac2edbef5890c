"""A compiled expression, and the conversions between kinds of value."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from operator import itemgetter
from typing import Any

from trainer.bridge import Strain
from trainer.hands import arithmetic
from trainer.hands.conditions import ALWAYS, NEVER
from trainer.hands.quantities import LENGTHS
from trainer.language.mistakes import Fault

Scope = dict[str, Any]
"""The variables in force, and the three entries named below."""
SITUATION = "@"
CALL = "@call"
POINTS = "@points"
PARTNER = "@partner"
"""No entry, but a mark among a term's `reads`: it adds in what partner has promised."""

Run = Callable[[Scope], Any]

MAX_COST = 20_000
MAX_DEPTH = 80
_MEMO_SIZE = 2000
_WORTH_RECALLING = 5
"""A term that costs less is as quick to work out again."""


class NoSuit(Exception):
    """A rule is about a suit that is not there: an empty register, or notrump."""


class Kind(Enum):
    NUMBER = "a number"
    TRUTH = "a condition"
    SUIT = "a suit"
    SUITS = "a list of suits"
    CALL = "a call"
    CALLS = "a list of calls"
    CONTEXT = "a context"


@dataclass(frozen=True, slots=True)
class Term:
    """An expression, ready to run.

    Running it settles everything that the auction decides. If it is `on_hand`, what is left is a
    `Condition` or an `Amount`; otherwise it is a plain value.
    """

    kind: Kind
    run: Run
    on_hand: bool = False
    reads: frozenset[str] = frozenset()
    """The entries of the scope that it uses."""
    cost: int = 1
    depth: int = 1


@lru_cache(512)
def one_copy(names: frozenset[str]) -> frozenset[str]:
    """A system has thousands of terms and definitions, and a few dozen sets of names among them."""
    return names


def constant(kind: Kind, value: object, *, on_hand: bool = False) -> Term:
    return Term(kind, lambda _: value, on_hand)


def variable(name: str, kind: Kind, *, on_hand: bool = False) -> Term:
    return Term(kind, itemgetter(name), on_hand, one_copy(frozenset({name})))


def built(
    kind: Kind, run: Run, parts: Iterable[Term], *, on_hand: bool | None = None, reads: str = ""
) -> Term:
    """A term that `run` works out from other terms."""
    parts = list(parts)
    term = Term(
        kind,
        run,
        any(part.on_hand for part in parts) if on_hand is None else on_hand,
        one_copy(frozenset(reads.split()).union(*(part.reads for part in parts))),
        1 + sum(part.cost for part in parts),
        1 + max((part.depth for part in parts), default=0),
    )
    if term.cost > MAX_COST or term.depth > MAX_DEPTH:
        raise Fault(
            f"This formula is too large to work out: the limits are {MAX_COST:,} operations "
            f"and {MAX_DEPTH} deep.",
            "Simplify it.",
        )
    return term


def applied(
    kind: Kind, function: Callable[..., Any], *parts: Term, on_hand: bool | None = None
) -> Term:
    """The term whose value is a function of the parts' values."""
    runs = [part.run for part in parts]
    if len(runs) == 1:
        (only,) = runs
        return built(kind, lambda scope: function(only(scope)), parts, on_hand=on_hand)
    if len(runs) == 2:
        left, right = runs
        return built(kind, lambda s: function(left(s), right(s)), parts, on_hand=on_hand)
    return built(kind, lambda s: function(*[run(s) for run in runs]), parts, on_hand=on_hand)


def remembered(term: Term) -> Term:
    """The same term, worked out once for each value of its variables."""
    if SITUATION in term.reads:
        return remembered_for_a_turn(term)
    return replace(term, run=_Memory(term.run, _values_of(term.reads)).recall)


class _Memory:
    """Smaller than a closure, and a system has thousands."""

    __slots__ = ("_key_of", "_known", "_run")

    def __init__(self, run: Run, key_of: Run) -> None:
        self._run, self._key_of, self._known = run, key_of, dict[object, object]()

    def recall(self, scope: Scope) -> object:
        key_of = self._key_of
        key = key_of(scope)
        try:
            return self._known[key]
        except KeyError:
            if len(self._known) >= _MEMO_SIZE:
                self._known.clear()
        self._known[key] = value = self._run(scope)
        return value


@lru_cache(512)
def _values_of(names: frozenset[str]) -> Run:
    return itemgetter(*names) if names else lambda _: None


def remembered_for_a_turn(term: Term) -> Term:
    """As `remembered`, for a term that reads the auction: only the latest few turns are kept."""
    if term.cost < _WORTH_RECALLING:
        return term
    run, variables = term.run, term.reads - {SITUATION, PARTNER}
    values_of: Run | None = _values_of(variables) if variables else None

    def recall(scope: Scope) -> object:
        memo = _memo_of(scope[SITUATION])
        key = run if values_of is None else (run, values_of(scope))
        value = memo.get(key, memo)
        if value is memo:
            value = memo[key] = run(scope)
        return value

    return replace(term, run=recall)


@lru_cache(8)
def _memo_of(situation: object) -> dict[object, object]:
    return {}


def real_suit(strain: Strain | None) -> Strain:
    if strain is None or strain is Strain.NOTRUMP:
        raise NoSuit
    return strain


def as_number(term: Term) -> Term:
    """A suit stands for its length, and a condition for 1 or 0."""
    if term.kind is Kind.SUIT:
        return applied(Kind.NUMBER, lambda suit: LENGTHS[real_suit(suit)], term, on_hand=True)
    if term.kind is Kind.TRUTH:
        count = (lambda test: arithmetic.either(test, 1, 0)) if term.on_hand else int
        return applied(Kind.NUMBER, count, term)
    return expect(term, Kind.NUMBER)


def as_condition(term: Term) -> Term:
    """A truth whose value is always a `Condition`."""
    if expect(term, Kind.TRUTH).on_hand:
        return term
    return applied(Kind.TRUTH, lambda true: ALWAYS if true else NEVER, term, on_hand=True)


def as_suits(term: Term) -> Term:
    if term.kind is Kind.SUIT:
        return applied(Kind.SUITS, lambda suit: () if suit is None else (suit,), term)
    return expect(term, Kind.SUITS)


def as_calls(term: Term) -> Term:
    if term.kind is Kind.CALL:
        return applied(Kind.CALLS, lambda call: () if call is None else (call,), term)
    return expect(term, Kind.CALLS)


def expect(term: Term, kind: Kind) -> Term:
    if term.kind is not kind:
        remedy = f"Write {kind.value} in its place."
        if kind is Kind.TRUTH and term.kind in (Kind.NUMBER, Kind.SUIT):
            remedy = "Give it a range, as in 'hcp 12-14' or 'S 4+'."
        raise Fault(f"This needs {kind.value} where it has {term.kind.value}.", remedy)
    return term


def public(term: Term) -> Term:
    """The term, which must not depend on the hand."""
    if term.on_hand:
        raise Fault(
            "This depends on the hand, but only the auction is known here.",
            "Move it to the meaning, or ask what was shown, as in 'my.hcp' or 'partner.S'.",
        )
    return term
