"""Help that leads towards the right call without naming it."""

from collections.abc import Collection

from trainer.bidding import Position, Step, choose
from trainer.bridge import PASS, Call, Hand
from trainer.coach.shape_facts import holding_words
from trainer.coach.strength import deciding_measure, hand_sum, pair_sum
from trainer.coach.summaries import spoken, summarise
from trainer.hands import wording
from trainer.hands.classes import profile
from trainer.hands.misses import miss
from trainer.hands.quantities import Quantity
from trainer.support.words import capitalised, listed

SHORTLIST = 3


def hint(
    position: Position, hand: Hand, answer: Call, level: int, tried: Collection[Call] = ()
) -> str:
    """Level 1 sizes up the hand and recalls the last call; later levels add a shortlist."""
    option, deciding = choose(position, hand).option, _points(position, hand)
    points = option.points if option else deciding
    sentences = [
        _own_hand(position, hand, points),
        _partners_message(position),
        _force(position, answer),
        _their_message(position),
        _together(position, hand, deciding, is_named=deciding is not points),
    ]
    if level > 1 and len(calls := shortlist(position, hand, answer, tried)) > 1:
        sentences.append(f"The choice is among {listed(call.symbol for call in calls)}.")
    return " ".join(filter(None, sentences))


def shortlist(
    position: Position, hand: Hand, answer: Call, tried: Collection[Call] = ()
) -> list[Call]:
    """The answer and the calls that the hand most nearly fits, but none that has been `tried`."""
    held = profile(hand)
    nearest = sorted(position.options, key=lambda option: miss(option.meaning, held).size)
    legal = [call for call in position.auction.legal_calls if call.is_bid]
    others = [call for call in (*(each.call for each in nearest), *legal) if call not in tried]
    chosen = list(dict.fromkeys([answer, *others]))[:SHORTLIST]
    return sorted(chosen, key=lambda call: (call is not PASS, call.is_bid, call.index))


def counting(position: Position, hand: Hand) -> str:
    """The arithmetic of the hand, and of the partnership once partner has spoken."""
    points = _points(position, hand)
    return f"You have {hand_sum(hand, points)}. {_together(position, hand, points)}".strip()


def _points(position: Position, hand: Hand) -> Quantity:
    """As the system counts this hand here, which may be otherwise once it has a fit."""
    option = choose(position, hand).option
    return deciding_measure(position, option) if option else position.system.points


def _own_hand(position: Position, hand: Hand, points: Quantity) -> str:
    system, held = position.system, profile(hand)
    measures = [wording.amount(each.value(held), each.label) for each in system.shown.values()]
    return f"You have {listed([hand_sum(hand, points), *measures, holding_words(hand)])}."


def _together(position: Position, hand: Hand, points: Quantity, *, is_named: bool = False) -> str:
    both = pair_sum(position, hand, points)
    return both and capitalised(both) + f" {points.label}" * is_named + "."


def _partners_message(position: Position) -> str:
    if len(position.steps) < 2:
        return ""
    step = position.steps[-2]
    return "Partner has passed." if step.call is PASS else _message("Partner's", step)


def _force(position: Position, answer: Call) -> str:
    """Where the system or the lesson has a pass of a forcing call, the hint must leave it open."""
    if not position.forced:
        return ""
    if position.meanings(PASS):
        return "Partner wants you to bid, so pass only if you would rather defend."
    return "" if answer is PASS else "You may not pass."


def _their_message(position: Position) -> str:
    """Their latest call, if partner has nothing to say that would matter more."""
    steps = position.steps
    if len(steps) > 1 and steps[-2].call is not PASS:
        return ""
    theirs = [step for step in steps[-1:-4:-2] if step.call is not PASS]
    return _message("Their", theirs[0]) if theirs else ""


def _message(whose: str, step: Step) -> str:
    found, call = summarise(step), spoken(step.call).removeprefix("a ")
    if found is None:
        return ""
    if any(shows for _, shows in found.others) or not found.shows:
        names = [found.name, *(name for name, shows in found.others if shows)]
        return f"{whose} {call} is {listed((f'“{name}”' for name in names), 'or')}."
    return f"{whose} {call} ({found.name}) shows {found.shows}."
