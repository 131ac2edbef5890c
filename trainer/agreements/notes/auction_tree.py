"""The auctions that a system spells out, as tables with each meaning filled in."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from trainer.agreements.notes.rows import live_options, row_of
from trainer.agreements.survey.rare_auctions import partners_turn
from trainer.agreements.survey.seats import sequence
from trainer.agreements.survey.written import Written, contents, general_rules, opened_by
from trainer.bidding import Option, Position
from trainer.bridge import BIDS, DOUBLE, PASS, Call
from trainer.formats.notes import NotesTable, Row
from trainer.language import Definition, System

MOST_POSITIONS = 3_000
_EARLY = 4
"""A table after up to so many calls is printed even if its rules have all been seen."""
_FEW_ROWS = 8
DEEPEST_ROW = 2
_BIDS_TRIED = 20

_Calls = tuple[Call, ...]
_Found = dict[_Calls, tuple[Position, list[Option]]]


class AuctionTree:
    """Each definition is printed in the shortest auction that has it."""

    def __init__(self, system: System, tick: Callable[[], None]) -> None:
        self.printed: set[Definition] = set()
        self._system, self._tick = system, tick
        self._general = general_rules(system)
        self._followed: set[object] = set()
        self._left = MOST_POSITIONS
        self._waiting: deque[Position] = deque()
        self._contested: deque[Position] = deque()
        self._found: _Found = {}

    def grow(self, start: Position) -> list[tuple[Position, NotesTable]]:
        """The tables from here on that have something new, in the order of their calls."""
        self._waiting.append(start)
        while self._left > 0 and (self._waiting or self._contested):
            if self._waiting:
                self._visit(self._waiting.popleft())
            else:
                self._interfere(self._contested.popleft())
        tables = []
        for calls in sorted(self._found, key=_tree_order):
            if calls in self._found:
                position, _ = self._found[calls]
                title = sequence(position.auction) or "Opening bids"
                tables.append(
                    (position, NotesTable(title, position.auction, tuple(self._rows(calls))))
                )
        return tables

    def _visit(self, position: Position) -> None:
        self._left -= 1
        self._tick()
        spelt_out = set(opened_by(self._system, position.contexts))
        options = [each for each in position.options if each.definition in spelt_out]
        if len(position.auction) > _EARLY and all(map(self._is_done_with, options)):
            return
        options = live_options(position, options)
        # A general rule is shown where a page calls on it, but has its own place in the notes.
        particular = [each for each in options if each.definition not in self._general]
        new = [each for each in particular if not self.printed.issuperset(each.definitions)]
        calls = position.auction.calls
        is_quiet = PASS not in calls[:1] and all(call is PASS for call in calls[1::2])
        is_early = is_quiet and len(calls) <= _EARLY and len(calls) % 2 == 0
        if new or (particular and is_early and self._is_first(position, particular)):
            is_whole = is_early or len(options) <= 2 * len(new) + _FEW_ROWS
            self._found[calls] = position, options if is_whole else new
            self.printed.update(each for option in particular for each in option.definitions)
        for option in particular:
            key = option.definitions[-1], option.continuation
            if option.continuation and (key not in self._followed or (is_early and not calls)):
                self._followed.add(key)
                if onward := partners_turn(position, option.call):
                    self._waiting.append(onward)
        if self._awaits_interference(position):
            self._contested.append(position)

    def _is_done_with(self, option: Option) -> bool:
        if option.definition in self._general:
            return True
        key = option.definitions[-1], option.continuation
        return self.printed.issuperset(option.definitions) and (not key[1] or key in self._followed)

    def _is_first(self, position: Position, options: list[Option]) -> bool:
        """Whether these rules, though printed already, have not been printed for this opening."""
        key = position.auction.calls[:1], tuple((each.definition, each.call) for each in options)
        is_first = key not in self._followed
        self._followed.add(key)
        return is_first

    def _awaits_interference(self, position: Position) -> bool:
        """Whether the last call's own replies, or the start, have lines for an opponent's call."""
        if position.auction.calls[-1:] not in ((), (PASS,)):
            return False
        direct = (each for bound in position.contexts for each in contents(bound.context))
        return any(
            each.definition.after or any(block.line.word == "after" for block in each.blocks)
            for each in direct
            if isinstance(each, Written)
            and each.definition not in self.printed
            and each.definition not in self._general
        )

    def _interfere(self, quiet: Position) -> None:
        before = quiet.previous or quiet
        for call in (DOUBLE, *BIDS[before.view.floor :][:_BIDS_TRIED]):
            if before.auction.allows(call) and self._awaits_interference(quiet):
                self._visit(before.after(call))

    def _rows(self, calls: _Calls, depth: int = 0) -> Iterator[Row]:
        """Take out a table's rows, and under each the replies to it if they are few."""
        position, options = self._found.pop(calls)
        for index, option in enumerate(options):
            yield replace(row_of(option, position), depth=depth)
            onward = (*calls, option.call, PASS)
            is_last = all(other.call is not option.call for other in options[index + 1 :])
            may_nest = is_last and len(calls) >= _EARLY and depth < DEEPEST_ROW
            if may_nest and onward in self._found and len(self._found[onward][1]) <= _FEW_ROWS:
                yield from self._rows(onward, depth + 1)


def _tree_order(calls: _Calls) -> tuple[object, ...]:
    """Our openings before theirs; a passed hand last; the opponents' silence before their bids."""
    theirs = any(call is not PASS for call in calls[::-2])
    opening = next((call.index for call in calls if call.is_bid), -1)
    return len(calls) % 2, opening, theirs, calls[:1] == (PASS,), [call.index for call in calls]
