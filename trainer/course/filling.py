"""What a page lacks, made from the system: worked hands, and a mistake to warn against."""

from dataclasses import replace

from trainer.bridge import PASS, Auction, Seat
from trainer.coach.marker import grade, needs_simulation
from trainer.coach.marks import Mark
from trainer.course.markup import Draft, HandDraft, TableDraft
from trainer.course.teaching import held_examples, holds, position_of
from trainer.drills.sets import Problem
from trainer.language import System

FEWEST_HANDS = 3
_MOST_SIMULATED = 2


def dealt_hands(problems: list[Problem], held: list[HandDraft], system: System) -> list[HandDraft]:
    """Enough to make up the number, with calls that the page has not yet shown if there are any."""
    hands: Draft = []
    for problem in problems:
        if (key := problem.key) is not None:
            auction = Auction.up_to(Seat.SOUTH, problem.calls[:key])
            hand = problem.board.deal[problem.auction.seat_of(key)]
            hands.append(HandDraft(auction, hand, problem.calls[key]))
    waiting, chosen = held_examples(hands, system), list(held)
    while waiting and len(chosen) < FEWEST_HANDS:
        shown = [each.call for each in chosen]
        chosen.append(min(waiting, key=lambda each: shown.count(each.call)))
        waiting.remove(chosen[-1])
    return chosen[len(held) :]


def with_a_mistake(draft: Draft, examples: list[HandDraft], system: System) -> Draft:
    """If the page has none: forgetting the convention, passing a force, or another row's call."""
    written = (each for each in draft if isinstance(each, HandDraft) and each.is_mistake)
    if any(holds(system, each) for each in written):
        return draft
    tables = [each for each in draft if isinstance(each, TableDraft)]
    slips = [(e, e.tempting, "It is easy to forget the convention.") for e in examples]
    slips += [(e, PASS, "") for e in examples if position_of(system, e).forced]
    slips += [
        (each, row.calls[0], "")
        for each in examples
        for table in tables
        if table.auction.calls == each.auction.calls
        for row in table.rows
    ]
    slips += [(each, PASS, "") for each in examples]
    slow: list[HandDraft] = []
    for worked, call, lead in slips:
        if call is not None:
            slip = replace(worked, call=call, is_mistake=True, text=lead)
            if needs_simulation(position_of(system, slip), slip.hand, call):
                slow.append(slip)
            elif found := _if_wrong(slip, system):
                return [*draft, *found]
    simulated = (_if_wrong(slip, system) for slip in slow[:_MOST_SIMULATED])
    return [*draft, *next(filter(None, simulated), [])]


def _if_wrong(slip: HandDraft, system: System) -> Draft:
    marked = grade(position_of(system, slip), slip.hand, slip.call)
    text = f"{slip.text} {marked.reason}".strip()
    return [replace(slip, text=text)] if marked.mark is Mark.WRONG else []
