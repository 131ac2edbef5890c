"""Evaluation: giving each legal call to the first definition that claims it, with no hand seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from trainer.bidding.options import Option
from trainer.bidding.view import View
from trainer.bridge import BIDS, CALLS, DOUBLE, PASS, REDOUBLE, Call
from trainer.hands.quantities import Quantity
from trainer.language import Definition, Mistake, SystemFileError
from trainer.language.mistakes import Fault
from trainer.language.model import Bound, Branch, Entry, Group, Loop, Steps, Use
from trainer.language.patterns import Pattern
from trainer.language.terms import CALL, POINTS, SITUATION, NoSuit, Scope
from trainer.support.errors import InputError

MAX_ENTRIES = 30_000
"""How many lines one turn may pass through."""
MAX_DEPTH = 150
MAX_OPTIONS = 2000
MAX_MEANINGS = 200
"""Of one call."""
_ENDLESS = (
    "These contexts never come to an end: "
    f"one turn may pass through {MAX_ENTRIES:,} lines, {MAX_DEPTH} deep."
)
_CROWDED = (
    "The calls have too many meanings here: "
    f"the limits are {MAX_OPTIONS:,}, and {MAX_MEANINGS} of one call."
)
_PASS = 1 << PASS.index


@dataclass(slots=True)
class _Ladder:
    """The calls that serve as step 1, step 2 and so on. Answers past the top share the top."""

    calls: tuple[Call, ...]
    used: int = 0

    def step(self, number: int) -> tuple[int, bool]:
        """The mask of a step, and whether it overflowed. Number 0 is the next that is unused."""
        self.used = number = int(number) or self.used + 1
        if number < 1 or not self.calls:
            return 0, False
        return 1 << self.calls[min(number, len(self.calls)) - 1].index, number > len(self.calls)

    def onward(self, first: Call | None = None, top: Call | None = None) -> _Ladder:
        calls = self.calls
        if first is not None:
            calls = calls[calls.index(first) :] if first in calls else BIDS[first.index :]
        if top is not None:
            calls = tuple(c for c in calls if not c.is_bid or c.index <= top.index) or calls[:1]
        return _Ladder(calls)


@dataclass(slots=True)
class _Frame:
    """What the blocks around a line pass on to it."""

    applies: bool
    """Whether a definition with no 'after' of its own survives the opponent's call."""
    allowed: int
    ladder: _Ladder
    zoomed: Option | None = None
    last: bool = False


class Claims:
    """One turn's walk through the contexts."""

    def __init__(self, view: View, points: Quantity, *, contested: bool = True) -> None:
        """Unless `contested`, a claim leaves the call free, and a force does not bar a pass."""
        self._contested = contested
        self._view = view
        self._base = {SITUATION: view, POINTS: points}
        self._legal = self._free = view.auction.legal_mask
        calls = view.auction.calls
        self._theirs = calls[-1] if calls else PASS
        # Only a pass for penalties may answer a forcing call, and only if that was a double.
        self._pass_barred = _PASS if view.forced and contested else 0
        self._may_convert = view.players[2].call in (DOUBLE, REDOUBLE)
        self._owners: dict[Call, Definition] = {}
        self._meanings = Counter[Call]()
        self._visited: set[object] = set()
        self._found: list[tuple[int, bool, int, Option]] = []
        self._layer = self._rank = self._count = self._depth = 0

    def options(self, layers: Iterable[tuple[Bound, ...]]) -> tuple[Option, ...]:
        """The claims of the layers, best first. A catch-all is the last of its own layer."""
        for self._layer, contexts in enumerate(layers):
            frame = _Frame(self._theirs is PASS, self._legal, _Ladder(BIDS[self._view.floor :]))
            self._enter(contexts, self._base, frame)
        options: list[Option] = []
        rank, previous = 0, None
        for layer, last, order, option in sorted(self._found, key=lambda found: found[:3]):
            if not option.text_only or option.call not in self._owners:
                rank += previous != (layer, last, order)
                option.rank, previous = rank, (layer, last, order)
                options.append(option)
        return tuple(options)

    def _enter(self, contexts: tuple[Bound, ...], outside: Scope, frame: _Frame) -> None:
        for bound in contexts:
            key = bound, frame.applies, frame.allowed, frame.zoomed, frame.ladder.calls[:1]
            if key not in self._visited:
                self._visited.add(key)
                self._rank += 1
                scope = bound.scope()
                scope[SITUATION], scope[POINTS] = outside[SITUATION], self._base[POINTS]
                self._walk(bound.context.entries, scope, frame)

    def _walk(self, entries: list[Entry], scope: Scope, frame: _Frame) -> None:
        self._count += len(entries)
        self._depth += 1
        for entry in entries:
            try:
                if self._count > MAX_ENTRIES or self._depth > MAX_DEPTH:
                    raise Fault(_ENDLESS, "Add an 'if' to stop them.")
                if type(entry) is Definition:
                    self._rank += not entry.equal
                    if frame.applies or entry.after is not None:
                        self._offer(entry, scope, frame)
                elif type(entry) is Branch:
                    if chosen := entry.entries if entry.test(scope) else entry.otherwise:
                        self._walk(chosen, scope, frame)
                else:
                    self._open(entry, scope, frame)
            except NoSuit:
                continue
            except SystemFileError:
                raise
            except InputError as error:
                raise SystemFileError([Mistake.at(entry.source, error)]) from None
        self._depth -= 1

    def _survives(self, after: Pattern, scope: Scope) -> Scope | None:
        """The scope inside an 'after', or None if the opponent's call is not one of its calls."""
        if not after.mask(scope) >> self._theirs.index & 1:
            return None
        return {**scope, after.variable: self._theirs.strain} if after.variable else scope

    def _open(self, block: Entry, scope: Scope, frame: _Frame) -> None:
        self._rank += 1
        if type(block) is Group:
            if block.after is None:
                self._walk(block.entries, scope, frame)
            elif (inside := self._survives(block.after, scope)) is not None:
                applying = _Frame(True, frame.allowed, frame.ladder, frame.zoomed, frame.last)
                self._walk(block.entries, inside, applying)
        elif type(block) is Use:
            if block.without is not None:
                allowed = frame.allowed & ~block.without.mask(scope)
                frame = _Frame(frame.applies, allowed, frame.ladder, frame.zoomed, frame.last)
            self._enter(block.contexts(scope), scope, frame)
        elif type(block) is Loop:
            for value in block.values(scope):
                self._walk(block.entries, {**scope, block.variable: value}, frame)
        elif type(block) is Steps:
            ladder = self._ladder({w: run(scope) for w, run in block.options.items()}, frame)
            stepping = _Frame(frame.applies, frame.allowed, ladder, frame.zoomed, frame.last)
            self._walk(block.entries, scope, stepping)

    def _ladder(self, options: dict[str, tuple[Call, ...]], frame: _Frame) -> _Ladder:
        first, top = (next(iter(options.get(word, ())), None) for word in ("from", "upto"))
        before = () if frame.zoomed else options.get("using", ())
        calls = [call for call in before if self._legal >> call.index & 1]
        calls += frame.ladder.onward(first, top).calls
        return _Ladder(tuple(call for call in calls if call not in options.get("skip", ())))

    def _offer(self, definition: Definition, scope: Scope, frame: _Frame) -> None:
        if definition.after is not None:
            if (inside := self._survives(definition.after, scope)) is None:
                return
            scope = inside
        pattern, joins = definition.calls, definition.adds
        open_calls = self._legal if joins or definition.shares else self._free
        if not pattern.varying and pattern.step is None and not pattern.fixed & open_calls:
            return
        if definition.guard is not None and not definition.guard(scope):
            return
        if pattern.step is None:
            mask = pattern.mask(scope)
        else:
            mask, overflowed = frame.ladder.step(pattern.step(scope))
            if overflowed:
                joins, open_calls = True, self._legal
        mask &= open_calls & frame.allowed
        if mask & self._pass_barred and not (self._may_convert and "penalty" in definition.tags):
            mask ^= _PASS
        while mask:
            bit = mask & -mask
            mask ^= bit
            call = CALLS[bit.bit_length() - 1]
            if not (bit & self._free or joins or _are_siblings(self._owners[call], definition)):
                continue
            own = {**scope, CALL: call}
            if pattern.variable:
                own[pattern.variable] = call.strain
            if definition.call_guard is None or definition.call_guard(own):
                self._claim(definition, call, own, frame)

    def _claim(self, definition: Definition, call: Call, scope: Scope, frame: _Frame) -> None:
        option = Option(call, definition, scope, frame.zoomed)
        last = definition.last or frame.last
        if definition.zoom is not None:
            top = definition.ceiling(scope) if definition.ceiling else None
            ladder = frame.ladder.onward(call, top)
            if len(ladder.calls) > 1:
                before = len(self._found)
                scope = {**scope, SITUATION: scope[SITUATION].assuming(option.meaning)}
                allowed = frame.allowed & sum(1 << each.index for each in ladder.calls)
                self._enter(
                    definition.zoom(scope), scope, _Frame(True, allowed, ladder, option, last)
                )
                if any(found[3].call is call for found in self._found[before:]):
                    return
                self._rank += 1
        self._meanings[call] += 1
        if len(self._found) >= MAX_OPTIONS or self._meanings[call] > MAX_MEANINGS:
            raise Fault(_CROWDED, "Join some of them with 'or'.")
        self._found.append((self._layer, last, self._rank, option))
        if self._contested and not definition.text_only:
            self._free &= ~(1 << call.index)
            self._owners.setdefault(call, definition)


def _are_siblings(one: Definition, other: Definition) -> bool:
    return one.context == other.context and one.parent is other.parent
