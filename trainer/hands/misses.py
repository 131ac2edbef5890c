"""How a hand misses a condition: by which rule, and by how much."""

import math

from trainer.hands.classes import SHAPES, Profile
from trainer.hands.conditions import AllOf, AnyOf, Condition, Constant, Not, Within
from trainer.hands.quantities import PLACES
from trainer.hands.tidying import is_either_or, rules_of
from trainer.hands.wording import describe, number


def failure(condition: Condition, hand: Profile) -> tuple[str, str] | None:
    """The rule that the hand fails and what it holds instead (which may be empty); or None."""
    if condition.holds(hand):
        return None
    rule = failing_rule(condition, hand)
    tested = rule.part if isinstance(rule, Not) else rule
    held = ""
    if isinstance(tested, Within) and tested.quantity.label and tested.quantity not in PLACES:
        value = tested.quantity.value(hand)
        held = number(value) if value else "none"
    elif rule.shapes is not None and not isinstance(rule, Constant):
        held = "=".join(map(str, SHAPES[hand[4]][::-1]))
    return describe(rule), held


def failing_rule(condition: Condition, hand: Profile) -> Condition:
    """Of a condition that the hand fails, the first rule that it fails on the nearest side."""
    if isinstance(condition, AllOf):
        failed = next(rule for rule in rules_of(condition) if not rule.holds(hand))
        return failing_rule(failed, hand)
    if is_either_or(condition):
        return failing_rule(min(condition.parts, key=lambda part: distance(part, hand)), hand)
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
