"""Conditions on one hand, as expression trees.

Build them with the functions here and in `trainer.hands.arithmetic`. These are cached, so the
same condition is nearly always the same object, and later work on it is cached by identity.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from trainer.hands.classes import CLASS_COUNT, SHAPE_COUNT, SHAPES, Bools, Profile
from trainer.support.lazy import cached_property

CACHE_SIZE = 1 << 12


class Condition:
    """A test that a hand passes or fails."""

    size = 1
    """How many tests it has when written out in full."""

    def holds(self, hand: Profile) -> bool:
        raise NotImplementedError

    @cached_property
    def shapes(self) -> Bools | None:
        """The shapes that pass, if shape alone decides."""
        return None

    @cached_property
    def on_suit(self) -> tuple[int, Bools] | None:
        """A suit and the classes of holding that pass, if that suit alone decides."""
        return None


class Constant(Condition):
    def __init__(self, value: bool) -> None:
        self.value = value
        self.shapes = np.full(SHAPE_COUNT, value)

    def holds(self, hand: Profile) -> bool:
        return self.value


ALWAYS = Constant(True)
NEVER = Constant(False)


class Shapes(Condition):
    """The hand has one of these shapes."""

    def __init__(self, flags: Bools, label: str = "") -> None:
        self.shapes = flags
        self.label = label
        self._flags = flags.tobytes()

    def holds(self, hand: Profile) -> bool:
        return self._flags[hand[4]] != 0


class Not(Condition):
    def __init__(self, part: Condition) -> None:
        self.part = part
        self.size = part.size

    def holds(self, hand: Profile) -> bool:
        return not self.part.holds(hand)

    @cached_property
    def shapes(self) -> Bools | None:
        return None if self.part.shapes is None else ~self.part.shapes

    @cached_property
    def on_suit(self) -> tuple[int, Bools] | None:
        inner = self.part.on_suit
        return None if inner is None else (inner[0], ~inner[1])


class Named(Condition):
    """A condition with the words that players use for it, such as "a stopper in hearts"."""

    def __init__(self, label: str, part: Condition) -> None:
        self.label = label
        self.part = part
        self.size = part.size

    def holds(self, hand: Profile) -> bool:
        return self.part.holds(hand)

    @cached_property
    def shapes(self) -> Bools | None:
        return self.part.shapes

    @cached_property
    def on_suit(self) -> tuple[int, Bools] | None:
        return self.part.on_suit


class _Junction(Condition):
    _join: np.ufunc

    def __init__(self, parts: tuple[Condition, ...]) -> None:
        self.parts = parts
        self.size = sum(part.size for part in parts)

    @cached_property
    def shapes(self) -> Bools | None:
        flags = [part.shapes for part in self.parts if part.shapes is not None]
        return self._join.reduce(flags) if len(flags) == len(self.parts) else None

    @cached_property
    def on_suit(self) -> tuple[int, Bools] | None:
        tests = [part.on_suit for part in self.parts if part.on_suit is not None]
        if len(tests) < len(self.parts) or len({suit for suit, _ in tests}) > 1:
            return None
        return tests[0][0], self._join.reduce([flags for _, flags in tests]).reshape(CLASS_COUNT)


class AllOf(_Junction):
    _join = np.logical_and

    def holds(self, hand: Profile) -> bool:
        for part in self.parts:  # noqa: SIM110 (a generator takes twice as long)
            if not part.holds(hand):
                return False
        return True


class AnyOf(_Junction):
    _join = np.logical_or

    def holds(self, hand: Profile) -> bool:
        for part in self.parts:  # noqa: SIM110
            if part.holds(hand):
                return True
        return False


def all_of(parts: Iterable[Condition]) -> Condition:
    return _joined(AllOf, ALWAYS, NEVER, tuple(parts))


def any_of(parts: Iterable[Condition]) -> Condition:
    return _joined(AnyOf, NEVER, ALWAYS, tuple(parts))


@lru_cache(CACHE_SIZE)
def _joined(
    kind: type[_Junction], neutral: Constant, decisive: Constant, parts: tuple[Condition, ...]
) -> Condition:
    kept: dict[Condition, None] = {}
    for part in parts:
        if part is decisive:
            return decisive
        if isinstance(part, kind):
            kept.update(dict.fromkeys(part.parts))
        elif part is not neutral:
            kept[part] = None
    return kind(tuple(kept)) if len(kept) > 1 else next(iter(kept), neutral)


@lru_cache(CACHE_SIZE)
def negation(part: Condition) -> Condition:
    if isinstance(part, Constant):
        return NEVER if part.value else ALWAYS
    return part.part if isinstance(part, Not) else Not(part)


@lru_cache(CACHE_SIZE)
def named(label: str, part: Condition) -> Condition:
    return part if isinstance(part, Constant) else Named(label, part)


@lru_cache(CACHE_SIZE)
def shape(lengths: tuple[int | None, ...], *, any_order: bool) -> Condition:
    """A shape, spades first, or with `any_order` a pattern, longest first. None is any length."""
    table = -np.sort(-SHAPES, axis=1) if any_order else SHAPES[:, ::-1]
    flags = np.ones(SHAPE_COUNT, bool)
    for column, length in enumerate(lengths):
        if length is not None:
            flags &= table[:, column] == length
    digits = ["x" if length is None else str(length) for length in lengths]
    return Shapes(flags, ("-" if any_order else "=").join(digits))
