"""A script's function calls, checked and turned into expressions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import lcm

import numpy as np
from lark import Token

from trainer.bridge import RANKS, SUITS, Call, Contract, Seat, Strain, Vulnerability, imps
from trainer.bridge.strains import SYMBOLS_AS_LETTERS
from trainer.formats.dealer import lacking, measures
from trainer.formats.dealer.decimals import LEAST_HUNDREDTHS
from trainer.formats.dealer.expressions import (
    Expression,
    Measure,
    measured,
    operation,
    unsupported,
)
from trainer.formats.dealer.syntax import FUNCTIONS, SEAT_WORDS, SUIT_WORDS, ScriptError
from trainer.hands.classes import SHAPE_COUNT, Bools, Ints
from trainer.support.errors import InputError, quoted, suggestion

Argument = Expression | Token

_CARD = re.compile(r"([AKQJT2-9])([SHDC])|([SHDC])([AKQJT2-9])")
_EXAMPLES = {
    "hascard": "(north, AS)",
    "quality": "(north, spades)",
    "rnd": "(10)",
    "imp": "(420)",
    "score": "(vul, x3N, 9)",
}
_MOST_FOR_IMPS = 4000


def word_of(argument: Argument) -> str:
    return argument.text if isinstance(argument, Expression) else str(argument.value)


def seat_of(argument: Argument, line: int | None) -> Seat:
    word = word_of(argument)
    if word.lower() not in (*SEAT_WORDS, "n", "e", "s", "w"):
        raise ScriptError(line, f"{quoted(word)} is not a seat: use north, east, south or west.")
    return Seat.parse(word)


def _suit_of(argument: Argument, line: int | None) -> Strain:
    word = word_of(argument)
    if word.lower() not in SUIT_WORDS:
        raise ScriptError(
            line, f"{quoted(word)} is not a suit: use spades, hearts, diamonds or clubs."
        )
    return Strain.parse(word)


def value_of(argument: Argument) -> Expression:
    """Raises for a bare word or a decimal, where a whole number is needed."""
    if not isinstance(argument, Expression):
        raise ScriptError(argument.line, f"{quoted(argument)} is not a variable defined above.")
    if argument.per > 1:
        raise InputError(f"{quoted(argument.text)} must be a whole number here.")
    return argument


def call(
    name: Token, arguments: Sequence[Argument], counts: Mapping[str, Sequence[int | Fraction]]
) -> Expression:
    """`counts` says what the cards are worth in each of the point counts."""
    function = measures.SYNONYMS.get(name.lower(), name.lower())
    if function == "trick" or function not in FUNCTIONS:
        return unsupported(str(name), name.line or 1)
    text = f"{name}({', '.join(map(word_of, arguments))})"
    example = _EXAMPLES.get(function, "(north)")
    by_suit_too = function in counts or function in ("loser", "ltc")
    if len(arguments) not in ((1, 2) if by_suit_too else (example.count(",") + 1,)):
        raise ScriptError(name.line, f"{quoted(text)} should look like {name}{example}.")
    match function:
        case "rnd":
            return operation("rnd", [value_of(arguments[0])], text)
        case "imp":
            return operation("table", [value_of(arguments[0])], text, _imps)
        case "score":
            scores = _scores(word_of(arguments[0]), word_of(arguments[1]), name.line)
            tricks = value_of(arguments[2])
            return operation("table", [tricks], text, lambda won: scores.take(won, mode="clip"))
    seat = seat_of(arguments[0], name.line)
    if function == "hascard":
        suit, card = _card(word_of(arguments[1]), name.line)
        return _measure(seat, (suit,), f"has {card}", text)
    if function in SUIT_WORDS:
        return _measure(seat, (Strain.parse(function),), "length", text)
    suits = tuple(_suit_of(each, name.line) for each in arguments[1:]) or SUITS
    if function not in counts:
        measure = _measure(seat, suits, function, text)
        in_hundredths = function in ("cccc", "quality")
        return replace(measure, per=2 * (function == "ltc"), in_hundredths=in_hundredths)
    worth = counts[function]
    per = lcm(*(each.denominator for each in worth))
    measure = _measure(seat, suits, tuple(int(each * per) for each in worth), text)
    if any(isinstance(each, Fraction) for each in worth):
        return replace(measure, per=per)
    return replace(measure, in_hundredths=max(worth, default=0) >= LEAST_HUNDREDTHS)


def _measure(
    seat: Seat, suits: tuple[int, ...], what: str | tuple[int, ...], text: str
) -> Expression:
    return replace(_shared_measure(seat, suits, what), text=text)


@lru_cache(1024)
def _shared_measure(seat: Seat, suits: tuple[int, ...], what: str | tuple[int, ...]) -> Expression:
    """One `Measure` for every mention, so that it is read once for each batch."""
    if isinstance(what, tuple):
        return measured(Measure(seat, suits, measures.card_count(what)), "")
    if what == "length":
        return measured(Measure(seat, suits, measures.LENGTH), "", by_shape=True)
    if what == "cccc":
        return measured(Measure(seat, suits, *measures.cccc()), "")
    tables = {"loser": measures.losers, "ltc": measures.half_losers, "quality": measures.quality}
    table = tables[what]() if what in tables else measures.has_card(what[-1])
    return measured(Measure(seat, suits, table), "")


def _card(word: str, line: int | None) -> tuple[Strain, str]:
    match = _CARD.fullmatch(word.translate(SYMBOLS_AS_LETTERS).upper().replace("10", "T"))
    if not match:
        raise ScriptError(line, f"{quoted(word)} is not a card: write one like AS or 2C.")
    return Strain.parse(match[2] or match[3]), match[1] or match[4]


def card_asked_for(expression: Expression) -> tuple[Seat, list[int]] | None:
    """For a ``hascard``, the seat and its holding in each suit."""
    measure = expression.measure
    for rank, card in enumerate(RANKS):
        if measure and measure.by_holding is measures.has_card(card):
            return measure.seat, [(suit in measure.suits) << rank for suit in SUITS]
    return None


def _imps(scores: Ints) -> Ints:
    scale = np.array([imps(points) for points in range(0, _MOST_FOR_IMPS + 1, 10)])
    values: Ints = np.sign(scores) * scale.take(np.abs(scores) // 10, mode="clip")
    return values


def _scores(vulnerable: str, contract: str, line: int | None) -> Ints:
    """Declarer's score for each number of tricks."""
    if vulnerable.lower() not in ("vul", "nv") or not re.fullmatch(r"x[1-7][CDHSN]", contract):
        raise ScriptError(
            line, "A score should look like score(vul, x3N, 9) or score(nv, x4S, 10)."
        )
    bid = Call.parse(contract[1:])
    assert bid.strain is not None
    played = Contract(bid.level, bid.strain, 0, Seat.NORTH)
    vulnerability = Vulnerability.BOTH if vulnerable.lower() == "vul" else Vulnerability.NONE
    return np.array([played.score(tricks, vulnerability) for tricks in range(14)])


def shape(seat_word: Token, words: Sequence[Token]) -> Expression:
    """From the words of a shape list, which adds and takes away shapes from left to right."""
    flags = np.zeros(SHAPE_COUNT, bool)
    adding, any_order = True, False
    for word in words:
        if word in ("+", "-"):
            adding = word == "+"
        elif word.lower() == "any":
            any_order = True
        else:
            pattern = word.lower().removeprefix("any")
            any_order |= len(pattern) < len(word)
            try:
                flags[_shapes(pattern, any_order)] = adding
            except ValueError as error:
                raise ScriptError(word.line, f"The shape {quoted(word)} {error}.") from None
            adding, any_order = True, False
    if not words or any_order or words[-1] in ("+", "-"):
        raise ScriptError(seat_word.line, "A shape is missing: write one like any 4333 or 5xxx.")
    measure = Measure(seat_of(seat_word, seat_word.line), by_shape=flags.astype(np.int64))
    return measured(measure, f"shape({seat_word}, {' '.join(words)[:80]})", by_shape=True)


@lru_cache(4096)
def _shapes(pattern: str, any_order: bool) -> Bools:
    if not re.fullmatch(r"[0-9x]{4}", pattern):
        raise ValueError("should be four digits or x's, spades first, like 5431 or 55xx")
    lengths = [None if digit == "x" else int(digit) for digit in pattern]
    cards = sum(filter(None, lengths))
    if cards > 13 or (cards < 13 and None not in lengths):
        raise ValueError(f"has {cards} cards, not 13")
    return measures.shapes(lengths, any_order=any_order)


def not_carried_out(name: str) -> str:
    """What to say of a function that we lack."""
    hint = lacking.FUNCTIONS.get(name.lower()) or suggestion(name, (*FUNCTIONS, "shape"))
    return f"{quoted(name + '()')} is not a function that this program carries out. {hint}".strip()
