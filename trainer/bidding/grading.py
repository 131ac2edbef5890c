"""Grading a call, with the reason."""

from dataclasses import dataclass
from enum import Enum

from trainer.bidding.explanation import shown_as_phrase, still_open
from trainer.bidding.options import Option, passed_over
from trainer.bidding.position import Position
from trainer.bidding.selection import Choice, choose
from trainer.bridge import PASS, Call, Hand
from trainer.hands import misses, wording
from trainer.hands.classes import Profile, profile
from trainer.hands.conditions import NEVER, AllOf, AnyOf, Condition, Within, all_of
from trainer.hands.quantities import HCP, LENGTHS
from trainer.support.words import capitalised

_NEAR = 2
"""A call that the hand misses by no more than this (two points, or one card) is worth a word."""
_LONGEST_MEANING = 110
"""Of a longer one, a grade gives only the alternative that the hand holds."""


class Verdict(Enum):
    RIGHT = "right"
    ALSO_RIGHT = "also right"
    WRONG = "not the system's call"


@dataclass(frozen=True)
class Grade:
    call: Call
    verdict: Verdict
    reason: str
    """The whole reason, which for a wrong call may name the right one."""
    choice: Choice
    nudge: str = ""
    """For a wrong call, the reason as far as it goes without giving the answer away."""


@dataclass(frozen=True)
class Candidate:
    """One line of the evaluator: a meaning of a call, and how a hand fares against it."""

    option: Option
    shows: str
    fits: bool
    verdict: Verdict
    reason: str


def _titled(option: Option) -> str:
    symbol = option.call.symbol
    return symbol if option.name in (symbol, option.call.text) else f"{symbol} ({option.name})"


def _way_held(meaning: Condition, hand: Profile) -> Condition:
    """A meaning that the hand fits, with each long choice in it settled by that hand."""
    if isinstance(meaning, AllOf):
        return all_of(_way_held(part, hand) for part in meaning.parts)
    if isinstance(meaning, AnyOf) and len(wording.describe(meaning)) > _LONGEST_MEANING / 2:
        held = next((part for part in meaning.parts if part.holds(hand)), None)
        return _way_held(held, hand) if held else meaning
    return meaning


def _nod(option: Option, position: Position, hand: Profile) -> str:
    shows = shown_as_phrase(option, position)
    if len(shows) > _LONGEST_MEANING and (way := _way_held(option.meaning, hand)) != option.meaning:
        return f"{_titled(option)} can show {wording.describe(way)}."
    if shows:
        return f"{_titled(option)} shows {shows}."
    if option.notes:
        return " ".join([f"{_titled(option)}.", *option.notes])
    rivals = [rival for rival, _ in passed_over(option, position.options)]
    if not rivals:
        return f"{_titled(option)}: right with any hand."
    gaps = {rival: misses.distance(rival.meaning, hand) for rival in rivals}
    near = min(gaps, key=gaps.__getitem__)
    words = f"{_titled(option)}: no other call fits better."
    if 0 < gaps[near] <= _NEAR:
        words += f" {_titled(near)} {_failed_rule(near, position, hand)}."
    return words


def _failed_rule(option: Option, position: Position, hand: Profile) -> str:
    if option.meaning is NEVER:
        return "fits no hand in this auction"
    open_sides = still_open(option.meaning, position.promised(position.turn))
    rule, held = misses.failure(open_sides, hand) or ("", "")
    if held and "two hands" in rule:
        return f"shows {rule}; you can count {held}"
    if not held:
        return f"shows {rule}, which this hand does not fit"
    return f"shows {rule}{_partners_share(option, position, open_sides, hand)}; you hold {held}"


def _partners_share(option: Option, position: Position, meaning: Condition, hand: Profile) -> str:
    """Where the hand is short of a total for the two hands, the part that partner brings."""
    rule = misses.failing_rule(meaning, hand)
    if not isinstance(rule, Within) or rule.quantity.value(hand) > rule.low:
        return ""
    quantity = rule.quantity
    is_plain = quantity is HCP or quantity.is_valuation or quantity in LENGTHS
    if not is_plain or not any(_sets_minimum(each, rule) for each in option.joint_rules):
        return ""
    promised, points = position.promised(position.turn.partner), position.system.points
    least, unit = promised.bounds(quantity)[0], ""
    if quantity is HCP and least < promised.bounds(points)[0] / 2:  # a freak sets that bound
        least, unit = promised.bounds(points)[0], f" {points.label}"
    return f" (partner has promised {wording.number(least) if least > 0 else 'none'}{unit})"


def _sets_minimum(condition: Condition, rule: Within) -> bool:
    if isinstance(condition, AllOf | AnyOf):
        return any(_sets_minimum(part, rule) for part in condition.parts)
    if not isinstance(condition, Within):
        return False
    return condition.quantity is rule.quantity and condition.low == rule.low


def _objection(position: Position, hand: Profile, call: Call, choice: Choice) -> tuple[str, str]:
    """Why a call is wrong: without the answer, and then what is still to be said."""
    options = [option for option in position.options if option.call is call]
    best = choice.option
    answer = f"The system's call is {_titled(best) if best else choice.call.symbol}."
    if call is PASS and position.forced and not options:
        return "Partner's call is forcing, so you may not pass.", answer
    if not options:
        return f"The system does not define {call.symbol} here.", answer
    if options[0].text_only:
        return f"{_titled(options[0])} has no rules that a hand can be checked against.", answer
    if fitting := next((option for option in options if option.meaning.holds(hand)), None):
        nudge = f"Your hand fits {_titled(fitting)}, but another call comes first."
        if call is PASS:
            nudge = "The system has a call for this hand."
        return nudge, _nod(best, position, hand) if best else answer
    nearest = min(position.meanings(call), key=lambda each: misses.distance(each.meaning, hand))
    return f"{_titled(nearest)} {_failed_rule(nearest, position, hand)}.", answer


def grade(position: Position, hand: Hand, call: Call) -> Grade:
    """Judge a call on its own meaning, whatever came before. Raises `IllegalCallError`."""
    position.auction.after(call)
    choice, held = choose(position, hand), profile(hand)
    if call is choice.call and choice.option and not choice.fallback:
        return Grade(call, Verdict.RIGHT, _nod(choice.option, position, held), choice)
    if call is choice.call:
        reason = f"No agreement fits this hand, and {call.symbol} is the system's last resort."
        return Grade(call, Verdict.RIGHT, reason, choice)
    if option := choice.accepted.get(call):
        first = f"The system's first choice is {choice.call.symbol}."
        reason = f"{_nod(option, position, held)} {first}"
        return Grade(call, Verdict.ALSO_RIGHT, reason, choice)
    if choice.fallback and not (call is PASS and position.forced):
        reason = (
            f"No agreement fits this hand, so {call.symbol} cannot be faulted. "
            f"The system's last resort is {choice.call.symbol}."
        )
        return Grade(call, Verdict.ALSO_RIGHT, reason, choice)
    nudge, rest = _objection(position, held, call, choice)
    return Grade(call, Verdict.WRONG, f"{nudge} {rest}", choice, nudge)


def evaluate(position: Position, hand: Hand) -> list[Candidate]:
    """Every meaning of every defined call, best first, each with what rules it out."""
    choice, held = choose(position, hand), profile(hand)
    accepted = set(choice.accepted.values())
    candidates = []
    for option in position.options:
        fits, verdict = option.meaning.holds(held) and not option.text_only, Verdict.WRONG
        if option is choice.option:
            verdict, reason = Verdict.RIGHT, "The system's call."
        elif option in accepted:
            verdict, reason = Verdict.ALSO_RIGHT, "Also right."
        elif option.text_only:
            reason = "Described in words only."
        elif fits and option.call is choice.call:
            reason = "Fits too."
        elif fits:
            reason = f"Fits, but {choice.call.symbol} comes first."
        else:
            reason = _failed_rule(option, position, held)
            reason = f"{capitalised(reason)}."
        candidates.append(
            Candidate(option, shown_as_phrase(option, position), fits, verdict, reason)
        )
    return candidates
