"""Agreements that a change elsewhere has left without a hand."""

from trainer.agreements.editing.ranges import ranges_of
from trainer.agreements.notes.browse import calls_at
from trainer.agreements.survey.written import base_of
from trainer.bidding import Option, Position

_STRENGTH = ("hcp", "points")


def stranded(position: Position) -> list[Option]:
    """Calls with a range of their own, which a hand could make here in the system extended.

    After a change to a weak notrump, such is the 1NT rebid of 12-14: it is the one to change next.
    """
    base, auction = base_of(position.system), position.auction
    if base is None:
        return []
    in_base = Position.of(auction, base, position.vulnerability)
    there = {(each.call, each.definition.id) for each in calls_at(in_base)}
    here = calls_at(position)
    return [
        each
        for each in position.options
        if each.playable
        and each not in here
        and (each.call, each.definition.id) in there
        and any(limit.subject in _STRENGTH for limit in ranges_of(each.definitions[-1]))
    ]
