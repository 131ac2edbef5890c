"""A system as notes for a partner.

The auctions that the system spells out become tables, each meaning filled in for its auction. The
rules that hold in many auctions follow by topic, each with its commonest auction as an example.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from trainer.analysis.agreements.scope import Scope
from trainer.analysis.agreements.seats import may_hold, sequence, shown_by, where
from trainer.analysis.agreements.seek import partners_turn
from trainer.analysis.agreements.walk import Walk
from trainer.analysis.agreements.written import Written, base_of, contents, words_in, written
from trainer.bidding import Option, Position
from trainer.bidding.explanation import FORCING_WORDS, shown_in_words
from trainer.bridge import BIDS, DOUBLE, PASS, Call
from trainer.formats.notes import Chapter, Notes, Row, Table
from trainer.language import Definition, Forcing, System
from trainer.language.model import Context
from trainer.language.printing import printed
from trainer.language.sources import is_shipped
from trainer.support.progress import Progress, unwatched

_MOST_POSITIONS = 6_000
_AUCTIONS_FOR_EXAMPLES = 1_200
_ALWAYS_PRINTED = 4
"""A table after up to so many calls is printed even if its rules have all been seen."""
_FEW_ROWS = 8
_DEEPEST_ROW = 2

_Calls = tuple[Call, ...]


def notes_of(system: System, progress: Progress = unwatched) -> Notes:
    """Every definition of the system is in them at least once."""
    total = min(len(system.definitions), _MOST_POSITIONS) + _AUCTIONS_FOR_EXAMPLES
    tree = _Tree(system, lambda done, _: progress(min(done, total), total))
    rest = [each for each in system.definitions if each not in tree.printed]
    examples = _examples(system, set(rest), lambda done, _: progress(total - done, total))
    chapters = (*tree.chapters(), *_topics(system, rest, examples))
    return Notes(system.title, system.about, conventions_of(system), chapters)


def auction_tables(system: System, progress: Progress = unwatched) -> list[Table]:
    """The part of the notes that goes auction by auction."""
    return [table for chapter in _Tree(system, progress).chapters() for table in chapter.tables]


def conventions_of(system: System) -> tuple[tuple[str, bool], ...]:
    return tuple((switch.title, switch.on) for switch in system.switches.values())


def row_of(option: Option, position: Position) -> Row:
    forcing = [FORCING_WORDS[option.forcing].lower()] * (option.forcing is not Forcing.NONE)
    return Row(
        option.call.symbol,
        option.call,
        option.name,
        "; or ".join(shown_in_words(option, position)),
        (*["artificial"] * option.artificial, *forcing, *["optional"] * option.definition.optional),
        tuple(option.notes),
        option.text_only,
        _is_changed(option.definition, position.system),
    )


def in_bidding_order(options: Iterable[Option]) -> list[Option]:
    """Pass, double and redouble first, then the bids."""
    return sorted(options, key=lambda option: (option.call.is_bid, option.call.index))


def live_options(position: Position) -> list[Option]:
    """Those that some hand may take, in bidding order."""
    options = position.options
    return in_bidding_order(
        each for each in options if may_hold(position, shown_by(each, position))
    )


def _is_changed(definition: Definition, system: System) -> bool:
    return not is_shipped(definition.file) and base_of(system) is not None


class _Tree:
    """The auctions that the system's own continuations spell out, shortest first."""

    def __init__(self, system: System, progress: Progress) -> None:
        self.printed: set[Definition] = set()
        self._system = system
        self._names = set(system.context_names)
        self._closures: dict[Context, dict[Definition, Written]] = {}
        self._followed: set[object] = set()
        self._tables: dict[_Calls, tuple[Position, list[Option]]] = {}
        self._waiting = deque([Position.start(system)])
        self._contested: deque[Position] = deque()
        for done in range(_MOST_POSITIONS):
            progress(done, 0)
            if self._waiting:
                self._visit(self._waiting.popleft())
            elif self._contested:
                self._interfere(self._contested.popleft())

    def _closure(self, context: Context) -> dict[Definition, Written]:
        """A context's definitions, with those of the contexts that it uses."""
        if context not in self._closures:
            found = self._closures[context] = {}
            for each in contents(context):
                if isinstance(each, Written):
                    found[each.definition] = each
                else:
                    for name in self._names.intersection(words_in(each.source)):
                        found |= self._closure(self._system.context(name))
        return self._closures[context]

    def _spelt_out(self, position: Position) -> list[dict[Definition, Written]]:
        bounds = list(position.contexts)
        for bound in bounds:  # a context may be handed the contexts that it is to use
            for argument in bound.arguments:
                if isinstance(argument, tuple):
                    bounds += [each for each in argument if isinstance(each, type(bound))]
        return [self._closure(bound.context) for bound in bounds]

    def _visit(self, position: Position) -> None:
        closures = self._spelt_out(position)
        options = [o for o in live_options(position) if any(o.definition in c for c in closures)]
        new = [option for option in options if not self.printed.issuperset(option.definitions)]
        calls = position.auction.calls
        is_plain = PASS not in calls[:1] and all(call is PASS for call in calls[1::2])
        is_early = is_plain and len(calls) <= _ALWAYS_PRINTED and len(calls) % 2 == 0
        whole = is_early or len(options) <= 2 * len(new) + _FEW_ROWS
        if options and (
            new or (is_early and (len(calls) < _ALWAYS_PRINTED or self._is_fresh(options)))
        ):
            self._tables[calls] = position, options if whole else new
            self.printed.update(each for option in options for each in option.definitions)
        for option in options:
            key = option.definitions[-1], option.continuation
            if (key not in self._followed or len(calls) < _ALWAYS_PRINTED) and option.continuation:
                self._followed.add(key)
                if onward := partners_turn(position, option.call):
                    self._waiting.append(onward)
        if self._awaits_interference(position):
            self._contested.append(position)

    def _is_fresh(self, options: list[Option]) -> bool:
        """Whether these rules, though printed already, have not been printed for these calls."""
        key = tuple((option.definition, option.call) for option in options)
        is_fresh = key not in self._followed
        self._followed.add(key)
        return is_fresh

    def _awaits_interference(self, position: Position) -> bool:
        """Whether the last call's own replies, or the start, have lines for an opponent's call."""
        if position.auction.calls[-1:] not in ((), (PASS,)):
            return False
        direct = (each for bound in position.contexts for each in contents(bound.context))
        return any(
            each.definition.after or any(line.split()[0] == "after" for line in each.blocks)
            for each in direct
            if isinstance(each, Written) and each.definition not in self.printed
        )

    def _interfere(self, quiet: Position) -> None:
        before = quiet.previous or quiet
        for call in (DOUBLE, *BIDS[before.view.floor :][:20]):
            if before.auction.allows(call) and self._awaits_interference(quiet):
                self._visit(before.after(call))

    def chapters(self) -> Iterator[Chapter]:
        by_opening: dict[str, list[Table]] = defaultdict(list)
        tables = dict(self._tables)
        for calls in sorted(tables, key=_tree_order):
            if calls in tables:
                position, _ = tables[calls]
                rows = tuple(self._rows(calls, tables, 0))
                table = Table(sequence(position.auction) or "Opening bids", position.auction, rows)
                by_opening[_chapter_of(position)].append(table)
        return (Chapter(title, tuple(found)) for title, found in by_opening.items())

    def _rows(
        self, calls: _Calls, tables: dict[_Calls, tuple[Position, list[Option]]], depth: int
    ) -> Iterator[Row]:
        """Take out a table's rows, and under each the replies to it if they are few."""
        position, options = tables.pop(calls)
        for index, option in enumerate(options):
            yield replace(row_of(option, position), depth=depth)
            onward = (*calls, option.call, PASS)
            is_last = all(other.call is not option.call for other in options[index + 1 :])
            may_nest = is_last and len(calls) >= _ALWAYS_PRINTED and depth < _DEEPEST_ROW
            if may_nest and onward in tables and len(tables[onward][1]) <= _FEW_ROWS:
                yield from self._rows(onward, tables, depth + 1)


def _tree_order(calls: _Calls) -> tuple[object, ...]:
    """Our openings before theirs; a passed hand last; the opponents' silence before their bids."""
    theirs = any(call is not PASS for call in calls[::-2])
    opening = next((call.index for call in calls if call.is_bid), -1)
    return len(calls) % 2, opening, theirs, calls[:1] == (PASS,), [call.index for call in calls]


def _chapter_of(position: Position) -> str:
    opening = next((step for step in position.steps if step.call.is_bid), None)
    if opening is None:
        return "Opening bids"
    if opening.seat.side != position.turn.side:
        return "When they open"
    return f"After our {opening.call.symbol}"


def _examples(
    system: System, wanted: set[Definition], progress: Progress
) -> dict[Definition, tuple[Option, Position]]:
    """For each definition that the robots use, where they use it most."""
    found: dict[Definition, tuple[Option, Position]] = {}
    walk = Walk([(Scope().starts(system)[0],)], _AUCTIONS_FOR_EXAMPLES if wanted else 0)
    spare: dict[Definition, tuple[Option, Position]] = {}
    for visit in walk:
        progress(_AUCTIONS_FOR_EXAMPLES - walk.visited, 0)
        (position,) = visit.positions
        for answer in sorted(visit.answers[0], key=lambda answer: -len(answer.places)):
            if answer.option and answer.option.definition in wanted:
                found.setdefault(answer.option.definition, (answer.option, position))
        for option in position.options:
            unseen = option.definition in wanted and option.definition not in spare
            if unseen and may_hold(position, shown_by(option, position)):
                spare[option.definition] = option, position
    return spare | found


def _topics(
    system: System,
    definitions: list[Definition],
    examples: dict[Definition, tuple[Option, Position]],
) -> Iterator[Chapter]:
    """A chapter for each file, and a table for each context in it."""
    chapters: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for definition in definitions:
        if definition in examples:
            option, position = examples[definition]
            row = replace(row_of(option, position), example=where(position.auction))
        else:
            row = _as_written(written(system)[definition.id], system)
        parent = definition.parent
        topic = f"Replies to {parent.name}" if parent else _heading(definition.context)
        chapters[_heading(definition.file.stem)][topic].append(row)
    for title, topics in chapters.items():
        tables = (Table(topic, None, tuple(rows)) for topic, rows in topics.items())
        yield Chapter(f"General rules: {title.lower()}", tuple(tables))


def _heading(name: str) -> str:
    words = name.replace("-", " ")
    return words[:1].upper() + words[1:]


def _as_written(each: Written, system: System) -> Row:
    """For a definition with no example, its rules in the language's own terms."""
    definition = each.definition
    ways = (", ".join(printed(rule.node) for rule in each) for each in definition.clauses.rule_sets)
    return Row(
        definition.calls.text,
        None,
        definition.name,
        "; or ".join(ways),
        notes=tuple(note.plain for note in definition.notes),
        text_only=definition.text_only,
        own=_is_changed(definition, system),
        example="; ".join(line.text for line in each.blocks),
    )
