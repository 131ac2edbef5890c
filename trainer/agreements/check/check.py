"""Checking a system for faults, each with a hand that proves it.

It looks in three ways: at the commonest auctions; once along each uncontested line; and for each
of the user's own definitions, wherever it applies. Work is counted and never timed, so the same
system gives the same findings on any machine.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from trainer.agreements.check.faults import Suspicion
from trainer.agreements.check.inspector import Inspector
from trainer.agreements.notes.in_play import agreements_of
from trainer.agreements.survey import seats
from trainer.agreements.survey.changes import Changes
from trainer.agreements.survey.findings import Kind, Report
from trainer.agreements.survey.rare_auctions import (
    AuctionSearch,
    Sightings,
    in_families,
    partners_turn,
    sweep,
)
from trainer.agreements.survey.scope import Scope, in_system
from trainer.agreements.survey.walk import Visit, Walk
from trainer.agreements.survey.written import base_of, general_rules
from trainer.bidding import Position
from trainer.bridge import PASS, Hand
from trainer.coach.summaries import titled
from trainer.hands.conditions import ALWAYS
from trainer.hands.diagram import TooComplexError
from trainer.hands.sets import EVERY_HAND
from trainer.language import Definition, System
from trainer.language.sources import is_shipped
from trainer.support.progress import Progress, unwatched

_AUCTIONS_TO_AN_EXACT_SET = 80
_OWN_EXACT_SETS_IN_THE_WALK = 80
_OWN_EXACT_SETS = 300
_NEGLIGIBLE = 1e-7
"""A hole or a tie in a shipped system that is rarer than this is not worth a user's time."""


def check(
    system: System,
    scope: Scope | None = None,
    progress: Progress = unwatched,
    *,
    every_definition: bool = False,
) -> Report:
    """With `every_definition`, those in a shipped system's folder are sought as a user's are."""
    folders = [system.files[0].parent] if every_definition and system.files else []
    files = {f for f in system.files if not is_shipped(f) or any(map(f.is_relative_to, folders))}
    own = dict.fromkeys(each for each in system.definitions if each.file in files)
    return _Check(system, own, scope or Scope(), progress).run()


class _Check:
    def __init__(
        self, system: System, own: dict[Definition, None], scope: Scope, progress: Progress
    ) -> None:
        self._system, self._own, self._scope = system, own, scope
        self._starts = scope.starts(system)
        lines = min(scope.budget, len(system.definitions))
        self._effort = scope.effort(progress, scope.budget + lines)
        self._inspector = Inspector(system, own)
        self._shadows = self._inspector.shadows
        self._sightings = Sightings(own)
        self._unsought = 0

    def run(self) -> Report:
        inspector, budget = self._inspector, self._scope.budget
        walk = Walk([(start,) for start in self._starts], budget)
        inspector.exact_sets["shipped"] = budget // _AUCTIONS_TO_AN_EXACT_SET
        inspector.exact_sets["own"] = _OWN_EXACT_SETS_IN_THE_WALK
        for visit in walk:
            self._examine(visit.positions[0], visit)
        inspector.exact_sets["shipped"] = budget // _AUCTIONS_TO_AN_EXACT_SET
        for start in self._first_turns():
            for position in sweep(start, budget * 3 // 4):
                self._examine(position)
        inspector.exact_sets.update(shipped=0, own=_OWN_EXACT_SETS + budget // 10)
        self._seek_own()
        self._follow_own()
        self._revisit_changes()
        self._report_shadows()
        findings = tuple(
            replace(case, frequency=total)
            for _, case, total in inspector.found.ranked()
            if case.own or total >= _NEGLIGIBLE or case.kind not in (Kind.HOLE, Kind.TIE)
        )
        counts = len(self._system.definitions), len(inspector.seen), len(self._own), self._unsought
        faults = tuple(each for each in findings if each.kind.is_fault)
        remarks = tuple(each for each in findings if not each.kind.is_fault)
        return Report(faults, remarks, len(inspector.auctions), walk.floor, *counts)

    def _examine(
        self, position: Position, visit: Visit | None = None, *, own: bool = False
    ) -> None:
        self._effort.tick()
        self._inspector.examine(position, visit, own=own)
        self._sightings.note(position)

    def _first_turns(self) -> list[Position]:
        """Where the uncontested lines begin: here, and for the other side after a pass."""
        start = self._starts[0]
        is_other_side_new = bool(start.steps) and not start.auction.after(PASS).is_over
        starts = [start, start.after(PASS)] if is_other_side_new else [start]
        return [each for each in starts if each.system is self._system]

    def _seek_own(self) -> None:
        shadows = self._shadows
        families = in_families([each for each in self._own if each not in shadows.chosen])
        for done, family in enumerate(families):
            parent = family[0].parent
            if parent in self._own and parent not in shadows.chosen:
                continue  # the finding on the parent covers its replies
            auctions = self._scope.auctions_for(
                self._system, family, len(families) - done, self._effort
            )
            nearest = None
            for position in chain(self._sightings.of(family), auctions):
                nearest = nearest or position
                if not (wanted := {each for each in family if not shadows.is_settled(each)}):
                    break
                if any(offer.definitions[-1] in wanted for offer in position.offers):
                    self._examine(position, own=True)
                shadows.chosen.update(
                    wanted.intersection(o.definition for o in position.last_resorts)
                )
            for definition in family:
                if definition not in self._inspector.seen and definition not in shadows.chosen:
                    self._report_unreached(definition, nearest, auctions)

    def _follow_own(self) -> None:
        """Look at the turn in which each of the user's calls is made, and at partner's answer."""
        turns: dict[tuple[object, ...], Position] = {}
        for homes in self._inspector.homes.values():
            for call, position in homes.items():
                for each in filter(None, (position, partners_turn(position, call))):
                    turns.setdefault((each.auction, each.vulnerability), each)
        for position in turns.values():
            self._examine(position, own=True)

    def _revisit_changes(self) -> None:
        """Go where the user has removed or switched something, which leaves no line to seek."""
        if (base := base_of(self._system)) is None:
            return
        changes = Changes(base, self._system)
        for system in (base, self._system):
            changed = changes.definitions(system)
            families = in_families([d for d in changed if self._system.find(d.id) not in self._own])
            for done, family in enumerate(families):
                for position in self._scope.auctions_for(
                    system, family, len(families) - done, self._effort
                ):
                    if any(option.definitions[-1] in family for option in position.options):
                        self._examine(in_system(position, self._system), own=True)
                        break

    def _report_shadows(self) -> None:
        for definition, miss in self._shadows.never_chosen().items():
            with suppress(TooComplexError):
                blocker = miss.blocker
                own = definition in self._own or bool(blocker and blocker.definition in self._own)
                message = f"{titled(miss.offer)} is never chosen. {miss.reason}"
                frequency = seats.rough_frequency(miss.position, miss.hands)
                self._never_chosen(definition, message, own, miss.position, miss.hand, frequency)

    def _report_unreached(
        self, definition: Definition, near: Position | None, by: AuctionSearch
    ) -> None:
        """It is a finding only if the search could be expected to succeed."""
        if self._starts[0].steps:
            return
        is_shipped_line = definition.source.word == "change" or is_shipped(definition.file)
        is_elusive = is_shipped_line or definition in general_rules(self._system)
        is_cut_off = definition not in agreements_of(self._system) and not is_elusive
        if not is_cut_off and not by.is_exhausted and (is_elusive or by.was_cut_short):
            self._unsought += 1
            return
        message = f"{definition.calls.text} ({definition.name}) is never chosen: "
        if near is None:
            message += "no auction was found that leads to it with its call still to be made."
        else:
            message += (
                f"it applies in none of the {by.steps:,} auctions that lead towards it, such as "
                f"{seats.where(near.auction)}. See that its call is legal there, and that its "
                "'when', 'if' and 'after' can hold."
            )
        position = near or self._starts[0]
        hand = seats.examples(position, seats.hands_at(position) or EVERY_HAND)[0]
        self._never_chosen(definition, message, True, position, hand, 0.0)

    def _never_chosen(
        self,
        definition: Definition,
        message: str,
        own: bool,
        position: Position,
        hand: Hand,
        frequency: float,
    ) -> None:
        told = message, definition.source
        fault = Suspicion(Kind.NEVER_CHOSEN, definition, ALWAYS, own, lambda _: told)
        self._inspector.add((fault.kind, definition), fault, position, hand, frequency)
