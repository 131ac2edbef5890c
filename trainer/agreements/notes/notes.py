"""A system as notes for a partner.

The auctions that the system spells out come first. The rules that hold in many auctions follow by
topic, each with its commonest auction as an example, and then what follows it in that auction.
"""

from collections import defaultdict
from collections.abc import Callable, Set
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from trainer.agreements.notes.auction_tree import DEEPEST_ROW, MOST_POSITIONS, AuctionTree
from trainer.agreements.notes.front_matter import with_front_matter
from trainer.agreements.notes.in_play import agreements_of
from trainer.agreements.notes.paraphrase import paraphrased
from trainer.agreements.notes.rows import live_options, row_of
from trainer.agreements.survey.rare_auctions import Effort, partners_turn
from trainer.agreements.survey.seats import may_hold, sequence, shown_by, where
from trainer.agreements.survey.walk import Walk
from trainer.agreements.survey.written import opened_by, written
from trainer.bidding import Option, Position, Step
from trainer.bridge import PASS, Auction, Call
from trainer.formats.notes import Chapter, Notes, NotesTable, Row
from trainer.language import DEFAULT_SYSTEM, Definition, System, load_system
from trainer.language.headings import (
    calls_in_words,
    context_heading,
    convention_headings,
    file_headings,
    is_defence,
)
from trainer.support.progress import Progress, unwatched

_AUCTIONS_FOR_EXAMPLES = 1_000
_USUAL_CONTESTS = ("1D", "1H", "1N", "2H", "3C", "1D 1S", "1H X", "1H 2C", "1N X", "1N 2H")

_Calls = tuple[Call, ...]
_Example = tuple[Option, Position]
_Grown = list[tuple[Position, NotesTable]]


def notes_of(system: System, progress: Progress = unwatched) -> Notes:
    """Every agreement that the system plays is in them at least once."""
    expected = min(len(system.definitions), MOST_POSITIONS) + _AUCTIONS_FOR_EXAMPLES
    effort = Effort(progress, expected, 0)
    tree = AuctionTree(system, effort.tick)
    start = Position.start(system)
    grown = tree.grow(start)
    grown += _missing_responses(start, tree, {at.auction.calls for at, _ in grown})
    grown += _usual_contests(system, {at.auction.calls for at, _ in grown})
    openings: dict[str, list[NotesTable]] = defaultdict(list)
    for position, table in sorted(grown, key=lambda each: _chapter_order(each[0])):
        openings[_chapter_of(position)].append(table)
    chapters = [Chapter(title, tuple(tables)) for title, tables in openings.items()]
    chapters += _by_topic(system, tree, effort.tick)
    return with_front_matter(system, chapters)


def auction_tables(system: System, progress: Progress = unwatched) -> list[NotesTable]:
    """The part of the notes that goes auction by auction."""
    tree = AuctionTree(system, Effort(progress, len(system.definitions), 0).tick)
    return [table for _, table in tree.grow(Position.start(system))]


def contested(system: System, auction: str) -> Position:
    """Our turn after these calls, against opponents whose bids are natural whatever ours are."""
    calls = Auction.parse(auction).calls
    sides = (system, load_system(DEFAULT_SYSTEM))
    return Position.start(*sides[:: -1 if len(calls) % 2 else 1]).following(calls)


def _missing_responses(start: Position, tree: AuctionTree, done: Set[_Calls]) -> _Grown:
    """An opening has its page even if its responses serve elsewhere too, as those to 1NT may."""
    grown: _Grown = []
    for call in dict.fromkeys(each.call for each in live_options(start) if each.call.is_bid):
        position = partners_turn(start, call)
        if position is None or position.auction.calls in done:
            continue
        spelt_out = set(opened_by(start.system, position.contexts))
        options = live_options(position, (o for o in position.options if o.definition in spelt_out))
        if spelt_out <= tree.printed or not options:
            continue
        grown.append((position, _table(position, options)))
        tree.printed.update(each for option in options for each in option.definitions)
        for reply in dict.fromkeys(option.call for option in options if option.continuation):
            if onward := partners_turn(position, reply):
                grown += tree.grow(onward)
    return grown


def _usual_contests(system: System, done: Set[_Calls]) -> _Grown:
    """The contested auctions that a player looks up first, with every call in them."""
    grown: _Grown = []
    for text in _USUAL_CONTESTS:
        position = contested(system, text)
        is_ours = len(position.auction) == 2
        if position.auction.calls in done or (is_ours and not position.steps[0].options):
            continue
        options = live_options(position)
        if any(option.call is not PASS for option in options):
            grown.append((position, _table(position, options)))
    return grown


def _table(position: Position, options: list[Option]) -> NotesTable:
    rows = tuple(row_of(option, position) for option in options)
    return NotesTable(sequence(position.auction), position.auction, rows)


def _opening(position: Position) -> Step | None:
    return next((step for step in position.steps if step.call.is_bid), None)


def _chapter_order(position: Position) -> tuple[bool, int]:
    opening = _opening(position)
    if opening is None:
        return False, -1
    return opening.seat.side != position.turn.side, opening.call.index


def _chapter_of(position: Position) -> str:
    opening = _opening(position)
    if opening is None:
        return "Opening bids"
    if opening.seat.side != position.turn.side:
        return "When they open"
    return f"After our {opening.call.symbol}"


def _by_topic(system: System, tree: AuctionTree, tick: Callable[[], None]) -> list[Chapter]:
    """A chapter for each file, with a table for each of its contexts."""
    examples = _examples(system, agreements_of(system) - tree.printed, tick)
    sequels: dict[str, list[NotesTable]] = defaultdict(list)
    for definition, (option, position) in examples.items():
        if definition not in tree.printed and option.continuation:
            onward = partners_turn(position, option.call)
            found = tree.grow(onward) if onward else []
            sequels[_topic_of(system, definition)] += [table for _, table in found]
    topics = _rules_by_topic(system, agreements_of(system) - tree.printed, examples)
    titles = sorted({*topics, *(title for title, found in sequels.items() if found)})
    return [Chapter(title, (*topics[title], *sequels[title]), is_general=True) for title in titles]


def _rules_by_topic(
    system: System, wanted: Set[Definition], examples: dict[Definition, _Example]
) -> dict[str, list[NotesTable]]:
    """A reply stands under its parent's row, or else in a table that names the parent."""
    tables: dict[tuple[str, str], list[Row]] = defaultdict(list)
    placed: dict[Definition | None, tuple[list[Row], int]] = {}
    for definition in filter(wanted.__contains__, system.definitions):
        if definition in examples:
            option, position = examples[definition]
            row = replace(row_of(option, position), example=where(position.auction))
        else:
            row = paraphrased(written(system)[definition.id], system)
        rows, depth = placed.get(definition.parent) or (
            tables[_topic_of(system, definition), _heading(system, definition)],
            0,
        )
        rows.append(replace(row, depth=depth))
        if depth < DEEPEST_ROW:
            placed[definition] = rows, depth + 1
    topics: dict[str, list[NotesTable]] = defaultdict(list)
    for (topic, heading), rows in tables.items():
        topics[topic].append(NotesTable(heading, None, tuple(rows)))
    return topics


def _heading(system: System, definition: Definition) -> str:
    """The context, and each call of it that leads to the definition."""
    calls: list[str] = []
    parent = definition.parent
    while parent:
        calls.insert(0, f"{calls_in_words(parent)} “{parent.title.plain}”")
        parent = parent.parent
    heading = context_heading(system, definition.context)
    if (convention := convention_headings(system, definition)) and is_defence(system, definition):
        is_attached = definition.origin.top.word == "against"
        own = heading.removeprefix(f"{file_headings(system, definition.origin.file)[0]}: ")
        heading = convention[1] if is_attached else f"{convention[1]}: {own}"
    return f"{heading}: replies to {' – '.join(calls)}" if calls else heading


def _examples(
    system: System, wanted: Set[Definition], tick: Callable[[], None]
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
    """The defences share a chapter, so that none is taken for a convention that we play."""
    if convention := convention_headings(system, definition):
        return convention[0] if is_defence(system, definition) else convention[1]
    return _file_topic(system, definition.file)


@lru_cache(512)
def _file_topic(system: System, file: Path) -> str:
    return ": ".join(file_headings(system, file)) or "General"
