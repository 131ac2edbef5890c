"""Reading a script into an order for deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from lark import Token, Tree, UnexpectedToken
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive, v_args

from trainer.bridge import SUITS, Seat, Strain, Vulnerability
from trainer.bridge.cards import parse_holding
from trainer.dealing.orders import PATIENCE, ImpossibleError, Order, Predeal
from trainer.formats.dealer import functions, lacking
from trainer.formats.dealer.decimals import combined, decimal
from trainer.formats.dealer.expressions import LOGIC, Expression, number, overflows
from trainer.formats.dealer.functions import Argument, seat_of, word_of
from trainer.formats.dealer.measures import CARD_COUNTS
from trainer.formats.dealer.splitting import order_for
from trainer.formats.dealer.syntax import ScriptError, parser
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.files import MEGABYTE, read_text
from trainer.support.garbling import garbling

SIZE_LIMIT = 2 * MEGABYTE
DEEPEST = 120
_LARGEST_NUMBER = 10**12
_RELATIONS = ("<", "<=", ">", ">=")
_MOST_RANDOM_NODES = 20_000


@dataclass(frozen=True)
class Script:
    order: Order
    condition: Expression
    produce: int | None
    dealer: Seat | None
    vulnerability: Vulnerability | None
    seed: int | None
    warnings: tuple[str, ...]
    """What the script asks for that is not done, or may not do what its writer meant."""
    title: str = ""


def read_script(path: Path) -> Script:
    """As `parse_script`, from a file."""
    return parse_script(read_text(path, SIZE_LIMIT), str(path))


def parse_script(text: str, name: str = "the script") -> Script:
    """Raises `InputError` with the name and the line, or `ImpossibleError`."""
    try:
        if len(text) > SIZE_LIMIT:
            raise ScriptError(1, f"A script may have at most {SIZE_LIMIT:,} characters.")
        return _Reader(_parsed(text)).script(name)
    except ScriptError as error:
        raise InputError(f"In {name}, line {error.line or 1}: {error}") from None


def _parsed(text: str) -> Tree[Token]:
    try:
        return parser().parse(text)
    except UnexpectedToken as error:
        token = error.token
        if token.type == "$END":
            missing = "a closing bracket" if "_CLOSE" in error.expected else "something"
            raise ScriptError(token.line, f"It ends too soon: {missing} is missing.") from None
        comparing = token.type in ("_ASSIGN", "NEW_NAME")
        hint = " To compare, write ==, >= or <=." if comparing else ""
        raise ScriptError(token.line, f"{quoted(token)} is not expected here.{hint}") from None


def _amount(token: Token) -> int | Fraction:
    if len(token) > 20 or int(token.replace(".", "")) > _LARGEST_NUMBER:
        raise ScriptError(token.line, f"The number {quoted(token)} is too large.")
    return Fraction(token) if "." in token else int(token)


@v_args(inline=True)
class _Reader(Transformer_NonRecursive[Token, Any]):
    """Each public method but `script` handles the rule of the grammar that has its name."""

    def __init__(self, tree: Tree[Token]) -> None:
        super().__init__(visit_tokens=False)
        self._statements = [each for each in tree.children if isinstance(each, Tree)]
        self._line = 1
        self._nodes = 0
        self._counts: dict[str, Sequence[int | Fraction]] = dict(CARD_COUNTS)
        self._variables: dict[str, Expression] = {}
        self._settings: dict[str, Any] = {}
        self._predeal = Predeal()
        self._lengths: list[Expression] = []
        self._condition: Expression | None = None
        self._lacking: dict[str, int] = {}
        self._actions: dict[str, int] = {}
        self._warnings: list[tuple[int, str]] = []

    def script(self, name: str) -> Script:
        # A point count holds for the whole script, wherever it is set.
        for statement in sorted(self._statements, key=lambda each: each.data != "count"):
            self._read(statement)
        if not self._statements:
            self._warnings.append((1, "There is nothing in it, so every deal qualifies."))
        condition = self._condition or number(1)
        if condition.unsupported:
            function, line = condition.unsupported
            raise ScriptError(line, functions.not_carried_out(function))
        for function, line in self._lacking.items():
            note = f"{functions.not_carried_out(function)} The condition does not need it."
            self._warnings.append((line, note))
        if self._actions:
            note = f"Boards are written as PBN. Not carried out: {', '.join(self._actions)}."
            self._warnings.append((min(self._actions.values()), note))
        order = order_for([*self._lengths, condition], self._predeal, self._nodes + 1)
        return Script(
            replace(order, patience=max(PATIENCE, self._settings.get("generate", 0))),
            condition,
            self._settings.get("produce"),
            self._settings.get("dealer"),
            self._settings.get("vulnerable"),
            self._settings.get("seed"),
            tuple(f"In {name}, line {line}: {note}" for line, note in sorted(self._warnings)),
            self._settings.get("title", ""),
        )

    def _read(self, statement: Tree[Token]) -> None:
        first: Tree[Token] | Token = statement
        while isinstance(first, Tree) and first.children:
            first = first.children[0]
        self._line = (first.line if isinstance(first, Token) else None) or self._line
        try:
            self.transform(statement)
        except VisitError as wrapped:
            error = wrapped.orig_exc
            if isinstance(error, InputError) and not isinstance(error, ScriptError):
                reason = error.reason + "." if isinstance(error, ImpossibleError) else error
                raise ScriptError(self._line, str(reason)) from None
            raise error from None

    def _value(self, argument: Argument) -> Expression:
        if isinstance(argument, Expression):
            return argument
        hint = suggestion(argument, self._variables)
        problem = f"{quoted(argument)} is not a variable defined above. {hint}"
        raise ScriptError(argument.line, problem.strip())

    def _checked(self, expression: Expression) -> Expression:
        self._nodes += 1 + len(expression.parts)
        if expression.depth > DEEPEST:
            raise ScriptError(self._line, f"Expressions may be nested at most {DEEPEST} deep.")
        scaled = [expression, *expression.parts]
        if expression.per > _LARGEST_NUMBER or any(
            each.kind in ("+", "*") and overflows(each) for each in scaled
        ):
            raise ScriptError(self._line, f"{quoted(expression.text)} can grow too large.")
        if expression.random and expression.size > _MOST_RANDOM_NODES:
            raise ScriptError(self._line, "This expression uses rnd() too many times over.")
        return expression

    def _operation(self, kind: str, *parts: Argument, text: str = "") -> Expression:
        return self._checked(combined(kind, [self._value(part) for part in parts], text))

    # Statements

    def setting(self, keyword: Token, argument: Argument) -> None:
        name, word = keyword.lower(), word_of(argument)
        if name == "dealer":
            self._set(name, seat_of(argument, keyword.line))
        elif name == "vulnerable":
            self._set(name, Vulnerability.parse(word))
        elif name == "title":
            self._set(name, " ".join(word.strip('"').split()))
            if garbled := garbling(word):
                self._warnings.append((self._line, garbled[1]))
        elif name == "opener":
            self._warnings.append((self._line, lacking.OPENER))
        elif not word.isdecimal():
            raise ScriptError(keyword.line, f"'{name}' needs a whole number, not {quoted(word)}.")
        elif name == "seed" or int(word):  # to `dealer`, 0 means that none was given
            self._set(name, int(word), keeps_first=True)

    def _set(self, name: str, value: object, *, keeps_first: bool = False) -> None:
        if self._settings.setdefault(name, value) != value:
            note = f"'{name}' is set again: the {'first' if keeps_first else 'last'} value counts."
            self._warnings.append((self._line, note))
            self._settings |= {} if keeps_first else {name: value}

    def signed(self, *tokens: Token) -> int | Fraction:
        return _amount(tokens[-1]) * (-1 if len(tokens) > 1 else 1)

    def count(self, keyword: Token, *values: int | Fraction) -> None:
        name = "hcp"
        if keyword.lower() == "altcount":
            # The manual of `dealer` has 0 for pt0, but only DealerV2, which has decimals, obeys it.
            is_v2 = any(isinstance(value, Fraction) for value in values)
            names, program = (
                list(CARD_COUNTS)[2 * is_v2 :],
                "DealerV2" if is_v2 else "dealer itself",
            )
            if not values or values[0] not in range(len(names)):
                problem = f"'altcount' needs a number from 0 to {len(names) - 1} first."
                raise ScriptError(keyword.line, problem)
            name, values = names[int(values[0])], values[1:]
            note = f"As in {program}, this altcount sets what {name}() counts."
            self._warnings.append((self._line, note))
        if len(values) > 13:
            raise ScriptError(
                keyword.line, "A point count has at most 13 values, one for each card."
            )
        self._counts[name] = values

    def predealt_cards(self, seat: Token, *holdings: Token) -> None:
        for holding in holdings:
            suit, cards = Strain.parse(holding[0]), parse_holding(holding[1:])
            given = [cards if each is suit else 0 for each in SUITS]
            self._predeal = self._predeal.giving(Seat.parse(seat), given)

    def predealt_length(self, token: Token) -> None:
        suit, seat, length = (token.update("WORD", word) for word in token.split())
        self._lengths.append(self._operation("==", self.call(suit, [seat]), self.number(length)))

    def define(self, name: Token, value: Argument) -> None:
        if name in self._variables:
            raise ScriptError(
                name.line, f"{quoted(name)} is already defined. To compare, write ==."
            )
        self._variables[str(name)] = replace(self._value(value), text=str(name))

    def condition(self, value: Argument) -> None:
        if self._condition:
            note = "This condition replaces the one before it. To ask for both, join them by 'and'."
            self._warnings.append((self._line, note))
        self._condition = self._value(value)

    def action(self, name: Token, *_: object) -> None:
        if name.lower() != "printpbn":
            self._actions.setdefault(str(name), name.line or 1)

    # Expressions

    def number(self, token: Token) -> Expression:
        value = _amount(token)
        return number(value) if isinstance(value, int) else decimal(str(token))

    def variable(self, name: Token) -> Expression:
        return self._variables.get(str(name)) or self._value(name)

    def arguments(self, *arguments: Argument) -> list[Argument]:
        return list(arguments)

    def call(self, name: Token, arguments: list[Argument]) -> Expression:
        expression = functions.call(name, arguments, self._counts)
        if expression.kind == "unsupported":
            self._lacking.setdefault(str(name), name.line or 1)
        return self._checked(expression)

    def shape(self, _: Token, seat: Token, *words: Token) -> Expression:
        return self._checked(functions.shape(seat, words))

    def brackets(self, inner: Argument) -> Expression:
        value = self._value(inner)
        return replace(value, text=f"({value.text[:100]})") if value.parts else value

    def unary(self, sign: Token, part: Argument) -> Expression:
        kind, space = ("-", "") if sign == "-" else ("not", " ")
        return self._operation(kind, part, text=kind + space + word_of(part))

    def binary(self, left: Argument, sign: Token, right: Argument) -> Expression:
        expression = self._operation(str(sign), left, right)
        first, second = expression.parts
        if sign in ("/", "%") and second.low == second.high == 0:
            raise ScriptError(sign.line, f"{quoted(expression.text)} divides by zero.")
        if (
            sign.type == "RELATION"
            and first.kind in _RELATIONS
            and first.text[0] != "("
            and first.text not in self._variables
        ):
            note = (
                f"{quoted(expression.text)} compares the first test's 0 or 1, as in dealer itself. "
                "For a range, join two tests by 'and'."
            )
            self._warnings.append((sign.line or 1, note))
        bare_not = first.kind in LOGIC and first.text.startswith("not ")
        if bare_not and sign.type != "TIMES" and first.parts[0].high > 1:
            note = (
                f"In {quoted(expression.text)}, 'not' applies before the comparison, as in "
                "dealer itself. Put the comparison in brackets to deny it."
            )
            self._warnings.append((sign.line or 1, note))
        return expression

    def sum(self, *items: Any) -> Expression:
        terms = [items[0]]
        for sign, term in zip(items[1::2], items[2::2], strict=True):
            terms.append(self.unary(sign, term) if sign == "-" else term)
        return self._operation("+", *terms, text=" ".join(map(word_of, items)))

    def both(self, *parts: Argument) -> Expression:
        return self._operation("and", *parts)

    def either(self, *parts: Argument) -> Expression:
        return self._operation("or", *parts)

    def choice(self, *parts: Argument) -> Expression:
        return self._operation("?", *parts, text="{} ? {} : {}".format(*map(word_of, parts)))
