"""What each seat has shown, worked out into plain values that a screen can draw at once."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from trainer.bidding.disclosure import PACK, Disclosure, Range, disclose, together
from trainer.bidding.position import Position
from trainer.bridge import PASS, SUITS_DOWN, Hand, Seat, Strain
from trainer.hands.conditions import ALWAYS
from trainer.hands.quantities import cards_held
from trainer.hands.sets import EVERY_HAND
from trainer.hands.wording import describe, number
from trainer.support.progress import Progress, unwatched

FEW_SHAPES = 6
FIT_WORTH_NAMING = 8
_CERTAIN = 1 - 1e-13  # nearer to 1 than one hand in all of them

Bounds = dict[str, tuple[float, float]]


@dataclass(frozen=True)
class SeatReport:
    seat: Seat
    ranges: dict[str, Range]
    """As `Disclosure.ranges`; empty while the seat could still hold any hand."""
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


def report(
    position: Position,
    student: Seat,
    hand: Hand | None = None,
    last_resorts: Collection[int] = (),
    newest: int | None = None,
    progress: Progress = unwatched,
) -> TableReport:
    """`newest` is the index of the call whose effect is marked; by default the last but passes."""
    if newest is None:
        calls = position.auction.calls
        newest = max((index for index, call in enumerate(calls) if call is not PASS), default=-1)
    disclosures, reports = [], []
    for done, seat in enumerate(student.after(turns) for turns in (2, 0, 1, 3)):
        progress(done, 4)
        disclosures.append(disclose(position, seat, last_resorts))
        changed = frozenset[str]()
        if newest >= 0 and position.steps[newest].seat is seat:
            before = disclose(position.steps[newest].before, seat, last_resorts).ranges
            now = disclosures[-1].ranges
            changed = frozenset(key for key in now if now[key].bounds != before[key].bounds)
        has_acted = any(step.seat is seat and step.call is not PASS for step in position.steps)
        found = _seat_report(seat, disclosures[-1])
        reports.append(replace(found, changed=changed, has_acted=has_acted))
    partner, own = (bool(each.ranges) for each in reports[:2])
    return TableReport(
        tuple(reports),
        _in_words(together(*disclosures[:2])) if partner and own else "",
        _in_words(_with_hand(disclosures[0], hand)) if partner and hand else "",
    )


def _seat_report(seat: Seat, disclosure: Disclosure) -> SeatReport:
    if disclosure.hands.count == EVERY_HAND.count:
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
        alternatives=_open_alternatives(disclosure),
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


def _in_words(bounds: Bounds) -> str:
    least, most = bounds["hcp"]
    is_open = most == PACK["hcp"] > least
    points = f"{number(least)}+" if is_open else "–".join(dict.fromkeys(map(number, (least, most))))
    parts = [f"{points} HCP"]
    for suit in SUITS_DOWN:
        least, most = bounds[suit.letter]
        if least >= FIT_WORTH_NAMING:
            parts.append(f"{number(least)}{'+' * (most > least)} {suit.word}")
    return ", ".join(parts)
