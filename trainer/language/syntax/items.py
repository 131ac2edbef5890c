"""Parsing the rules and attributes that follow a definition's name, or open a block."""

import sys
from typing import NamedTuple

from trainer.language.syntax.calls import parse_calls
from trainer.language.syntax.keywords import (
    ATTRIBUTE_WORDS,
    FLAGS,
    LISTS,
    NOTED,
    PHRASES,
    VALUED,
)
from trainer.language.syntax.lexer import Token, token_as, token_at
from trainer.language.syntax.nodes import Node, name_node, node
from trainer.language.syntax.parser import Parser

_FORM = "Write rules such as 'hcp 12-14, S 4+', with a comma between each two."


class Item(NamedTuple):
    """A rule, or one value of an attribute, with its offsets in the line."""

    word: str
    """The attribute, such as ``when``, ``may skip`` or ``sets trump``; empty for a rule."""
    node: Node
    start: int
    end: int


def parse_items(text: str, start: int) -> tuple[Item, ...]:
    return read_items(Parser(text, start, _FORM))


def read_items(parser: Parser) -> tuple[Item, ...]:
    """To the end of the line. A comma is optional before an attribute, and may come last."""
    items: list[Item] = []
    word, is_parted = "", True
    if parser.accept(","):
        parser.finish()
    while parser.token.kind != "end":
        start = parser.token.start
        if _begins_attribute(parser):
            word, value = _attribute(parser)
        elif is_parted:
            word, value = word if word in LISTS else "", parser.expression()
        else:
            parser.fail()
        items.append(Item(sys.intern(word), value, start, parser.end))
        parser.part_words()
        is_parted = parser.accept(",")
    return tuple(items)


def begins_phrase(text: str, token: Token) -> bool:
    """Whether this token is the ``by`` of ``by judgement``, or the like."""
    return token.text in PHRASES and token_at(text, token.end).text in PHRASES[token.text]


def _begins_attribute(parser: Parser) -> bool:
    token = parser.token
    if token.text == "after":
        return _their_call(parser.text, token.end) is not None
    if token.text in ATTRIBUTE_WORDS:
        return token.text != "id"
    return token.kind == "id" or begins_phrase(parser.text, token)


def _attribute(parser: Parser) -> tuple[str, Node]:
    token = parser.take()
    word = token.text
    if word in FLAGS:
        return word, node("flag", word)
    if token.kind == "id":
        return "id", node("text", token.value)
    if word in LISTS or word == "means":
        return word, parser.expression()
    if word in VALUED:
        return "sets trump" if word == "agrees" else word, parser.sum()
    if word in NOTED:
        return word, node("text", (parser.take_as("string") or parser.fail()).value)
    if word == "forcing":
        return word, _forcing(parser)
    if word == "sets":
        return f"sets {parser.name()}", parser.sum()
    if word == "by":
        return word, node("text", parser.take().text)
    if word == "may":
        leeway = f"may {parser.take().text}"
        parser.part_words()
        return leeway, parser.disjunction() if parser.accept("if") else name_node("true")
    while _their_call(parser.text, parser.end):
        parser.take_as("their_call")
    return word, parse_calls(parser.text[token.end : parser.end], own=False)


def _their_call(text: str, start: int) -> Token | None:
    found = token_as("their_call", text, start)
    return found if found and found.start > start else None


def _forcing(parser: Parser) -> Node:
    parts: list[Node | str] = ["forcing"]
    parser.part_words()
    if parser.accept("game"):
        parts.append("game")
        parser.part_words()
    elif parser.accept("to"):
        parts += "to", parser.sum()
    if parser.accept("unless"):
        parts += "unless", parser.disjunction()
    return node("forcing", *parts)
