"""Strength as players speak of it: a call's range, and the sums for a hand and for a pair."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from trainer.bidding import Option, Position
from trainer.bidding.disclosure import FIT
from trainer.bridge import PASS, SUITS_DOWN, Hand, Strain
from trainer.coach.readings import Reading
from trainer.hands.census import Census
from trainer.hands.classes import SHAPES, Floats, profile
from trainer.hands.conditions import ALWAYS, AllOf, AnyOf, Condition, Named
from trainer.hands.quantities import HCP, LENGTHS, SUIT_HCP, Quantity, Sum, Within
from trainer.hands.wording import amount, number

Range = tuple[float, float]

_OPEN: Range = (-math.inf, math.inf)
_FREAKS, _RARE = 0.002, 0.03
_WIDE = 7
"""A range of more points than this is not one that partner can do sums with."""
_SHORTNESS = ("void", "singleton", "doubleton")


@dataclass(frozen=True)
class Strength:
    measure: Quantity
    low: float
    high: float
    is_sure: bool = True
    proviso: str = ""

    def allows(self, hand: Hand) -> bool:
        return self.low <= self.measure.value(profile(hand)) <= self.high

    def __str__(self) -> str:
        low, high = self.low, self.high
        if not self.is_sure and (self.measure is HCP or self.measure.is_valuation):  # no quarters
            low, high = math.ceil(low), max(math.ceil(low), float(np.floor(high)))
        words = f"{span(low, high)} {self.measure.label}"
        return "usually " * (not self.is_sure) + words + (self.proviso and f" ({self.proviso})")


def span(low: float, high: float) -> str:
    if high == math.inf:
        return f"{number(low)}+"
    if low <= 0:
        return f"at most {number(high)}"
    return number(low) if low == high else f"{number(low)}-{number(high)}"


def strength_of(reading: Reading, suit: Strain | None = None) -> Strength | None:
    """The strength that a call shows, if that is news. More cards in `suit` may make up for it."""
    measure, (floor, cap) = _unit(reading)
    hands, before = reading.after, reading.before
    low, top = hands.values(measure, _FREAKS)[0], hands.values(measure)[1]
    high, is_sure = min(cap, top), True
    was_low, was_high = before.values(measure, _FREAKS)[0], before.values(measure, _RARE)[1]
    usual_top = hands.values(measure, _RARE)[1]
    if cap == math.inf and (top - usual_top > 3 or usual_top >= was_high - 1):
        is_limited = usual_top <= reading.stated.values(measure, _RARE)[1] - 2
        high, is_sure = (usual_top, False) if is_limited else (math.inf, True)
    usual_low, proviso = _usual_floor(reading.stated, measure, suit)
    if not proviso and isinstance(reading.meaning, AnyOf) and isinstance(measure, Sum):
        usual_low = max(usual_low, _stated(reading.meaning.parts[0], measure)[0])
    if usual_low >= low + 2:
        low, is_sure = usual_low, is_sure and bool(proviso)
    else:
        proviso = ""
    is_inferred = floor <= 0 and cap == math.inf
    if low <= was_low + (floor <= 0) and high >= was_high:
        return None
    if is_inferred and high == math.inf and low < was_low + _WIDE + 1:
        return None
    if is_inferred and not is_sure and reading.options[0].artificial:
        return None
    return Strength(
        measure, 0 if floor <= 0 and low <= 2 else low, max(low, high), is_sure, proviso
    )


def _unit(reading: Reading) -> tuple[Quantity, Range]:
    """The measure that a call mainly counts in, and the range that its rules state."""
    system, meaning = reading.position.system, reading.meaning
    first = meaning.parts[0] if isinstance(meaning, AnyOf) else meaning
    if _hull(first, _any_strength) == _OPEN:
        own = [
            it for it in system.shown.values() if isinstance(it, Sum) and system.grid.axis_of(it)
        ]
        for shown in own:
            if _stated(first, shown) != _OPEN:
                return shown, (_stated(first, shown)[0], _stated(meaning, shown)[1])
        if meaning is ALWAYS:
            return min((system.points, *own), key=reading.share_left), _OPEN
    measure, cap = _points_or_hcp(meaning, reading.options[0].points)
    usual_floor = _stated(first, measure)[0] if isinstance(measure, Sum) else -math.inf
    return measure, (max(usual_floor, _hull(meaning, _any_strength)[0]), cap)


def deciding_measure(position: Position, option: Option) -> Quantity:
    """What a player counts for this call: high cards alone, or points with those for shape."""
    meaning = option.meaning
    if option.call is PASS and position.auction.last_bid is None:  # shape may make an opening
        return option.points
    if option.call.suit is not None and option.points is not position.system.points:
        return option.points  # the hand is counted again for a fit
    if _hull(meaning, _any_strength) != _OPEN:
        return _points_or_hcp(meaning, option.points)[0]
    ours = (step for step in position.steps if step.seat.side == position.turn.side)
    strains = [step.call.strain for step in ours if step.call.is_bid and not step.artificial]
    return HCP if strains[-1:] in ([], [Strain.NOTRUMP]) else option.points


def _stated(meaning: Condition, measure: Sum) -> Range:
    return _hull(meaning, lambda each: each.key == measure.key)


def _points_or_hcp(meaning: Condition, points: Quantity) -> tuple[Quantity, float]:
    """Whichever of the two the rules mainly count in, and the top that they state."""
    in_hcp = _stated(meaning, HCP)
    in_points = _hull(meaning, lambda each: each.is_valuation)
    hcp_width, points_width = (high - max(low, 0) for low, high in (in_hcp, in_points))
    is_only_a_ceiling = hcp_width > _WIDE and in_points[0] > in_hcp[0] and points_width == math.inf
    if hcp_width < math.inf and hcp_width <= points_width and not is_only_a_ceiling:
        return HCP, in_hcp[1]
    if in_hcp != _OPEN and in_points == _OPEN and not _mentions(meaning, points):
        return HCP, in_hcp[1]
    if points_width < math.inf:
        return points, in_points[1]
    return points, _hull(meaning, lambda each: each.is_valuation or each.key == HCP.key)[1]


def _any_strength(quantity: Sum) -> bool:
    return quantity.is_strength


def _mentions(meaning: Condition, points: Quantity) -> bool:
    ways = meaning.parts if isinstance(meaning, AnyOf) else (meaning,)
    return points is not HCP and _hull(ways[0], lambda each: each.is_valuation) != _OPEN


def _hull(condition: Condition, counts: Callable[[Sum], bool]) -> Range:
    """The range that a condition states for the measures that count, however it is met."""
    match condition:
        case Within() if counts(condition.quantity):
            grain = condition.quantity.grain  # "more than 21" starts at 22, and not at 21¼
            low, high = np.ceil(condition.low / grain), np.floor(condition.high / grain)
            return float(low * grain), float(high * grain)
        case Named():
            return _hull(condition.part, counts)
        case AllOf() | AnyOf():
            lows, highs = zip(*(_hull(part, counts) for part in condition.parts), strict=True)
            is_all = isinstance(condition, AllOf)
            return (max(lows), min(highs)) if is_all else (min(lows), max(highs))
    return _OPEN


def _usual_floor(hands: Census, measure: Quantity, suit: Strain | None) -> tuple[float, str]:
    """The least strength with the commonest length in a suit, and what lets a hand have less."""
    floors, weights = hands.floors(measure), hands.shapes
    if suit is not None:
        shortest = SHAPES[:, suit] == hands.lengths(suit, 0.05)[0]
        usual = _lower_quartile(floors, weights * shortest)
        if weights[(floors <= usual - 2) & ~shortest].sum() > _RARE:
            return usual, f"fewer with more {suit.word}"
    return _lower_quartile(floors, weights), ""


def _lower_quartile(values: Floats, weights: Floats) -> float:
    order = np.argsort(values, kind="stable")
    return float(values[order][np.searchsorted(np.cumsum(weights[order]), weights.sum() / 4)])


def hand_sum(hand: Hand, measure: Quantity) -> str:
    """``14 points (13 HCP + 1 for the doubleton)``, for any way of counting points."""
    held = profile(hand)
    total = measure.value(held)
    if not isinstance(measure, Sum) or not measure.is_strength or measure.key == HCP.key:
        return amount(total, measure.label)
    extras, table = {}, measure.table
    for suit in SUITS_DOWN:
        length = hand.lengths[suit]
        what = (
            f"the {suit.word[:-1]} {_SHORTNESS[length]}"
            if length < 3
            else f"the {'long ' * (length > 4)}{suit.word}"
        )
        extras[what] = float(table[suit, held[suit]]) - SUIT_HCP[suit].value(held)
    extras["shape"] = total - hand.hcp - sum(extras.values())
    terms = (f" {'−+'[int(n > 0)]} {number(abs(n))} for {what}" for what, n in extras.items() if n)
    added = "".join(terms)
    return amount(total, measure.label) + (added and f" ({hand.hcp} HCP{added})")


def partners_range(position: Position, measure: Quantity) -> Range | None:
    """What partner has shown, without the freaks; None if partner has not spoken."""
    partner = position.promised(position.turn.partner)
    if not position.view.players[2].actions or partner.grid.axis_of(measure) is None:
        return None
    hands = Census(partner)
    return hands.values(measure, _FREAKS)[0], min(
        hands.values(measure, _FREAKS)[1], hands.values(measure, _RARE)[1] + 2
    )


def pair_sum(position: Position, hand: Hand, measure: Quantity) -> str:
    """``your 14 and partner's 11-12 make 25-26``; empty if partner has promised nothing."""
    shown, own = partners_range(position, measure), measure.value(profile(hand))
    if shown is None:
        return ""
    low, high = shown[0], shown[1] if shown[1] - shown[0] <= _WIDE else math.inf
    if low < 4 and high == math.inf:
        return ""
    partners = f"{number(max(low, 0))}-{number(high)}" if low <= 0 else span(low, high)
    return f"your {number(own)} and partner's {partners} make {span(own + low, own + high)}"


def fit_sum(position: Position, hand: Hand, suit: Strain) -> str:
    """``your 4 spades and partner's 5+ make 9+``; empty if no fit is known."""
    least, most = position.promised(position.turn.partner).bounds(LENGTHS[suit])
    own, top = hand.lengths[suit], most if most == least else math.inf
    if least < 2 or own + least < FIT:
        return ""
    total = span(own + least, own + top)
    return f"your {amount(own, suit.word)} and partner's {span(least, top)} make {total}"
