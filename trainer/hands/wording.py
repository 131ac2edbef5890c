"""Conditions in a player's words, and why a hand fails one."""

import math

import numpy as np

from trainer.hands.classes import SHAPES, Profile
from trainer.hands.conditions import (
    AllOf,
    AnyOf,
    Condition,
    Constant,
    Named,
    Not,
    Shapes,
    Within,
)
from trainer.hands.quantities import LENGTHS, Quantity, Sum

_SINGULARS = {
    **{length.label: length.label.removesuffix("s") for length in LENGTHS},
    **{word + "s": word for word in ("card", "ace", "king", "point", "control", "loser", "trick")},
}


def number(value: float) -> str:
    """``2``, ``2½``, ``¾``."""
    whole, part = divmod(abs(value), 1)
    fraction = {0.25: "¼", 0.5: "½", 0.75: "¾"}.get(part, "")
    return "-" * (value < 0) + (f"{whole:.0f}" if whole or not fraction else "") + fraction


def range_phrase(quantity: Quantity, low: float, high: float) -> str:
    """``15-17 HCP``, ``4+ spades``, ``at most 1 heart``."""
    label = quantity.label or "by the system's formula"
    least, most, grain = -math.inf, math.inf, 0.25
    if isinstance(quantity, Sum):
        least, most = quantity.shape_bounds[0].min(), quantity.shape_bounds[1].max()
        values = np.append(quantity.table, [] if quantity.bonus is None else quantity.bonus)
        grain = next(step for step in (1, 0.5, 0.25) if step == 0.25 or not (values % step).any())
    low, high = max(low, least), min(high, most)
    low = math.ceil(low / grain) * grain if math.isfinite(low) else low
    high = math.floor(high / grain) * grain if math.isfinite(high) else high
    if label.startswith("of ") and len(label) == 5:  # a single named card
        return f"{'the' if low else 'no'} {label[3:]}"
    if low == high:
        if low == 0:
            return f"none {label}" if label.startswith("of ") else f"no {label}"
        return f"exactly {number(low)} {_counted(label, low)}"
    if high >= most:
        return f"{number(low)}+ {label}"
    if low <= least:
        return f"at most {number(high)} {_counted(label, high)}"
    return f"{number(low)}-{number(high)} {label}"


def _counted(label: str, count: float) -> str:
    if count != 1:
        return label
    return " ".join(
        _SINGULARS.get(word, word) for word in label.split(" in ")[0].split()
    ) + "".join(label.partition(" in ")[1:])


def describe(condition: Condition) -> str:
    """The condition as a phrase: ``15-17 HCP, balanced``."""
    return "; or ".join(alternatives(condition))


def alternatives(condition: Condition) -> list[str]:
    """One phrase for each way of meeting an either-or condition."""
    if isinstance(condition, AnyOf) and any(isinstance(part, AllOf) for part in condition.parts):
        return list(dict.fromkeys(_phrase(part) for part in condition.parts))
    return [_phrase(condition)]


def _phrase(condition: Condition) -> str:
    match condition:
        case Constant():
            return "any hand" if condition.value else "no hand"
        case Within():
            return range_phrase(condition.quantity, condition.low, condition.high)
        case Named():
            return condition.label
        case Shapes():
            return f"{condition.label} shape"
        case Not():
            return _denial(condition.part)
        case AllOf():
            parts = [part for part in map(_without_freaks, _merged(condition.parts)) if part]
            return ", ".join(dict.fromkeys(map(_enclosed, parts or condition.parts)))
    assert isinstance(condition, AnyOf)
    if all(isinstance(part, Shapes) for part in condition.parts):
        return (
            " or ".join(_phrase(part).removesuffix(" shape") for part in condition.parts) + " shape"
        )
    return " or ".join(dict.fromkeys(map(_enclosed, condition.parts)))


def _enclosed(part: Condition) -> str:
    nested = isinstance(part, AllOf) or (
        isinstance(part, AnyOf) and any(isinstance(each, AllOf) for each in part.parts)
    )
    return f"({_phrase(part)})" if nested else _phrase(part)


def _without_freaks(part: Condition) -> Condition | None:
    """The part without a limit on a side suit that only a freak hand could break."""
    is_length = isinstance(part, Within) and part.quantity in LENGTHS
    if not isinstance(part, Within) or not is_length or part.low > 3 or part.high < 7:
        return part
    return Within(part.quantity, part.low, math.inf) if part.low > 0 else None


def _merged(parts: tuple[Condition, ...]) -> list[Condition]:
    """The parts, with the ranges on each quantity made into one."""
    merged: dict[object, Condition] = {}
    for part in parts:
        key = part.quantity if isinstance(part, Within) else part
        earlier = merged.get(key)
        if isinstance(part, Within) and isinstance(earlier, Within):
            part = Within(part.quantity, max(part.low, earlier.low), min(part.high, earlier.high))
        merged[key] = part
    return list(merged.values())


def _denial(part: Condition) -> str:
    if isinstance(part, Within):
        least, most = part.quantity.shape_bounds
        if part.high >= most.max():
            return range_phrase(part.quantity, -math.inf, part.low - 0.25)
        if part.low <= least.min():
            return range_phrase(part.quantity, part.high + 0.25, math.inf)
    if isinstance(part, AnyOf) and not any(isinstance(each, AllOf) for each in part.parts):
        return ", ".join(map(_denial, part.parts))
    words = _enclosed(part)
    article, _, rest = words.partition(" ")
    return f"no {rest}" if article in ("a", "an") and not rest.endswith("hand") else f"not {words}"


def failure(condition: Condition, hand: Profile) -> tuple[str, str] | None:
    """The rule that the hand fails and what it holds instead (which may be empty); or None."""
    if condition.holds(hand):
        return None
    rule = _failing_rule(condition, hand)
    tested = rule.part if isinstance(rule, Not) else rule
    held = ""
    if isinstance(tested, Within) and tested.quantity.label:
        held = number(tested.quantity.value(hand)).replace(
            "0", "none", tested.quantity.value(hand) == 0
        )
    elif rule.shapes is not None and not isinstance(rule, Constant):
        held = "=".join(map(str, SHAPES[hand[4]][::-1]))
    return _phrase(rule), held


def _failing_rule(condition: Condition, hand: Profile) -> Condition:
    if isinstance(condition, AllOf):
        failed = next(part for part in _merged(condition.parts) if not part.holds(hand))
        return _failing_rule(failed, hand)
    if isinstance(condition, AnyOf) and any(isinstance(part, AllOf) for part in condition.parts):
        return _failing_rule(min(condition.parts, key=lambda part: distance(part, hand)), hand)
    return condition


def distance(condition: Condition, hand: Profile) -> float:
    """Roughly how far the hand is from meeting the condition: 0 if it does."""
    if condition.holds(hand):
        return 0
    if isinstance(condition, AllOf):
        return sum(distance(part, hand) for part in condition.parts)
    if isinstance(condition, AnyOf):
        return min(distance(part, hand) for part in condition.parts)
    if isinstance(condition, Within):
        value = condition.quantity.value(hand)
        return max(condition.low - value, value - condition.high) * (
            1 + (condition.shapes is not None)
        )
    return math.inf if isinstance(condition, Constant) else 2
