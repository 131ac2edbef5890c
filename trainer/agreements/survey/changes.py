"""Which definitions are written differently in two systems, and the line to blame for each."""

from collections.abc import Iterable, Iterator

from trainer.agreements.survey.written import Written, contents, contexts_of, opened_by, written
from trainer.language import Definition, System
from trainer.language.model import Bound, Context, Use, definitions_in
from trainer.language.names import Sort
from trainer.language.outline import Line
from trainer.language.sources import is_shipped
from trainer.language.syntax import indented
from trainer.language.syntax.statement import Statement
from trainer.support.lazy import cached_property

_SETTINGS = ("prefer", "denials", "registers", "start", "always", "otherwise", "recovery")


class Changes:
    def __init__(self, first: System, second: System) -> None:
        self._systems = first, second
        self._names = _Names(first, second)
        self.lines: dict[str, Line] = {}
        """By the id of each definition that differs, or that only one of the systems has."""
        ours, theirs = written(first), written(second)
        for identity in ours | theirs:
            if line := self._blamed(ours.get(identity), theirs.get(identity)):
                self.lines[identity] = line
        for system, other in ((first, second), (second, first)):
            for definition, line in self._used_by_choice(system, other):
                self.lines.setdefault(definition.id, line)

    @cached_property
    def setting(self) -> Line | None:
        """A statement for the whole system, such as ``prefer``, that the two do not share."""
        return next(filter(None, map(self._names.setting, _SETTINGS)), None)

    def definitions(self, system: System) -> list[Definition]:
        """Those of one system that differ, and one from each context that is arranged otherwise."""
        found = [each.definition for key, each in written(system).items() if key in self.lines]
        ours, theirs = map(contexts_of, self._systems)
        for name in ours:
            if name in theirs and self._order(ours[name]) != self._order(theirs[name]):
                context = (ours if system is self._systems[0] else theirs)[name]
                found += list(definitions_in(context.entries))[:1]
        return list(dict.fromkeys(found))

    def _order(self, context: Context) -> list[object]:
        return [
            each.source.statement.spelling if isinstance(each, Use) else each.definition.id
            for each in contents(context)
            if isinstance(each, Use) or each.definition.id not in self.lines
        ]

    def _blamed(self, ours: Written | None, theirs: Written | None) -> Line | None:
        if ours and theirs:
            if ours.text != theirs.text:
                return _users_own(ours.definition.source, theirs.definition.source)
            return _first(map(self._names.read_differently, ours.lines, theirs.lines))
        only, (system, other) = ours or theirs, self._systems[:: 1 if ours else -1]
        assert only is not None
        definition: Definition | None = only.definition
        while definition is not None:
            for amendment in other.declared.amendments.get(definition.id, ()):
                if amendment.clauses is None:
                    return amendment.line
            definition = definition.parent
        return self._chosen_by(only.definition.origin, system) or only.definition.source

    def _chosen_by(self, line: Line, system: System) -> Line | None:
        """The choice that puts a line in play in only this one of the systems."""
        names, inner = self._names, line
        while inner.parent is not None:
            if cause := _first(map(names.read_differently, tests := _tests_of(inner), tests)):
                return cause
            inner = inner.parent
        owner = system.declared.names.owner(line.file)
        return names.value(owner, owner) if owner and inner.word != "against" else None

    def _used_by_choice(self, system: System, other: System) -> Iterator[tuple[Definition, Line]]:
        """Those that both have, but that are in play only where a choice brings in a ``use``."""
        uses = (each for context in contexts_of(system).values() for each in contents(context))
        for use in (each for each in uses if isinstance(each, Use)):
            used = (node.children[0] for node in use.references)
            new = [n for n in used if system.offer.reaches(n) and not other.offer.reaches(n)]
            if new and (cause := self._chosen_by(use.source, system)):
                for each in opened_by(system, (Bound(system.context(name), ()) for name in new)):
                    if not other.offer.reaches(each.context):
                        yield each, cause


class _Names:
    """The line that makes a switch, an option or a formula differ. None where they agree."""

    def __init__(self, first: System, second: System) -> None:
        self._first, self._second = first.declared, second.declared
        self._lines: dict[tuple[Line, Line], Line | None] = {}
        self._values: dict[tuple[str, str], Line | None] = {}

    def read_differently(self, ours: Line, theirs: Line) -> Line | None:
        """For a name that both lines mention, as each system understands it there."""
        if (ours, theirs) not in self._lines:
            self._lines[ours, theirs] = self._mentioned(ours, theirs)
        return self._lines[ours, theirs]

    def _mentioned(self, ours: Line, theirs: Line) -> Line | None:
        return _first(
            self.value(
                self._first.key(Sort.VALUE, word, ours), self._second.key(Sort.VALUE, word, theirs)
            )
            for word in ours.statement.words
            if word in theirs.statement.words
        )

    def value(self, ours: str, theirs: str) -> Line | None:
        """By its key in each system."""
        if (ours, theirs) not in self._values:
            self._values[ours, theirs] = None  # a formula's line mentions its own name
            self._values[ours, theirs] = self._switch(ours, theirs) or self._formula(ours, theirs)
        return self._values[ours, theirs]

    def setting(self, word: str) -> Line | None:
        ours, theirs = self._first.settings.get(word), self._second.settings.get(word)
        if ours is None or theirs is None:
            return ours or theirs
        return self._compared(ours, ours.statement, theirs, theirs.statement)

    def _switch(self, ours: str, theirs: str) -> Line | None:
        """A convention that a system lacks is off there."""
        pair = self._first.switches.get(ours), self._second.switches.get(theirs)
        found = [each for each in pair if each and (all(pair) or each.source.word == "convention")]
        if sum(each.on for each in found) != 1:
            return None
        return _users_own(*(each.decided_by or each.source for each in found))

    def _formula(self, ours: str, theirs: str) -> Line | None:
        if ours == "points":
            return self.setting("valuation")
        one, other = self._first.formula_lines.get(ours), self._second.formula_lines.get(theirs)
        return self._compared(*one, *other) if one and other else None

    def _compared(self, ours: Line, one: Statement, theirs: Line, other: Statement) -> Line | None:
        if one is not other and one.spelling != other.spelling:
            return _users_own(ours, theirs)
        return self._mentioned(ours, theirs) if one is ours.statement else None


def _tests_of(line: Line) -> list[Line]:
    """Its own line if it is an ``if``, and for an ``else`` those of the sides before it too."""
    if line.word != "else" or line.parent is None:
        return [line] if isinstance(line.statement, indented.If) else []
    above = line.parent.children[line.parent.children.index(line) - 1]
    return [*_tests_of(above), line]


def _first(lines: Iterable[Line | None]) -> Line | None:
    return next(filter(None, lines), None)


def _users_own(*lines: Line) -> Line:
    """Of several lines, the one that the user can edit; a choice before a declaration."""

    def fitness(line: Line) -> tuple[bool, ...]:
        is_override = not line.number  # from `System.with_choices`
        is_own = not is_shipped(line.file)
        is_choice = line.word in ("on", "off", "set", "replace", "change")
        return is_override, is_own, is_choice, (line is lines[0]) == is_own

    return max(lines, key=fitness)
