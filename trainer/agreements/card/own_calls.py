"""A card's line for each call that the pair has added to a shipped system, or changed in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trainer.agreements.card.alerts import ALERT, AlertRule
from trainer.agreements.card.entries import CardEntry, entry_for, merged
from trainer.agreements.notes.in_play import agreements_of
from trainer.agreements.notes.paraphrase import paraphrased
from trainer.agreements.notes.rows import is_changed, live_options
from trainer.agreements.survey.rare_auctions import AuctionSearch, Effort, in_families
from trainer.agreements.survey.written import base_of, written
from trainer.bidding import Position, Step
from trainer.bridge import PASS, Call, Seat
from trainer.language import Definition, System
from trainer.language.headings import context_heading
from trainer.support.progress import Progress

_MOST_STEPS = 150
_FURTHER_STEPS = 30
_ALL_STEPS = 3_000


def own_definitions(system: System) -> list[Definition]:
    if base_of(system) is None:
        return []
    played = agreements_of(system)
    return [each for each in system.definitions if each in played and is_changed(each, system)]


def own_entries(
    system: System, wanted: Sequence[Definition], alerts: Sequence[AlertRule], progress: Progress
) -> list[CardEntry]:
    """Each in its plainest auction; or, if none is found, as its rule is written."""
    effort = Effort(progress, _ALL_STEPS, 0)
    found: dict[Definition, list[Step]] = {}
    for family in in_families(wanted):
        found |= _sought(system, family, effort)
    entries: list[CardEntry] = []
    for definition in wanted:
        told = (entry_for(step, alerts) for step in found.get(definition, ()))
        lines = merged(replace(each, note=_note(each.steps[0])) for each in told if each)
        is_named = any(_names(each, definition) for each in lines)
        entries += lines if is_named else [_as_written(system, definition)]
    return list(dict.fromkeys(entries))


def is_told(definition: Definition, entries: Sequence[CardEntry]) -> bool:
    return any(_names(each, definition) for each in entries)


def _names(entry: CardEntry, definition: Definition) -> bool:
    options = (each for step in entry.steps for each in step.options)
    return any(
        each.definition is definition
        and (each is entry.steps[0].options[0] or each.name in entry.words)
        for each in options
    )


def _sought(
    system: System, family: Sequence[Definition], effort: Effort
) -> dict[Definition, list[Step]]:
    """In the plainest auction, and in the like ones that start with another opening."""
    found: dict[Definition, list[Step]] = {}
    starts = [(Position.start(system), seat) for seat in Seat]
    auctions = AuctionSearch(starts, family, min(_MOST_STEPS, _ALL_STEPS - effort.steps), effort)
    last = 0
    for position in auctions:
        for definition in family:
            known = found.get(definition, [])
            if _is_another(position, known) and (steps := list(_made_by(definition, position))):
                found[definition], last = known + steps, auctions.steps
        if len(found) == len(family) and auctions.steps > last + _FURTHER_STEPS:
            break
    return found


def _is_another(position: Position, known: Sequence[Step]) -> bool:
    """Whether it has the pattern of passes of those known, and a new opening bid."""

    def opening(at: Position) -> Call | None:
        return next((call for call in at.auction.calls if call.is_bid), None)

    def passes(at: Position) -> list[bool]:
        return [call is PASS for call in at.auction.calls]

    others = [step.before for step in known]
    return all(
        passes(at) == passes(position) and opening(at) is not opening(position) for at in others
    )


def _made_by(definition: Definition, position: Position) -> Iterator[Step]:
    options = (each for each in position.options if each.definition is definition)
    return (position.after(each.call).steps[-1] for each in live_options(position, options))


def _note(step: Step) -> str:
    me, _, partner, _ = step.before.view.players
    return "passed hand" if me.passed else "opposite a passed hand" * partner.passed


def _as_written(system: System, definition: Definition) -> CardEntry:
    row, parent = paraphrased(written(system)[definition.id], system), definition.parent
    place = f"after {parent.title.plain}" if parent else context_heading(system, definition.context)
    return CardEntry(
        row.label,
        row.name,
        "; ".join(filter(None, (row.shows or " ".join(row.notes), *row.traits))),
        mark=ALERT * definition.artificial,
        own=True,
        note="; ".join(filter(None, (place, row.example))),
    )
