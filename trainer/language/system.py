"""A whole bidding system."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from trainer.hands import arithmetic
from trainer.hands.grid import Grid
from trainer.hands.quantities import HCP, Quantity
from trainer.language.bodies import in_sequence
from trainer.language.declarations import Declarations, Switch
from trainer.language.idle import idle_switches
from trainer.language.mistakes import Fault, Mistake, Mistakes
from trainer.language.model import Bound, Context, Definition, Entry, definitions_in
from trainer.language.outline import STRING, unquote
from trainer.language.sources import is_shipped
from trainer.language.syntax import Node, name_node, parse_list, parse_one
from trainer.language.terms import POINTS, NoSuit, Run, Term, as_number, remembered
from trainer.language.touched import touched_names
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.lazy import cached_property

__all__ = ["Switch", "System"]

T = TypeVar("T")


class System:
    """Get one from `load_system`. A shipped system's contexts are compiled as they are reached."""

    def __init__(self, name: str, files: list[Path], declared: Declarations, mistakes: Mistakes):
        self.name = name
        """What `load_system` takes to load it again: a shipped name, or a path."""
        self.title = declared.title or Path(name).stem
        self.files = tuple(files)
        """The main file first."""
        self.switches = declared.switches
        self.statements = tuple(declared.statements)
        """The lines at the margin of its files, those of the system that it extends first."""
        self._declared = declared
        self._compiler = declared.compiler

        def setting(word: str, read: Callable[[str], T], default: T) -> T:
            if line := declared.settings.get(word):
                with mistakes.at(line):
                    return read(line.split()[1])
            return default

        self.about = setting("about", _text, "")
        plain: Quantity = HCP
        points = setting("valuation", lambda text: self._measure(parse_one(text), plain), plain)
        self.points = HCP if points is HCP else valuation(points)
        """What ``points`` means unless a definition says otherwise."""
        self.shown: dict[str, Quantity] = setting("show", self._shown, {})
        """The measures to display beside high-card points, by name."""
        self.registers_by_length = setting("registers", _choice("by length", "by order"), True)
        self.denials = setting("denials", _choice("on", "off"), True)
        """Whether what a seat has promised takes account of the calls that it passed over."""
        self.prefer: tuple[Run, ...] = setting("prefer", self._preferences, ())
        self.game_values: float | None = setting("game-values", self._number, None)
        """The points in two hands that a student is told are enough for game."""
        self.start, self.always, self.otherwise, self.recovery, self.last_resort = (
            setting(word, self._contexts, tuple[Bound, ...]())
            for word in ("start", "always", "otherwise", "recovery", "last-resort")
        )

    @property
    def is_shipped(self) -> bool:
        return all(map(is_shipped, self.files))

    @cached_property
    def notices(self) -> tuple[Mistake, ...]:
        """What the user's own files say to no effect. The system plays in spite of these."""
        if self.is_shipped:
            return ()
        own = {each for each in self._declared.notices if not is_shipped(each.file)}
        found = (*own, *idle_switches(self._declared))
        return tuple(sorted(found, key=lambda each: (each.file, each.line, each.problem)))

    @cached_property
    def grid(self) -> Grid:
        return Grid([self.points, *self.shown.values()])

    def _measure(self, node: Node, points: Quantity) -> Quantity:
        term = _of_no_auction(as_number(self._compiler.term(node)))
        try:
            measure = term.run({POINTS: points})
        except NoSuit:
            measure = None
        if not isinstance(measure, Quantity):
            raise Fault("This is not a measure of a hand.", "Name a measure, such as hcp.")
        return measure

    def _number(self, text: str) -> float | None:
        term = _of_no_auction(as_number(self._compiler.term(parse_one(text))))
        if term.on_hand:
            raise Fault("This is not a plain number.", "Write: game-values 25")
        return float(term.run({}))

    def _shown(self, text: str) -> dict[str, Quantity]:
        nodes = [node for node in parse_list(text) if node != name_node("none")]
        if any(node.data != "name" for node in nodes):
            raise Fault("Only a named measure can be shown.", "Declare it with 'measure'.")
        return {str(node.children[0]): self._measure(node, self.points) for node in nodes}

    def _preferences(self, text: str) -> tuple[Run, ...]:
        return tuple(remembered(as_number(self._compiler.term(n))).run for n in parse_list(text))

    def _contexts(self, text: str) -> tuple[Bound, ...]:
        if text == "none":
            return ()
        term = in_sequence([self._compiler.reference(node) for node in parse_list(text)])
        try:
            contexts: tuple[Bound, ...] = _of_no_auction(term).run({POINTS: self.points})
        except NoSuit:
            raise Fault("Notrump has no length.", "Name a suit.") from None
        return contexts

    @property
    def context_names(self) -> list[str]:
        return list(self._declared.context_lines)

    def context(self, name: str) -> Context:
        return self._declared.compiled_context(name)[1]

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        """Every definition in play, each before its replies. This compiles the whole system."""
        return tuple(each for name in self.context_names for each in _tree(self.context(name)))

    @cached_property
    def _by_id(self) -> dict[str, Definition]:
        return {definition.id: definition for definition in self.definitions}

    def find(self, identity: str) -> Definition | None:
        """The definition with this id, if there is one."""
        context = identity.partition("/")[0]
        if "_by_id" not in vars(self) and context in self._declared.context_lines:
            nearby = (each for each in _tree(self.context(context)) if each.id == identity)
            if found := next(nearby, None):
                return found
        return self._by_id.get(identity)

    def definition(self, identity: str) -> Definition:
        if found := self.find(identity):
            return found
        hint = suggestion(identity, self._by_id)
        raise InputError(f"{self.title} has no definition {quoted(identity, 200)}. {hint}".strip())

    def verify(self, mistakes: Mistakes | None = None, *, shipped_too: bool = True) -> None:
        """Compile everything, and raise `SystemFileError` with all the mistakes in it.

        Without `shipped_too`, shipped lines are taken as sound unless a user's file touches them.
        """
        declared, mistakes = self._declared, mistakes or Mistakes()
        touched = set() if shipped_too else touched_names(declared)
        for name, formula in declared.formula_lines.items():
            if shipped_too or name in touched or not is_shipped(formula.line.file):
                with mistakes.at(formula.line):
                    declared.formula(name)
        seen: dict[str, Definition] = {}
        for name, parts in declared.context_lines.items():
            if shipped_too or name in touched or not is_shipped(parts[-1].line.file):
                with mistakes.at(parts[0].line):
                    _verify_entries(self.context(name).entries, seen, mistakes)
        while declared.set_aside:
            _verify_entries([declared.set_aside.pop()], {}, mistakes)
        for identity, amendments in () if mistakes.found else declared.amendments.items():
            line = amendments[-1].line
            if not amendments[0].applied and (shipped_too or not is_shipped(line.file)):
                hint = suggestion(identity, self._by_id)  # this compiles whatever was left
                if not amendments[0].applied:
                    remedy = hint or "'bidtrainer explain' gives each call's id."
                    mistakes.add(line, f"No definition has the id '{identity}'.", remedy)
        mistakes.check()

    def __repr__(self) -> str:
        return f"<System {self.name}>"


def valuation(measure: arithmetic.Amount) -> Quantity:
    """The measure in the role of ``points``."""
    quantity = arithmetic.as_quantity(measure)
    marked = arithmetic.labelled(quantity, quantity.label or "points", is_valuation=True)
    return arithmetic.as_quantity(marked)


def _tree(context: Context) -> Iterator[Definition]:
    for definition in definitions_in(context.entries):
        yield definition
        if definition.replies:
            yield from _tree(definition.replies)


def _verify_entries(entries: list[Entry], seen: dict[str, Definition], mistakes: Mistakes) -> None:
    for definition in definitions_in(entries):
        first = seen.setdefault(definition.id, definition)
        if first is not definition:
            problem = f"The id '{first.id}' is already used at {first.file.name}:{first.line}."
            mistakes.add(definition.source, problem, "Give each definition an id of its own.")
        if definition.replies:
            with mistakes.at(definition.source):
                _verify_entries(definition.replies.entries, seen, mistakes)


def _of_no_auction(term: Term) -> Term:
    if term.reads - {POINTS}:
        raise Fault("This depends on the auction.", "Put it on the definitions that need it.")
    return term


def _text(text: str) -> str:
    if not re.fullmatch(STRING, text):
        raise Fault("The text is not in quotation marks.", 'Write: about "A few words".')
    return unquote(text)


def _choice(yes: str, no: str) -> Callable[[str], bool]:
    def read(text: str) -> bool:
        if text not in (yes, no):
            raise Fault(f"{quoted(text)} is not a choice here.", f"Write '{yes}' or '{no}'.")
        return text == yes

    return read
