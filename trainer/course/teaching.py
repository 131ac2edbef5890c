"""What a page teaches: the definitions in its tables and worked hands. No words are made here."""

from trainer.bidding import Choice, Option, Position, choose
from trainer.course.figures import position_after
from trainer.course.markup import Draft, HandDraft, RowDraft, TableDraft
from trainer.language import System


def position_of(system: System, worked: HandDraft) -> Position:
    return Position.of(worked.auction, system, worked.vulnerability)


def choice_for(system: System, worked: HandDraft) -> Choice:
    return choose(position_of(system, worked), worked.hand)


def meanings_in(row: RowDraft, position: Position) -> tuple[Option, ...]:
    return tuple(
        option
        for call in row.calls
        for option in position.meanings(call)
        if not row.meanings or option.definition.id in row.meanings
    )


def holds(system: System, worked: HandDraft) -> bool:
    """Whether the system makes the page's call, or for a mistake does not accept it."""
    choice = choice_for(system, worked)
    if not worked.is_mistake:
        return choice.call is worked.call
    is_refused = choice.call is not worked.call and worked.call not in choice.accepted
    return is_refused and worked.remedy in (None, choice.call)


def fits_its_auction(system: System, worked: HandDraft) -> bool:
    """Whether this hand could have made the reader's earlier calls."""
    position = position_of(system, worked)
    own = (step for step in position.steps if step.seat is position.turn)
    choices = ((step.call, choose(step.before, worked.hand)) for step in own)
    return all(call is choice.call or call in choice.accepted for call, choice in choices)


def held_examples(draft: Draft, system: System) -> list[HandDraft]:
    hands = (each for each in draft if isinstance(each, HandDraft) and not each.is_mistake)
    return [each for each in hands if holds(system, each)]


def definitions_taught(draft: Draft, system: System) -> frozenset[str]:
    choices = (choice_for(system, each) for each in held_examples(draft, system))
    options = [each.option for each in choices if each.option and not each.fallback]
    for table in draft:
        if isinstance(table, TableDraft):
            position = position_after(system, table.auction)
            options += (option for row in table.rows for option in meanings_in(row, position))
    return frozenset(option.definition.id for option in options)
