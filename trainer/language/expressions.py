"""Compiling a parsed expression to a `Term`, with every name and kind checked."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from trainer.bridge import BIDS, SUITS, Call, Strain
from trainer.hands import arithmetic, conditions
from trainer.hands.classes import NAMED_CARDS
from trainer.hands.quantities import LENGTHS, cards_held
from trainer.language import operators, owners, vocabulary
from trainer.language.conventions import Option
from trainer.language.mistakes import Fault
from trainer.language.names import SHIPPED_FILES, Home, Names, Sort
from trainer.language.outline import Line
from trainer.language.syntax import Node, name_node
from trainer.language.syntax.calls import is_literal_bid
from trainer.language.terms import (
    Kind,
    NoSuit,
    Term,
    applied,
    as_calls,
    as_condition,
    as_number,
    as_suits,
    constant,
    expect,
    public,
    real_suit,
    remembered,
    variable,
)
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.lazy import cached_property

_SPECIAL_FUNCTIONS = ("length", "cards", "has", "top", "min", "max")


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    on_hand: bool = False

    def accept(self, term: Term) -> Term:
        """The argument, checked and converted."""
        if self.kind is Kind.TRUTH and self.on_hand:
            return as_condition(term)
        convert = {Kind.NUMBER: as_number, Kind.SUITS: as_suits}.get(self.kind)
        term = convert(term) if convert else expect(term, self.kind)
        return term if self.on_hand else public(term)


class Declarations(Protocol):
    """The names that a system declares."""

    tags: set[str]
    names: Names
    options: dict[str, Option]

    def value(self, key: str, arguments: list[Term]) -> Term | None:
        """The use of a measure, define or switch; None if there is none with that key."""

    def value_names(self) -> list[str]: ...

    def context(self, key: str) -> tuple[list[Parameter], Callable[..., object]]:
        """A context's parameters, and the function that binds arguments to them."""


@dataclass(frozen=True)
class Compiler:
    """Compiles expressions at one place in a file, where some variables are in force."""

    declared: Declarations
    home: Home = SHIPPED_FILES
    variables: Mapping[str, Parameter] = field(default_factory=dict)
    _compiled: dict[tuple[str, Node, str], Term] = field(default_factory=dict)
    """Shared by all of a system's compilers, since its lines repeat each other's rules."""

    def at(self, line: Line) -> Compiler:
        """The compiler that sees the names which this line's file sees."""
        home = self.declared.names.home(line.file)
        return self if home == self.home else replace(self, home=home)

    def key(self, sort: Sort, name: str) -> str:
        return self.declared.names.key(sort, name, self.home)

    def with_keys(self, node: Node) -> Node:
        """A reference, with each context in it under its key."""
        if node.data not in ("name", "apply"):
            return node
        name, *arguments = node.children
        return Node(node.data, (self.key(Sort.CONTEXT, name), *map(self.with_keys, arguments)))

    def having(self, *parameters: Parameter) -> Compiler:
        return replace(self, variables={**self.variables, **{p.name: p for p in parameters}})

    def term(self, node: Node) -> Term:
        key = "term", node, self._signature
        if key not in self._compiled:
            self._compiled[key] = getattr(self, f"_{node.data}")(*node.children)
        return self._compiled[key]

    def rule(self, node: Node) -> Term:
        """A condition on the hand, worked out once for each value of its variables."""
        key = "rule", node, self._signature
        if key not in self._compiled:
            self._compiled[key] = remembered(as_condition(self.term(node)))
        return self._compiled[key]

    def fixed(self, node: Node) -> Term | None:
        """The expression, if no hand and no auction has a say in its value."""
        try:
            term = self.term(node)
            is_fixed = not term.on_hand and not term.reads
            return constant(term.kind, term.run({})) if is_fixed else None
        except (InputError, NoSuit):
            return None

    def number(self, node: Node) -> float | None:
        """The value of an expression that is always the same number."""
        term = self.fixed(node)
        return term.run({}) if term and term.kind is Kind.NUMBER else None

    @cached_property
    def _signature(self) -> str:
        """The names in force, as text, which is quick to look up."""
        variables = sorted(f"{p.name}:{p.kind.name}:{p.on_hand}" for p in self.variables.values())
        return sys.intern(" ".join([*map(str, self.home), *variables]))

    def reference(self, node: Node, *extra: Term) -> Term:
        """A context with its arguments, or a parameter that holds one."""
        if node.data not in ("name", "apply"):
            raise Fault("This is not the name of a context.", "Write 'name' or 'name(arguments)'.")
        name, *nodes = node.children
        if name in self.variables and not nodes:
            return expect(self._name(name), Kind.CONTEXT)
        parameters, bind = self.declared.context(self.key(Sort.CONTEXT, name))
        check_count(name, len(parameters) - len(extra), len(nodes))
        arguments = [
            self.reference(each) if wanted.kind is Kind.CONTEXT else wanted.accept(self.term(each))
            for wanted, each in zip(parameters, nodes, strict=False)
        ]
        if extra and parameters[-1].kind is not Kind.CONTEXT:
            raise Fault(
                f"'{name}' cannot follow 'via'.", "Give it a last parameter 'context answers'."
            )
        return applied(Kind.CONTEXT, bind, *arguments, *extra, on_hand=False)

    def tag(self, node: Node) -> str:
        name = str(node.children[0]) if node.data == "name" else ""
        if (key := self.key(Sort.TAG, name)) not in self.declared.tags:
            raise Fault(
                f"There is no tag {quoted(name)}.",
                suggestion(name, self.declared.tags) or f"Declare it at the margin: tags {name}",
            )
        return key

    def suit_named(self, name: str) -> Term:
        """The suit in a call such as ``2M``, ``4trump`` or ``3partner.first``."""
        owner, dot, inner = name.partition(".")
        node = Node("owned", (owner, name_node(inner))) if dot else name_node(name)
        return expect(self.term(node), Kind.SUIT)

    def _name(self, name: str) -> Term:
        if parameter := self.variables.get(name):
            return variable(str(name), parameter.kind, on_hand=parameter.on_hand)
        if name in ("OM", "om") and name[1] in self.variables:
            return applied(Kind.SUIT, vocabulary.other_suit, self.suit_named(name[1]))
        if term := vocabulary.NAMES.get(name) or self.declared.value(
            self.key(Sort.VALUE, name), []
        ):
            return term
        if name in vocabulary.SUIT_MEASURES:
            return constant(Kind.NUMBER, vocabulary.SUIT_MEASURES[name](SUITS), on_hand=True)
        raise self._unknown(name)

    def _unknown(self, name: str) -> Fault:
        known = [
            *(*self.variables, *self.declared.value_names(), *vocabulary.NAMES, *owners.PROPERTIES),
            *(*vocabulary.SUIT_MEASURES, *vocabulary.FUNCTIONS, *_SPECIAL_FUNCTIONS),
        ]
        if name in owners.PROPERTIES:
            remedy = f"Say whose it is, as in 'partner.{name}'."
        elif name in vocabulary.FUNCTIONS or name in _SPECIAL_FUNCTIONS:
            remedy = f"Give it its arguments: {name}(...)."
        elif name in known:
            remedy = "It takes no arguments: remove the brackets."
        elif "-" in name and name.rpartition("-")[0] in known:
            remedy = "To subtract, put a space on each side of the minus sign."
        elif len(name) == 1:
            remedy = (
                f"A suit variable comes from a call such as 2{name}, or from 'context c({name})'."
            )
        else:
            remedy = suggestion(name, known) or "Declare it with 'measure' or 'define'."
        return Fault(f"Unknown name {quoted(name)}.", remedy)

    def _apply(self, name: str, *nodes: Node) -> Term:
        if name in ("cards", "has", "top"):
            return self._cards(name, *nodes)
        terms = [self.term(node) for node in nodes]
        if name in ("min", "max"):
            fold = operators.NUMBER_FOLDS[name]
            return applied(Kind.NUMBER, lambda *values: fold([*values]), *map(as_number, terms))
        if name == "length" or name in vocabulary.SUIT_MEASURES:
            check_count(name, 1, len(terms))
            measure = vocabulary.SUIT_MEASURES.get(name, _cards_in)
            return applied(Kind.NUMBER, measure, real_suits(terms[0]), on_hand=True)
        if name in vocabulary.FUNCTIONS:
            kinds, result, function = vocabulary.FUNCTIONS[name]
            wanted = [Parameter("", kind) for kind in kinds if kind]
            check_count(name, len(wanted), len(terms))
            terms = [each.accept(term) for each, term in zip(wanted, terms, strict=True)]
            return applied(result, function, *vocabulary.with_situation(kinds, terms))
        if term := self.declared.value(self.key(Sort.VALUE, name), terms):
            return term
        raise self._unknown(name)

    def _cards(self, name: str, *nodes: Node) -> Term:
        check_count(name, 2, len(nodes))
        suit = expect(self.term(nodes[0]), Kind.SUIT)
        cards = str(nodes[1].children[0]) if nodes[1].data in ("name", "number") else ""
        if name == "top":
            cards = NAMED_CARDS[: int(cards)] if cards in tuple("123456") else ""
        if not cards or len(set(cards) & set(NAMED_CARDS)) != len(cards):
            raise Fault(
                f"'{name}' does not name its cards rightly.",
                "Write has(x, KQ) or cards(x, AKQ) with cards from AKQJT9, or top(x, 3).",
            )
        held = applied(Kind.NUMBER, lambda s: cards_held(real_suit(s), cards), suit, on_hand=True)
        return operators.in_range(held, len(cards), len(cards)) if name == "has" else held

    def _each(self, fold: str, name: str, suits: Node, body: Node) -> Term:
        if fold not in operators.FOLDS:
            raise Fault(f"Unknown name {quoted(fold)}.", f"Use {', '.join(operators.FOLDS)}.")
        inner = self.having(Parameter(str(name), Kind.SUIT)).term(body)
        return operators.folded(fold, str(name), as_suits(self.term(suits)), inner)

    def _owned(self, owner: str, node: Node) -> Term:
        if owner not in owners.OWNERS:
            raise Fault(
                f"{quoted(owner)} is not a seat or a side.",
                suggestion(owner, owners.OWNERS) or f"Use {', '.join(owners.OWNERS)}.",
            )
        name = node.children[0] if node.data in ("name", "apply", "owned") else None
        if node.data == "name" and name in owners.PROPERTIES:
            return owners.owned_property(owner, name)
        if node.data == "apply" and name in ("just", "ever"):
            tags = frozenset(map(self.tag, node.children[1:]))
            return owners.owned_tags(owner, tags, ever=name == "ever")
        if node.data == "owned" and name == "usual":
            return owners.usual_measure(owner, self.term(node.children[1]))
        bounded = node.data == "owned" and name in ("min", "max", "may")
        inner = self.term(node.children[1] if bounded else node)
        return owners.owned_measure(owner, inner, upper=bounded and name != "min")

    def _number(self, text: str) -> Term:
        return constant(Kind.NUMBER, _number(text))

    def _shape(self, text: str) -> Term:
        lengths = tuple(None if n == "x" else min(int(n), 14) for n in re.split("[-=]", text))
        condition = conditions.shape(lengths, any_order="-" in text)
        if condition.shapes is None or not condition.shapes.any():
            raise Fault(
                f"No hand has the shape {quoted(text)}.",
                "The lengths add up to 13. 5-4-3-1 is longest first; 3=5=1=4 is spades first.",
            )
        return constant(Kind.TRUTH, condition, on_hand=True)

    def _bids(self, text: str) -> Term:
        if "-" in text:
            return constant(Kind.CALLS, bid_range(text))
        if is_literal_bid(text):
            return constant(Kind.CALL, Call.parse(text))
        level = int(text[0])
        return applied(Kind.CALL, lambda s: vocabulary.bid_of(level, s), self.suit_named(text[1:]))

    def _list(self, *nodes: Node) -> Term:
        terms = [self.term(node) for node in nodes]
        of_calls = bool(terms) and terms[0].kind in (Kind.CALL, Kind.CALLS)
        lists = map(as_calls if of_calls else as_suits, terms)
        kind = Kind.CALLS if of_calls else Kind.SUITS
        return applied(kind, lambda *parts: tuple(dict.fromkeys(sum(parts, ()))), *lists)

    def _range(self, node: Node, text: str) -> Term:
        low, _, high = text.rstrip("+").partition("-")
        top = math.inf if text.endswith("+") else _number(high or low)
        if _number(low) > top:
            raise Fault(f"The range {text} runs backwards.", f"Write {high}-{low}.")
        return operators.in_range(self.term(node), _number(low), top)

    def _between(self, *nodes: Node) -> Term:
        return operators.between(*map(self.term, nodes))

    def _compare(self, left: Node, relation: Node, right: Node) -> Term:
        return operators.compared(self.term(left), " ".join(relation.children), self.term(right))

    def _operation(self, left: Node, sign: str, right: Node) -> Term:
        return operators.calculated(self.term(left), str(sign), self.term(right))

    def _negative(self, _sign: str, node: Node) -> Term:
        return operators.calculated(self.term(node), "*", constant(Kind.NUMBER, -1))

    def _denial(self, node: Node) -> Term:
        return operators.denied(self.term(node))

    def _conjunction(self, *nodes: Node) -> Term:
        return operators.joined([self.term(node) for node in nodes], every=True)

    def _disjunction(self, *nodes: Node) -> Term:
        return operators.joined([self.term(node) for node in nodes], every=False)

    def _either(self, *nodes: Node) -> Term:
        return operators.chosen(*map(self.term, nodes))


def real_suits(term: Term) -> Term:
    """A list of suits, in which a single suit that is not there is an error, not an empty list."""
    if term.kind is Kind.SUIT:
        return applied(Kind.SUITS, lambda suit: (real_suit(suit),), term)
    return as_suits(term)


def _cards_in(suits: tuple[Strain, ...]) -> arithmetic.Amount:
    return vocabulary.total([LENGTHS[real_suit(suit)] for suit in suits])


def _number(text: str) -> float:
    value = float(text)
    if value > 10_000 or value % arithmetic.GRAIN:
        raise Fault(
            f"{quoted(text)} cannot be used as a number.",
            "Numbers go in quarters (2, 2.25, 2.5) up to 10000.",
        )
    return int(value) if value.is_integer() else value


def check_count(name: str, wanted: int, given: int) -> None:
    if wanted != given:
        raise Fault(
            f"'{name}' takes {wanted} argument{'s' * (wanted != 1)}, not {given}.",
            "Give one for each parameter, in brackets." if wanted else "Remove the brackets.",
        )


def bid_range(text: str) -> tuple[Call, ...]:
    """Every bid in a range such as ``1C-2H``."""
    low, high = map(Call.parse, text.split("-"))
    if low.index > high.index:
        raise Fault(f"The range {text} runs backwards.", f"Write {high}-{low}.")
    return BIDS[low.index : high.index + 1]
