"""Parsing the text of one line, with errors that say what to write instead."""

import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from trainer.language.mistakes import Fault
from trainer.language.outline import STRING
from trainer.language.terms import MAX_DEPTH
from trainer.support.errors import quoted, suggestion


class Node(NamedTuple):
    """A piece of a parsed line."""

    data: str
    """Its kind: the name of a rule of the grammar."""
    children: tuple[Any, ...]
    """Each is a `Node`, text, or None for a part that was left out."""

    def words(self) -> Iterator[str]:
        """All the names, numbers and signs in it, in order."""
        for part in filter(None, self.children):
            yield from (part,) if isinstance(part, str) else part.words()


_shared_node = lru_cache(1 << 15)(Node)


def _node(tree: Tree[Token], depth: int = 0) -> Node:
    """Equal pieces become one object, since a large system repeats most of its rules."""
    if depth > MAX_DEPTH:
        raise Fault(
            f"This expression is nested too deeply: the limit is {MAX_DEPTH}.",
            "Name its parts with 'define'.",
        )
    parts = (
        _node(part, depth + 1) if isinstance(part, Tree) else part and sys.intern(str(part))
        for part in tree.children
    )
    return _shared_node(str(tree.data), tuple(parts))


PURPOSES = ("ask", "relay", "transfer", "signoff", "invite", "takeout", "penalty", "preempt")
ATTRIBUTE_WORDS = frozenset(
    {
        *PURPOSES,
        *("artificial", "natural", "forcing", "nonforcing", "last", "equal", "optional", "shares"),
        *("adds", "text-only", "added", "guessed", "means", "when", "prefer", "choose", "then"),
        *("tag", "via", "zoom", "upto", "valuation", "agrees", "ref", "say", "sets", "after", "id"),
    }
)
ATTRIBUTE_PHRASE = re.compile(r"(by\s+(judge?ment|agreement)|may\s+(skip|stretch))(?![\w-])")
_FORMS = {
    "items": "Write rules such as 'hcp 12-14, S 4+', with a comma between each two.",
    "context": 'Write: context name, or: context name(M) "Heading"',
    "formula": 'Write: measure name(x) "words" = formula, or: define name = formula.',
    "loop": "Write 'for x in majors' or 'for n from 5 to 9'.",
    "ladder": "After 'steps' may come 'from 3C', 'upto 4S', 'skip [3N]' and 'using [P, X]'.",
    "expressions": "Write rules or names with a comma between each two.",
}


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr")


@lru_cache(1 << 14)
def parse(text: str, form: str) -> Node:
    """Parse text as one of the grammar's start rules. Raises `Fault`."""
    try:
        return _node(_parser().parse(f"@{form} {text}"))
    except UnexpectedInput as error:
        raise _fault(text, form, error) from None


def parse_list(text: str) -> tuple[Node, ...]:
    return parse(text, "expressions").children


def name_node(name: str) -> Node:
    return Node("name", (name,))


def parse_one(text: str) -> Node:
    first, *others = parse_list(text)
    if others:
        raise Fault("Only one expression may stand here.", "Remove the comma and what follows it.")
    return first


def _fault(text: str, form: str, error: UnexpectedInput) -> Fault:
    code = re.sub(STRING, "", text)
    if '"' in code:
        return Fault("A quotation mark is not closed.", 'End the text with ".')
    if code.count("(") != code.count(")") or code.count("[") != code.count("]"):
        return Fault("The brackets do not match.", "Close each bracket that is opened.")
    token = error.token if isinstance(error, UnexpectedToken) else None
    if isinstance(token, Token) and token.type == "$END":
        return Fault("The line stops before it is complete.", _FORMS[form])
    start = max(0, (error.pos_in_stream or 0) - len(f"@{form} "))
    while start and text[start - 1].isalpha() and text[start].isalpha():
        start -= 1
    word = next(iter(text[start:].split()), "").rstrip(",") or ","
    return Fault(
        f"{quoted(word)} is not expected here.",
        (word not in ATTRIBUTE_WORDS and suggestion(word, ATTRIBUTE_WORDS)) or _FORMS[form],
    )
