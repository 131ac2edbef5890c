"""The conventions that a system can choose from, and their examples as that system bids them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from trainer.agreements.survey.written import base_of
from trainer.bidding import Position, choose
from trainer.bridge import Call
from trainer.language import Switch, System, load_system
from trainer.language.conventions import SECTIONS, Example, Option
from trainer.language.names import SEPARATOR, SHIPPED
from trainer.language.sources import is_shipped
from trainer.language.switches import with_needs
from trainer.language.syntax.margin import OnOff
from trainer.support.lazy import cached_property
from trainer.support.words import listed, searchable

_WHOLE_LIBRARY = "common"


@dataclass(frozen=True)
class Shown:
    """An example that holds in this system."""

    example: Example
    without: System
    """The system with the convention off."""

    @cached_property
    def otherwise(self) -> Call:
        return call_of(self.without, self.example)


@dataclass(frozen=True)
class Tick:
    """A convention turned on or off, and the others that go with it."""

    switch: Switch
    on: bool
    brought: list[Switch] = field(default_factory=list)
    """Those that it needs."""
    displaced: list[Switch] = field(default_factory=list)
    """Those that want the same calls."""
    dropped: list[Switch] = field(default_factory=list)
    """Those that depend on one that goes."""
    restored: list[Switch] = field(default_factory=list)
    """The shipped system's own, for which there is room again."""

    @property
    def settings(self) -> dict[str, bool]:
        """Each switch that changes, by name."""
        return {
            self.switch.name: self.on,
            **{each.name: True for each in (*self.brought, *self.restored)},
            **{each.name: False for each in (*self.displaced, *self.dropped)},
        }

    @property
    def forecast(self) -> str:
        """What it would do to the others; empty if nothing."""
        first = "Ticking it" if self.on else "Unticking it"
        return self._told(first, ("displaces", "drops", "brings in", "brings back"))

    @property
    def report(self) -> str:
        done = f"You {'now' if self.on else 'no longer'} play {_titles([self.switch])}."
        others = self._told("That", ("displaced", "dropped", "brought in", "brought back"))
        return f"{done} {others}".strip()

    def _told(self, subject: str, verbs: tuple[str, ...]) -> str:
        groups = self.displaced, self.dropped, self.brought, self.restored
        depend = f", which depend{'s' * (len(self.dropped) == 1)} on {'that' if self.on else 'it'}"
        reasons = "", depend, ", which it needs", ""
        clauses = [
            f"{verb} {_titles(group)}{reason}."
            for verb, group, reason in zip(verbs, groups, reasons, strict=True)
            if group
        ]
        return f"{subject} {' It also '.join(clauses)}" if clauses else ""


def _titles(switches: Iterable[Switch]) -> str:
    return listed(f"“{each.title}”" for each in switches)


@dataclass(frozen=True)
class Entry:
    """One convention on one system's card."""

    system: System
    switch: Switch
    why_not: str
    """Why it is not on offer; empty if it is."""

    @property
    def available(self) -> bool:
        return not self.why_not

    @property
    def on(self) -> bool:
        return self.switch.on and self._is_declared

    @property
    def options(self) -> list[Option]:
        return list(options_of(self.system, self.switch.name).values())

    @property
    def is_named(self) -> bool:
        """Whether an ``on`` or ``off`` in the user's own files names it."""
        own = (each.statement for each in self.system.statements if not is_shipped(each.file))
        return any(self.switch.name in each.names for each in own if isinstance(each, OnOff))

    @property
    def is_own(self) -> bool:
        return not is_shipped(self.switch.source.file)

    def matches(self, search: str, *, in_title: bool = False) -> bool:
        """Whether each word searched for begins one of its own."""
        switch = self.switch
        more = "" if in_title else f"{switch.convention.about} {switch.convention.card}"
        words = _words(f"{switch.title} {switch.name} {more}")
        return all(any(each.startswith(wanted) for each in words) for wanted in _words(search))

    @property
    def _is_declared(self) -> bool:
        return self.system.switches.get(self.switch.name) is self.switch

    def switched(self, on: bool) -> System:
        """The system with this convention so, and with whatever follows from that."""
        if on == self.on:
            return self.system
        return self.system.with_choices(f"{'on' if on else 'off'} {self.switch.name}")

    def tick(self) -> Tick:
        """What a click on its box does. It must be on offer."""
        switches = self.system.switches
        needed = [] if self.on else with_needs(switches, self.switch.name)
        rivals = {rival for name in needed for rival in switches[name].clashes}
        gone = {self.switch.name} if self.on else rivals
        others = [each for each in switches.values() if each is not self.switch]
        going = [e for e in others if e.on and not gone.isdisjoint(with_needs(switches, e.name))]
        return Tick(
            self.switch,
            not self.on,
            brought=[each for each in others if not each.on and each.name in needed],
            displaced=[each for each in going if each.name in rivals],
            dropped=[each for each in going if each.name not in rivals],
            restored=self._restored({*gone, *(each.name for each in going)}) if self.on else [],
        )

    def _restored(self, gone: set[str]) -> list[Switch]:
        """Or unticking a convention would leave nothing in the place of the one it displaced."""
        base, switches = base_of(self.system), self.system.switches
        usual = [name for name, each in base.switches.items() if each.on] if base else []
        staying = {name for name, each in switches.items() if each.on} - gone
        found = []
        for name in usual:
            switch = switches.get(SHIPPED + name) or switches.get(name)
            if switch and not switch.on and not self.system.offer.why_not(switch.name):
                needed = with_needs(switches, switch.name)
                rivals = {rival for each in needed for rival in switches[each].clashes}
                if rivals & gone and not rivals & staying and gone.isdisjoint(needed):
                    found.append((switch, needed))
        at_hand = staying | {switch.name for switch, _ in found}
        return [switch for switch, needed in found if at_hand.issuperset(needed)]

    def with_and_without(self) -> tuple[System, System]:
        """The system as it is and as a click would leave it, the one that plays this first."""
        lines = (f"{'on' if on else 'off'} {name}" for name, on in self.tick().settings.items())
        other = self.system.with_choices(*lines)
        return (self.system, other) if self.on else (other, self.system)

    def examples(self) -> list[Shown]:
        """The first is one on which the call changes. This compiles a part of the system twice."""
        if not self.available:
            return []
        on, off = self.switched(True), self.switched(False)
        held = (each for each in self.switch.convention.examples if call_of(on, each) is each.call)
        shown = [Shown(each, off) for each in held]
        first = next((each for each in shown if each.otherwise is not each.example.call), None)
        return sorted(shown, key=lambda each: each is not first)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", searchable(text))


def system_options(system: System) -> dict[str, Option]:
    """Those that belong to no one convention, by key."""
    options = system.options.items()
    return {key: each for key, each in options if SEPARATOR not in key.removeprefix(SHIPPED)}


def options_of(system: System, convention: str) -> dict[str, Option]:
    """By key."""
    options = system.options.items()
    return {key: each for key, each in options if key.startswith(convention + SEPARATOR)}


def choice_words(value: str) -> str:
    """One of an option's values as a player writes it: ``2♠``, ``15-17``, ``yes``."""
    return Call.parse(value).symbol if re.fullmatch("[1-7][CDHSN]", value) else value


def position_of(system: System, example: Example) -> Position:
    return Position.of(example.auction, system, example.vulnerability)


def call_of(system: System, example: Example) -> Call:
    return choose(position_of(system, example), example.hand).call


def entries(system: System) -> list[Entry]:
    """The whole library and the system's own switches, in the order of a card."""
    found = [
        Entry(system, each, system.offer.why_not(each.name)) for each in system.switches.values()
    ]
    found += [
        Entry(system, each, "this system offers no place to attach it")
        for name, each in load_system(_WHOLE_LIBRARY).switches.items()
        if name not in system.switches and SHIPPED + name not in system.switches
    ]
    order = {section: place for place, section in enumerate(SECTIONS)}
    return sorted(
        found,
        key=lambda each: (
            order.get(each.switch.convention.section, len(order)),
            each.switch.title.casefold(),
        ),
    )
