"""Measures and defines: the named formulas of a system."""

from dataclasses import dataclass, replace
from typing import Any

from trainer.bridge import SUITS, Strain
from trainer.hands import arithmetic
from trainer.hands.conditions import named
from trainer.language import vocabulary
from trainer.language.expressions import Compiler, Parameter, check_count, real_suits
from trainer.language.mistakes import Fault
from trainer.language.phrases import Phrase
from trainer.language.syntax import ATTRIBUTE_WORDS, margin
from trainer.language.terms import (
    SITUATION,
    Kind,
    Scope,
    Term,
    built,
    constant,
    real_suit,
    remembered,
    remembered_for_a_turn,
)
from trainer.support.errors import quoted

_PARAMETER_KINDS = {
    "suit": (Kind.SUIT, False),
    "suits": (Kind.SUITS, False),
    "number": (Kind.NUMBER, False),
    "call": (Kind.CALL, False),
    "flag": (Kind.TRUTH, False),
    "measure": (Kind.NUMBER, True),
    "condition": (Kind.TRUTH, True),
    "context": (Kind.CONTEXT, False),
}


def check_free(name: str) -> None:
    """Raise `Fault` if the language has a use of its own for this name."""
    taken = (vocabulary.NAMES, vocabulary.SUIT_MEASURES, vocabulary.FUNCTIONS, ATTRIBUTE_WORDS)
    if any(name in words for words in taken) or name in ("length", "cards", "has", "top"):
        remedy = "Choose another name."
        if name == "points":
            remedy = "Call it my-points, and add the line: valuation my-points"
        raise Fault(f"{quoted(name)} is a word of the language.", remedy)


def read_parameters(written: margin.Parameters) -> list[Parameter]:
    parameters: list[Parameter] = []
    for *kind, name in written:
        if kind and kind[0] not in _PARAMETER_KINDS:
            raise Fault(
                f"{quoted(kind[0])} is not a kind of parameter.",
                f"Use {', '.join(_PARAMETER_KINDS)}, or just the name for a suit.",
            )
        if name in vocabulary.NAMES or any(name == earlier.name for earlier in parameters):
            raise Fault(f"The name {quoted(name)} is taken.", "Call the parameter something else.")
        parameters.append(Parameter(name, *_PARAMETER_KINDS[kind[0] if kind else "suit"]))
    return parameters


@dataclass(frozen=True)
class Formula:
    name: str
    parameters: list[Parameter]
    body: Term
    words: Phrase | None
    """What players call it. A define has none, and is explained by its parts."""

    @classmethod
    def compile(cls, statement: margin.Formula, compiler: Compiler) -> "Formula":
        name, label = statement.name, statement.label
        parameters = read_parameters(statement.parameters)
        compiler = compiler.having(*parameters)
        body = compiler.term(statement.expression)
        if label is None and statement.kind == "measure":
            label = name.replace("-", " ")
        return cls(
            name, parameters, body, None if label is None else Phrase.compile(label, compiler)
        )

    def used(self, arguments: list[Term]) -> Term:
        """One use. A measure of one suit may be given several, or none for all four."""
        if self._is_of_one_suit and (not arguments or arguments[0].kind is not Kind.TRUTH):
            if len(arguments) > 1:
                check_count(self.name, 1, len(arguments))
            suits = real_suits(arguments[0]) if arguments else constant(Kind.SUITS, SUITS)
            return self._entered(self._summed(), [suits])
        check_count(self.name, len(self.parameters), len(arguments))
        checked = [p.accept(term) for p, term in zip(self.parameters, arguments, strict=True)]
        return self._entered(self._labelled(), checked)

    @property
    def _is_of_one_suit(self) -> bool:
        kinds = [parameter.kind for parameter in self.parameters]
        return kinds == [Kind.SUIT] and self.body.kind is Kind.NUMBER and self.body.on_hand

    def _with_words(self, run: Any) -> Term:
        spoken = list(self.words.terms.values()) if self.words else []
        return remembered(built(self.body.kind, run, [self.body, *spoken]))

    def _labelled(self) -> Term:
        run, words = self.body.run, self.words
        if words is None or not self.body.on_hand:
            return self.body
        if self.body.kind is Kind.TRUTH:
            return self._with_words(lambda scope: named(words.filled(scope), run(scope)))
        return self._with_words(lambda s: arithmetic.labelled(run(s), words.filled(s)))

    def _summed(self) -> Term:
        run, words, name = self.body.run, self.words, self.parameters[0].name

        def over_suits(scope: Scope) -> arithmetic.Amount:
            suits: tuple[Strain, ...] = scope[name]
            amount = vocabulary.total([run({**scope, name: real_suit(suit)}) for suit in suits])
            if words is None:
                return amount
            plain = words.terms or len(suits) == 4
            where = "" if plain else f" in {vocabulary.suit_words(suits)}"
            return arithmetic.labelled(amount, words.filled(scope) + where)

        term = self._with_words(over_suits)
        return remembered(replace(term, run=over_suits, reads=term.reads | {name}))

    def _entered(self, inside: Term, arguments: list[Term]) -> Term:
        """The formula's term, run with its parameters set from the arguments."""
        if not arguments:
            return remembered(inside)
        if SITUATION in inside.reads:  # so that every use with the same arguments shares the work
            inside = remembered_for_a_turn(inside)
        names = [parameter.name for parameter in self.parameters]
        run, values = inside.run, list(zip(names, (a.run for a in arguments), strict=True))

        def enter(scope: Scope) -> Any:
            inner = scope.copy()
            for name, value in values:
                inner[name] = value(scope)
            return run(inner)

        outside = replace(inside, reads=inside.reads - set(names))
        use = built(inside.kind, enter, [outside, *arguments], on_hand=inside.on_hand)
        return use if SITUATION in inside.reads else remembered(use)
