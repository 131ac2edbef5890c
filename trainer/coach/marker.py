"""The one marker: for Practise, drills, exams, reviews and the ``grade`` command.

A mark rests on the hand and the auction alone. The rules decide it where they can, and a matter of
judgement goes to the simulation.
"""

from dataclasses import dataclass

from trainer.bidding import Choice, Position, choose
from trainer.bridge import DOUBLE, REDOUBLE, Call, Hand
from trainer.coach import reasons
from trainer.coach.costs import verdict
from trainer.coach.findings import Burden, Finding, examine
from trainer.coach.marks import Mark
from trainer.judgement import simulation
from trainer.judgement.simulation import DISTRUST_OF_DOUBLES, Cost
from trainer.support.progress import Progress, unwatched

_CLEAR_LOSS = 1.25
"""In IMPs, beyond two standard errors. The robots bid on worse after a call that is not their own,
so a smaller loss may be theirs and not the call's."""
_LITTLE_LOSS = 0.75
_CLEAR_GAIN = 0.25
_STRICT = "This lesson is marked strictly: it asks for the system's own call."


@dataclass(frozen=True)
class Grade:
    call: Call
    mark: Mark
    choice: Choice
    why: str
    """What is to be said of the call itself. For a wrong one, it does not give the answer away."""
    answer: str = ""
    """The system's call and its meaning, unless that is the call that was made."""
    cost: Cost | None = None
    """Against the system's call. It is here only if the mark turned on it."""
    beats_the_book: bool = False
    is_against_the_rules: bool = False
    """Whether it is wrong for what it says, and not just for its results or by strictness."""

    @property
    def reason(self) -> str:
        lead = ""
        if self.mark is Mark.CLOSE:
            lead = "This beats the book." if self.beats_the_book else "Reasonable."
        return " ".join(filter(None, (lead, self.why, self.answer)))


def grade(
    position: Position,
    hand: Hand,
    call: Call,
    *,
    strict: bool = False,
    progress: Progress = unwatched,
) -> Grade:
    """Mark a call on its own meaning, whatever came before. Raises `IllegalCallError`.

    If `strict`, a call is right, also right or wrong, and no simulation is needed.
    """
    position.auction.after(call)
    choice = choose(position, hand)
    if call is choice.call:
        if choice.option is None or choice.fallback:
            return Grade(call, Mark.RIGHT, choice, reasons.answer(position, hand, choice))
        return Grade(call, Mark.RIGHT, choice, reasons.nod(position, hand, choice.option))
    if option := choice.accepted.get(call):
        first = f"The system's first choice is {choice.call.symbol}."
        return Grade(call, Mark.ALSO, choice, reasons.nod(position, hand, option), first)
    finding, cost = examine(position, hand, call, choice), None
    if _is_open(finding) and not strict:
        cost = simulation.cost(position, hand, call, choice.call, progress=progress)
    if strict or not _is_borne(finding.burden, call, cost):
        why = _objection(position, hand, call, finding, choice, cost)
        is_fair = finding.burden <= Burden.NO_CLEAR_LOSS
        why += f" {_STRICT}" * (strict and is_fair)
        answer = reasons.answer(position, hand, choice, why)
        return Grade(call, Mark.WRONG, choice, why, answer, cost, is_against_the_rules=not is_fair)
    beats = choice.is_by_judgement and _is_borne(Burden.CLEAR_GAIN, call, cost)
    why = reasons.concession(position, hand, finding, choice)
    if cost is not None:
        why += f" It {verdict(cost)}."
    return Grade(call, Mark.CLOSE, choice, why, reasons.answer(position, hand, choice), cost, beats)


def needs_simulation(position: Position, hand: Hand, call: Call) -> bool:
    """Whether `grade` will be slow."""
    choice = choose(position, hand)
    if call is choice.call or call in choice.accepted:
        return False
    return _is_open(examine(position, hand, call, choice))


def cost_of(
    position: Position, hand: Hand, graded: Grade, progress: Progress = unwatched
) -> Cost | None:
    """What the call loses against the system's; None for the system's own call."""
    if graded.cost is not None or graded.call is graded.choice.call:
        return graded.cost
    return simulation.cost(position, hand, graded.call, graded.choice.call, progress=progress)


def _is_open(finding: Finding) -> bool:
    return Burden.NOTHING < finding.burden < Burden.NO_EXCUSE


def _is_borne(burden: Burden, call: Call, cost: Cost | None) -> bool:
    if cost is None:
        return burden is Burden.NOTHING
    if burden is Burden.NO_CLEAR_LOSS:
        return cost.imps - 2 * cost.error <= _CLEAR_LOSS
    if burden is Burden.NO_LOSS:
        return cost.imps <= _LITTLE_LOSS
    margin = _CLEAR_GAIN + DISTRUST_OF_DOUBLES * (call in (DOUBLE, REDOUBLE))
    return cost.imps + 2 * cost.error <= -margin


def _objection(
    position: Position, hand: Hand, call: Call, finding: Finding, choice: Choice, cost: Cost | None
) -> str:
    why = reasons.objection(position, hand, call, finding, choice)
    if cost is None or finding.burden > Burden.NO_LOSS or cost.imps < 2 * cost.error:
        return why
    if why.endswith(reasons.NO_BREACH):
        return f"{why.removesuffix('.')}, but in the long run it {verdict(cost)}."
    return f"{why} In the long run it {verdict(cost)}."
