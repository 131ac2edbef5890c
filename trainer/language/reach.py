"""The lines that an auction can lead to with the switches set a certain way.

This reads the text and compiles nothing, so it is quick even for a large system. Whatever the
auction decides is taken to be possible.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from trainer.language.clauses import Clauses
from trainer.language.declarations import Declarations
from trainer.language.mistakes import Mistakes
from trainer.language.outline import STRING, Line
from trainer.language.syntax import ATTRIBUTE_PHRASE, ATTRIBUTE_WORDS, Node, parse, parse_list

_WORD = re.compile(r"\w+(?:-\w+)*")
_DEFINITION = re.compile(rf'[^"]*({STRING})(.*)')
_IF = re.compile(r"(?:else\s+)?if\b(.*)")
_TEXT = re.compile(rf"{STRING}|\bid\s+[\w./-]+|^change\s+\S+")
_NOT_CALLS = {"context", "extend", "replace", "measure", "define", "change", "with", "or", "about"}


class Named(NamedTuple):
    """A definition as written."""

    name: str
    line: Line
    turn: int
    """The fewest calls of its own side that come before it."""


class Gist(NamedTuple):
    """What a walk needs to know of one line."""

    words: frozenset[str]
    name: str | None
    """None unless the line is a definition."""
    goes_on: bool
    """Whether, under a definition, it is more of that definition and not a reply."""


class Gists(dict[Line, Gist]):
    """Several walks may share these."""

    def __missing__(self, line: Line) -> Gist:
        word = line.split()[0].rstrip(",")
        is_attribute = word in ATTRIBUTE_WORDS or bool(ATTRIBUTE_PHRASE.match(line.text))
        found = None if is_attribute or word in _NOT_CALLS else _DEFINITION.match(line.text)
        gist = self[line] = Gist(
            frozenset(_WORD.findall(_TEXT.sub("", line.text))),
            found[1][1:-1] if found else None,
            word == "or" or (is_attribute and not line.children),
        )
        return gist


class Reach:
    """A walk from some of the statements that name contexts, such as ``start``."""

    def __init__(
        self, declared: Declarations, gists: Gists, roots: list[Line], settings: Mapping[str, bool]
    ) -> None:
        """A switch that is not in `settings` may be either way."""
        self._declared, self._gists, self._settings = declared, gists, settings
        self.tested: dict[str, int] = {}
        """The switches that decide something, each with the first turn in which it does."""
        self.definitions: list[Named] = []
        self.left_out: dict[str, set[str]] = defaultdict(set)
        """By switch, the names of the definitions that its setting keeps out of play."""
        self._seen: set[str] = set()
        self._turn = 0
        self._now = deque[list[Line] | str]([root] for root in roots)
        self._next = deque[list[Line] | str]()
        while self._now:
            if isinstance(step := self._now.popleft(), str):
                self._follow(step)
            else:
                self._walk(step)
            if not self._now:
                self._now, self._next, self._turn = self._next, deque(), self._turn + 1

    def _walk(self, lines: list[Line]) -> None:
        taken: set[str] = set()  # the switches by which an earlier side of this 'if' surely holds
        for line in lines:
            if taken and line.split()[0] == "else":
                self._leave_out(line, taken)
            elif switches := self._declared.switches.keys() & self._gists[line].words:
                taken = self._test(line, switches)
            else:
                taken = set()
                self._enter(line)

    def _test(self, line: Line, switches: set[str]) -> set[str]:
        """Take a line that mentions switches. Returns those by which any ``else`` is left out."""
        tests = Node("conjunction", tuple(self._conditions(line)))
        moot = {name for name in switches.intersection(tests.words()) if self._is_moot(name, tests)}
        value, deciding = _value(tests, self._settings), switches - moot
        for name in deciding:
            self.tested.setdefault(name, self._turn)
        if value is False:
            self._leave_out(line, deciding)
        else:
            self._enter(line)
        return deciding if value and _IF.match(line.text) else set()

    def _enter(self, line: Line) -> None:
        words, name, _ = self._gists[line]
        leads_on = "then" in words or "via" in words
        for word in sorted(words - self._seen):
            is_partners = leads_on and word in self._declared.context_lines
            (self._next if is_partners else self._now).append(word)
        if name is not None:
            self.definitions.append(Named(name, line, self._turn))
        if line.children and name is None:
            self._now.append(line.children)
        elif line.children:
            self._now.append([each for each in line.children if self._gists[each].goes_on])
            self._next.append([each for each in line.children if not self._gists[each].goes_on])

    def _follow(self, word: str) -> None:
        if word not in self._seen:
            self._seen.add(word)
            self._now.extend([part.line] for part in self._declared.context_lines.get(word, ()))
            if formula := self._declared.formula_lines.get(word):
                self._now.append([formula.line])

    def _leave_out(self, line: Line, switches: set[str]) -> None:
        for switch in switches:
            self.left_out[switch].update(self._names_in([line]))

    def _names_in(self, lines: list[Line]) -> Iterator[str]:
        """Of the definitions at this level, without their replies."""
        for line in lines:
            name = self._gists[line].name
            yield from self._names_in(line.children) if name is None else [name]

    def _conditions(self, line: Line) -> Iterable[Node]:
        """Those of an ``if`` or a ``when``."""
        if found := _IF.match(line.text):
            return parse_list(found[1])
        clauses = Clauses()
        if line.split()[0] == "with":
            clauses.read(parse(line.split()[1], "items"), line)
        elif self._gists[line].name is not None and (found := _DEFINITION.fullmatch(line.text)):
            clauses.read(parse(found[2], "items"), line)
            clauses.read_further(line.children, Mistakes())
        return [clause.node for clause in clauses.all("when")]

    def _is_moot(self, switch: str, tests: Node) -> bool:
        """Whether the other switches settle the condition without this one."""
        others = {name: on for name, on in self._settings.items() if name != switch}
        return _value(tests, others) is not None


def _value(node: Node, settings: Mapping[str, bool]) -> bool | None:
    """None if the switches do not settle it."""
    if node.data == "name":
        return settings.get(node.children[0])
    if node.data == "denial":
        value = _value(node.children[0], settings)
        return None if value is None else not value
    if node.data not in ("conjunction", "disjunction"):
        return None
    decisive = node.data == "disjunction"
    values = [_value(part, settings) for part in node.children]
    return decisive if decisive in values else None if None in values else not decisive
