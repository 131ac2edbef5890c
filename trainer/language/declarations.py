"""The statements at the left margin of a system's files, gathered by name."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from trainer.language.bodies import Amendment, Body
from trainer.language.clauses import Clauses
from trainer.language.expressions import Compiler, Parameter, check_count
from trainer.language.formulas import Formula, check_free, read_parameters
from trainer.language.mistakes import Fault, Mistake, Mistakes
from trainer.language.model import Context, Entry
from trainer.language.outline import STRING, Line, unquote
from trainer.language.reserved import check_not_reserved
from trainer.language.sources import HEADER
from trainer.language.syntax import ATTRIBUTE_WORDS, PURPOSES, parse
from trainer.language.terms import Kind, Term, constant
from trainer.support.errors import quoted, suggestion

SETTINGS = (
    *("about", "valuation", "show", "registers", "denials", "prefer", "game-values"),
    *("start", "always", "otherwise", "recovery", "last-resort"),
)
_STATEMENTS = (
    *("system", "library", "include", "context", "measure", "define", "switch", "on", "off"),
    *("tags", "extend", "replace", "change", "remove", *SETTINGS),
)
_NAME = re.compile(r"[^\W\d]\w*(?:-\w+)*")
_SWITCH = re.compile(rf"({_NAME.pattern})\s+(on|off)(?:\s+({STRING}))?")
MAX_FORMULA_DEPTH = 25


@dataclass(frozen=True)
class Switch:
    """A convention or a treatment that a system can turn on or off."""

    name: str
    title: str
    on: bool
    settings: tuple[Line, ...]
    """Its declaration, and then each ``on`` and ``off``."""

    @property
    def source(self) -> Line:
        return self.settings[0]


@dataclass(frozen=True)
class _Declared:
    line: Line
    word: str
    text: str


class Declarations:
    """Every name that a system declares. Each is compiled when it is first used."""

    def __init__(self, mistakes: Mistakes) -> None:
        self.title: str | None = None
        self.statements: list[Line] = []
        self.tags = set(PURPOSES)
        self.switches: dict[str, Switch] = {}
        self.settings: dict[str, Line] = {}
        self.amendments: dict[str, list[Amendment]] = defaultdict(list)
        self.formula_lines: dict[str, _Declared] = {}
        self.context_lines: dict[str, list[_Declared]] = {}
        self.replacements: list[Line] = []
        self.set_aside: list[Entry] = []
        """Entries that are switched off or stand beside a mistake: checked, but never played."""
        self.notices: list[Mistake] = []
        """What was compiled so far and has no effect."""
        self.compiler = Compiler(self)
        self._mistakes = mistakes
        self._formulas: dict[str, Formula] = {}
        self._contexts: dict[str, tuple[list[Parameter], Context]] = {}
        self._compiling: list[str] = []
        self._lock = threading.RLock()  # the window and its tasks share a system

    def take(self, line: Line) -> None:
        """Take in one statement. Raises `Fault`."""
        self.statements.append(line)
        word, rest = line.split()
        mode = ""
        if word in ("extend", "replace") and len(rest.split(None, 1)) == 2:
            mode, (word, rest) = word, rest.split(None, 1)
        if word == "context":
            self._take_context(_Declared(line, word, rest), mode)
        elif word in ("measure", "define") and mode != "extend":
            self._take_formula(_Declared(line, word, rest), mode)
        elif mode or word in ("extend", "replace"):
            raise Fault(
                "This cannot be read.", "Write 'extend context name' or 'replace context name'."
            )
        elif word == "change":
            self._take_change(line, rest)
        else:
            self._take_simple(line, word, rest)
        if line.children and word not in ("context", "change"):
            self._mistakes.add(
                line.children[0], "This line is indented, but is in no context.", "Move it left."
            )

    def _take_simple(self, line: Line, word: str, rest: str) -> None:
        names = rest.replace(",", " ").split()
        if word in ("system", "library"):
            if not (header := HEADER.fullmatch(line.text)):
                raise Fault("This cannot be read.", 'Write: system "Our notes" extends natural')
            self.title = unquote(header[2])
            self.settings.pop("about", None)
        elif word in SETTINGS:
            self.settings[word] = line
        elif word == "tags":
            for name in names:
                check_not_reserved(name, line)
            self.tags.update(names)
        elif word == "remove":
            for identity in names:
                self.amendments[identity].append(Amendment(line, None))
        elif word == "switch":
            if not (found := _SWITCH.fullmatch(rest)):
                raise Fault("This cannot be read.", 'Write: switch stayman on "Stayman"')
            name = self._new_value_name(found[1], line)
            title = unquote(found[3]) if found[3] else name
            self.switches[name] = Switch(name, title, found[2] == "on", (line,))
        elif word in ("on", "off"):
            for name in names:
                _check_known("switch", name, list(self.switches))
                old = self.switches[name]
                self.switches[name] = replace(old, on=word == "on", settings=(*old.settings, line))
        else:
            raise Fault(
                f"A line at the margin cannot begin with {quoted(word)}.",
                suggestion(word, _STATEMENTS) or "Indent a definition under a 'context' line.",
            )

    def _new_value_name(self, name: str, line: Line) -> str:
        check_free(name)
        check_not_reserved(name, line)
        if name in self.switches:
            raise _twice(name, self.switches[name].source, "Use 'on' or 'off' to change it.")
        if name in self.formula_lines:
            earlier = self.formula_lines[name]
            raise _twice(name, earlier.line, f"Rename it, or write 'replace {earlier.word}'.")
        return name

    def _take_formula(self, declared: _Declared, mode: str) -> None:
        name = _name_in(declared)
        if mode:
            _check_known("measure or define", name, list(self.formula_lines))
            self.replacements.append(declared.line)
        else:
            self._new_value_name(name, declared.line)
        self.formula_lines[name] = declared

    def _take_context(self, declared: _Declared, mode: str) -> None:
        name = _name_in(declared)
        if name in ATTRIBUTE_WORDS or name == "none":
            raise Fault(f"{quoted(name)} is a word of the language.", "Choose another name.")
        if mode:
            _check_known("context", name, list(self.context_lines))
        elif name in self.context_lines:
            remedy = "Rename it, or write 'extend context' or 'replace context'."
            raise _twice(name, self.context_lines[name][0].line, remedy)
        else:
            check_not_reserved(name, declared.line)
        if mode == "replace":
            self.replacements.append(declared.line)
        self.context_lines[name] = [
            *(self.context_lines[name] if mode == "extend" else ()),
            declared,
        ]

    def _take_change(self, line: Line, rest: str) -> None:
        identity, _, text = rest.replace("\t", " ").partition(" ")
        named = re.match(rf"\s*({STRING})", text)
        clauses = Clauses()
        clauses.read(parse(text[named.end() :] if named else text, "items"), line)
        replies = clauses.read_further(line.children, self._mistakes)
        name = unquote(named[1]) if named else None
        self.amendments[identity].append(Amendment(line, clauses, replies, name))

    def value_names(self) -> list[str]:
        return [*self.formula_lines, *self.switches]

    def value(self, name: str, arguments: list[Term]) -> Term | None:
        if name in self.switches:
            check_count(name, 0, len(arguments))
            return constant(Kind.TRUTH, self.switches[name].on)
        return self.formula(name).used(arguments) if name in self.formula_lines else None

    def formula(self, name: str) -> Formula:
        with self._lock:
            return self._formulas.get(name) or self._compile_formula(name)

    def _compile_formula(self, name: str) -> Formula:
        if name in self._compiling or len(self._compiling) > MAX_FORMULA_DEPTH:
            chain = " -> ".join([*self._compiling, name])
            is_circle, limit = name in self._compiling, MAX_FORMULA_DEPTH
            problem = "never come to an end" if is_circle else f"nest more than {limit} deep"
            raise Fault(f"The formulas {problem}: {chain}.", "Write one of them out.")
        declared, mistakes = self.formula_lines[name], Mistakes()
        self._compiling.append(name)
        try:
            with mistakes.at(declared.line):
                node = parse(declared.text, "formula")
                is_measure = declared.word == "measure"
                self._formulas[name] = Formula.compile(node, self.compiler, is_measure=is_measure)
        finally:
            self._compiling.pop()
        mistakes.check()
        return self._formulas[name]

    def context(self, name: str) -> tuple[list[Parameter], Callable[..., object]]:
        parameters, context = self.compiled_context(name)
        return parameters, context.bind

    def compiled_context(self, name: str) -> tuple[list[Parameter], Context]:
        if name not in self._contexts:
            _check_known("context", name, list(self.context_lines))
            parts, mistakes = self.context_lines[name], Mistakes()
            with mistakes.at(parts[0].line):
                parameters = read_parameters(parse(parts[0].text, "context").children[1])
            mistakes.check()
            compiler = self.compiler.having(*parameters)
            body = Body(
                compiler, name, self.amendments, mistakes, self.notices, self.set_aside.extend
            )
            context = body.deferred(name, lambda inside: _groups(inside, parts))
            self._contexts.setdefault(name, (parameters, context))
        return self._contexts[name]


def _groups(body: Body, parts: list[_Declared]) -> list[Entry]:
    """A context's entries: those of its latest extension first."""
    groups: list[Entry] = []
    for part in parts:
        with body.mistakes.at(part.line):
            _, parameters, _, items = parse(part.text, "context").children
            names = [parameter.name for parameter in read_parameters(parameters)]
            if names and names != list(body.compiler.variables):
                wanted = ", ".join(body.compiler.variables)
                raise Fault(
                    "An extension keeps the parameters.", f"Write ({wanted}), or no brackets."
                )
            groups.insert(0, body.group(part.line, items))
    return groups


def _name_in(declared: _Declared) -> str:
    if found := _NAME.match(declared.text):
        return found[0]
    raise Fault(f"The {declared.word} has no name.", "A name begins with a letter: after-1N.")


def _check_known(what: str, name: str, known: list[str]) -> None:
    if name not in known:
        remedy = suggestion(name, known) or "Declare it, or include the file that does."
        raise Fault(f"There is no {what} {quoted(name)}.", remedy)


def _twice(name: str, earlier: Line, remedy: str) -> Fault:
    return Fault(f"'{name}' is already declared at {earlier.file.name}:{earlier.number}.", remedy)
