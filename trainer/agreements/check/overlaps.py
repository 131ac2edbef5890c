"""Where a user's definition wants another's hands or call, or leaves it no hand.

The order of the lines settles these, so they are no faults; but the user may not have meant them.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from trainer.agreements.check.faults import IsOwn, Suspicion, placed
from trainer.agreements.survey.findings import Kind
from trainer.agreements.survey.scope import in_system
from trainer.agreements.survey.seats import may_hold, shown_by
from trainer.bidding import Option, Position
from trainer.bidding.options import passed_over
from trainer.bridge import PASS, Call, Hand
from trainer.coach.summaries import titled
from trainer.hands.conditions import ALWAYS, Condition, all_of, negation
from trainer.language import System
from trainer.language.outline import Line

_Key = tuple[Call, str]


def overlaps(position: Position, is_own: IsOwn, base: System | None) -> Iterator[Suspicion]:
    """`base` is the shipped system that the user's extends. Its own overlaps are left out."""
    options = [each for each in position.options if each.playable]
    earlier = (step.before.options for step in position.steps if step.seat is position.turn)
    if not any(is_own(each.definition) for each in chain(options, *earlier)):
        return
    before: dict[_Key, Option] = {}
    if base:
        there = in_system(position, base)
        before = {_key(each): each for each in there.options}
        yield from _unreached(position, there, before, is_own)
    for place, upper in enumerate(options):
        is_addition = is_own(upper.definition) and _key(upper) not in before
        if is_addition:
            yield from _displaced(position, upper, before)
        for lower in options[place + 1 :]:
            if is_own(upper.definition) or is_own(lower.definition):
                yield from _pair(position, upper, lower, before, is_own)


def _key(option: Option) -> _Key:
    return option.call, option.definition.id


def _is_specific(option: Option) -> bool:
    """A pass and a general rule are there to be outranked."""
    return option.call is not PASS and not option.by_judgement and not option.definition.last


def _unreached(
    position: Position, there: Position, before: dict[_Key, Option], is_own: IsOwn
) -> Iterator[Suspicion]:
    """Shipped calls for which the user's earlier calls leave no hand."""
    for option in position.options:
        old = before.get(_key(option))
        if (
            old is None
            or is_own(option.definition)
            or not (option.playable and _is_specific(option))
        ):
            continue
        if not may_hold(position, option.meaning) and may_hold(there, shown_by(old, there)):
            message = (
                f"{placed(position)}, your changes leave no hand for {titled(option)}. "
                f"To give it one: change {option.definition.id}"
            )
            yield _remark(Kind.UNREACHED, option, option, ALWAYS, message)


def _displaced(position: Position, ours: Option, before: dict[_Key, Option]) -> Iterator[Suspicion]:
    kept = set(map(_key, position.options))
    for offer in position.offers:
        if offer.call is ours.call and _key(offer) in before.keys() - kept and _is_specific(offer):
            message = (
                f"{placed(position)}, {titled(ours)} takes the call away from {_named(offer)}, "
                "which this hand would have bid."
            )
            hands = all_of((shown_by(before[_key(offer)], position), negation(ours.meaning)))
            yield _remark(Kind.OUTRANKS, ours, offer, hands, message)


def _pair(
    position: Position,
    upper: Option,
    lower: Option,
    before: dict[_Key, Option],
    is_own: IsOwn,
) -> Iterator[Suspicion]:
    ours, other = (upper, lower) if is_own(upper.definition) else (lower, upper)
    adds_to_shipped = _key(ours) not in before and _key(other) in before
    if upper.call is lower.call:
        if adds_to_shipped:
            message = (
                f"{placed(position)}, {ours.call.symbol} means {ours.name}, and still means "
                f"{_named(other)}, as with this hand. To drop that: remove {other.definition.id}"
            )
            hands = all_of((shown_by(other, position), negation(ours.meaning)))
            yield _remark(Kind.OLD_MEANING, ours, other, hands, message)
        return
    if upper.rank == lower.rank or not _is_specific(lower):
        return
    between = (hands for each, hands in passed_over(lower, position.options) if each is not upper)
    both = all_of((upper.meaning, lower.meaning, *map(negation, between)))
    if adds_to_shipped and ours is upper:
        message = (
            f"{placed(position)}, {titled(ours)} comes before {lower.call.symbol}, "
            f"{_named(lower)}, and so takes this hand from it."
        )
        yield _remark(Kind.OUTRANKS, ours, lower, both, message)
    elif _overlap_in_part(position, upper, lower):
        if _key(upper) in before and _key(lower) in before:
            old = all_of((before[_key(upper)].meaning, before[_key(lower)].meaning))
            both = all_of((both, negation(old)))
        message = (
            f"{placed(position)}, this hand fits both {titled(upper)} and {titled(lower)}, and "
            f"bids {upper.call.symbol} only because that comes first."
        )
        yield _remark(Kind.OVERLAP, ours, other, both, message)


def _overlap_in_part(position: Position, one: Option, other: Option) -> bool:
    """A special case above a wider rule is the usual way to write an exception."""
    pairs = (one, other), (other, one)
    return all(may_hold(position, all_of((a.meaning, negation(b.meaning)))) for a, b in pairs)


def _named(option: Option) -> str:
    return f"{option.name} ({option.definition.file.name}:{option.definition.line})"


def _remark(kind: Kind, ours: Option, other: Option, hands: Condition, message: str) -> Suspicion:
    key = ours.definition, other.definition
    return Suspicion(kind, key, hands, True, partial(_told, message, ours.definition.source))


def _told(message: str, line: Line, _: Hand) -> tuple[str, Line]:
    return message, line
