"""The tables of a BML file as one tree of our side's calls, with every suit variable filled in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from trainer.bridge import PASS, Auction, Call
from trainer.formats.bml.calls import Suits, Word
from trainer.formats.bml.rows import Row
from trainer.formats.bml.source import Remark, SourceLine
from trainer.formats.bml.tables import BiddingTable
from trainer.support.errors import InputError, quoted

MAX_CALLS = 15_000
MAX_DESCRIPTIONS = 100
_ALWAYS = ("0", "00")

Guard = tuple[str, str]
"""The values of #SEAT and #VUL."""


@dataclass(eq=False)
class Node:
    """One of our calls."""

    call: Call
    after: Call | None
    """The call by right-hand opponent that it follows; None is any."""
    line: SourceLine
    guard: Guard = _ALWAYS
    description: str = ""
    suits: Suits = field(default_factory=dict)
    is_repeat: bool = False
    """Whether the call was described before, in which case the first description stands."""
    comments: list[str] = field(default_factory=list)
    """Text of the original that comes before it."""
    children: list[Node] = field(default_factory=list)


@dataclass(frozen=True)
class _Place:
    """Where a row stands: after our call `node` and, if `theirs` is set, after their call too."""

    node: Node
    auction: Auction
    suits: Suits
    theirs: tuple[Call | None] | None = None


class Tree:
    def __init__(self, tables: list[BiddingTable], start: SourceLine) -> None:
        self.root = Node(PASS, PASS, start)
        self.skipped: dict[Remark, None] = {}
        self.comments: list[str] = []
        """Text that is still to be placed: in the end, whatever follows the last call."""
        self._count = 0
        self._guard = _ALWAYS
        self._known = defaultdict[tuple[Node, Call, Call | None], list[Node]](list)
        """A node's children, by their call and the call that they follow."""
        self._kept: set[Row] = set()
        self._crowded: set[Row] = set()
        self._placed: set[Row] = set()
        self._described: dict[Node, Word] = {}
        """The word that has described each node in the present table."""
        for table in tables:
            self._described.clear()
            self._guard = table.seat, table.vulnerability
            self.comments += table.prose
            self._add_rows(table.rows, _Place(self.root, Auction(), {}))
            self._report_unplaced(table.rows)

    def _add_rows(self, rows: list[Row], place: _Place) -> None:
        for row in sorted(rows, key=lambda row: not all(word.is_literal for word in row.words)):
            places = [place] if row.words else []
            for index, word in enumerate(row.words):
                described = row if index == len(row.words) - 1 else None
                places = [new for old in places for new in self._step(old, word, row, described)]
            for each in places:
                self._placed.add(row)
                self._add_rows(row.children, each)

    def _report_unplaced(self, rows: list[Row]) -> None:
        for row in rows:
            if row in self._placed:
                self._report_unplaced(row.children)
                continue
            lines = list(row.as_written())
            why = "is not a call that can be made here" if row.words else "is not a call"
            if row in self._crowded:
                why = f"has been described {MAX_DESCRIPTIONS} times here already"
            rest = f" and the {len(lines) - 1} under it are" if row.children else " is"
            reason = f"{quoted(row.token)} {why}: this line{rest} kept only as a comment."
            self.skipped[Remark.at(row.line, reason)] = None
            self.comments += lines

    def _step(self, place: _Place, word: Word, row: Row, described: Row | None) -> Iterator[_Place]:
        self._count += 1
        if self._count > 4 * MAX_CALLS:
            raise _too_many(row.line)
        if word.theirs and place.theirs:  # two calls of theirs in a row: we passed
            for passed in self._step(place, Word("P", False), row, None):
                yield from self._step(passed, word, row, described)
        elif word.theirs:
            yield from self._their_step(place, word, described)
        elif place.theirs or place.node is self.root:
            yield from self._our_step(place, word, row, described)
        elif place.auction.allows(PASS):
            passed = _Place(place.node, place.auction.after(PASS), place.suits, (PASS,))
            yield from self._our_step(passed, word, row, described)

    def _their_step(self, place: _Place, word: Word, row: Row | None) -> Iterator[_Place]:
        if row and row.description and row not in self._kept:
            self._kept.add(row)
            self.comments.append(f"After {place.auction} {row.token}: {row.description}")
        if word.is_any and place.auction.allows(PASS):
            yield _Place(place.node, place.auction.after(PASS), place.suits, (None,))
        elif not word.is_any:
            for call, suits in word.calls(place.auction, place.suits):
                if place.auction.allows(call):
                    yield _Place(place.node, place.auction.after(call), suits, (call,))

    def _our_step(
        self, place: _Place, word: Word, row: Row, described: Row | None
    ) -> Iterator[_Place]:
        after = place.theirs[0] if place.theirs else PASS
        description = described.description if described else ""
        # After "any" of theirs a double may be legal, though the auction here shows a pass.
        calls = [
            (call, suits)
            for call, suits in word.calls(place.auction, place.suits)
            if place.auction.allows(call)
            or (place.auction.allows(PASS) and not (after or call.is_bid))
        ]
        if description and not word.is_literal:  # "2X" leaves alone a 2C that has its own line
            free = [it for it in calls if not self._has_own_line(place.node, it[0], after, word)]
            calls = free or calls
        for call, suits in calls:
            made = call if place.auction.allows(call) else PASS
            known = self._known[place.node, call, after]
            same = [node for node in known if node.guard == self._guard]
            nodes = self._existing(same, known, description)
            if not nodes and len(known) >= MAX_DESCRIPTIONS:
                self._crowded.add(row)
            elif not nodes:
                guard = self._guard if description else _ALWAYS
                nodes = [Node(call, after, row.line, guard, is_repeat=bool(same))]
                place.node.children += nodes
                known += nodes
                self._count += 3
            for node in nodes:
                if description and not node.description:
                    node.description, node.line, node.suits = description, row.line, suits
                if description:
                    node.comments, self.comments = node.comments + self.comments, []
                    self._described.setdefault(node, word)
                # Replies belong to the description that stands.
                yield _Place(same[0] if node.is_repeat else node, place.auction.after(made), suits)

    def _has_own_line(self, parent: Node, call: Call, after: Call | None, word: Word) -> bool:
        nodes = self._known[parent, call, after]
        return any(self._described.get(node, word) != word for node in nodes)

    def _existing(self, same: list[Node], known: list[Node], description: str) -> list[Node]:
        """The nodes that a row speaks of; none if it needs a new one."""
        if description:
            return [node for node in same if node.description in ("", description)][:1]
        fitting = same[:1] if self._guard != _ALWAYS else []
        return fitting or [node for node in known if not node.is_repeat]


def _too_many(line: SourceLine) -> InputError:
    return InputError(
        f"{line.file}:{line.number}: the tables come to more than {MAX_CALLS:,} calls once their "
        "suit variables are filled in. Import them in parts."
    )
