"""Comparing two systems: the hands on which they call differently, or read a call differently.

Both bid the same deals side by side. Then each definition that is written differently is sought
in its own auction, and the hands that only one of its versions takes are worked out exactly.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np

from trainer.agreements.diff.differences import Case, Comparison, Difference, Side
from trainer.agreements.survey import seats
from trainer.agreements.survey.changes import Changes
from trainer.agreements.survey.findings import Gathered
from trainer.agreements.survey.rare_auctions import Sightings, in_families
from trainer.agreements.survey.scope import Scope, in_system
from trainer.agreements.survey.walk import Visit, Walk
from trainer.bidding import Option, Position, explain_call
from trainer.bridge import Call, Hand
from trainer.dealing.auctions import narrowed
from trainer.dealing.robots import Answer, meeting
from trainer.hands.classes import Ints, profile
from trainer.hands.conditions import Condition, any_of
from trainer.hands.diagram import TooComplexError
from trainer.hands.sets import HandSet
from trainer.language import Definition, System
from trainer.language.outline import Line
from trainer.language.sources import is_shipped
from trainer.language.syntax.margin import OnOff
from trainer.support.progress import Progress, unwatched

_EXACT_COMPARISONS = 150
_TRIES_FOR_A_DEFINITION = 4
_PROBE = 400
_RELATED = 150
"""With more changes than this the systems are strangers, and only the user's lines are sought."""
_GENERAL_STATEMENTS = (
    *("on", "off", "set", "switch", "convention", "option"),
    *("measure", "define", "replace", "valuation", "prefer"),
)

_Pair = tuple[Position, ...]


def diff(
    first: System, second: System, scope: Scope | None = None, progress: Progress = unwatched
) -> Comparison:
    """Opponents play the same system as North-South, unless the scope names theirs."""
    if first is second:
        return Comparison((), 0, 0.0, 0, 0)
    return _Diff(first, second, scope or Scope(), progress).run()


class _Diff:
    def __init__(self, first: System, second: System, scope: Scope, progress: Progress) -> None:
        self._systems, self._scope = (first, second), scope
        self._effort = scope.effort(progress, expected=scope.budget)
        self._changes = Changes(first, second)
        self._cases = Gathered[tuple[Line, Side], Case]()
        self._titles: dict[Line, dict[str, None]] = defaultdict(dict)
        self._explained: set[str] = set()
        """The ids of the changed definitions on which a difference in calls has been seen."""
        self._changed = [self._changes.definitions(system) for system in self._systems]
        self._sightings = Sightings(chain(*self._changed))
        self._auctions = self._unsought = 0
        self._exact = _EXACT_COMPARISONS + scope.budget // 100

    def run(self) -> Comparison:
        starts = zip(*(self._scope.starts(system) for system in self._systems), strict=True)
        walk = Walk(list(starts), self._scope.budget)
        for visit in walk:
            self._effort.tick()
            self._auctions += 1
            self._compare(visit)
            for position in visit.positions:
                self._sightings.note(position)
        for system, changed in zip(self._systems, self._changed, strict=True):
            self._seek_changes(system, changed)
        return Comparison(
            tuple(sorted(self._differences(), key=lambda each: -each.frequency)),
            self._auctions,
            walk.floor,
            len(self._changes.lines),
            self._unsought,
        )

    def _compare(self, visit: Visit, *, readings: bool = True) -> None:
        if visit.positions[0].system is visit.positions[1].system:
            return
        ours, theirs = visit.answers
        owner = np.empty(visit.hands.shape[1], np.intp)
        for number, answer in enumerate(theirs):
            owner[answer.places] = number
        for one in ours:
            owners = owner[one.places]
            for number in np.unique(owners):
                other, places = theirs[number], one.places[owners == number]
                if one.call is not other.call:
                    self._called_differently(visit, one, other, places)
                elif readings and not one.fallback and not other.fallback:
                    self._read(visit.positions, one.call, visit.hand(places[0]), visit, places)

    def _called_differently(self, visit: Visit, one: Answer, other: Answer, places: Ints) -> None:
        pair, hand = visit.positions, visit.hand(places[0])
        calls = one.call, other.call
        # The call at issue is one that the other system does not allow with this hand.
        suspects = [
            (not _allows(pair[1 - at], answer.call, hand), self._line(pair, answer.call), at)
            for at, answer in enumerate((one, other))
            if not answer.fallback or (one.fallback and other.fallback)
        ]
        _, line, at = max(suspects, key=lambda each: (each[1] is not None, each[0]))
        side, option = (Side.FIRST, Side.SECOND)[at], (one, other)[at].option
        if line is not None:
            self._explained.update(each.id for each in _definitions(pair, calls[at]))
        elif line := self._earlier_change(pair):
            side, option = Side.LATER, None
        else:
            fallen = self._systems[at].statements[0]
            line = self._changes.setting or (option.definition.source if option else fallen)
        self._add(line, side, option, pair, hand, calls, len(places) * visit.weight)

    def _read(self, pair: _Pair, call: Call, hand: Hand, visit: Visit, places: Ints) -> None:
        """Both systems make this call: see whether partner would take it the same way."""
        line = self._line(pair, call)
        if line is None:
            return
        meanings = (_meaning(position, call) for position in pair)
        ours, theirs = (meeting(meaning, seats.any_hands()) for meaning in meanings)
        if _traits(pair[0], call) != _traits(pair[1], call) or (ours != theirs).any():
            option = pair[0].meanings(call)[0]
            self._add(
                line, Side.READING, option, pair, hand, (call, call), len(places) * visit.weight
            )

    def _line(self, pair: _Pair, call: Call) -> Line | None:
        """The changed line that governs a call here, the user's own for choice."""
        lines = [self._changes.lines.get(each.id) for each in _definitions(pair, call)]
        return min(filter(None, lines), key=lambda line: is_shipped(line.file), default=None)

    def _earlier_change(self, pair: _Pair) -> Line | None:
        """A changed line that an earlier call used or passed over, our side's and latest first."""
        steps = list(zip(*(position.steps for position in pair), strict=True))
        ordered = steps[-2::-2] + steps[::-2]
        for both in ordered:
            if line := self._line(tuple(step.before for step in both), both[0].call):
                return line
        for step in (step for both in ordered for step in both if step.options):
            for option in step.before.options:
                line = self._changes.lines.get(option.definition.id)
                if line and option.rank <= step.options[0].rank:
                    return line
        return None

    def _add(
        self,
        line: Line,
        side: Side,
        option: Option | None,
        pair: _Pair,
        hand: Hand,
        calls: tuple[Call, Call],
        frequency: float,
    ) -> None:
        def case() -> Case:
            at_issue = (calls[side is Side.SECOND],) * 2 if side is not Side.LATER else calls
            first, second = map(_described, pair, at_issue)
            return Case(side, pair[0].auction, pair[0].vulnerability, hand, calls, (first, second))

        if option:
            self._titles[line][option.name] = None
        self._cases.add((line, side), pair[0].vulnerability, frequency, case)

    def _seek_changes(self, system: System, changed: list[Definition]) -> None:
        # The user's own lines come first, since the budget may not stretch to everything.
        changed.sort(key=lambda each: is_shipped(self._blame(each).file))
        changed = [each for each in changed if each.id not in self._explained]
        if len(self._changes.lines) > _RELATED:
            own = [each for each in changed if not is_shipped(self._blame(each).file)]
            self._unsought += len(changed) - len(own)
            changed = own
        families = in_families(changed)
        for done, family in enumerate(families):
            if self._exact <= 0 or self._effort.left_to_seek <= 0:
                self._unsought += len(family)
                continue
            tries = dict.fromkeys(family, _TRIES_FOR_A_DEFINITION)
            auctions = self._scope.auctions_for(system, family, len(families) - done, self._effort)
            for position in chain(self._sightings.of(family), auctions):
                wanted = [o for o in position.options if tries.get(o.definitions[-1], 0) > 0]
                if wanted:
                    pair = tuple(in_system(position, each) for each in self._systems)
                    with suppress(TooComplexError):
                        self._probe(pair, position, wanted)
                for option in wanted:
                    definition = option.definitions[-1]
                    tries[definition] -= 1
                    if definition.id in self._explained or definition.id not in self._changes.lines:
                        tries[definition] = 0
                if max(tries.values()) <= 0 or self._exact <= 0:
                    break
            if not auctions.is_exhausted:
                self._unsought += list(tries.values()).count(_TRIES_FOR_A_DEFINITION)

    def _blame(self, definition: Definition) -> Line:
        return self._changes.lines.get(definition.id, definition.source)

    def _probe(self, pair: _Pair, position: Position, options: list[Option]) -> None:
        """Compare the systems on the exact hands for which one of these calls may differ."""
        if not (hands := seats.hands_at(position)):
            return
        self._auctions += 1
        for call in dict.fromkeys(option.call for option in options):
            self._effort.tick()
            self._exact -= any(each.meanings(call) for each in pair)
            ours, theirs = (narrowed(hands, _shown(each, call)) for each in pair)
            parts = [part for part in (ours - theirs, theirs - ours) if part]
            for part in parts:
                self._compare(_visit_of(pair, position, part), readings=False)
            self._read_exactly(pair, position, call, hands, ours | theirs, bool(parts))
        if any(option.definition.id not in self._changes.lines for option in options):
            self._compare(_visit_of(pair, position, hands), readings=False)

    def _read_exactly(
        self, pair: _Pair, at: Position, call: Call, hands: HandSet, shown: HandSet, differ: bool
    ) -> None:
        line = self._line(pair, call)
        if line is None or (line, Side.READING) in self._cases or not shown:
            return
        if any(each.id in self._explained for each in _definitions(pair, call)):
            return
        if differ or _traits(pair[0], call) != _traits(pair[1], call):
            option = next(option for each in pair for option in each.meanings(call))
            hand, frequency = seats.examples(at, shown)[0], seats.rough_frequency(at, shown)
            self._add(line, Side.READING, option, pair, hand, (call, call), frequency)
            self._explained.update(each.id for each in _definitions(pair, call))

    def _differences(self) -> Iterator[Difference]:
        by_line: dict[Line, dict[Side, Case]] = defaultdict(dict)
        for (line, side), case, frequency in self._cases.ranked():
            by_line[line][side] = replace(case, frequency=frequency)
        for line, cases in by_line.items():
            later, reading = cases.pop(Side.LATER, None), cases.pop(Side.READING, None)
            # A call that takes other hands is read differently too: that goes without saying.
            leading = tuple(cases.values()) or tuple(filter(None, [reading or later]))
            names = list(self._titles[line])
            is_general = line.word in _GENERAL_STATEMENTS
            title = line.text[:80] if is_general or not names else " or ".join(names[:2])
            consequence = None if later in leading else later
            yield Difference(
                title, line.file, line.number, leading, consequence, self._ticked(line)
            )

    def _ticked(self, line: Line) -> tuple[str, ...]:
        switches = self._systems[0].switches | self._systems[1].switches
        names = line.statement.names if isinstance(line.statement, OnOff) else ()
        return tuple(switches[name].title for name in names if name in switches)


def _visit_of(pair: _Pair, position: Position, hands: HandSet) -> Visit:
    sample = seats.robots_first(position, seats.sample_of(hands, _PROBE))
    return Visit(pair, sample, seats.rough_frequency(position, hands) / _PROBE)


def _definitions(pair: _Pair, call: Call) -> list[Definition]:
    return [each for at in pair for o in at.options if o.call is call for each in o.definitions]


def _meaning(position: Position, call: Call) -> Condition:
    return any_of(option.meaning for option in position.meanings(call))


def _shown(position: Position, call: Call) -> Condition:
    return any_of(seats.shown_by(option, position) for option in position.meanings(call))


def _allows(position: Position, call: Call, hand: Hand) -> bool:
    return _meaning(position, call).holds(profile(hand))


@lru_cache(64)
def _traits(position: Position, call: Call) -> object:
    """All that partner reads into a call, apart from the hands that it shows."""
    step = position.after(call).steps[-1]
    return (
        step.forcing,
        step.artificial,
        frozenset(tag for option in step.options for tag in option.tags),
        [option.registers.get("trump") for option in step.options[:1]],
        [(option.name, option.notes) for option in step.options if option.text_only],
    )


def _described(position: Position, call: Call) -> str:
    explanation = explain_call(position, call)
    return f"{call.symbol} {explanation.exact}" if explanation.meanings else explanation.exact
