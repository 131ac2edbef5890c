"""Conditions in a player's words, and why a hand fails one."""

import math
from typing import TypeGuard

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

_MOST_WAYS_COMPARED = 30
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
        (least, most), grain = quantity.extremes, quantity.grain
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
    """One phrase for each way of meeting an either-or condition, to be joined with "or".

    Rules that all the ways share are said once, in the first phrase.
    """
    if not is_either_or(condition):
        return [_phrase(condition)]
    ways = _widest([_merged(p.parts) if isinstance(p, AllOf) else [p] for p in condition.parts])
    shared = [rule for rule in ways[0] if all(_implies_any(way, rule, both=True) for way in ways)]
    if len(ways) == 1 or len(shared) * (len(ways) - 1) < 2:
        return list(dict.fromkeys(map(_listed, ways)))
    first, *others = (
        _listed([rule for rule in way if not _implies_any(shared, rule)]) for way in ways
    )
    return list(dict.fromkeys([f"{_listed(shared)}, and either {first}", *others]))


def is_either_or(condition: Condition) -> TypeGuard[AnyOf]:
    """Whether it is a choice among sets of rules, as opposed to a single rule with an "or"."""
    return isinstance(condition, AnyOf) and any(isinstance(part, AllOf) for part in condition.parts)


def _implies(rule: Condition, other: Condition) -> bool:
    if isinstance(rule, Within) and isinstance(other, Within):
        return rule.quantity is other.quantity and other.low <= rule.low <= rule.high <= other.high
    return rule is other


def _implies_any(rules: list[Condition], other: Condition, *, both: bool = False) -> bool:
    return any(_implies(rule, other) and (not both or _implies(other, rule)) for rule in rules)


def _widest(ways: list[list[Condition]]) -> list[list[Condition]]:
    """The sets of rules, without any that plainly lies inside another."""
    kept: list[list[Condition]] = []
    for way in ways[:_MOST_WAYS_COMPARED]:
        if not any(all(_implies_any(way, rule) for rule in wider) for wider in kept):
            kept = [k for k in kept if not all(_implies_any(k, rule) for rule in way)] + [way]
    return kept + ways[_MOST_WAYS_COMPARED:]


def _listed(rules: list[Condition]) -> str:
    """The rules with commas between. A single compound choice goes last, with no brackets."""
    rules = [rule for rule in map(_without_freaks, rules) if rule] or rules
    choices = [rule for rule in rules if is_either_or(rule)]
    if len(choices) != 1 or len(rules) == 1:
        return ", ".join(dict.fromkeys(map(_enclosed, rules)))
    plain = dict.fromkeys(_enclosed(rule) for rule in rules if rule is not choices[0])
    return f"{', '.join(plain)}, and either {_phrase(choices[0])}"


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
            return _listed(_merged(condition.parts))
    assert isinstance(condition, AnyOf)
    if all(isinstance(part, Shapes) for part in condition.parts):
        return (
            " or ".join(_phrase(part).removesuffix(" shape") for part in condition.parts) + " shape"
        )
    return " or ".join(dict.fromkeys(map(_enclosed, condition.parts)))


def _enclosed(part: Condition) -> str:
    nested = isinstance(part, AllOf) or is_either_or(part)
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
        least, most = part.quantity.extremes
        if part.high >= most:
            return range_phrase(part.quantity, -math.inf, part.low - 0.25)
        if part.low <= least:
            return range_phrase(part.quantity, part.high + 0.25, math.inf)
    if isinstance(part, AnyOf) and not any(isinstance(each, AllOf) for each in part.parts):
        return ", ".join(map(_denial, part.parts))
    words = _enclosed(part)
    if isinstance(part, Named) and ", or " in words:
        return f"not ({words})"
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
        value = tested.quantity.value(hand)
        held = number(value) if value else "none"
    elif rule.shapes is not None and not isinstance(rule, Constant):
        held = "=".join(map(str, SHAPES[hand[4]][::-1]))
    return _phrase(rule), held


def _failing_rule(condition: Condition, hand: Profile) -> Condition:
    if isinstance(condition, AllOf):
        failed = next(part for part in _merged(condition.parts) if not part.holds(hand))
        return _failing_rule(failed, hand)
    if is_either_or(condition):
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
