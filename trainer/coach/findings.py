"""What the written rules alone make of a call that is not the system's.

An agreement is broken by a call that says something untrue of the hand, or that passes over a call
which the partnership has agreed to make. A hand may be reckoned one point better or worse than it
is. Whatever breaks no agreement is a matter of judgement, and is left to the simulation.
"""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from trainer.bidding import Choice, Option, Position
from trainer.bidding.options import passed_over
from trainer.bridge import DOUBLE, PASS, REDOUBLE, Call, Hand
from trainer.coach.readings import Reading
from trainer.hands.classes import Profile, profile
from trainer.hands.conditions import NEVER, Condition
from trainer.hands.misses import Miss, holds_revalued, miss
from trainer.hands.quantities import HCP
from trainer.judgement.alternatives import is_offer_to_play
from trainer.language import Forcing

_SHADES = (1, -1)
"""The points by which a player may revalue a hand."""
_MOST_UNDERBID = 3
"""A hand that is stronger by more than this than any that makes the call has misled partner."""
_MOST_STRETCH = 4
"""How far, as a `Miss.size`, a hand may stray from a guide and still be called judgement."""
_POINTS_TO_SPARE = 2

Rivals = list[tuple[Option, Condition]]


class Kind(Enum):
    """How the call stands to the rules."""

    PASSED_FORCE = auto()
    UNDEFINED = auto()
    UNTRUE = auto()
    """The hand is not what the call shows."""
    SKIPPED = auto()
    """The hand had a call that the partnership has agreed to make."""
    UNDERBID = auto()
    """The hand is much stronger than any that makes this call, or risks missing game."""
    BORDERLINE = auto()
    """With a point more or less, this would be the system's call."""
    ALLOWED = auto()
    """The system says that such a hand may stretch to this call."""
    TRUTHFUL = auto()
    """It describes the hand to within a point, but the system prefers another call."""


class Burden(IntEnum):
    """What the simulation must show for the call to be close. The lightest first."""

    NOTHING = auto()
    NO_CLEAR_LOSS = auto()
    NO_LOSS = auto()
    CLEAR_GAIN = auto()
    NO_EXCUSE = auto()


@dataclass(frozen=True)
class Finding:
    kind: Kind
    burden: Burden
    option: Option | None = None
    """The call's meaning that the hand comes nearest to."""
    miss: Miss = field(default_factory=Miss)
    skipped: Option | None = None
    """A call that the hand was bound to make."""
    shade: int = 0
    """For a borderline call, the point that the player has added or taken off."""


def examine(position: Position, hand: Hand, call: Call, choice: Choice) -> Finding:
    """For a call that is neither the system's choice nor rated equal to it."""
    meanings = position.meanings(call)
    if call is PASS and position.forced and not meanings:
        return Finding(Kind.PASSED_FORCE, Burden.NO_EXCUSE)
    held = profile(hand)
    is_against_a_guide = choice.is_by_judgement
    is_natural = not any(it.artificial for it in meanings) and is_offer_to_play(
        position, hand, call
    )
    may_beat_the_book = is_against_a_guide and is_natural
    live = [it for it in meanings if not it.text_only and it.meaning is not NEVER]
    offered = (it for it in position.options if it.call is call and it.is_optional)
    live += [it for it in offered if it not in live and it.meaning.holds(held)]
    if not live:
        skipped = _skipped(_rivals(None, position), held, 0)
        burden = Burden.NO_CLEAR_LOSS if choice.fallback else Burden.CLEAR_GAIN
        if call.is_game and choice.call.is_game:  # partner has no more to learn from either
            burden = min(burden, Burden.NO_LOSS)
        is_open = may_beat_the_book and not skipped
        return Finding(Kind.UNDEFINED, burden if is_open else Burden.NO_EXCUSE, skipped=skipped)
    findings = (_taken_as(option, position, held, may_beat_the_book) for option in live)
    best = min(findings, key=lambda each: (each.burden, each.miss.size))
    if best.kind is Kind.TRUTHFUL and (
        _stops_short(position, live, held, choice) or _is_underbid(position, live, held)
    ):
        burden = Burden.NO_LOSS if is_against_a_guide else Burden.CLEAR_GAIN
        return Finding(Kind.UNDERBID, burden, best.option, best.miss)
    return best


def _taken_as(
    option: Option, position: Position, held: Profile, may_beat_the_book: bool
) -> Finding:
    rivals, gap = _rivals(option, position), miss(option.meaning, held)
    shades = [shade for shade in (0, *_SHADES) if holds_revalued(option.meaning, held, shade)]
    for shade in filter(None, shades if option.playable else ()):
        if not any(holds_revalued(denied, held, shade) for _, denied in rivals):
            return Finding(Kind.BORDERLINE, Burden.NOTHING, option, gap, shade=shade)
    if gap.size and option.may_stretch.holds(held):
        return Finding(Kind.ALLOWED, Burden.NO_CLEAR_LOSS, option, gap)
    skips = [_skipped(rivals, held, shade) for shade in shades or (0,)]
    if all(skips):
        kind = Kind.SKIPPED if shades else Kind.UNTRUE
        return Finding(kind, Burden.NO_EXCUSE, option, gap, skips[0])
    if shades:
        return Finding(Kind.TRUTHFUL, Burden.NO_CLEAR_LOSS, option, gap)
    burden = Burden.NO_EXCUSE
    if option.by_judgement and not option.artificial:
        if gap.weak < 2 and gap.cards < 2 and gap.size <= _MOST_STRETCH:
            burden = Burden.NO_LOSS
        elif may_beat_the_book:
            burden = Burden.CLEAR_GAIN
    return Finding(Kind.UNTRUE, burden, option, gap)


def _rivals(option: Option | None, position: Position) -> Rivals:
    """The calls that come before a meaning. All come before no meaning, or an optional guide."""
    if option is None or (option.is_optional and option.by_judgement):
        call = option and option.call
        return [(it, it.meaning) for it in position.options if it.playable and it.call is not call]
    return list(passed_over(option, position.options))


def _skipped(rivals: Rivals, held: Profile, shade: int) -> Option | None:
    """The first of the rivals that the hand fits and is bound to make."""
    for rival, denied in rivals:
        if holds_revalued(denied, held, shade) and not rival.may_skip.holds(held):
            return rival
    return None


def _is_underbid(position: Position, meanings: list[Option], held: Profile) -> bool:
    """Whether a call with no stated limit is made, on this shape, only with far weaker hands."""
    reading = Reading(position, meanings)
    for measure in (HCP, meanings[0].points):
        value = measure.value(held)
        usual = reading.after.values_with(measure, held[4])
        is_unlimited = any(holds_revalued(each.meaning, held, 10) for each in meanings)
        if usual and is_unlimited and value - usual[1] > _MOST_UNDERBID:
            return True
    return False


def _stops_short(position: Position, meanings: list[Option], held: Profile, choice: Choice) -> bool:
    """Whether partner may pass below game, though the two hands have points to spare for it."""
    system, call, wanted = position.system, meanings[0].call, choice.option
    if system.game_values is None or wanted is None or call in (DOUBLE, REDOUBLE):
        return False
    is_heading_for_game = wanted.call.is_game or wanted.forcing is not Forcing.NONE
    is_forcing = position.after(call).steps[-1].forcing is not Forcing.NONE
    height = call if call.is_bid else position.auction.last_bid
    if is_forcing or not is_heading_for_game or height is None or height.is_game:
        return False
    opposite = position.promised(position.turn.partner).bounds(system.points)[0]
    return wanted.points.value(held) + opposite >= system.game_values + _POINTS_TO_SPARE
