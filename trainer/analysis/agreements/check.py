"""Checking a system for faults, each with a hand that proves it.

It looks in three ways: at the commonest auctions; once along every uncontested line; and for each
of the user's own definitions, wherever it applies. Work is counted and never timed, so the same
system gives the same findings on any machine.
"""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from trainer.analysis.agreements import seats
from trainer.analysis.agreements.faults import Suspicion, passed_force, suspicions, titled
from trainer.analysis.agreements.findings import Finding, Gathered, Kind, Report
from trainer.analysis.agreements.scope import Scope, in_system
from trainer.analysis.agreements.seek import (
    in_families,
    partners_turn,
    sweep,
)
from trainer.analysis.agreements.shadows import Shadows
from trainer.analysis.agreements.walk import Visit, Walk
from trainer.analysis.agreements.written import Changes, base_of
from trainer.bidding import Option, Position
from trainer.bidding.selection import fits_nothing
from trainer.bridge import PASS, Auction, Call, Hand, Vulnerability
from trainer.dealing.robots import meeting
from trainer.hands.conditions import all_of, negation
from trainer.hands.diagram import TooComplexError
from trainer.hands.sets import EVERY_HAND
from trainer.language import Definition, System
from trainer.language.outline import Line
from trainer.language.sources import is_shipped
from trainer.support.progress import Progress, unwatched

_AUCTIONS_TO_AN_EXACT_SET = 50
_OWN_EXACT_SETS = 300
_CALLS_OF_A_DEFINITION = 4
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
    return _Check(system, scope or Scope(), every_definition, progress).run()


class _Check:
    def __init__(self, system: System, scope: Scope, every: bool, progress: Progress) -> None:
        self._system, self._scope, self._budget = system, scope, scope.budget
        self._starts = scope.starts(system)
        self._effort = scope.effort(
            progress, scope.budget + min(scope.budget, len(system.definitions))
        )
        folder = system.files[0].parent if every and system.files else None
        own_files = {
            file
            for file in system.files
            if not is_shipped(file) or (folder and file.is_relative_to(folder))
        }
        self._own = dict.fromkeys(each for each in system.definitions if each.file in own_files)
        self._base = base_of(system)
        self._is_own = self._own.__contains__
        self._shadows = Shadows(self._is_own)
        self._found = Gathered[Hashable, Finding]()
        self._homes: dict[Definition, dict[Call, Position]] = {}
        """Where each of the user's definitions was first chosen for each of its calls."""
        self._seen: set[Definition] = set()
        self._kinds_of_turn: set[object] = set()
        self._tested: set[object] = set()
        self._auctions: set[tuple[Auction, Vulnerability]] = set()
        self._exact_sets = {True: _OWN_EXACT_SETS, False: 0}
        self._unsought = 0

    def run(self) -> Report:
        walk = Walk([(start,) for start in self._starts], self._budget)
        self._exact_sets[False] = self._budget // _AUCTIONS_TO_AN_EXACT_SET
        for visit in walk:
            self._examine(visit.positions[0], visit)
        self._exact_sets[False] = self._budget // _AUCTIONS_TO_AN_EXACT_SET
        for start in self._sides_of(self._starts[0]):
            for position in sweep(start, self._budget):
                self._examine(position)
        self._exact_sets = {True: _OWN_EXACT_SETS + self._budget // 10, False: 0}
        self._seek_own()
        self._follow_own()
        self._revisit_changes()
        self._report_shadows()
        ranked = [
            replace(case, frequency=total)
            for _, case, total in self._found.ranked()
            if case.own or total >= _NEGLIGIBLE or case.kind not in (Kind.HOLE, Kind.TIE)
        ]
        return Report(
            tuple(ranked),
            len(self._auctions),
            walk.floor,
            len(self._system.definitions),
            len(self._seen),
            len(self._own),
            self._unsought,
        )

    def _sides_of(self, start: Position) -> list[Position]:
        """Where the uncontested lines begin: here, and for the other side after a pass."""
        starts = [start]
        if (start.steps or start.system is not self._system) and not (
            start.auction.after(PASS).is_over
        ):
            starts.append(start.after(PASS))
        return [each for each in starts if each.system is self._system]

    def _examine(
        self, position: Position, visit: Visit | None = None, *, own: bool = False
    ) -> None:
        """With `own`, the position is near one of the user's changes, and no pains are spared."""
        self._effort.tick()
        if position.system is not self._system:
            return
        self._auctions.add((position.auction, position.vulnerability))
        for answer in visit.answers[0] if visit else ():
            if answer.option:
                self._note_choice(position, answer.option)
        suspected = list(suspicions(position, self._is_own))
        with suppress(TooComplexError):
            suspected += self._weigh_offers(position, anyway=own) if visit is None else []
        for suspicion in suspected:
            if seats.may_hold(position, suspicion.hands, strictly=own or suspicion.own):
                for part in self._by_author(suspicion, position):
                    with suppress(TooComplexError):
                        keenly = part.own and (own or suspicion.own)
                        self._test(part, position, visit, keenly=keenly)

    def _by_author(self, suspicion: Suspicion, position: Position) -> list[Suspicion]:
        """Part a hole that the user made from one that the shipped system has too."""
        asked = position.steps[-2].options if len(position.steps) > 1 else ()
        if suspicion.kind is not Kind.HOLE or self._base is None:
            return [suspicion]
        if any(self._is_own(option.definition) for option in asked):
            return [suspicion]
        inherited = fits_nothing(in_system(position, self._base).options)
        return [
            replace(suspicion, hands=all_of((suspicion.hands, part)), own=own)
            for part, own in ((negation(inherited), True), (inherited, False))
        ]

    def _note_choice(self, position: Position, option: Option) -> None:
        self._shadows.chosen.update(option.definitions)
        self._seen.update(option.definitions)
        if (definition := option.definitions[-1]) in self._own:
            homes = self._homes.setdefault(definition, {})
            if len(homes) < _CALLS_OF_A_DEFINITION:
                homes.setdefault(option.call, position)

    def _weigh_offers(self, position: Position, *, anyway: bool) -> list[Suspicion]:
        """Look at the definitions that apply here, once for each kind of turn."""
        kind = tuple(bound.context for bound in position.contexts), position.forced
        is_new = kind not in self._kinds_of_turn
        self._kinds_of_turn.add(kind)
        suspected = []
        for offer in position.offers if is_new or anyway else position.options:
            definition = offer.definitions[-1]
            self._seen.update(offer.definitions)
            if offer.call is PASS and self._is_barred(position, offer):
                if self._passes_a_force(position, offer):
                    self._shadows.chosen.add(definition)  # its fault is the greater one
                    suspected.append(passed_force(position, offer, self._is_own))
            elif not offer.playable or (
                definition not in self._shadows.chosen
                and self._shadows.weigh(position, offer, exactly=anyway)
            ):
                self._note_choice(position, offer)
        return suspected

    def _is_barred(self, position: Position, offer: Option) -> bool:
        return position.forced and not any(option.call is PASS for option in position.options)

    def _passes_a_force(self, position: Position, offer: Option) -> bool:
        """Whether the pass was written for this very call, rather than as a general rule."""
        definition, asked = offer.definition, position.steps[-2].options
        if any(definition.parent is option.definitions[-1] for option in asked):
            return True
        opened = definition.context in (bound.context.name for bound in position.contexts)
        by_user = self._is_own(definition) or any(self._is_own(o.definition) for o in asked)
        return opened and by_user and definition.parent is None

    def _test(
        self, suspicion: Suspicion, position: Position, visit: Visit | None, *, keenly: bool
    ) -> None:
        """Look for a hand that bears the suspicion out: in the sample, and then exactly."""
        key = suspicion.kind, suspicion.key, suspicion.own
        places = np.flatnonzero(meeting(suspicion.hands, visit.hands) if visit else [])
        if visit and len(places):
            self._add(key, suspicion, position, visit.hand(places[0]), len(places) * visit.weight)
            return
        if key in self._found or self._exact_sets[keenly] <= 0 or keenly != suspicion.own:
            return
        if not seats.may_hold(position, suspicion.hands, strictly=keenly):
            return
        trial = seats.past_of(position), suspicion.hands, key
        if trial not in self._tested:
            self._tested.add(trial)
            self._exact_sets[keenly] -= 1
            if hands := seats.narrowed(seats.hands_at(position), suspicion.hands):
                frequency = seats.rough_frequency(position, hands)
                self._add(key, suspicion, position, seats.examples(position, hands)[0], frequency)

    def _add(
        self, key: Hashable, suspicion: Suspicion, position: Position, hand: Hand, frequency: float
    ) -> None:
        def finding() -> Finding:
            message, line = suspicion.tell(hand)
            return _finding(suspicion.kind, message, line, position, hand, suspicion.own)

        self._found.add(key, position.vulnerability, frequency, finding)

    def _seek_own(self) -> None:
        shadows = self._shadows
        families = in_families([each for each in self._own if each not in shadows.chosen])
        for done, family in enumerate(families):
            parent = family[0].parent
            if all(map(shadows.is_settled, family)) or (
                parent in self._own and parent not in shadows.chosen
            ):
                continue
            if self._effort.left_to_seek <= 0:
                self._unsought += len(family)
                continue
            seeker, nearest = (
                self._scope.seeker(self._system, family, len(families) - done, self._effort),
                None,
            )
            for position in seeker:
                nearest = nearest or position
                wanted = {each for each in family if not shadows.is_settled(each)}
                if not wanted:
                    break
                if any(offer.definitions[-1] in wanted for offer in position.offers):
                    self._examine(position, own=True)
                elif any(option.definition in wanted for option in position.last_resorts):
                    shadows.chosen.update(option.definition for option in position.last_resorts)
            for definition in family:
                if definition not in self._seen | shadows.chosen and not self._starts[0].steps:
                    self._report_unreached(definition, nearest, seeker.steps)

    def _follow_own(self) -> None:
        """Look at the turn in which each of the user's calls is made, and at partner's answer."""
        for homes in list(self._homes.values()):
            for call, position in list(homes.items()):
                for each in (position, partners_turn(position, call)):
                    if each is not None:
                        self._examine(each, own=True)

    def _revisit_changes(self) -> None:
        """Go where the user has removed or switched something, which leaves no line to seek."""
        if (base := self._base) is None:
            return
        changes = Changes(base, self._system)
        for system in (base, self._system):
            changed = [
                each
                for each in changes.definitions(system)
                if (self._system.find(each.id) or each) not in self._own
            ]
            families = in_families(changed)
            for done, family in enumerate(families):
                seeker = self._scope.seeker(system, family, len(families) - done, self._effort)
                for position in seeker:
                    if any(option.definitions[-1] in family for option in position.options):
                        self._examine(in_system(position, self._system), own=True)
                        break

    def _report_shadows(self) -> None:
        for definition, miss in self._shadows.never_chosen().items():
            with suppress(TooComplexError):
                position, blocker = miss.position, miss.blocker
                own = definition in self._own or bool(blocker and blocker.definition in self._own)
                message = f"{titled(miss.offer)} is never chosen. {miss.reason}"
                frequency = seats.rough_frequency(position, miss.hands)
                self._never_chosen(definition, message, position, miss.hand, frequency, own)

    def _report_unreached(self, definition: Definition, near: Position | None, steps: int) -> None:
        message = f"{definition.calls.text} ({definition.name}) is never chosen: "
        if near is None:
            message += "no auction was found that leads to it with its call still to be made."
        else:
            message += (
                f"it applies in none of the {steps:,} auctions that lead towards it, such as "
                f"{seats.where(near.auction)}. See that its call is legal there, and that its "
                "'when', 'if' and 'after' can hold."
            )
        position = near or self._starts[0]
        hand = seats.examples(position, seats.hands_at(position) or EVERY_HAND)[0]
        self._never_chosen(definition, message, position, hand, 0.0, own=True)

    def _never_chosen(
        self,
        definition: Definition,
        message: str,
        position: Position,
        hand: Hand,
        frequency: float,
        own: bool,
    ) -> None:
        found = _finding(Kind.NEVER_CHOSEN, message, definition.source, position, hand, own)
        self._found.add(definition, position.vulnerability, frequency, lambda: found)


def _finding(
    kind: Kind, message: str, line: Line, position: Position, hand: Hand, own: bool
) -> Finding:
    return Finding(
        kind, message, line.file, line.number, position.auction, position.vulnerability, hand, own
    )
