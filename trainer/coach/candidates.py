"""Every call that the system has at a turn, and the rule that keeps a hand from each."""

from dataclasses import dataclass

from trainer.bidding import Option, Position, choose
from trainer.bridge import Hand
from trainer.coach.evidence import Evidence
from trainer.coach.marks import Mark
from trainer.coach.portraits import portrait
from trainer.hands.classes import profile
from trainer.hands.conditions import NEVER
from trainer.hands.misses import miss


@dataclass(frozen=True)
class Candidate:
    """A meaning of a call, and how a hand fares against it."""

    option: Option
    shows: str
    fits: bool
    mark: Mark | None
    """Right or also right; None for a call that the system would not make."""
    reason: str


def evaluate(position: Position, hand: Hand) -> list[Candidate]:
    """Every meaning of every defined call, best first."""
    choice, held = choose(position, hand), profile(hand)
    accepted = set(choice.accepted.values())
    candidates = []
    for option in position.options:
        fits, mark = option.meaning.holds(held) and not option.text_only, None
        if option is choice.option:
            mark, reason = Mark.RIGHT, "The system's call."
        elif option in accepted:
            mark, reason = Mark.ALSO, "Also right."
        elif option.text_only:
            reason = "Described in words only."
        elif fits and option.call is choice.call:
            reason = "Fits too."
        elif fits:
            reason = f"Fits, but {choice.call.symbol} comes first."
        elif option.meaning is NEVER:
            reason = "Fits no hand in this auction."
        else:
            needs, has = Evidence(position, hand, option, None).untruth(miss(option.meaning, held))
            reason = f"Needs {needs}. {has}" if needs else has
        is_blank = option.text_only or option.meaning is NEVER
        shows = "" if is_blank else str(portrait(position, [option]))
        candidates.append(Candidate(option, shows, fits, mark, reason))
    return candidates
