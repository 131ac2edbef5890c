"""What every statement has."""

import sys

from trainer.language.syntax import lexer
from trainer.language.syntax.items import Item, parse_items
from trainer.language.syntax.lexer import Token
from trainer.support.lazy import cached_property


class Statement:
    """What one line says. Its first word settles its class: this one, if the word is unknown.

    Its parts are parsed when they are first read, and raise `Fault` then. So loading costs little,
    and a mistake in one part leaves the others to be checked. Offsets are those of `text`.
    """

    def __init__(self, text: str, word: str, start: int) -> None:
        self.text, self.word = text, word
        self.start = start
        """Where its parts begin."""

    @property
    def rest(self) -> str:
        return self.text[self.start :].strip()

    @property
    def fields(self) -> list[Token]:
        return lexer.fields(self.text, self.start)

    @property
    def spelling(self) -> tuple[str, ...]:
        """Equal for two statements whose parts differ only in their spaces."""
        return tuple(token.text for token in lexer.tokens(self.text, self.start))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The names and bids in it, found without parsing it."""
        return lexer.words(self.text)

    @property
    def given_ids(self) -> list[str]:
        """Found without parsing it."""
        tokens = lexer.tokens(self.text) if "id" in self.text else ()
        return [token.value for token in tokens if token.kind == "id"]


class WithItems(Statement):
    """One that ends in rules and attributes."""

    @cached_property
    def items(self) -> tuple[Item, ...]:
        return parse_items(self.text, self.start)


def first_word(text: str) -> str:
    return sys.intern(text.split(None, 1)[0]) if text else ""
