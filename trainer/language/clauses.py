"""A definition's rules and attributes as written, before they are compiled."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.bridge import SUITS
from trainer.language.mistakes import Fault, Mistakes
from trainer.language.outline import Line
from trainer.language.owners import REGISTERS
from trainer.language.syntax import Item, Node, indented, name_node
from trainer.language.syntax.keywords import LISTS
from trainer.support.errors import quoted

MAX_RULES = 20_000
_HANDED_DOWN = ("ref", "added", "guessed", "via")
_CUMULATIVE = ("when", "tag")
_REPEATABLE = (*LISTS, "means", "say")
_SYNONYMS = {
    name_node("HCP"): name_node("hcp"),
    **{name_node(suit.word): name_node(suit.letter) for suit in SUITS},
}
_OPPOSITES = {
    "artificial": "natural",
    "natural": "artificial",
    "added": "sourced",
    "forcing": "nonforcing",
    "nonforcing": "forcing",
}


class Clause(NamedTuple):
    line: Line
    node: Node

    @property
    def text(self) -> str:
        """The value of an attribute that is text: id, by, ref or say."""
        return str(self.node.children[0])


Keyed = Callable[[Clause], Node]
"""Gives a rule with its names as keys, so that those of two files can be compared."""


@dataclass(slots=True)
class Clauses:
    rule_sets: list[list[Clause]] = field(default_factory=lambda: [[]])
    attributes: dict[str, list[Clause]] = field(default_factory=dict)

    def __contains__(self, word: str) -> bool:
        return word in self.attributes

    def all(self, word: str) -> list[Clause]:
        return self.attributes.get(word, [])

    def one(self, word: str) -> Clause | None:
        return self.attributes[word][-1] if word in self else None

    def read(self, items: Iterable[Item], line: Line) -> None:
        """Take in one line's rules and attributes."""
        for word, node, _, _ in items:
            if word.startswith("sets ") and (name := word.removeprefix("sets ")) not in REGISTERS:
                raise Fault(f"There is no register {quoted(name)}.", f"Use {', '.join(REGISTERS)}.")
            if word:
                self.attributes.setdefault(word, []).append(Clause(line, node))
            if word in ("", "means"):
                self.rule_sets[-1].append(Clause(line, node))

    def read_further(self, lines: list[Line], mistakes: Mistakes) -> list[Line]:
        """Take in the indented lines that go on with the definition, and return the others."""
        others = []
        for line in lines:
            if not isinstance(statement := line.statement, indented.Continuation):
                others.append(line)
                continue
            with mistakes.at(line):
                if statement.is_alternative:
                    self.rule_sets.append([])
                self.read(statement.items, line)
            others += self.read_further(line.children, mistakes)
        return others

    def under(self, block: Clauses) -> Clauses:
        """These clauses with a block's as their defaults. The block's rules are added."""
        attributes = _overlaid(block.attributes, self.attributes)
        for word in _CUMULATIVE:
            if word in block and word in self:
                attributes[word] = block.all(word) + self.all(word)
        (shared,) = block.rule_sets
        if len(self.rule_sets) * len(shared) + sum(map(len, self.rule_sets)) > MAX_RULES:
            raise Fault(
                f"With those of its blocks, this comes to more than {MAX_RULES:,} rules.",
                "Join some of its alternatives.",
            )
        return Clauses([shared + own for own in self.rule_sets], attributes)

    def handed_down(self) -> Clauses:
        """What the replies to a definition inherit from it."""
        return Clauses(attributes={w: self.all(w) for w in _HANDED_DOWN if w in self})

    def changed(self, change: Clauses, block: Clauses, keyed: Keyed) -> Clauses:
        """These clauses, which are already `under` the block, after a ``change``."""
        stated = change.under(block)
        attributes = _overlaid(self.attributes, {w: stated.all(w) for w in change.attributes})
        if "ref" in change and "added" not in change:  # it has a source now
            attributes = _overlaid(attributes, {"sourced": change.all("ref")})
        if "means" not in change and len(change.rule_sets) == 1:
            rule_sets = [_replaced(rules, change.rule_sets[0], keyed) for rules in self.rule_sets]
        elif _subjects(change, keyed).isdisjoint(_subjects(block, keyed)):
            rule_sets = stated.rule_sets
        else:
            rule_sets = change.rule_sets
        return Clauses(rule_sets, attributes)

    def overridden(self) -> list[str]:
        """The attributes that take one value, and are given two that differ."""
        return [
            word
            for word, clauses in self.attributes.items()
            if len(clauses) > 1 and word not in _REPEATABLE and len({c.node for c in clauses}) > 1
        ]


@dataclass
class Amendment:
    """A ``change`` or, with no clauses, a ``remove``."""

    line: Line
    clauses: Clauses | None
    replies: list[Line] = field(default_factory=list)
    name: str | None = None
    applied: bool = False


def _replaced(rules: list[Clause], changes: list[Clause], keyed: Keyed) -> list[Clause]:
    """The new rules on each subject stand where the first old one did, or else at the end."""
    waiting: dict[Node, list[Clause]] = {}
    for new in changes:
        waiting.setdefault(_subject(keyed(new)), []).append(new)
    subjects, kept = set(waiting), []
    for old in rules:
        subject = _subject(keyed(old))
        kept += waiting.pop(subject, []) if subject in subjects else [old]
    return kept + [new for group in waiting.values() for new in group]


def _subjects(clauses: Clauses, keyed: Keyed) -> set[Node]:
    return {_subject(keyed(rule)) for rules in clauses.rule_sets for rule in rules}


def _subject(rule: Node) -> Node:
    subject: Node = rule.children[0] if rule.data in ("range", "between") else rule
    return _SYNONYMS.get(subject, subject)


def _overlaid(
    below: dict[str, list[Clause]], above: dict[str, list[Clause]]
) -> dict[str, list[Clause]]:
    if not above or not below:
        return above or below
    return {word: v for word, v in below.items() if _OPPOSITES.get(word) not in above} | above
