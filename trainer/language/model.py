"""What a system is made of once it is compiled: contexts, and the entries in them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from trainer.language.clauses import Clauses
from trainer.language.expressions import Compiler
from trainer.language.outline import Line
from trainer.language.patterns import Pattern
from trainer.language.phrases import Phrase
from trainer.language.syntax import Node
from trainer.language.terms import Run, Scope
from trainer.support.lazy import cached_property


class Forcing(Enum):
    NONE = "none"
    ROUND = "round"
    GAME = "game"


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class Definition:
    """One agreement: the calls that it claims, when, what they mean and what may follow."""

    id: str
    name: str
    context: str
    """The named context that it is written in."""
    parent: Definition | None
    """The definition that it is indented under."""
    source: Line
    """Its last ``change``, or else its own line."""
    origin: Line
    """Its own line."""
    ref: str | None
    added: bool
    """Whether it is an addition to the system's source."""
    guessed: bool
    """Whether it rests on a guess at what the source says."""

    calls: Pattern
    after: Pattern | None
    guard: Run | None
    """The conditions on the auction that are the same for all of its calls."""
    call_guard: Run | None
    meaning: Run
    joint_rules: tuple[Run, ...]
    """Those of its rules that depend on what partner has promised."""
    valuation: Run | None
    title: Phrase
    notes: tuple[Phrase, ...]

    artificial: bool
    forcing: Forcing
    forcing_to: Run | None
    waiver: Run | None
    """The condition under which it does not force after all."""
    ends_force: bool
    tags: frozenset[str]
    registers: tuple[tuple[str, Run], ...]

    last: bool
    equal: bool
    optional: bool
    text_only: bool
    shares: bool
    adds: bool
    choose: tuple[Run, ...]
    prefer: tuple[Run, ...]

    by_judgement: bool
    """Whether it is a guide to good bidding, as opposed to a promise to partner."""
    may_skip: Run | None
    """The hands that fit it and may still choose another call."""
    may_stretch: Run | None
    """The hands that do not fit it and may still make it."""

    zoom: Run | None
    ceiling: Run | None
    clauses: Clauses
    """Its rules and attributes as written, with its blocks' defaults and any ``change``."""
    compiler: Compiler
    """With its variables in force. Move it `at` a clause's line to read that clause's names."""
    references: tuple[tuple[str, Node], ...]
    """Its 'then', 'via' and 'zoom' clauses as written, for those who map the contexts."""
    replies: Context | None = None
    """The lines indented under it."""
    continuation: Run = lambda _: ()
    """Gives partner's contexts, as a tuple of `Bound`."""

    @property
    def file(self) -> Path:
        return self.source.file

    @property
    def line(self) -> int:
        return self.source.number

    def __repr__(self) -> str:
        return f"<Definition {self.id}>"


@dataclass(slots=True)
class Use:
    source: Line
    contexts: Run
    without: Pattern | None
    references: tuple[Node, ...]
    """The contexts with their arguments, for those who map the contexts."""


@dataclass(slots=True)
class Branch:
    """``if`` and ``else``."""

    source: Line
    test: Run
    entries: list[Entry]
    otherwise: list[Entry] = field(default_factory=list)


@dataclass(slots=True)
class Group:
    """``with``, or ``after`` the opponents' call."""

    source: Line
    after: Pattern | None
    entries: list[Entry]


@dataclass(slots=True)
class Loop:
    source: Line
    variable: str
    values: Run
    entries: list[Entry]


@dataclass(slots=True)
class Steps:
    """Answers that are counted along a ladder of calls. Its options are from, upto, skip, using."""

    source: Line
    options: dict[str, Run]
    entries: list[Entry]


Entry = Definition | Use | Branch | Group | Loop | Steps


class Context:
    """An ordered list of entries, compiled when it is first needed."""

    def __init__(self, name: str, parameters: tuple[str, ...], build: Callable[[], list[Entry]]):
        self.name = name
        self.parameters = parameters
        self._build = build

    @cached_property
    def entries(self) -> list[Entry]:
        """Raises `SystemFileError`."""
        return self._build()

    def bind(self, *arguments: object) -> tuple[Bound]:
        return (Bound(self, arguments),)


class Bound(NamedTuple):
    """A context with values for its parameters."""

    context: Context
    arguments: tuple[object, ...]

    def scope(self) -> Scope:
        return (
            dict(zip(self.context.parameters, self.arguments, strict=True))
            if self.arguments
            else {}
        )


def definitions_in(entries: list[Entry]) -> Iterator[Definition]:
    """The definitions at this level, in order, without their replies."""
    for entry in entries:
        if isinstance(entry, Definition):
            yield entry
        elif not isinstance(entry, Use):
            yield from definitions_in(entry.entries)
            if isinstance(entry, Branch):
                yield from definitions_in(entry.otherwise)
