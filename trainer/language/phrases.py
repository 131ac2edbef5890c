"""Text with expressions in braces, such as ``"Transfer to {x}"``."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from trainer.bridge import Call, Strain
from trainer.hands.wording import number
from trainer.language.expressions import Compiler
from trainer.language.mistakes import Fault
from trainer.language.syntax import parse_one
from trainer.language.terms import Kind, NoSuit, Scope, Term, public

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_STAND_INS = {Kind.NUMBER: "n", Kind.CALL: "a call", Kind.SUITS: "the suits"}


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    terms: dict[str, Term]

    @classmethod
    def compile(cls, template: str, compiler: Compiler) -> "Phrase":
        terms = {text: public(compiler.term(parse_one(text))) for text in gaps_in(template)}
        if any(term.kind in (Kind.TRUTH, Kind.CONTEXT) for term in terms.values()):
            raise Fault("Only a suit, a call or a number may stand in braces.", "Write {{ for {.")
        return cls(template, terms)

    @property
    def plain(self) -> str:
        """The text with no auction to fill it in: ``Transfer to x``."""
        return _BRACES.sub(self._unfilled, self.template)

    def _unfilled(self, found: re.Match[str]) -> str:
        """Players read ``M`` and ``om``, but a formula means nothing to them."""
        if not found[1]:
            return found[0][0]
        return found[1] if len(found[1]) <= 2 else _STAND_INS.get(self.terms[found[1]].kind, "x")

    def filled(self, scope: Scope) -> str:
        def fill(found: re.Match[str]) -> str:
            try:
                value = self.terms[found[1]].run(scope) if found[1] else None
            except NoSuit:
                return in_words(None)
            if isinstance(value, Strain) and found.string[: found.start()][-1:].isdigit():
                return value.symbol  # as in "Too strong for 2{M}"
            return in_words(value) if found[1] else found[0][0]

        return _BRACES.sub(fill, self.template)


def gaps_in(template: str) -> list[str]:
    """The text of each expression in braces."""
    return list(filter(None, _BRACES.findall(template)))


def with_gaps_filled(template: str, words: Mapping[str, str]) -> str:
    return _BRACES.sub(lambda found: words[found[1]] if found[1] else found[0][0], template)


def in_words(value: Strain | Call | float | tuple[Strain | Call, ...] | None) -> str:
    if isinstance(value, tuple):
        return " and ".join(map(in_words, value)) or "no suit"
    if isinstance(value, Strain):
        return value.word
    if isinstance(value, Call):
        return value.symbol
    return "a suit" if value is None else number(value)
