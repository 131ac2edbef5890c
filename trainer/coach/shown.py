"""What each seat has shown, worked out into plain values that a screen can draw at once."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np

from trainer.bidding.disclosure import FIT, PACK, Disclosure, Range, disclose, together
from trainer.bidding.position import Position
from trainer.bridge import PASS, SUITS_DOWN, Hand, Seat, Strain
from trainer.coach import shape_facts
from trainer.coach.strength import span
from trainer.hands.census import ShapeShares
from trainer.hands.conditions import ALWAYS
from trainer.hands.quantities import cards_held
from trainer.hands.sets import EVERY_HAND
from trainer.hands.wording import describe, number
from trainer.judgement.four_hands import four_hands
from trainer.support.progress import Progress, unwatched

FEW_SHAPES = 6
_FREAKISH = 4
"""A top that lies further than this above the likely range is not one that players name."""
_CERTAIN = 1 - 1e-13  # nearer to 1 than one hand in all of them

Bounds = dict[str, tuple[float, float]]


@dataclass(frozen=True)
class SeatReport:
    seat: Seat
    ranges: dict[str, Range]
    """As `Disclosure.ranges`, but true of the four hands together. Empty while nothing is known."""
    headline: str = ""
    """What a player would say: ``5+ spades, 12-14 HCP``. Empty if the seat has shown nothing."""
    changed: frozenset[str] = frozenset()
    """The ranges that the newest call narrowed, if that call was this seat's."""
    alternatives: tuple[str, ...] = ()
    shapes: tuple[tuple[str, float], ...] = ()
    """Each shape, such as ``5=3=3=2``, with its share, once only a few remain."""
    top_honours: dict[Strain, tuple[float, float]] = field(default_factory=dict)
    """How many of A, K and Q it holds, for the suits in which a relay has narrowed that."""
    held: str = ""
    """The honours that the seat must hold: ``♠AK ♦A``."""
    lacking: str = ""
    """The honours that it cannot hold, once the shape is nearly known or some honour is placed."""
    restarted: bool = False
    has_acted: bool = False
    """Whether it has made any call but a pass."""


@dataclass(frozen=True)
class TableReport:
    seats: tuple[SeatReport, ...]
    """Partner, the student, and the opponents to the left and to the right."""
    together: str = ""
    """What the student's side has shown, once both have spoken: ``19–29 HCP, 8+ hearts``."""
    with_hand: str = ""
    """The same, from the student's real cards and what partner has shown."""
    is_at_odds: bool = False
    """Whether no deal fits all the calls, so that each seat is taken by itself."""


def report(
    position: Position,
    student: Seat,
    hand: Hand | None = None,
    last_resorts: Collection[int] = (),
    newest: int | None = None,
    progress: Progress = unwatched,
    *,
    from_own_cards: bool = False,
    with_alternatives: bool = True,
) -> TableReport:
    """`newest` is the index of the call whose effect is marked; by default the last but passes.

    With `from_own_cards`, the other three hands are dealt round the student's real `hand`.
    The alternatives are slow to find, and may be left out if they will not be seen.
    """
    if newest is None:
        calls = position.auction.calls
        newest = max((index for index, call in enumerate(calls) if call is not PASS), default=-1)
    disclosures, reports = {}, []
    for done, seat in enumerate(student.after(turns) for turns in (2, 0, 1, 3)):
        progress(done, 4)
        disclosures[seat] = disclose(position, seat, last_resorts)
    known = {student: hand} if hand and from_own_cards else {}
    jointly = four_hands(disclosures, known, progress)
    for seat, disclosure in disclosures.items():
        changed = frozenset[str]()
        if newest >= 0 and position.steps[newest].seat is seat:
            before = disclose(position.steps[newest].before, seat, last_resorts).ranges
            now = disclosure.ranges
            changed = frozenset(key for key in now if now[key].bounds != before[key].bounds)
        has_acted = any(step.seat is seat and step.call is not PASS for step in position.steps)
        found = _seat_report(seat, disclosure)
        if with_alternatives and found.ranges:
            found = replace(found, alternatives=_open_alternatives(disclosure))
        if jointly and (known or found.ranges or position.auction.last_bid):
            found = replace(found, ranges=jointly[seat])
        if _has_shown_something(disclosure):
            shown = disclosure.ranges if seat in known else found.ranges
            found = replace(found, headline=_headline(disclosure, shown["hcp"].bounds))
        reports.append(replace(found, changed=changed, has_acted=has_acted))
    partner, own = (disclosures[seat] for seat in (student.partner, student))
    has_partner, has_own = map(_has_shown_something, (partner, own))
    return TableReport(
        tuple(reports),
        _in_words(together(partner, own), reports[2:]) if has_partner and has_own else "",
        _in_words(_with_hand(partner, hand), reports[2:]) if has_partner and hand else "",
        is_at_odds=jointly is None,
    )


def _has_shown_something(disclosure: Disclosure) -> bool:
    return disclosure.hands.count < EVERY_HAND.count


def _headline(disclosure: Disclosure, room: tuple[float, float]) -> str:
    """`room` is the least and the most HCP that the other hands leave."""
    counts = disclosure.hands.shape_counts
    hands, before = ShapeShares(counts), ShapeShares(EVERY_HAND.shape_counts)
    if np.count_nonzero(counts) == 1:
        facts = [shape_facts.exact_shapes(hands)]
    else:
        named = [suit for suit in SUITS_DOWN if hands.lengths(suit)[0] > 2]
        facts = shape_facts.telling_facts(hands, before, named=named, watched=(), most=2)
    own = disclosure.ranges["hcp"]
    is_any_strength = (
        own.bounds[0] == room[0] == 0 and own.bounds[1] > own.likely[1] + 2 * _FREAKISH
    )
    strength = [] if facts and is_any_strength else [_strength(own, room)]
    return ", ".join([*shape_facts.in_words(facts), *strength])


def _strength(own: Range, room: tuple[float, float]) -> str:
    """The range without the ends that only freaks reach."""
    (least, most), (low, high) = own.bounds, own.likely
    top = min(most, room[1])
    bottom = min(max(least and max(least, low - 1), room[0]), top)
    is_open = top > high + _FREAKISH and bottom > 0
    return f"{span(bottom, math.inf if is_open else top)} HCP"


def _seat_report(seat: Seat, disclosure: Disclosure) -> SeatReport:
    if not _has_shown_something(disclosure):
        return SeatReport(seat, {}, restarted=disclosure.restarted)
    is_narrow = (disclosure.hands.shape_counts > 0).sum() <= FEW_SHAPES
    shapes = disclosure.shapes if is_narrow else []
    held, lacking = [], []
    for suit in SUITS_DOWN:
        chances = disclosure.honours(suit)
        if cards := "".join(card for card, chance in chances.items() if chance >= _CERTAIN):
            held.append(suit.symbol + cards)
        cards = "".join(card for card, chance in chances.items() if chance == 0)
        if cards and disclosure.ranges[suit.letter].bounds[1]:
            lacking.append(suit.symbol + cards)
    return SeatReport(
        seat,
        disclosure.ranges,
        shapes=tuple(("=".join(map(str, shape)), float(share)) for shape, share in shapes),
        top_honours=_top_honours(disclosure) if is_narrow else {},
        held=" ".join(held),
        lacking=" ".join(lacking) if held or is_narrow else "",
        restarted=disclosure.restarted,
    )


def _open_alternatives(disclosure: Disclosure) -> tuple[str, ...]:
    """None if one of them is any hand at all, for then the others tell nothing."""
    alternatives = tuple(disclosure.alternatives)
    return () if describe(ALWAYS) in alternatives else alternatives


def _top_honours(disclosure: Disclosure) -> dict[Strain, tuple[float, float]]:
    counts = {suit: disclosure.range_of(cards_held(suit, "AKQ")).bounds for suit in SUITS_DOWN}
    return {
        suit: bounds
        for suit, bounds in counts.items()
        if bounds != (0, min(3, disclosure.ranges[suit.letter].bounds[1]))
    }


def _with_hand(partner: Disclosure, hand: Hand) -> Bounds:
    held = {"hcp": hand.hcp, **{suit.letter: hand.lengths[suit] for suit in SUITS_DOWN}}
    totals = {}
    for key, count in held.items():
        least, most = (min(count + bound, PACK[key]) for bound in partner.ranges[key].bounds)
        totals[key] = least, most
    return totals


def _in_words(bounds: Bounds, opponents: list[SeatReport]) -> str:
    left = PACK["hcp"] - sum(each.ranges["hcp"].bounds[0] for each in opponents if each.ranges)
    least, most = bounds["hcp"]
    most = max(least, min(most, left))
    is_open = most == PACK["hcp"] > least
    points = f"{number(least)}+" if is_open else "–".join(dict.fromkeys(map(number, (least, most))))
    parts = [f"{points} HCP"]
    for suit in SUITS_DOWN:
        least, most = bounds[suit.letter]
        if least >= FIT:
            parts.append(f"{number(least)}{'+' * (most > least)} {suit.word}")
    return ", ".join(parts)
