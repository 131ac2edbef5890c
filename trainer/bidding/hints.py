"""Help that leads towards the right call without naming it."""

from trainer.bidding.explanation import explain
from trainer.bidding.position import Position, Step
from trainer.bridge import PASS, Call, Hand
from trainer.hands import misses, wording
from trainer.hands.classes import profile

SHORTLIST = 3
LONGEST_MEANING = 100
"""A longer one would bury the hint, and the panel below it gives it in full."""


def hint(position: Position, hand: Hand, answer: Call, level: int) -> str:
    """Level 1 sizes up the hand and recalls the last call; later levels add a shortlist."""
    sentences = [_valuation(position, hand), _partners_message(position), _their_message(position)]
    if level > 1:
        *others, last = (call.symbol for call in shortlist(position, hand, answer))
        sentences.append(f"The choice is among {', '.join(others)} and {last}." if others else "")
    return " ".join(filter(None, sentences))


def shortlist(position: Position, hand: Hand, answer: Call) -> list[Call]:
    """The answer and the calls that the hand most nearly fits, in bidding order."""
    held = profile(hand)
    nearest = sorted(position.options, key=lambda option: misses.distance(option.meaning, held))
    calls = [answer, *(option.call for option in nearest), *position.auction.legal_calls]
    chosen = list(dict.fromkeys(calls))[:SHORTLIST]
    return sorted(chosen, key=lambda call: (call is not PASS, call.is_bid, call.index))


def _valuation(position: Position, hand: Hand) -> str:
    system, held = position.system, profile(hand)
    amounts = dict.fromkeys(
        wording.amount(measure.value(held), measure.label)
        for measure in (system.points, *system.shown.values())
        if measure.label != "HCP"
        and (measure is not system.points or measure.value(held) != hand.hcp)
    )
    shape = "=".join(map(str, hand.lengths[::-1]))
    extra = f" ({', '.join(amounts)})" if amounts else ""
    return f"You hold {hand.hcp} HCP{extra} and {shape} shape."


def _partners_message(position: Position) -> str:
    if len(position.steps) < 2:
        return ""
    step = position.steps[-2]
    if step.call is PASS:
        return "Partner has passed."
    return (_message("Partner's", step) + " You may not pass." * position.forced).strip()


def _their_message(position: Position) -> str:
    """Their latest call, if partner has nothing to say that would matter more."""
    steps = position.steps
    if len(steps) > 1 and steps[-2].call is not PASS:
        return ""
    theirs = [step for step in steps[-1:-4:-2] if step.call is not PASS]
    return _message("Their", theirs[0]) if theirs else ""


def _message(whose: str, step: Step) -> str:
    explanation = explain(step)
    shows = "; or ".join(dict.fromkeys(each.shows for each in explanation.meanings if each.shows))
    if len(shows) > LONGEST_MEANING:
        return f"{whose} {step.call.symbol} is “{explanation.name}”."
    return f"{whose} {step.call.symbol} shows {shows}." if shows else ""
