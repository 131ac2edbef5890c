"""A system as notes for a partner.

The auctions that the system spells out come first. The rules that hold in many auctions follow by
topic, each with its commonest auction as an example, and then what follows it in that auction.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from trainer.analysis.agreements.auction_tree import MOST_POSITIONS, AuctionTree
from trainer.analysis.agreements.rows import is_changed, row_of
from trainer.analysis.agreements.seats import may_hold, shown_by, where
from trainer.analysis.agreements.seek import Effort, partners_turn
from trainer.analysis.agreements.walk import Walk
from trainer.analysis.agreements.written import Written, written
from trainer.bidding import Option, Position
from trainer.formats.notes import Chapter, Notes, Row, Table
from trainer.language import Definition, System
from trainer.language.headings import calls_in_words, context_heading, file_headings
from trainer.language.printing import printed
from trainer.support.progress import Progress, unwatched

_AUCTIONS_FOR_EXAMPLES = 1_000

_Example = tuple[Option, Position]


def notes_of(system: System, progress: Progress = unwatched) -> Notes:
    """Every definition of the system is in them at least once."""
    expected = min(len(system.definitions), MOST_POSITIONS) + _AUCTIONS_FOR_EXAMPLES
    effort = Effort(progress, expected, 0)
    tree = AuctionTree(system, effort.tick)
    openings: dict[str, list[Table]] = defaultdict(list)
    for position, table in tree.grow(Position.start(system)):
        openings[_opening_of(position)].append(table)
    chapters = [Chapter(title, tuple(tables)) for title, tables in openings.items()]
    chapters += _by_topic(system, tree, effort.tick)
    return Notes(system.title, system.about, conventions_of(system), tuple(chapters))


def auction_tables(system: System, progress: Progress = unwatched) -> list[Table]:
    """The part of the notes that goes auction by auction."""
    tree = AuctionTree(system, Effort(progress, len(system.definitions), 0).tick)
    return [table for _, table in tree.grow(Position.start(system))]


def conventions_of(system: System) -> tuple[tuple[str, bool], ...]:
    return tuple((switch.title, switch.on) for switch in system.switches.values())


def _opening_of(position: Position) -> str:
    opening = next((step for step in position.steps if step.call.is_bid), None)
    if opening is None:
        return "Opening bids"
    if opening.seat.side != position.turn.side:
        return "When they open"
    return f"After our {opening.call.symbol}"


def _by_topic(system: System, tree: AuctionTree, tick: Callable[[], None]) -> list[Chapter]:
    """A chapter for each file, with a table for each of its contexts."""
    examples = _examples(system, set(system.definitions) - tree.printed, tick)
    sequels: dict[str, list[Table]] = defaultdict(list)
    for definition, (option, position) in examples.items():
        if definition not in tree.printed and option.continuation:
            onward = partners_turn(position, option.call)
            found = tree.grow(onward) if onward else []
            sequels[_topic_of(system, definition)] += [table for _, table in found]
    topics: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for definition in (each for each in system.definitions if each not in tree.printed):
        if definition in examples:
            option, position = examples[definition]
            row = replace(row_of(option, position), example=where(position.auction))
        else:
            row = _as_written(written(system)[definition.id], system)
        parent = definition.parent
        heading = (
            f"Replies to {parent.name}" if parent else context_heading(system, definition.context)
        )
        topics[_topic_of(system, definition)][heading].append(row)
    chapters = []
    for title in sorted({*topics, *(title for title, found in sequels.items() if found)}):
        rules = (Table(heading, None, tuple(rows)) for heading, rows in topics[title].items())
        chapters.append(Chapter(title, (*rules, *sequels[title]), is_general=True))
    return chapters


def _examples(
    system: System, wanted: set[Definition], tick: Callable[[], None]
) -> dict[Definition, _Example]:
    """For each definition, the commonest auction in which the robots use it, or might."""
    used: dict[Definition, _Example] = {}
    offered: dict[Definition, _Example] = {}
    for visit in Walk([(Position.start(system),)], _AUCTIONS_FOR_EXAMPLES if wanted else 0):
        tick()
        (position,) = visit.positions
        for answer in sorted(visit.answers[0], key=lambda answer: -len(answer.places)):
            if answer.option and answer.option.definition in wanted:
                used.setdefault(answer.option.definition, (answer.option, position))
        for option in position.options:
            is_new = option.definition in wanted and option.definition not in offered
            if is_new and may_hold(position, shown_by(option, position)):
                offered[option.definition] = option, position
    return used | {each: example for each, example in offered.items() if each not in used}


def _topic_of(system: System, definition: Definition) -> str:
    return ": ".join(file_headings(system, definition.file)) or "General"


def _as_written(each: Written, system: System) -> Row:
    """For a definition with no example, its rules in the language's own terms."""
    definition = each.definition
    ways = (", ".join(printed(rule.node) for rule in each) for each in definition.clauses.rule_sets)
    return Row(
        calls_in_words(definition),
        None,
        definition.name,
        "; or ".join(ways),
        notes=tuple(note.plain for note in definition.notes),
        text_only=definition.text_only,
        own=is_changed(definition, system),
        example="; ".join(line.text for line in each.blocks),
    )
