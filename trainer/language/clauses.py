"""A definition's rules and attributes as written, before they are compiled."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.bridge import SUITS
from trainer.language.mistakes import Fault, Mistakes
from trainer.language.outline import Line, unquote
from trainer.language.owners import REGISTERS
from trainer.language.syntax import ATTRIBUTE_PHRASE, ATTRIBUTE_WORDS, Node, name_node, parse
from trainer.support.errors import quoted

MAX_RULES = 20_000
_HANDED_DOWN = ("ref", "added", "guessed", "via")
_LISTS = ("when", "prefer", "choose", "then", "tag")
_CUMULATIVE = ("when", "tag")
_REPEATABLE = (*_LISTS, "means", "say")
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
        """The value of an attribute that is text: id, by, ref, say or after."""
        return str(self.node.children[0])


@dataclass
class Clauses:
    rule_sets: list[list[Clause]] = field(default_factory=lambda: [[]])
    attributes: dict[str, list[Clause]] = field(default_factory=dict)

    def __contains__(self, word: str) -> bool:
        return word in self.attributes

    def all(self, word: str) -> list[Clause]:
        return self.attributes.get(word, [])

    def one(self, word: str) -> Clause | None:
        return self.attributes[word][-1] if word in self else None

    def read(self, items: Node, line: Line) -> None:
        """Take in one line's rules and attributes."""
        target = self.rule_sets[-1]
        for item in items.children:
            found = _attribute(item)
            if found is None:
                target.append(Clause(line, item))
                continue
            word, node = found
            clauses = self.attributes.setdefault(word, [])
            clauses.append(Clause(line, node))
            target = self.rule_sets[-1]
            if word == "means":
                target.append(Clause(line, node))
            elif word in _LISTS:
                target = clauses

    def read_further(self, lines: list[Line], mistakes: Mistakes) -> list[Line]:
        """Take in the indented lines that go on with the definition, and return the others."""
        others = []
        for line in lines:
            word, rest = line.split()
            word = word.rstrip(",")
            is_attribute = word in ATTRIBUTE_WORDS or ATTRIBUTE_PHRASE.match(line.text)
            if word != "or" and (not is_attribute or _opens_block(line)):
                others.append(line)
                continue
            with mistakes.at(line):
                if word == "or":
                    self.rule_sets.append([])
                self.read(parse(rest if word == "or" else line.text, "items"), line)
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

    def changed(self, change: Clauses, block: Clauses) -> Clauses:
        """These clauses, which are already `under` the block, after a ``change``."""
        stated = change.under(block)
        attributes = _overlaid(self.attributes, {w: stated.all(w) for w in change.attributes})
        if "ref" in change and "added" not in change:  # it has a source now
            attributes = _overlaid(attributes, {"sourced": change.all("ref")})
        if "means" not in change and len(change.rule_sets) == 1:
            rule_sets = [_replaced(rules, change.rule_sets[0]) for rules in self.rule_sets]
        elif _subjects(change.rule_sets).isdisjoint(_subjects(block.rule_sets)):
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


def _replaced(rules: list[Clause], changes: list[Clause]) -> list[Clause]:
    """The new rules on each subject stand where the first old one did, or else at the end."""
    waiting: dict[Node, list[Clause]] = {}
    for new in changes:
        waiting.setdefault(_subject(new), []).append(new)
    subjects, kept = set(waiting), []
    for old in rules:
        kept += waiting.pop(_subject(old), []) if _subject(old) in subjects else [old]
    return kept + [new for group in waiting.values() for new in group]


def _subjects(rule_sets: list[list[Clause]]) -> set[Node]:
    return {_subject(rule) for rules in rule_sets for rule in rules}


def _opens_block(line: Line) -> bool:
    return line.split()[0] == "after" and bool(line.children)


def _subject(rule: Clause) -> Node:
    subject: Node = rule.node.children[0] if rule.node.data in ("range", "between") else rule.node
    return _SYNONYMS.get(subject, subject)


def _overlaid(
    below: dict[str, list[Clause]], above: dict[str, list[Clause]]
) -> dict[str, list[Clause]]:
    return {word: v for word, v in below.items() if _OPPOSITES.get(word) not in above} | above


def _attribute(item: Node | str) -> tuple[str, Node] | None:
    """An attribute's word and its value; None for an expression."""
    if isinstance(item, str):
        word, text = item.split()
        return word, Node("text", (text,))
    parts = item.children
    match item.data:
        case "flag" | "forcing":
            return str(parts[0]), item
        case "listed" | "valued":
            return "sets trump" if parts[0] == "agrees" else str(parts[0]), parts[1]
        case "noted":
            return str(parts[0]), Node("text", (unquote(parts[1]),))
        case "after":
            return "after", Node("text", (parts[0].removeprefix("after"),))
        case "leeway":
            condition = parts[1] if parts[1:] else Node("name", ("true",))
            return " ".join(parts[0].split()), condition
        case "sets":
            if parts[0] not in REGISTERS:
                raise Fault(
                    f"There is no register {quoted(parts[0])}.", f"Use {', '.join(REGISTERS)}."
                )
            return f"sets {parts[0]}", parts[1]
    return None
